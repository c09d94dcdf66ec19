"""A box of the game, drawn by lot: nobody has measured its board, its steel discs or its pendulum.

Lengths are in mm, and moments in A·m². The magnet is a dipole. Steel carries a field so well that the disc
has one magnetic potential all over, which magnetic charges on its faces bring about.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Mounting = Literal["rigid", "free", "sideways"]

_MICROTESLA = 1e8  # µ0 / 4π, for these units
_JOULES = 100.0  # the same, for a charge times a potential
_GRAVITY = 9.81e-6  # joules for a gram and a mm
_NEODYMIUM = 0.955e-3, 7.5e-3  # A·m² and grams in a mm³
_RINGS = ((1, 0.0), (6, 0.33), (12, 0.66), (18, 0.97))  # charges, and their part of the disc's radius


COLOURS = ("green", "red", "yellow", "blue")
CARELESS = 4.0  # a crystal that is put down this far off still finds the disc, or the game would not work

_MAGNETS = ((4, 2), (4, 3), (5, 2), (5, 3), (6, 2), (6, 3), (6, 4))  # diameter and thickness
_APART = 42.0  # the least distance between two sections' centres, along x or y


def dipole_field(moments: Array, apart: Array) -> Array:
    """In µT. `apart` runs from each dipole to the point, and the last axis of both is x, y, z."""
    squared = (apart * apart).sum(-1, keepdims=True)
    along = (moments * apart).sum(-1, keepdims=True)
    return np.asarray(_MICROTESLA * (3 * along * apart / squared - moments) / (squared * np.sqrt(squared)))


class Disc:
    """A steel disc that lies flat, with its centre at the origin."""

    def __init__(self, diameter: float, thickness: float) -> None:
        self.diameter, self.thickness = diameter, thickness
        face = [
            (part * diameter / 2 * math.cos(angle), part * diameter / 2 * math.sin(angle))
            for count, part in _RINGS
            for angle in np.arange(count) * math.tau / count
        ]
        self._points = np.array([(x, y, z) for z in (thickness / 2, -thickness / 2) for x, y in face])
        core = diameter * math.sqrt(math.pi / 4 / len(face)) / 3.5  # gives a patch its own potential
        squared = ((self._points[:, None] - self._points) ** 2).sum(-1)
        inverse = np.linalg.inv(1 / np.sqrt(squared + core**2 * np.eye(len(squared))))
        sums = inverse.sum(0)
        self._response = np.outer(sums, sums) / sums.sum() - inverse  # the charges add up to nothing
        across = self._points[:, 0]
        self.polarisability = float(
            -across @ self._response @ across * 1e-9 * 4 * math.pi
        )  # m³, in its plane

    def energy(self, places: Array, moments: Array) -> Array:
        """In joules, of magnets that are there one at a time."""
        potential = self._potential(places, moments)
        return np.asarray(_JOULES / 2 * ((potential @ self._response) * potential).sum(-1))

    def field(self, place: Array, moment: Array, points: Array) -> Array:
        """In µT: what the disc adds at the points, with a magnet at this place."""
        charges = self._potential(place, moment) @ self._response
        apart = points[:, None] - self._points
        return np.asarray(_MICROTESLA * (apart * (charges / (apart**2).sum(-1) ** 1.5)[..., None]).sum(1))

    def _potential(self, places: Array, moments: Array) -> Array:
        apart = self._points - places[..., None, :]
        return np.asarray((apart * moments[..., None, :]).sum(-1) / (apart * apart).sum(-1) ** 1.5)


class Balance(NamedTuple):
    """A pendulum at rest: its swing towards the disc, its magnet's tilt, and how stiffly both are held."""

    swing: float
    tilt: float  # radians; the magnet's lower end points at the disc
    hertz: float  # of a wide swing about this rest
    shiver: float  # hertz, of a small one
    stiffness: float  # joules a square radian, against a further tilt


@dataclass(frozen=True)
class Pendulum:
    """A `rigid` magnet stays in line with its thread, and a `free` one tilts where the thread is tied on.

    A `sideways` one is magnetised across, and spins until one of its poles faces the disc.
    """

    mounting: Mounting
    diameter: float
    thickness: float
    pole: int  # 1 with north up, or -1
    length: float  # from the pivot to the magnet's centre
    height: float  # of the magnet's centre over the disc's, while it hangs straight
    holder: float  # grams that swing with the magnet

    @property
    def moment(self) -> float:
        return self.pole * _NEODYMIUM[0] * self._volume

    @property
    def _volume(self) -> float:
        return math.pi / 4 * self.diameter**2 * self.thickness

    def rise(self, swing: Array) -> Array:
        return np.asarray(self.length - np.sqrt(self.length**2 - swing**2))

    def balance(self, disc: Disc, distance: float) -> Balance:
        """The state of least energy, with the disc's centre `distance` to the side of the pivot."""
        swings = np.linspace(-1, min(distance + 2, 0.6 * self.length), 40)
        bends = np.linspace(-0.7, 0.7, 15) if self.mounting == "free" else np.zeros(1)
        energy = self._energy(disc, distance, swings[:, None], bends[None])
        row, column = np.unravel_index(energy.argmin(), energy.shape)
        bend, stiffness = _lowest(bends, energy[row]) if len(bends) > 1 else (0.0, math.inf)
        swing, steepness = _lowest(swings, energy[:, column])
        # A wide swing feels the whole depth of the disc's pull, and not just how steep it is at the bottom.
        spring = 2 * (energy[0].min() - energy.min()) / (swing - swings[0]) ** 2
        hertz, shiver = (math.sqrt(each * 1e9 / self._grams) / math.tau for each in (spring, steepness))
        return Balance(swing, math.asin(swing / self.length) + bend, hertz, shiver, stiffness)

    @property
    def _grams(self) -> float:
        return _NEODYMIUM[1] * self._volume + self.holder

    def _energy(self, disc: Disc, distance: float, swing: Array, bend: Array) -> Array:
        """`bend` is the angle between the thread and the magnet, which hangs by its top face."""
        tilt = np.arcsin(swing / self.length) + bend
        rise = self.rise(swing) + self.thickness / 2 * (1 - np.cos(bend))
        places = np.stack(np.broadcast_arrays(swing - distance, 0.0, self.height + rise), -1)
        axis = tilt - math.pi / 2 * (self.mounting == "sideways")
        moments = self.moment * np.stack([-np.sin(axis), np.zeros_like(axis), np.cos(axis)], -1)
        return np.asarray(_GRAVITY * self._grams * rise + disc.energy(places, moments))


def _lowest(steps: Array, values: Array) -> tuple[float, float]:
    """Where a parabola through the three lowest values has its least, and its curvature."""
    at = int(np.clip(values.argmin(), 1, len(steps) - 2))
    before, middle, after = values[at - 1 : at + 2]
    step, curve = steps[1] - steps[0], max(before - 2 * middle + after, 1e-15)
    shift = np.clip((before - after) / (2 * curve), -1, 1)
    return float(steps[at] + step * shift), float(curve / step**2)


@dataclass(frozen=True)
class Box:
    """`corners` run clockwise from the far left. A disc lies `offset` from its section's centre."""

    size: float
    places: Mapping[int, tuple[float, float]]
    corners: tuple[str, ...]
    disc: Disc
    offset: float
    pendulum: Pendulum
    fading: float  # seconds in which a swing falls to 37%
    coercivity: float  # A/m, of the discs


def draw_box(lot: Random, mounting: Mounting, size: float | None = None) -> Box:
    """A board of 26 to 40 cm unless `size` is given, whose pendulum swings out by 8 to 12 mm."""
    drawn = lot.uniform(260, 400)
    size = size or drawn
    corners, places = tuple(lot.sample(COLOURS, 4)), _places(lot, size)
    fading, coercivity = lot.uniform(1.5, 7), lot.uniform(100, 400)
    while True:
        disc, offset = Disc(lot.uniform(8, 12), lot.uniform(0.6, 1.2)), lot.uniform(11, 17)
        if pendulum := _working_pendulum(lot, mounting, disc, offset):
            return Box(size, places, corners, disc, offset, pendulum, fading, coercivity)


def _places(lot: Random, size: float) -> dict[int, tuple[float, float]]:
    """From a tidy four by four to a scatter, with room for the crystal's start in the centre."""
    reach = size * lot.uniform(0.34, 0.4)
    steps = np.linspace(reach, -reach, 4).tolist()
    places = [(-x, y) for y in steps for x in steps]
    for _ in range(lot.choice((0, 16, 64, 160))):
        which = lot.randrange(len(places))
        x, y = (value + lot.gauss(0, size / 30) for value in places[which])
        others = places[:which] + places[which + 1 :]
        clear = all(max(abs(x - a), abs(y - b)) >= _APART for a, b in others)
        if clear and max(abs(x), abs(y)) <= reach and math.hypot(x, y) >= _APART:
            places[which] = (x, y)
    return dict(enumerate(places, 1))


def _working_pendulum(lot: Random, mounting: Mounting, disc: Disc, offset: float) -> Pendulum | None:
    """Hung as high as lets it find the disc, as a maker would who wants a lively swing."""
    diameter, thickness = lot.choice(_MAGNETS)
    pole, length, holder = lot.choice((1, -1)), lot.uniform(30, 50), lot.uniform(0.1, 0.8)
    quick: Mounting = "rigid" if mounting == "free" else mounting  # they swing alike
    lowest = Pendulum(quick, diameter, thickness, pole, length, thickness / 2 + 2.5, holder)
    working = None
    for extra in range(8):
        pendulum = replace(lowest, height=lowest.height + extra)
        if pendulum.balance(disc, offset + CARELESS).swing < 7:
            break
        working = pendulum
    if working and 8 <= working.balance(disc, offset).swing <= 12:
        return replace(working, mounting=mounting)
    return None
