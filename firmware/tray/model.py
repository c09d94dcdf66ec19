"""What a calibration knows: where the magnet rests for each section and corner, and how the sensors err.

All of it is one vector of numbers, so that one covariance says how well it is known.
A state is a pose and a uniform field: the nine numbers that differ from one reading to the next.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from firmware.tray.dipole import EYE, Array, Indices, by_moment, by_place

# The board's numbers come first. How many there are depends on the sections, so these count from their end.
SHARED = 11  # numbers that hold for all sections
PLACES = slice(0, -SHARED)  # x and y of each section's centre
HEIGHT = -11
SWING = slice(-10, -8)  # from the centre to the magnet, at turn 0
TILT = slice(-8, -6)  # the level moment that turns with the corner
SIDEWAYS = slice(-6, -4)  # the level moment that does not
UPRIGHT = -4
DIP = -3  # the upright moment of a spinning magnet, which has its sign
ROCK = slice(-2, None)  # the upright moment that a fixed sideways magnet gains by swinging

_PAIRS = [np.outer(EYE[a], EYE[b]) for a, b in ((0, 1), (1, 2), (2, 0))]
ERRORS = np.array([*(p - p.T for p in _PAIRS), *map(np.diag, EYE), *(p + p.T for p in _PAIRS)])
SENSOR_SPREAD = np.repeat([2.5, 0.055, 0.05, 0.015], 3)  # mm off, radians turned, gain, axes not square

QUARTERS = np.array([np.linalg.matrix_power([[0, -1], [1, 0]], turn) for turn in range(4)], dtype=float)
ORIENTATIONS = np.tile(EYE, (8, 1, 1))
"""A reading times one of these is on the tray's axes: four turns, then their mirror images.

That covers sensors that lie face down too, since those seem to feel the magnet's other pole.
"""
ORIENTATIONS[:, :2, :2] = [*QUARTERS, *QUARTERS * [1, -1]]
UNIFORM = 40.0  # µT: the tray may have been turned in the Earth's field
DEAD = 1e8  # µT²: the variance of a sensor that says nothing

Magnet = Literal["upright", "fixed", "spinning"]
"""Magnetised along its string; or sideways, and either unable to spin or turning one pole to the disc."""


def board_size(sections: Indices) -> int:
    """How many numbers the board has on which these sections lie."""
    return 2 * (int(sections.max()) + 1) + SHARED


def board_of(numbers: Array, sensors: Array) -> Array:
    return numbers[: -12 * len(sensors)]


def errors_of(numbers: Array, sensors: Array) -> Array:
    """The 12 numbers of each sensor: its shift, then its share of each of ERRORS."""
    return numbers[-12 * len(sensors) :].reshape(-1, 12)


class Rests(NamedTuple):
    """Ways for the crystal to stand: section from 0, quarter turns anticlockwise, and the moment's sign."""

    sections: Indices
    turns: Indices
    signs: Indices

    def design(self) -> Array:
        """The matrices that turn the board's numbers into each one's state."""
        design = np.zeros((len(self.turns), 9, board_size(self.sections)))
        each, quarters = np.arange(len(self.turns)), QUARTERS[self.turns]
        design[each, 0, 2 * self.sections] = design[each, 1, 2 * self.sections + 1] = 1
        design[:, :2, SWING] = quarters
        design[:, 2, HEIGHT] = design[:, 5, UPRIGHT] = 1
        design[:, 3:5, TILT] = quarters * self.signs[:, None, None]
        design[:, 3:5, SIDEWAYS] = np.eye(2)
        design[:, 5, DIP] = self.signs
        design[:, 5, ROCK] = quarters[:, 0]
        return design


@dataclass(frozen=True)
class Scatter:
    """How readings of one rest differ."""

    noise: float  # µT on each axis
    share: float  # of the magnet's field at a sensor: what a dipole leaves out, such as the steel disc
    wobble: float  # of the moment

    def variances(self, own: Array, alive: Array) -> Array:
        """Of each axis of each reading, given the magnet's own squared field there."""
        return np.where(np.repeat(alive, 3, axis=-1), self.noise**2 + self.share**2 * own, DEAD)

    def of_states(self, moment: float, slide: float) -> Array:
        """The spread of a state round its rest, for a crystal that is put down `slide` mm off."""
        wobble = self.wobble * moment
        return np.array([slide, slide, 0.7, wobble, wobble, max(wobble / 2, 0.02 * moment), *[UNIFORM] * 3])


def prior_spread(magnet: Magnet, moment: float, board: int, sensors: int) -> Array:
    """How far from zero each number may be, before any walk."""
    spread = np.full(board, 300.0)
    spread[HEIGHT], spread[SWING], spread[UPRIGHT] = 20, 12, 2 * moment
    spread[TILT] = moment * (0.4 if magnet == "upright" else 1)
    spread[SIDEWAYS] = moment * (1 if magnet == "fixed" else 0.15)
    spread[DIP] = moment * (0.4 if magnet == "spinning" else 0.001)
    spread[ROCK] = moment * (0.4 if magnet == "fixed" else 0.02)
    return np.concatenate([spread, np.tile(SENSOR_SPREAD, sensors)])


class Prediction(NamedTuple):
    """For each state: the reading, the magnet's own squared field, and how the reading would change."""

    reading: Array
    own: Array
    by_state: Array
    by_sensors: Array


def responses(numbers: Array, sensors: Array) -> Array:
    """For each sensor, the matrix that turns the true field into its reading."""
    return EYE + np.tensordot(errors_of(numbers, sensors)[:, 3:], ERRORS, 1)


def predict(sensors: Array, numbers: Array, states: Array) -> Prediction:
    """What sensors that err as `numbers` says would read."""
    count, each = len(states), np.arange(len(sensors))
    sensors, response = sensors + errors_of(numbers, sensors)[:, :3], responses(numbers, sensors)
    kernel, slope = by_moment(sensors, states[:, :3]), by_place(sensors, states)
    own = (kernel @ states[:, None, 3:6, None])[..., 0]
    field = own + states[:, None, 6:]
    by_state = response @ np.concatenate([slope, kernel, np.broadcast_to(EYE, kernel.shape)], axis=-1)
    by_error = (field @ ERRORS.transpose(2, 1, 0).reshape(3, -1)).reshape(count, -1, 3, len(ERRORS))
    by_sensors = np.zeros((count, len(each), 3, len(each), 12))
    by_sensors[:, each, :, each] = np.concatenate([-by_state[..., :3], by_error], axis=-1).swapaxes(0, 1)
    return Prediction(
        (response @ field[..., None]).reshape(count, -1),
        np.repeat((own**2).sum(-1), 3, axis=-1),
        by_state.reshape(count, -1, 9),
        by_sensors.reshape(count, 3 * len(each), -1),
    )


def times(matrices: Array, vectors: Array) -> Array:
    """Each matrix times its vector."""
    return (matrices @ vectors[..., None])[..., 0]


def inverse(matrices: Array) -> Array:
    """Of each matrix."""
    return np.asarray(np.linalg.inv(matrices), dtype=np.float64)


def diagonals(vectors: Array) -> Array:
    """Each vector as a diagonal matrix."""
    return vectors[..., None] * np.eye(vectors.shape[-1])


def towards(states: Array, targets: Array) -> Array:
    """A step of at most 12 mm, since the field's slope holds no further."""
    steps = targets - states
    lengths = np.linalg.norm(steps[:, :3], axis=1, keepdims=True)
    return np.asarray(states + steps * 12 / np.maximum(lengths, 12))
