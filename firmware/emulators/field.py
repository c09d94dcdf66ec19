"""The magnetic field under the board, at any time: pure physics, with no bus, thread or clock.

Lengths are in mm from the tray's centre, with z up and 0 at the sections' top. Fields are in µT.

It shares no code with the locator. The swing is a formula, not a solved motion. Its fading, the drifts, and
the strengths of a loudspeaker and a phone are estimates.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from firmware.emulators.box import CARELESS, Array, Balance, Mounting, dipole_field, draw_box
from wiring.tray import sensor_places

CENTRE = 0  # as a section: where the crystal starts, with no disc under it
LOUDSPEAKER, PHONE = 1.5, 0.05  # A·m², estimates

_DISC_DEPTH = 1.5
_AWAY = (0.0, -900.0, 100.0)
_UP = np.array([0.0, 0.0, 1.0])
_AMPS_A_METRE = 0.796  # in a µT


@dataclass(frozen=True)
class _Move:
    """The crystal's foot on its way from `start` to `end`, and its pendulum from then on."""

    began: float
    ends: float
    start: Array
    end: Array
    arc: float  # how much higher than a straight line the hand goes
    towards: Array  # the disc's direction
    balance: Balance | None  # None in a hand, and where there is no disc
    sign: int  # which pole of a sideways magnet faces the disc
    pushes: Array  # how far it swings about its rest at first: along `towards`, and across
    phases: Array
    disc_field: Array


class TrayField:
    """A random box on a tray of random flaws, the same for the same seed. The crystal starts far away.

    Each move is given the time `at` which the hand begins it, and returns the time at which it is done.
    The field can be asked for any time since the last move began. `noise` (µT RMS a sample), `drift` (µT of
    each sensor's own) and `wander` (µT of the room's field) may be set at any time. The sensors are all
    turned by `orientation` quarters; from 4 to 7, their Y axis is reversed as well.
    """

    def __init__(
        self,
        seed: int = 0,
        sensors: Sequence[Sequence[float]] = sensor_places(),
        *,
        magnet: Mounting = "rigid",
        size: float | None = None,
        places: Mapping[int, tuple[float, float]] | None = None,
        corners: Sequence[str] | None = None,
        orientation: int = 0,
    ) -> None:
        self._lot, self._rng = Random(seed), np.random.default_rng(seed)
        box = draw_box(self._lot, magnet, size)
        self.box = replace(box, places=places or box.places, corners=tuple(corners or box.corners))
        self.sensors = [tuple(place) for place in sensors]  # as the software believes them
        self.places, self.corners = dict(self.box.places), list(self.box.corners)
        self.noise, self.drift, self.wander = 0.2, 0.1, 0.3
        self.section: int | None = None  # the one that the crystal was last set down on, until it is lifted
        # Each sensor is 2 mm, 3° and 4% off (RMS), and has iron near it.
        count, rng = len(self.sensors), self._rng
        self.true_sensors = np.array(self.sensors) + rng.normal(0, 2 / math.sqrt(3), (count, 3))
        skews = np.cross(np.eye(3), rng.normal(0, math.radians(3) / math.sqrt(3), (count, 1, 3)))
        axes = (np.eye(3) + skews + skews @ skews / 2) * rng.normal(1, 0.04, (count, 1, 3))
        self._offsets = rng.normal(0, 5, (count, 3))
        self._earth: Array = _about_z(self._lot.uniform(0, math.tau)) @ np.array([19.0, 0, -45.0])
        self._wanders, self._drifts = _draw_waves(rng, 3, 20, 600), _draw_waves(rng, 3 * count, 120, 3600)
        self._tremor = _draw_waves(rng, 3, 0.4, 4)
        self._axes = axes @ _about_z(orientation * math.pi / 2) * [1, -1 if orientation > 3 else 1, 1]
        self._distances = self.box.offset + np.linspace(-CARELESS, CARELESS, 5)
        self._balances = np.array([self.box.pendulum.balance(self.box.disc, d) for d in self._distances])
        self._shift, self._magnets = np.zeros(3), np.zeros((len(sensors), 3))
        away, still = np.array(_AWAY), np.zeros(2)
        at_rest = _Move(-1, 0, away, away, 0, np.eye(3)[0], None, 1, still, still, np.zeros(3))
        self._move = self._before = at_rest
        self.shuffle()

    # The hands

    def shuffle(self) -> None:
        """Deal the sections anew, as before each game."""
        self._rotations = {section: self._lot.randrange(4) for section in sorted(self.places)}
        self._play = {section: self._lot.gauss(0, math.radians(3)) for section in sorted(self.places)}
        self._kept = {section: self._lot.uniform(0, math.tau) for section in sorted(self.places)}
        self._settle_room()

    def shows(self, section: int) -> str:
        """The colour of the corner that this section's disc lies in."""
        return self.corners[self._rotations[section]]

    def turn(self, section: int, quarters: int = 1) -> None:
        """Turn a section clockwise. The crystal feels it when it is next set down there."""
        self._rotations[section] = (self._rotations[section] + quarters) % 4
        self._kept[section] -= quarters * math.pi / 2
        self._settle_room()

    def set_down(self, section: int, at: float, *, off: float = 2.0, arc: float = 40.0) -> float:
        """Carry the crystal to a section, about `off` from its centre. With no `arc` it is slid there."""
        miss = self._rng.normal(0, off / math.sqrt(2), 2)
        miss *= min(1.0, max(off, CARELESS) / (math.hypot(*miss) or 1))
        end = self._centre(section) + np.array([*miss, 0])
        return self._begin(at, end, arc, section)

    def put(self, x: float, y: float, at: float) -> float:
        """Set the crystal down at any place, beside the sections or on one."""
        end = np.array([x, y, 0.0])
        nearest = min(sorted(self.places), key=lambda section: math.dist(end, self._centre(section)))
        on_it = math.dist(end, self._centre(nearest)) <= 2 * CARELESS
        return self._begin(at, end, 40, nearest if on_it else None)

    def lift(self, at: float, height: float = 80.0) -> float:
        """Raise the crystal where it is, and keep it in the hand."""
        return self._begin(at, np.array([*self._move.end[:2], height]), 0, None)

    def hold(self, section: int, height: float, at: float) -> float:
        """Hold the crystal in the air over a section."""
        return self._begin(at, self._centre(section) + height * _UP, 20, None)

    def take_away(self, at: float) -> float:
        return self._begin(at, np.array(_AWAY), 60, None)

    # The room

    def turn_tray(self, degrees: float) -> None:
        """Turn the tray, with the board on it, in the Earth's field."""
        self._earth = _about_z(-math.radians(degrees)) @ self._earth
        self._settle_room()

    def shift_board(self, x: float, y: float) -> None:
        """Let the board lie this far off its place on the tray, from the next move on."""
        self._shift = np.array([x, y, 0.0])
        self._settle_room()

    def bring(self, moment: float, distance: float) -> None:
        """Put a `LOUDSPEAKER` or a `PHONE` this far from the board's edge, in place of the last one."""
        side = _about_z(self._lot.randrange(4) * math.pi / 2)
        place = side @ [self.box.size / 2 + distance, self._lot.uniform(-100, 100), 0]
        axis = self._rng.normal(size=3)
        self._magnets = dipole_field(moment * axis / np.linalg.norm(axis), self.true_sensors - place)
        self._settle_room()

    # What is felt

    def crystal(self, times: Array) -> tuple[Array, Array]:
        """The magnet's places and moments."""
        return self._magnet(times)[:2]

    def true_field(self, times: Array) -> Array:
        """By time, sensor and axis: the field where the sensors really are, on the tray's axes."""
        places, moments, pull, left = self._magnet(times)
        field = dipole_field(moments[:, None], self.true_sensors - places[:, None])
        field += pull[:, None, None] * self._move.disc_field + left[:, None, None] * self._before.disc_field
        return np.asarray(field + self._room + self.wander * _waves(self._wanders, times)[:, None])

    def samples(self, times: Sequence[float] | Array) -> Array:
        """By time, sensor and axis: what the sensors report, with their flaws, drift and noise."""
        times = np.asarray(times, float)
        felt = (self.true_field(times).swapaxes(0, 1) @ self._axes).swapaxes(0, 1)
        drift = self.drift * _waves(self._drifts, times).reshape(felt.shape)
        return np.asarray(felt + self._offsets + drift + self._rng.normal(0, self.noise, felt.shape))

    def _centre(self, section: int) -> Array:
        return np.array(self._shift + np.array([*((0, 0) if section == CENTRE else self.places[section]), 0]))

    def _disc(self, section: int) -> Array:
        angle = math.radians(135 - 90 * self._rotations[section]) + self._play[section]
        return np.array(self._centre(section) + self.box.offset * _about_z(angle)[:, 0] - _DISC_DEPTH * _UP)

    def _settle_room(self) -> None:
        """All that stands still: the Earth, other magnets, and what the discs keep or take from the Earth."""
        angles = np.array(list(self._kept.values()))
        kept = self.box.coercivity * np.stack([np.cos(angles), np.sin(angles), 0 * angles], -1)
        moments = self.box.disc.polarisability * (kept + _AMPS_A_METRE * self._earth * (1 - _UP))
        discs = np.array([self._disc(section) for section in sorted(self.places)])
        self._room = (
            self._earth + self._magnets + dipole_field(moments, self.true_sensors[:, None] - discs).sum(1)
        )

    def _begin(self, at: float, end: Array, arc: float, section: int | None) -> float:
        start = self._foot(np.array([at]))[0]
        ends = at + min(0.3 + math.dist(start, end) / 400, 1.0) * self._lot.uniform(0.8, 1.3)
        pushes = np.array([self._lot.uniform(3, 9), self._lot.uniform(0, 4)])
        towards, sign = _about_z(self._lot.uniform(0, math.tau))[0], self._lot.choice((1, -1))
        phases = self._rng.uniform(0, math.tau, 2)
        move = _Move(at, ends, start, end, arc, towards, None, sign, pushes, phases, np.zeros(3))
        self._before, self.section = self._move, section
        self._move = self._over_disc(move, section) if section else move
        return ends

    def _over_disc(self, move: _Move, section: int) -> _Move:
        disc = self._disc(section)
        level = (disc - move.end) * (1 - _UP)
        distance = float(np.linalg.norm(level))
        balance = Balance(*(float(np.interp(distance, self._distances, row)) for row in self._balances.T))
        # The frequency changes with the swing's width.
        balance = balance._replace(hertz=balance.hertz * self._lot.uniform(0.8, 1.3))
        move = replace(move, towards=level / distance, balance=balance)
        place, moment = self._hang(move, move.end[None], np.ones(1), np.zeros((1, 3)))
        # The disc keeps a little of the field that it last felt along its face.
        felt = dipole_field(moment[0], disc - place[0])
        self._kept[section] = math.atan2(felt[1], felt[0])
        self._settle_room()
        return replace(
            move, disc_field=self.box.disc.field(place[0] - disc, moment[0], self.true_sensors - disc)
        )

    def _foot(self, times: Array) -> Array:
        move = self._move
        part = np.clip((times - move.began) / (move.ends - move.began), 0, 1)[:, None]
        foot = move.start + (move.end - move.start) * part**2 * (3 - 2 * part)
        foot += move.arc * 4 * part * (1 - part) * _UP
        return np.asarray(foot + part * _waves(self._tremor, times) if move.end[2] else foot)

    def _magnet(self, times: Array) -> tuple[Array, Array, Array, Array]:
        """Its places and moments, and how much of their pull the next disc and the last one have on it."""
        move, foot = self._move, self._foot(times)
        pull, left = self._pull(move, foot), self._pull(self._before, foot) * (times < move.ends)
        since = np.maximum(times - move.ends, 0)[:, None]
        hertz = move.balance.hertz if move.balance else math.sqrt(9810 / self.box.pendulum.length) / math.tau
        reach = move.pushes * np.exp(-since / self.box.fading)
        swings = reach * np.cos(
            math.tau * hertz * np.array([1, 0.87]) * (times[:, None] - move.ends) + move.phases
        )
        if move.balance:  # the disc's pull is weaker on the near side, so a wide swing lingers there
            swings[:, 0] -= reach[:, 0] ** 2 / (4 * move.balance.swing)
            swings[:, 0] += reach[:, 0] / 5 * np.sin(math.tau * move.balance.shiver * since[:, 0])
        across = np.array([-move.towards[1], move.towards[0], 0])
        return *self._hang(move, foot, pull, swings @ np.array([move.towards, across])), pull, left

    def _pull(self, move: _Move, foot: Array) -> Array:
        """1 where the move ends over a disc, and soon nothing away from there."""
        if not move.balance:
            return np.zeros(len(foot))
        return np.asarray((1 + np.sqrt(((foot - move.end) ** 2).sum(-1)) / self.box.pendulum.height) ** -4)

    def _hang(self, move: _Move, foot: Array, pull: Array, swings: Array) -> tuple[Array, Array]:
        pendulum = self.box.pendulum
        rest = move.balance or Balance(0, 0, 0, 0, math.inf)
        aside = swings + pull[:, None] * rest.swing * move.towards
        rise = pendulum.rise(np.sqrt((aside * aside).sum(-1, keepdims=True)))
        places = foot + aside + (pendulum.height - _DISC_DEPTH + rise) * _UP
        lean = swings / pendulum.length + pull[:, None] * math.sin(rest.tilt) * move.towards
        lean -= pendulum.moment * 1e-6 * self._earth * (1 - _UP) / rest.stiffness  # it is a compass too
        axis = np.sqrt(np.maximum(1 - (lean * lean).sum(-1, keepdims=True), 0)) * _UP - lean
        if pendulum.mounting == "sideways":
            axis = move.sign * (move.towards - (axis @ move.towards)[:, None] * axis)
            axis /= np.linalg.norm(axis, axis=-1, keepdims=True)
        return places, pendulum.moment * axis


def _about_z(angle: float) -> Array:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def _draw_waves(rng: np.random.Generator, count: int, shortest: float, longest: float) -> Array:
    """For each of `count` values, the speeds and phases of three waves with periods between these seconds."""
    periods = np.exp(rng.uniform(math.log(shortest), math.log(longest), (count, 3)))
    return np.array([math.tau / periods, rng.uniform(0, math.tau, (count, 3))])


def _waves(waves: Array, times: Array) -> Array:
    """By time and value, with an RMS of 1."""
    return np.asarray(np.sin(times[:, None, None] * waves[0] + waves[1]).sum(-1) / math.sqrt(1.5))
