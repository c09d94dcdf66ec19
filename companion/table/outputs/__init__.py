"""Whoever is told what happened. No output answers, waits, or holds the table."""

from dataclasses import dataclass
from typing import Protocol

from companion.engine import Line, Match, Sound
from companion.table.inputs.stored import PadCalibration, TrayCalibration
from companion.table.view import Json
from companion.voice.wording import Wording


@dataclass(frozen=True)
class News:
    """What the table announces after each job. All that it tells of is on disk."""

    state: Json
    match: Match | None
    sounds: list[Sound]
    lines: list[Line]
    cuts: bool
    """Whether stale talk is to stop."""
    wording: Wording
    """In the table's language."""
    volume: int
    powers_off: bool
    wants_tags: bool
    """Whether a tap could mean anything now."""
    wants_trace: bool
    """Whether a sweep could."""
    wants_pad: bool
    calibration: PadCalibration | None
    """None while the pad is being calibrated."""
    tray: tuple[bool, TrayCalibration | None] = (False, None)
    """Whether the tray is to be watched, and by which calibration."""


class Output(Protocol):
    def announce(self, news: News) -> None:
        """Called on the writer's thread, so it must not wait."""
