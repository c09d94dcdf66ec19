"""Calibrating the tray: the sections to visit, and what that shows of the owner's board."""

from collections.abc import Sequence
from typing import Any

from companion.engine import TrayUse, Visit
from companion.games.kobolde.board import SECTIONS, Places

TURNS = {1: [2], 4: [2], 6: [1, 1, 1], 13: [2], 16: [2]}
"""Counted row by row, these are likely to be the four outermost sections and an inner one."""


def _board(places: Places, corners: Sequence[str]) -> dict[str, Any]:
    return {"places": [list(place) for place in places], "corners": list(corners)}


TRAY = TrayUse(
    mode="tray",
    walk=[Visit(section, quarters) for section in SECTIONS for quarters in (0, *TURNS.get(section, ()))],
    board=_board,
)
