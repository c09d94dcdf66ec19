"""The board: its sections, its paths and the colours of its corners."""

from collections.abc import Sequence
from itertools import combinations
from math import dist
from typing import Any

from companion.engine import COLOURS, Malformed, fields

CENTRE = 0
SECTIONS = range(1, 17)
"""The numbers of the sections, and also those of the lucky crystals and their tokens."""

Paths = Sequence[Sequence[int]]
Places = Sequence[Sequence[int]]
"""By section, how many millimetres it lies to the right of the board's centre, and behind it."""

colour = fields.one_of(COLOURS)


def neighbours(paths: Paths, section: int) -> list[int]:
    """Where the magic crystal can go next. With no paths entered, that is anywhere else."""
    joined = {end for pair in paths if section in pair for end in pair} if paths else set(SECTIONS)
    return sorted(joined - {section, CENTRE})


def cut_off(paths: Paths) -> list[int]:
    """The sections that the magic crystal may never get to, since it cannot cross the centre again."""
    reached = neighbours(paths, CENTRE)[:1]
    for section in reached:
        reached += [other for other in neighbours(paths, section) if other not in reached]
    return [section for section in SECTIONS if section not in reached]


def central(places: Places) -> list[int]:
    """The four sections nearest to the middle of all sixteen. With no places, there are none."""
    if not places:
        return []
    middle = [sum(axis) / len(places) for axis in zip(*places, strict=True)]
    return sorted(sorted(SECTIONS, key=lambda section: dist(places[section - 1], middle))[:4])


def likely_paths(places: Places) -> Paths:
    """A guess that joins all: two sections are next to each other unless a third is nearer to both."""
    apart = [[dist(one, other) for other in places] for one in places]
    return [[CENTRE, section] for section in central(places)] + [
        [one + 1, other + 1]
        for one, other in combinations(range(len(places)), 2)
        if min(map(max, apart[one], apart[other])) >= apart[one][other]
    ]


def turned(corners: Sequence[str], goblin: str | None, clockwise: bool) -> str | None:
    return goblin and corners[(corners.index(goblin) + (1 if clockwise else -1)) % len(corners)]


def check_paths(name: str, value: Any) -> Paths:
    pair = fields.list_of(fields.between(CENTRE, SECTIONS[-1]), 2, 2)
    paths: Paths = fields.list_of(pair, 0, 300)(name, value)
    if loops := [one for one, other in paths if one == other]:
        raise Malformed("path_loop", "A path cannot join section {section} to itself.", section=loops[0])
    if paths and not neighbours(paths, CENTRE):
        raise Malformed("no_way_in", "At least one path must lead from the centre.")
    return paths


def check_places(name: str, value: Any) -> Places:
    place, size = fields.list_of(fields.between(-1000, 1000), 2, 2), len(SECTIONS) if value else 0
    places: Places = fields.list_of(place, size, size)(name, value)
    return places


def check_corners(name: str, value: Any) -> list[str]:
    corners: list[str] = fields.list_of(colour, 4, 4)(name, value)
    if len(set(corners)) < len(COLOURS):
        raise Malformed("corner_twice", "Each colour belongs to exactly one corner.")
    return corners
