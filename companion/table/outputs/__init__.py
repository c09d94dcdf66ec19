"""Whoever is told what happened. No output answers, waits, or holds the table."""

from dataclasses import dataclass
from typing import Protocol

from companion.engine import Sound
from companion.store import PadCalibration
from companion.table.view import Json


@dataclass(frozen=True)
class News:
    """What the table announces after each job. All that it tells of is on disk."""

    state: Json
    sounds: list[Sound]
    wants_tags: bool
    """Whether a tap could mean anything now."""
    wants_pad: bool
    calibration: PadCalibration | None
    """None while the pad is being calibrated."""


class Output(Protocol):
    def announce(self, news: News) -> None:
        """Called on the writer's thread, so it must not wait."""
