"""Calibrating the tray: the sections to visit, and what that shows of the owner's board."""

from collections.abc import Sequence
from typing import Any

from companion.engine import Illegal, TrayUse, Visit
from companion.games.kobolde.board import CENTRE, SECTIONS, Paths, Places, central, cut_off

TURNS = {1: [2], 4: [2], 6: [1, 1, 1], 13: [2], 16: [2]}
"""Counted row by row, these are likely to be the four outermost sections and an inner one."""


def _board(places: Places, corners: Sequence[str]) -> dict[str, Any]:
    return {"places": [list(place) for place in places], "corners": list(corners)}


def _paths(places: Places, walked: Paths) -> dict[str, Any]:
    paths = [*([CENTRE, section] for section in central(places)), *map(list, walked)]
    if sections := cut_off(paths):
        raise Illegal("cut_off", "The paths do not join these to the rest: {sections}.", sections=sections)
    return {"paths": paths}


TRAY = TrayUse(
    mode="tray",
    walk=[Visit(section, quarters) for section in SECTIONS for quarters in (0, *TURNS.get(section, ()))],
    board=_board,
    paths=_paths,
)
