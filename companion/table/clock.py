"""The date, on a computer that may not know it."""

import ctypes
import sys
import time
from pathlib import Path

_TIME_ERROR = 5


def system_is_synchronised() -> bool:
    if sys.platform != "linux":
        return True
    # With all fields zero, adjtimex only reads.
    status = int(ctypes.CDLL(None).adjtimex(ctypes.create_string_buffer(512)))
    return Path("/run/systemd/timesync/synchronized").exists() if status < 0 else status != _TIME_ERROR


class Clock:
    """The system's clock if it is synchronised, else a phone's. Dates taken before either are mended then."""

    def __init__(self) -> None:
        self._phone_offset: float | None = None
        self._doubtful: dict[tuple[int, str], float] = {}

    @property
    def sure(self) -> bool:
        return self._phone_offset is not None or system_is_synchronised()

    @property
    def in_doubt(self) -> bool:
        return bool(self._doubtful)

    def now(self) -> int:
        if self._phone_offset is None or system_is_synchronised():
            return int(time.time())
        return int(time.monotonic() + self._phone_offset)

    def hear(self, now: float) -> None:
        self._phone_offset = now - time.monotonic()

    def note(self, game_id: int, column: str) -> None:
        """A game has just been given a date."""
        if not self.sure:
            self._doubtful[game_id, column] = time.monotonic()

    def corrections(self) -> dict[tuple[int, str], int]:
        if not (self._doubtful and self.sure):
            return {}
        return {date: self.now() - int(time.monotonic() - then) for date, then in self._doubtful.items()}

    def forget(self) -> None:
        self._doubtful.clear()
