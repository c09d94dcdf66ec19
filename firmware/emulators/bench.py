"""A whole rig in software, and the hands that use it."""

import time
from typing import Self

from firmware.buttons import DEBOUNCE
from firmware.emulators.adc import EmulatedADC
from firmware.emulators.pins import BenchPin, BenchPins, Tones
from firmware.emulators.pn532 import EmulatedPN532
from firmware.emulators.terminal import Terminal
from firmware.presence import OUTSPOKEN
from wiring.plan import Plan, make_plan


class Bench:
    """Hand it to `Rig(reader="sim", pins="mock")`. No wait is longer than `patience` seconds."""

    PHONE = "08"  # as a UID: a phone or a bank card, which shows a new one each time

    def __init__(
        self,
        plan: Plan | None = None,
        seed: int = 0,
        *,
        wire_time: bool = False,
        selection: float | tuple[float, float] | None = None,
    ) -> None:
        self.plan = plan or make_plan()
        self.patience = 5.0
        self.reader = EmulatedPN532(seed, wire_time=wire_time, selection=selection)
        self.adc = EmulatedADC(seed, lambda: self.reader.field_on)
        self.tones = Tones()
        self.pins = BenchPins(self.plan, self.adc, self.tones)
        self._terminal: Terminal | None = None
        self._on_pad: str | None = None
        self._lifted: dict[str, int] = {}  # tags not yet seen to leave, with the reader's count of set-ups

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        terminal, self._terminal = self._terminal, None
        if terminal:
            terminal.close()

    def serial_port(self) -> str:
        """The path of a pseudo-terminal on which the reader answers. Not on Windows."""
        self._terminal = self._terminal or Terminal(self.reader)
        return self._terminal.path

    @property
    def led(self) -> bool:
        return bool(self.pins.pin(self.plan.led).level)

    @property
    def sounding(self) -> float | None:
        """The frequency that the buzzer is playing."""
        pin = self.pins.pin(self.plan.buzzer)
        return pin.frequency if pin.level else None

    def place(self, uid: str, disc: int | None = None) -> None:
        """Put a tag on the reader. `disc` is the channel under its piece's steel disc."""
        if disc is not None:
            self.adc.disc, self._on_pad = disc, _normal(uid)
        self.reader.place(_normal(uid))

    def remove(self, uid: str) -> None:
        uid = _normal(uid)
        with self.reader.changed:
            self._lifted = {tag: count for tag, count in self._lifted.items() if count == self.reader.setups}
            if self.reader.sightings[uid]:
                self._lifted[uid] = self.reader.setups
            self.reader.remove(uid)
            if self._on_pad == uid:
                self.adc.disc = self._on_pad = None

    def tap(self, uid: str, disc: int | None = None, *, hurry: bool = False) -> bool:
        """Place a tag until it is read, and wait until it is seen to leave. False if it was never read.

        In a hurry the next piece may follow at once, as when tiles are dealt.
        """
        uid = _normal(uid)
        if not self.reader.wait(lambda: self.reader.setups, self.patience):
            return False
        self._await_leaving(uid)
        self.place(uid, disc)
        # The second answer proves that the first has been dealt with.
        seen = self._await_sightings(uid, 2)
        if seen and disc is not None:
            self._await_pad(uid)
        self.remove(uid)
        if seen and not hurry:
            self._await_leaving(uid)
        return seen

    def press(self, button: str) -> None:
        self._move(button, down=True, settle=0)

    def release(self, button: str) -> None:
        self._move(button, down=False, settle=DEBOUNCE)

    def click(self, button: str) -> None:
        self.press(button)
        self.release(button)

    def contact(self, button: str, closed: bool) -> None:
        """One edge with no waiting, for bounces and short pulses."""
        self._pin(button).ground(closed)

    def _pin(self, button: str) -> BenchPin:
        pin: BenchPin = self.pins.pin(self.plan.buttons[button])
        return pin

    def _move(self, button: str, *, down: bool, settle: float) -> None:
        """The firmware reads the pins whenever it has dealt with their edges."""
        pin = self._pin(button)
        if pin.grounded != down:
            pin.wait_until_read(0, self.patience)
            moved = time.monotonic()
            pin.ground(down)
            pin.wait_until_read(moved + settle, self.patience if pin.when_changed else 0)

    def _await_sightings(self, uid: str, count: int) -> bool:
        return self.reader.wait(lambda: self.reader.sightings[uid] >= count, self.patience)

    def _await_pad(self, uid: str) -> None:
        """The pad has been read when one look at the tag follows another with no sampling between."""
        deadline = time.monotonic() + self.patience
        while time.monotonic() < deadline:
            conversions = self.adc.conversions
            seen = self._await_sightings(uid, self.reader.sightings[uid] + 2)
            if not seen or self.adc.conversions == conversions:
                return

    def _await_leaving(self, uid: str) -> None:
        """The firmware sets the reader up anew once it holds the field to be empty."""
        if (setups := self._lifted.get(uid)) is not None:
            limit = 1.5 * OUTSPOKEN if self.reader.sightings else self.patience
            self.reader.wait(lambda: self.reader.setups > setups, limit)
            self._lifted.pop(uid, None)


def _normal(uid: str) -> str:
    return bytes.fromhex(uid.replace(":", "")).hex().upper()
