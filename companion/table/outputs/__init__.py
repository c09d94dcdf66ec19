"""Whoever is told what happened. No output answers, waits, or holds the table."""

from dataclasses import dataclass
from typing import Protocol

from companion.engine import Line, Match, Sound
from companion.table.view import Json
from companion.voice.wording import Wording
from firmware.part import Request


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
    requests: list[Request]
    """What the sensors want of their parts."""


class Output(Protocol):
    def announce(self, news: News) -> None:
        """Called on the writer's thread, so it must not wait."""
