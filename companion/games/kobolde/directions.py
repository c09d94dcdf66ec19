"""Where a section lies, in words that need no screen: by the colours of the board's corners."""

from math import atan2, degrees

from companion.engine import Message
from companion.games.kobolde.board import CENTRE, SECTIONS
from companion.games.kobolde.steps import Steps


def way_to(state: Steps, section: int, start: int) -> Message | None:
    """The direction of a section from `start`, if the tray has shown where they lie."""
    places, corners = state.options["places"], state.options["corners"]
    if not places or start not in (CENTRE, *SECTIONS):
        return None
    (x, y), (from_x, from_y) = places[section - 1], places[start - 1] if start else (0, 0)
    # Clockwise from the back left corner, in eighths: a corner, the side after it, the next corner…
    corner, is_side = divmod(round((135 - degrees(atan2(y - from_y, x - from_x))) / 45) % 8, 2)
    if not is_side:
        return Message("way_corner", "towards {corner}", corner=_CORNERS[corners[corner]])
    one, other = (_COLOURS[corners[each % len(corners)]] for each in (corner, corner + 1))
    return Message("way_side", "towards the side between {one} and {other}", one=one, other=other)


_CORNERS = {
    "green": Message("corner_green", "the green corner"),
    "red": Message("corner_red", "the red corner"),
    "yellow": Message("corner_yellow", "the yellow corner"),
    "blue": Message("corner_blue", "the blue corner"),
}
_COLOURS = {
    "green": Message("between_green", "green"),
    "red": Message("between_red", "red"),
    "yellow": Message("between_yellow", "yellow"),
    "blue": Message("between_blue", "blue"),
}
