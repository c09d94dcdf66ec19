"""The date, on a computer that may not know it."""

import ctypes
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from time import monotonic, time

TOLERANCE = 600
"""Seconds by which two clocks may differ and still agree."""
PAUSE = 3600
"""Seconds. With more between two changes to a game, its players were away."""
_TIME_ERROR = 5


def system_is_synchronised() -> bool:
    if sys.platform != "linux":
        return True
    # With all fields zero, adjtimex only reads.
    status = int(ctypes.CDLL(None).adjtimex(ctypes.create_string_buffer(512)))
    return Path("/run/systemd/timesync/synchronized").exists() if status < 0 else status != _TIME_ERROR


@dataclass(frozen=True)
class DateSource:
    """The system's clocks. A test gives its own."""

    time: Callable[[], float] = time
    monotonic: Callable[[], float] = monotonic
    synchronised: Callable[[], bool] = system_is_synchronised


class Calendar:
    """Dates the games: by the system's clock if it is synchronised, else by the phones'.

    A computer with no battery falls behind and never runs ahead, so a phone can only move the date forward.
    The date is sure once the last phone heard agrees with it, or was the first to move it.
    """

    def __init__(self, source: DateSource) -> None:
        self._source = source
        self._offset = source.time() - source.monotonic()
        self._guess = self._offset
        self._heard = self._agreed = False
        self._given: dict[tuple[int, str], tuple[float, int | None]] = {}
        """By game and column, for a date that may need mending: when it was given, and itself if sure."""

    @property
    def sure(self) -> bool:
        return self._agreed or self._source.synchronised()

    def now(self) -> int:
        if self._source.synchronised():
            return int(self._source.time())
        return int(max(self._earliest(), 0 if self._heard else self._source.monotonic() + self._guess))

    def _earliest(self) -> float:
        # The system's clock may be set by hand, and counts on while a laptop sleeps.
        return max(self._source.time(), self._source.monotonic() + self._offset)

    def uptime(self) -> int:
        """Seconds that no phone can move, for measuring how long something takes."""
        return int(self._source.monotonic())

    def reach(self, date: float, sure: bool = True) -> None:
        """It is no earlier than that. A phone can overrule a date that is not sure."""
        offset = date - self._source.monotonic()
        self._guess = max(self._guess, offset)
        if sure:
            self._offset = max(self._offset, offset)

    def hear(self, date: float) -> None:
        ahead = date - self._earliest()
        self._agreed = ahead >= -TOLERANCE and (ahead <= TOLERANCE or not self._heard)
        if ahead >= -TOLERANCE:
            self._heard = True
            self.reach(date)

    def note(self, game_id: int, column: str) -> None:
        """A game has just got a date, `started` or `ended`, or has lost its `date_sure` to the doubt."""
        if self._source.synchronised():
            self._given.pop((game_id, column), None)
        else:
            self._given[game_id, column] = self._source.monotonic(), self.now() if self.sure else None

    def corrections(self) -> dict[tuple[int, str], int]:
        """The dates that were doubtful or have turned out wrong, as they should be."""
        if not (self._given and self.sure):
            return {}
        offset = self.now() - self._source.monotonic()
        return {
            place: round(then + offset)
            for place, (then, date) in self._given.copy().items()
            if date is None or abs(then + offset - date) > TOLERANCE
        }

    def corrected(self, dates: dict[tuple[int, str], int]) -> None:
        for place in dates.keys() & self._given.keys():
            self._given[place] = self._given[place][0], dates[place]

    def forget(self) -> None:
        """The games that it dated are in another database."""
        self._given.clear()
