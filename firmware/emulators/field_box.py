"""A box of the game, drawn by lot: nobody has measured its board, discs or pendulum. Lengths are in mm."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from firmware.emulators.pendulum import Disc, Mounting, Pendulum

COLOURS = ("green", "red", "yellow", "blue")
CARELESS = 4.0  # a crystal that is put down this far off still finds the disc, or the game would not work

_MAGNETS = ((4, 2), (4, 3), (5, 2), (5, 3), (6, 2), (6, 3), (6, 4))  # diameter and thickness
_APART = 42.0  # the least distance between two sections' centres, along x or y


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
