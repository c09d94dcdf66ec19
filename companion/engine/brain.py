"""What a game's `bot` package offers, as `BRAIN`, to whoever thinks about that game."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol

from companion.engine.match import Match
from companion.engine.messages import Message
from companion.engine.state import Action

Stop = Callable[[], bool]
"""Whether it is time to stop thinking. The caller owns the clock."""
Timer = Callable[[float], Stop]
"""Starts a share, from 0 to 1, of the time that an analysis has."""
Progress = Callable[[int, int], object]
"""Hears how many steps are done, and how many there are."""


class Advice(NamedTuple):
    action: Action
    reason: Message


class Analysis(NamedTuple):
    lines: list[Message]
    """What there is to say, in words."""
    details: dict[str, Any]
    """For the game's part of the page to draw, as JSON."""


class Brain(Protocol):
    """Neither method is called in a mode whose `BOTS` is false."""

    def advise(self, match: Match, level: str, stop: Stop) -> Iterator[Advice]:
        """Better and better answers for the seat that has a choice. The first must come at once."""

    def analyse(self, match: Match, timer: Timer, progress: Progress) -> Analysis:
        """A look back at a game that keeps no secret any more."""
