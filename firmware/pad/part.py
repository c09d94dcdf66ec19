"""The pad as a part: each tag that comes to it while it is watched gets exactly one Corner."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from firmware import system
from firmware.buttons.part import Panel
from firmware.clock import RigClock
from firmware.doctor import Finding, Remark
from firmware.pad import sensor as pad
from firmware.pad.sensor import Counts
from firmware.part import Context, Part, Request
from firmware.readings import AWAY, Corner, Fault, TagCame, reason

_LANDING = 2.0  # seconds: the reader sees a piece well before it lies on the pad
_STILL = 0.1  # seconds for which the signals must hold: a piece may be turned as it settles
_ZERO_KEEPS = 5.0  # seconds
_NO_MAGNET = 50  # counts from the middle; a magnet in its place gives over 200
_SAMPLES = 32
_NOTHING = (0.0,) * pad.CHANNELS


@dataclass(frozen=True)
class WatchPad(Request):
    """While on, a Corner follows each TagCame. `sizes` come from `calibrate`; None while calibrating."""

    on: bool
    sizes: Sequence[float] | None = None


@dataclass
class _Piece:
    uid: str
    came: float
    signals: Counts = _NOTHING
    settled: tuple[float, Counts] | None = None  # when the signals last moved, and to what

    def lies_still(self, now: float) -> bool:
        if self.settled is None or not pad.steady(self.settled[1], self.signals):
            self.settled = (now, self.signals)
        return now - self.settled[0] >= _STILL


class Pad(Part):
    """Keeps the empty pad's counts, and samples a piece against them until it lies still.

    Its own steps only find it. The reader's thread takes the samples, while the radio field is off.
    """

    name = "pad"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.clock, self._clock = RigClock(), context.clock  # the pins' time, and the reader's
        self._panel = context.part(Panel)
        self.fitted = self._panel.fitted
        self._channels: list[Any] = []  # of the MCP3008, while it is open
        self.watched = False
        self._sizes: Sequence[float] | None = None
        self.zero: Counts | None = None
        self._zero_due = 0.0
        self._open_counts: Counts = ()  # the latest that tell no secret
        self._piece: _Piece | None = None
        self._left: str | None = None
        self._zero_before: Counts | None = None  # the zero from before that tag left

    def obey(self, request: Request) -> None:
        if isinstance(request, WatchPad):
            self._sizes, self.watched = request.sizes, request.on

    def step(self) -> float:
        self._panel.tried.wait(2)
        if self._panel.works and not self.works:
            self._channels = self._channels or self._open()
            self.set_zero(self.measure())
        return 1

    def explain(self, error: Exception) -> Fault:
        return Fault(
            "pad_unreadable",
            "The pad cannot be read ({reason}). Check that SPI is on, and that nothing else uses its pins.",
            reason=reason(error),
        )

    def close(self) -> None:
        self._channels = []
        super().close()

    def findings(self) -> Iterator[Finding]:
        weak = [n for n, count in enumerate(self._open_counts) if abs(count - pad.MIDDLE) < _NO_MAGNET]
        if (fault := self.fault) and fault.code in pad.NO_PAD:
            yield Finding("pad", "absent", fault)
        elif self.works and weak:
            message = Fault(
                "pad_no_magnet",
                "The pad's sensor on CH{channel} feels no magnet. Check the magnet under it, and its spacer.",
                channel=weak[0],
            )
            yield Finding("pad", "fault", message)
        elif self.reported:
            yield self.health(Remark("pad_ok", "The pad's four sensors answer."))

    def live(self, secrets: bool) -> Mapping[str, object]:
        if secrets and (channels := self._channels):
            with suppress(Exception):  # the findings say why it cannot be read
                self._open_counts = self._counts(channels, 8)
                return {"pad": [round(count) for count in self._open_counts]}
        return {"pad": None}

    @property
    def wants_zero(self) -> bool:
        return self.watched and bool(self._channels) and self._clock.now() >= self._zero_due

    def measure(self) -> Counts | None:
        """The counts, or None from a pad that does not work."""
        if not (channels := self._channels):
            return None
        try:
            pad.check(self._counts(channels, 1))  # a table with no pad comes here every second
            counts = self._counts(channels, _SAMPLES)
        except Exception as error:
            self.zero = None
            self.report(error if isinstance(error, Fault) else self.explain(error))
            return None
        self.report(None)
        return counts

    def set_zero(self, counts: Counts | None) -> None:
        self.zero, self._zero_due, self._zero_before = counts, self._clock.now() + _ZERO_KEEPS, None
        self._open_counts = counts or ()

    def zero_after_leaving(self, counts: Counts | None) -> None:
        """The tag may only have lost contact, with its disc in these counts. So the zero before is kept."""
        if counts:
            self._zero_before, self.zero = self.zero, counts
            self._zero_due = self._clock.now() + 1

    def came(self, tag: TagCame) -> None:
        self.finish()
        if self._zero_before and tag.uid == self._left and tag.away < AWAY:
            self.zero, self._zero_before = self._zero_before, None
        if self.watched:
            self._piece = _Piece(tag.uid, self._clock.now())

    def left(self, uid: str) -> None:
        self._left = uid
        if self._piece and self._piece.uid == uid:
            self.finish()

    @property
    def awaited(self) -> bool:
        """Whether a tag is still owed its Corner."""
        return self._piece is not None

    def sample(self) -> None:
        """Call this with the field off."""
        piece, zero = self._piece, self.zero
        if piece is None or not self.watched or zero is None or (counts := self.measure()) is None:
            self.finish()
            return
        piece.signals = pad.above(zero, counts)
        if (before := self._zero_before) and pad.zeroed_on_a_disc(piece.signals, pad.above(before, counts)):
            self.zero, self._zero_before, piece.signals = before, None, pad.above(before, counts)
        channel = pad.corner(piece.signals, self._sizes) if piece.lies_still(self._clock.now()) else None
        if channel is not None or self._clock.now() - piece.came > _LANDING:
            self.finish(channel)

    def finish(self, channel: int | None = None) -> None:
        """Gives a tag the Corner that it is owed. With no channel, that is "not clear"."""
        if piece := self._piece:
            self._piece = None
            self.emit(Corner(piece.uid, channel, piece.signals))

    def _open(self) -> list[Any]:
        from gpiozero import MCP3008

        gpio, select = self.context.gpio, self.context.plan.pad_select
        # Without the device, gpiozero would take the bus's pins from the kernel and drive them itself.
        if not gpio.mock and (fault := system.bus_fault(gpio.root, f"/dev/spidev0.{8 - select}", "spi")):
            raise fault
        return [
            self.opened.enter_context(MCP3008(channel, select_pin=select, pin_factory=gpio.factory()))
            for channel in range(pad.CHANNELS)
        ]

    def _counts(self, channels: list[Any], samples: int) -> Counts:
        """The mean of each channel, from 0 to 1023."""
        with self.context.spi_lock:
            rounds = [[channel.raw_value for channel in channels] for _ in range(samples)]
        return tuple(sum(column) / samples for column in zip(*rounds, strict=True))
