"""gpiozero's mock pins, with the ADC on their SPI bus and an ear on the buzzer."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from threading import Condition
from typing import Any

from gpiozero import SPI
from gpiozero.pins.mock import MockFactory, MockPWMPin

from firmware.emulators.adc import EmulatedADC
from wiring.plan import Plan

_REMEMBERED = 256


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

    def add(self, hertz: float) -> None:
        self._latest.append((self.count, Note(hertz, time.monotonic())))
        self.count += 1

    def end(self) -> None:
        if self._latest and (note := self._latest[-1][1]).ended is None:
            note.ended = time.monotonic()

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
            self.tones.end()
            if value and self.frequency:
                self.tones.add(self.frequency)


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
