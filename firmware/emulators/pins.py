"""gpiozero's mock pins, with the ADC on their SPI bus and an ear on the buzzer."""

import math
import random
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from threading import Condition
from typing import Any

from gpiozero import SPI
from gpiozero.pins.mock import MockFactory, MockPWMPin

from firmware.clock import RigClock
from firmware.pad.sensor import CHANNELS, MIDDLE
from wiring.plan import Plan

_REMEMBERED = 256
_BIAS = 223  # counts: 48 mT at 15 mV/mT
_CROSSTALK = 0.015
_WOBBLE = 130  # conversions for which a wobbling disc stays over one sensor
_DRIFT, _DRIFT_PERIOD = 3.0, 1800.0  # counts, seconds


@dataclass
class Note:
    """Times are seconds of the monotonic clock. It has not `ended` while it sounds."""

    hertz: float
    began: float
    ended: float | None = None


class Tones:
    """The latest frequencies that the buzzer played, oldest first. `count` is of all that it ever played."""

    def __init__(self) -> None:
        self._latest: deque[tuple[int, Note]] = deque(maxlen=_REMEMBERED)
        self.count = 0

    def play(self, hertz: float | None) -> None:
        """Ends the note that sounds, and begins this one, if any."""
        if self._latest and (note := self._latest[-1][1]).ended is None:
            note.ended = time.monotonic()
        if hertz:
            self._latest.append((self.count, Note(hertz, time.monotonic())))
            self.count += 1

    @property
    def notes(self) -> list[Note]:
        return [note for _, note in self._latest.copy()]

    def since(self, count: int) -> list[float]:
        """Those played since `count` had this value."""
        return [note.hertz for number, note in self._latest.copy() if number >= count]

    def __iter__(self) -> Iterator[float]:
        return iter(self.since(0))

    def __len__(self) -> int:
        return len(self._latest)

    def __getitem__(self, index: Any) -> Any:
        return self.since(0)[index]


class BenchPin(MockPWMPin):  # type: ignore[misc]
    def __init__(self, factory: Any, info: Any) -> None:
        self.tones: Tones | None = None
        self.grounded = False
        self._read_at = 0.0
        self._read = Condition()
        super().__init__(factory, info)

    def clear_states(self) -> None:
        super().clear_states()
        self.states: deque[Any] = deque(self.states, maxlen=_REMEMBERED)  # gpiozero's list grows for ever

    def close(self) -> None:
        super().close()
        self._read_at = 0.0

    def ground(self, grounded: bool) -> None:
        self.grounded = grounded
        self.drive_high()

    def drive_high(self) -> None:
        """The pull-up loses against a closed button."""
        if self.grounded:
            self.drive_low()
        else:
            super().drive_high()

    def wait_until_read(self, after: float, seconds: float) -> None:
        with self._read:
            self._read.wait_for(lambda: self._read_at > after, seconds)

    @property
    def level(self) -> float:
        """As a probe sees it, which does not count as a read."""
        return float(self._state)

    def _get_state(self) -> Any:
        with self._read:
            self._read_at = time.monotonic()
            self._read.notify_all()
            return super()._get_state()

    def _set_state(self, value: float) -> None:
        super()._set_state(value)
        if self.tones is not None:
            self.tones.play(self.frequency if value else None)


class EmulatedADC:
    """An MCP3008 with four Hall sensors on their magnets: noisy, drifting and unequal.

    All sizes are in counts, and may be set at any time.
    """

    def __init__(
        self, seed: int = 0, field_on: Callable[[], bool] = bool, clock: RigClock | None = None
    ) -> None:
        self._clock = clock or RigClock()
        self._field_on = field_on
        self._random = random.Random(seed)
        self.connected = True
        self.disc: int | None = None  # the channel under the steel disc
        self.signal = 26.0
        self.noise = 1.0
        self.radio_noise = 4.0  # more, while the reader's field is on
        self.wobble = False  # the section is turned and turned, and never lies still
        self.pole = 1  # -1 with the magnets the other way up
        self.bias = [_BIAS * self._random.uniform(0.8, 1.2) for _ in range(CHANNELS)]
        self.gains = [self._random.uniform(0.8, 1.2) for _ in range(CHANNELS)]
        self.conversions = 0
        self._phases = [self._random.uniform(0, math.tau) for _ in range(CHANNELS)]
        self._began = self._clock.now()

    def transfer(self, sent: Sequence[int]) -> list[int]:
        """After the start bit come the mode, 3 bits of channel, 2 idle clocks and 10 bits of result."""
        word = int.from_bytes(sent)
        spare = word.bit_length() - 17
        if not self.connected or spare < 0:
            return [0] * len(sent)
        self.conversions += 1
        return list((self._convert(word >> (spare + 12) & 7) << spare).to_bytes(len(sent)))

    def _convert(self, channel: int) -> int:
        if channel >= CHANNELS:
            return 0
        under = self.conversions // _WOBBLE % CHANNELS if self.wobble else self.disc
        steel = 0 if self.disc is None else 1 if under == channel else _CROSSTALK
        field = self.bias[channel] + steel * self.signal * self.gains[channel]
        angle = self._phases[channel] + math.tau * (self._clock.now() - self._began) / _DRIFT_PERIOD
        noise = self.noise + self.radio_noise * self._field_on()
        count = MIDDLE + self.pole * field + _DRIFT * math.sin(angle) + self._random.gauss(0, noise)
        return min(1023, max(0, round(count)))


class _PadBus(SPI):  # type: ignore[misc]
    """Whole bytes at a time, like the Pi's hardware SPI."""

    closed = False

    def __init__(self, factory: "BenchPins", adc: EmulatedADC | None) -> None:
        self._adc = adc
        super().__init__(pin_factory=factory)

    def transfer(self, data: Sequence[int]) -> list[int]:
        return self._adc.transfer(data) if self._adc else [0] * len(data)

    def close(self) -> None:
        self.closed = True


class BenchPins(MockFactory):  # type: ignore[misc]
    def __init__(self, plan: Plan, adc: EmulatedADC, tones: Tones) -> None:
        super().__init__(revision="a02082", pin_class=BenchPin)
        self._adc, self._select = adc, plan.pad_select
        for number in (plan.led, *plan.buttons.values()):
            self.pin(number)
        self.pin(plan.buzzer).tones = tones

    def spi(self, select_pin: int = 8, **_: Any) -> _PadBus:
        return _PadBus(self, self._adc if select_pin == self._select else None)

    def close(self) -> None:
        """The parts stay wired to their pins when a program lets go of them."""
