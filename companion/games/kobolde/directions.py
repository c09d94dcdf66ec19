"""Where a section lies on a board that has no numbers: by the colours of its corners."""

from cmath import phase, pi
from collections.abc import Mapping
from typing import Any

from companion.engine import Message
from companion.games.kobolde.board import CENTRE, central, likely_paths, neighbours

BEYOND = 4 / 3
"""How much further out than the outermost sections the board's corners lie."""
CORNERS = {
    "green": Message("corner_green", "the green corner"),
    "red": Message("corner_red", "the red corner"),
    "yellow": Message("corner_yellow", "the yellow corner"),
    "blue": Message("corner_blue", "the blue corner"),
}


def _plan(options: Mapping[str, Any]) -> tuple[list[complex], dict[Message, complex]]:
    """Where the centre and the sections lie, by their numbers, and where the corners do."""
    points = [0j, *(complex(*each) for each in options["places"])]
    reach = BEYOND * max(max(abs(point.real), abs(point.imag)) for point in points)
    ends = zip(options["corners"], (-1 + 1j, 1 + 1j, 1 - 1j, -1 - 1j), strict=True)
    return points, {CORNERS[colour]: reach * end for colour, end in ends}


def place(options: Mapping[str, Any], section: int) -> Message:
    """What follows "the section". Until the tray has shown where they lie, there is only the phone's plan."""
    if not options["places"]:
        return Message("place_number", "with the number {section} on the phone", section=section)
    points, corners = _plan(options)
    corner, other, *_ = sorted(corners, key=lambda each: abs(corners[each] - points[section]))
    if points[section] == min(points, key=lambda point: abs(corners[corner] - point)):
        return Message("place_corner", "in {corner}", corner=corner)
    if section in central(options["places"]):
        return Message("place_middle", "in the middle, towards {corner}", corner=corner)
    return Message("place_edge", "next to {corner}, towards {other}", corner=corner, other=other)


def way(options: Mapping[str, Any], start: int, section: int) -> Message:
    """A step is told by the one corner that sets it apart best from the other steps that could be made."""
    paths = options["paths"] or likely_paths(options["places"])
    if not options["places"] or start < CENTRE or section not in (steps := neighbours(paths, start)):
        return to(place(options, section))
    points, corners = _plan(options)

    def lead(corner: Message, sign: int) -> float:
        heading = sign * (corners[corner] - points[start]) or 1
        off = {step: abs(phase((points[step] - points[start]) / heading)) for step in steps}
        own = off.pop(section)
        return min([*off.values(), pi / 2]) - own

    corner, sign = max(((each, sign) for sign in (1, -1) for each in corners), key=lambda way: lead(*way))
    if sign > 0:
        return Message("way_corner", "one step towards {corner}", corner=corner)
    return Message("way_away", "one step away from {corner}", corner=corner)


def to(where: Message) -> Message:
    return Message("way_to", "to the section {where}", where=where)
