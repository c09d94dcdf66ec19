"""The last minutes on the reader's wire, kept in memory for a bug report."""

import struct
from collections import deque
from threading import Lock
from typing import Literal, get_args

from firmware.clock import RigClock

Kind = Literal["sent", "received", "glitch", "error", "rest"]
WORDED = ("glitch", "error")  # a read that is made again, and a failure after which the port is opened anew
_KINDS = get_args(Kind)
_KEPT = 300.0  # seconds
_HEAD = struct.Struct("<IBB")  # tenths of a millisecond since its page began, kind, length
_PAGE, _PAGES = 32_768, 40  # a resting tag fills them in about five minutes


class TrafficLog:
    """Packed, since a resting tag makes some 250 entries a second."""

    def __init__(self, clock: RigClock) -> None:
        self._clock, self._began = clock, clock.now()
        self._pages: deque[tuple[float, bytearray]] = deque(maxlen=_PAGES)
        self._lock = Lock()

    def add(self, kind: Kind, data: bytes) -> None:
        now = self._clock.now() - self._began
        with self._lock:
            if not self._pages or len(self._pages[-1][1]) >= _PAGE or now - self._pages[-1][0] > _KEPT:
                self._pages.append((now, bytearray()))
            began, page = self._pages[-1]
            for start in range(0, len(data), 255):
                part = data[start : start + 255]
                page += _HEAD.pack(round((now - began) * 10_000), _KINDS.index(kind), len(part)) + part

    def entries(self) -> list[list[float | str]]:
        """Each is [seconds since the start, kind, data]. The data is hex, unless the kind is WORDED."""
        now = self._clock.now() - self._began
        with self._lock:
            pages = [(began, bytes(page)) for began, page in self._pages]
        found: list[list[float | str]] = []
        for began, page in pages:
            end = 0
            while end < len(page):
                ticks, kind, length = _HEAD.unpack_from(page, end)
                end += _HEAD.size + length
                data, time = page[end - length : end], round(began + ticks / 10_000, 4)
                if time >= now - _KEPT:
                    text = data.decode(errors="replace") if _KINDS[kind] in WORDED else data.hex()
                    found.append([time, _KINDS[kind], text])
        return [*found, [max(round(now, 4), time), "end", ""]] if found else []
