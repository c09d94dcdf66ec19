"""Gives each tag that comes to the watched pad exactly one Corner."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from firmware import faults, pad
from firmware.pad import CornerSensor, Counts
from firmware.readings import Corner, Fault, Reading

_LANDING = 2.0  # seconds: the reader sees a section well before it lies on the pad
_ZERO_KEEPS = 5.0  # seconds
_NOTHING = (0.0,) * pad.CHANNELS


@dataclass
class _Section:
    uid: str
    came: float
    signals: Counts | None = None


class Corners:
    def __init__(self, emit: Callable[[Reading], object], report: Callable[[Fault | None], None]) -> None:
        self._emit, self._report = emit, report
        self.sensor: CornerSensor | None = None
        self._watched = False
        self._sizes: Sequence[float] | None = None
        self._zero: Counts | None = None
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
            counts = sensor.counts()
            pad.check(counts)
        except Exception as error:
            self._zero = None
            self._report(error if isinstance(error, Fault) else faults.pad_unreadable(error))
            return None
        self._report(None)
        return counts

    def set_zero(self, counts: Counts | None) -> None:
        self._zero, self._zero_due = counts, time.monotonic() + _ZERO_KEEPS

    def came(self, uid: str) -> None:
        self._finish(None)
        self._zero_due = 0.0
        if self._watched:
            self._section = _Section(uid, time.monotonic())

    def left(self, uid: str) -> None:
        if self._section and self._section.uid == uid:
            self._finish(None)

    def give_up(self) -> None:
        self._finish(None)

    def sample(self, uid: str) -> None:
        """Call this with the field off, just after the tag answered."""
        section, zero = self._section, self._zero
        if section is None or section.uid != uid:
            return
        if zero is None or (counts := self.measure()) is None:
            self._finish(None)
            return
        before, section.signals = section.signals, pad.above(zero, counts)
        if before and pad.steady(before, section.signals):
            channel = pad.corner(section.signals, self._sizes)
            if channel is not None and channel == pad.corner(before, self._sizes):
                self._finish(channel)
        if time.monotonic() - section.came > _LANDING:
            self._finish(None)

    def _finish(self, channel: int | None) -> None:
        if section := self._section:
            self._section = None
            self._emit(Corner(section.uid, channel, section.signals or _NOTHING))
