"""What a game tells the tray, which follows a magnet on a pendulum from section to section."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

Pairs = Sequence[Sequence[int]]


class Visit(NamedTuple):
    """One reading of the calibration walk. Before it the section is turned by `quarters`, clockwise."""

    section: int
    quarters: int = 0


@dataclass(frozen=True, kw_only=True)
class TrayUse:
    """How a game calibrates the tray, and what it makes of the result."""

    mode: str
    """The mode that a calibrated tray makes the natural choice."""
    walk: Sequence[Visit]
    """Each section from 1 on, with those of one section in a row."""
    board: Callable[[Pairs, Sequence[str]], dict[str, Any]]
    """The board's options, given each section's x and y in mm, and the corners clockwise from back left."""
