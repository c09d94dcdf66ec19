"""Gives each tag that comes to the watched pad exactly one Corner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from firmware import faults
from firmware.clock import RigClock
from firmware.pad import sensor as pad
from firmware.pad.sensor import CornerSensor, Counts
from firmware.readings import AWAY, Corner, Fault, Reading, TagCame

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

    def lies_still(self, now: float) -> bool:
        if self.settled is None or not pad.steady(self.settled[1], self.signals):
            self.settled = (now, self.signals)
        return now - self.settled[0] >= _STILL


class Corners:
    """Keeps the empty pad's counts, and samples a section against them until it lies still."""

    def __init__(
        self, emit: Callable[[Reading], object], report: Callable[[Fault | None], None], clock: RigClock
    ) -> None:
        self._emit, self._report, self._clock = emit, report, clock
        self.sensor: CornerSensor | None = None
        self.watched = False
        self._sizes: Sequence[float] | None = None
        self.zero: Counts | None = None
        self._zero_due = 0.0
        self._section: _Section | None = None
        self._left: str | None = None
        self._zero_before: Counts | None = None  # the zero from before that tag left

    def watch(self, on: bool, sizes: Sequence[float] | None) -> None:
        self._sizes, self.watched = sizes, on

    @property
    def wants_zero(self) -> bool:
        return self.watched and self.sensor is not None and self._clock.now() >= self._zero_due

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
        self.zero, self._zero_due, self._zero_before = counts, self._clock.now() + _ZERO_KEEPS, None

    def zero_after_leaving(self, counts: Counts | None) -> None:
        """The tag may only have lost contact, with its disc in these counts. So the zero before is kept."""
        if counts:
            self._zero_before, self.zero = self.zero, counts
            self._zero_due = self._clock.now() + 1

    def came(self, tag: TagCame) -> None:
        self._finish(None)
        if self._zero_before and tag.uid == self._left and tag.away < AWAY:
            self.zero, self._zero_before = self._zero_before, None
        if self.watched:
            self._section = _Section(tag.uid, self._clock.now())

    def left(self, uid: str) -> None:
        self._left = uid
        if self._section and self._section.uid == uid:
            self._finish(None)

    def give_up(self) -> None:
        self._finish(None)

    @property
    def awaited(self) -> bool:
        """Whether a tag is still owed its Corner."""
        return self._section is not None

    def sample(self) -> None:
        """Call this with the field off."""
        section, zero = self._section, self.zero
        if section is None or not self.watched or zero is None or (counts := self.measure()) is None:
            self._finish(None)
            return
        section.signals = pad.above(zero, counts)
        if (before := self._zero_before) and pad.zeroed_on_a_disc(section.signals, pad.above(before, counts)):
            self.zero, self._zero_before, section.signals = before, None, pad.above(before, counts)
        channel = pad.corner(section.signals, self._sizes) if section.lies_still(self._clock.now()) else None
        if channel is not None or self._clock.now() - section.came > _LANDING:
            self._finish(channel)

    def _finish(self, channel: int | None) -> None:
        if section := self._section:
            self._section = None
            self._emit(Corner(section.uid, channel, section.signals))
