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
    """The date is the system's if that is synchronised, and otherwise the first phone's.

    A phone's date is sure unless another phone or the past contradicts it. Agreement counts for nothing,
    so a phone gains nothing by repeating itself. Each clock is kept as its offset from the uptime.
    """

    def __init__(self, source: DateSource) -> None:
        self._source = source
        self._phone: float | None = None
        self._disputed = False
        self._last = self._last_sure = 0.0
        self._doubtful: dict[tuple[int, str], float] = {}
        """By game and column, the uptime at which a date was given in doubt."""

    @property
    def sure(self) -> bool:
        by_phone = self._phone is not None and not self._disputed and not self._is_past(self._phone)
        return by_phone or self._source.synchronised()

    def now(self) -> int:
        if self._source.synchronised():
            return int(self._source.time())
        offset = self._last if self._phone is None else self._phone
        # A computer with no battery falls behind, and never runs ahead.
        return int(max(self._source.time(), self._source.monotonic() + offset))

    def uptime(self) -> int:
        """Seconds that no phone can move, for measuring how long something takes."""
        return int(self._source.monotonic())

    def _is_past(self, offset: float) -> bool:
        return offset + TOLERANCE < max(self._last_sure, self._source.time() - self._source.monotonic())

    def hear(self, date: float) -> None:
        offset = date - self._source.monotonic()
        self._disputed |= self._phone is not None and abs(offset - self._phone) > TOLERANCE
        if self._phone is None or self._is_past(self._phone):
            self._phone = offset

    def go_on_from(self, last: int, last_sure: int) -> None:
        """Takes the latest dates of a database that has just been opened."""
        self._last, self._last_sure = last - self._source.monotonic(), last_sure - self._source.monotonic()
        self._doubtful.clear()

    def note(self, game_id: int, column: str) -> None:
        """A game has just got a date, `started` or `ended`, or has lost its `date_sure` to the doubt."""
        if not self.sure:
            self._doubtful[game_id, column] = self._source.monotonic()

    def corrections(self) -> dict[tuple[int, str], int]:
        """Once the date is sure: those that were given in doubt, as they should be."""
        if not (self._doubtful and self.sure):
            return {}
        offset = self.now() - self._source.monotonic()
        return {place: round(then + offset) for place, then in self._doubtful.copy().items()}

    def corrected(self, dates: dict[tuple[int, str], int]) -> None:
        for place in dates:
            self._doubtful.pop(place, None)
