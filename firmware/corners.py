"""Gives each tag that comes to the watched pad exactly one Corner."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from firmware import faults, pad
from firmware.pad import CornerSensor, Counts
from firmware.presence import is_random
from firmware.readings import Corner, Fault, Reading

_LANDING = 2.0  # seconds: the reader sees a section well before it lies on the pad
_STILL = 0.1  # seconds for which the signals must hold: a section may be turned as it settles
_ZERO_KEEPS = 5.0  # seconds
_NOTHING = (0.0,) * pad.CHANNELS


@dataclass
class _Section:
    uid: str
    came: float
    signals: Counts = _NOTHING
    settled: tuple[float, Counts] | None = None  # when the signals last moved, and to what

    def lies_still(self) -> bool:
        if self.settled is None or not pad.steady(self.settled[1], self.signals):
            self.settled = (time.monotonic(), self.signals)
        return time.monotonic() - self.settled[0] >= _STILL


class Corners:
    def __init__(self, emit: Callable[[Reading], object], report: Callable[[Fault | None], None]) -> None:
        self._emit, self._report = emit, report
        self.sensor: CornerSensor | None = None
        self._watched = False
        self._sizes: Sequence[float] | None = None
        self.zero: Counts | None = None
        self._zero_due = 0.0
        self._section: _Section | None = None

    def watch(self, on: bool, sizes: Sequence[float] | None) -> None:
        self._sizes, self._watched = sizes, on

    @property
    def wants_zero(self) -> bool:
        return self._watched and self.sensor is not None and time.monotonic() >= self._zero_due

    def measure(self) -> Counts | None:
        """The counts, or None from a pad that does not work."""
        if (sensor := self.sensor) is None:
            return None
        try:
            pad.check(sensor.counts(1))  # a table with no pad comes here every second
            counts = sensor.counts()
        except Exception as error:
            self.zero = None
            self._report(faults.pad_unreadable(error))
            return None
        self._report(None)
        return counts

    def set_zero(self, counts: Counts | None) -> None:
        self.zero, self._zero_due = counts, time.monotonic() + _ZERO_KEEPS

    def came(self, uid: str) -> None:
        self._finish(None)
        if self._watched:
            self._section = _Section(uid, time.monotonic())

    def left(self, uid: str) -> None:
        self._zero_due = 0.0
        if self._section and self._section.uid == uid:
            self._finish(None)

    def give_up(self) -> None:
        self._finish(None)

    def awaits(self, uid: str) -> bool:
        return self._section is not None and (self._section.uid == uid or is_random(uid))

    def sample(self) -> None:
        """Call this with the field off, just after the tag answered."""
        section, zero = self._section, self.zero
        if section is None or not self._watched or zero is None or (counts := self.measure()) is None:
            self._finish(None)
            return
        section.signals = pad.above(zero, counts)
        channel = pad.corner(section.signals, self._sizes) if section.lies_still() else None
        if channel is not None or time.monotonic() - section.came > _LANDING:
            self._finish(channel)

    def _finish(self, channel: int | None) -> None:
        if section := self._section:
            self._section = None
            self._emit(Corner(section.uid, channel, section.signals))
