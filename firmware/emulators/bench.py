"""A whole rig in software, and the hands that use it."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self, TypeVar

from firmware.buttons.debouncer import DEBOUNCE
from firmware.clock import RigClock
from firmware.emulators.pins import BenchPins, EmulatedADC, Tones
from firmware.emulators.pn532 import EmulatedPN532, Selection
from firmware.emulators.wand import Wand
from firmware.emulators.wires import I2CWire, SerialWire, SPIWire, Terminal
from firmware.reader import frames
from firmware.reader.presence import FIRST_LOOK, SHARED_WOBBLE
from wiring.plan import Plan, make_plan

if TYPE_CHECKING:
    from firmware.emulators.field import TrayField
    from firmware.emulators.tray import EmulatedTray

E = TypeVar("E")


class Bench:
    """Hand it to `Rig(reader="sim", pins="mock")`. No wait is longer than `patience` seconds."""

    PHONE = "08"  # as a UID: a phone or a bank card, which shows a new one each time

    def __init__(
        self,
        plan: Plan | None = None,
        seed: int = 0,
        *,
        wire_time: bool = False,
        selection: Selection | None = None,
        clock: RigClock | None = None,
        tray: "TrayField | bool" = False,
    ) -> None:
        self.plan = plan or make_plan()
        self.patience = 5.0
        self.first_look = FIRST_LOOK  # of a rig with reader="sim"; a test of something else may shorten it
        self.clock = clock or RigClock()
        self.reader = EmulatedPN532(seed, wire_time=wire_time, selection=selection, clock=self.clock)
        self.wand = Wand(self.reader, seed)
        self.adc = EmulatedADC(seed, lambda: self.reader.field_on, self.clock)
        self.tones = Tones()
        self.pins = BenchPins(self.plan, self.adc, self.tones)
        self.tray = self._lay_tray(tray, seed) if tray else None
        self._emulators: dict[object, Any] = {}
        self._terminal: Terminal | None = None
        self._on_pad: str | None = None
        self._lifted: dict[str, int] = {}  # tags not yet seen to leave, with the host's count of emptyings
        self._host = _Host(self)
        self.reader.on_command = self._host.hear

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        terminal, self._terminal = self._terminal, None
        if terminal:
            terminal.close()

    def emulator(self, kind: Callable[[], E]) -> E:
        """The bench's one emulator of this class: a further part and the hands that work it both ask."""
        emulator: E = self._emulators.setdefault(kind, kind())
        return emulator

    def wire(self, bus: str) -> Any:
        """A new connection to the reader."""
        return {"uart": SerialWire, "spi": SPIWire, "i2c": I2CWire}[bus](self.reader)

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

    def wobble(self, uid: str, disc: int | None = None, *, lost: float = 0.3, every: float = 1.0) -> None:
        """Hold a tag on the reader until it is removed, losing contact at the end of each period."""
        if not 0 < lost < every:
            raise ValueError(f"Contact must be lost for a part of each period, not {lost} s of {every} s.")
        self.place(uid, disc)
        self.reader.wobble(_normal(uid), lost, every)

    def remove(self, uid: str) -> None:
        uid = _normal(uid)
        with self.reader.changed:
            self._lifted = {tag: count for tag, count in self._lifted.items() if count == self._host.emptied}
            if self.reader.sightings[uid]:
                self._lifted[uid] = self._host.emptied
            self.reader.remove(uid)
            if self._on_pad == uid:
                self.adc.disc = self._on_pad = None

    def tap(self, uid: str, disc: int | None = None, *, hurry: bool = False) -> bool:
        """Place a tag until it is read, and wait until it is seen to leave. False if it was never read.

        In a hurry the next piece may follow at once, as when tiles are dealt.
        """
        uid = _normal(uid)
        if not self.reader.wait(lambda: self._host.ready, self.patience):
            return False
        self._await_leaving(uid)
        with self.reader.changed:
            self._host.offered = uid
            self.place(uid, disc)
        # The second answer proves that the first has been dealt with.
        seen = self._await_sightings(uid, 2)
        self._host.offered = None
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
        self.pins.pin(self.plan.buttons[button]).ground(closed)

    def _lay_tray(self, field: "TrayField | bool", seed: int) -> "EmulatedTray":
        from firmware.emulators.field import TrayField  # numpy is loaded only with a tray
        from firmware.emulators.tray import EmulatedTray

        given = field if isinstance(field, TrayField) else TrayField(seed, self.plan.tray_sensors)
        return EmulatedTray(given, self.clock, seed)

    def _move(self, button: str, *, down: bool, settle: float) -> None:
        """The firmware reads the pins whenever it has dealt with their edges."""
        pin = self.pins.pin(self.plan.buttons[button])
        if pin.grounded != down:
            pin.wait_until_read(0, self.patience)
            moved = time.monotonic()
            pin.ground(down)
            pin.wait_until_read(moved + settle, self.patience if pin.when_changed else 0)

    def _await_sightings(self, uid: str, count: int) -> bool:
        return self.reader.wait(lambda: self.reader.sightings[uid] >= count, self.patience)

    def _await_pad(self, uid: str) -> None:
        """The pad has been read when one look at the tag follows another with no sampling between."""
        deadline = self.clock.now() + self.patience
        while self.clock.now() < deadline:
            conversions = self.adc.conversions
            seen = self._await_sightings(uid, self.reader.sightings[uid] + 2)
            if not seen or self.adc.conversions == conversions:
                return

    def _await_leaving(self, uid: str) -> None:
        if (emptied := self._lifted.get(uid)) is not None:
            limit = 1.5 * SHARED_WOBBLE if self.reader.sightings else self.patience
            self.reader.wait(lambda: self._host.emptied > emptied, limit)
            self._lifted.pop(uid, None)


class _Host:
    """What the firmware has made of the field, told from its commands alone: it may be in another process."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.ready = False  # its first look is over
        self.emptied = 0  # times that it held the field to be empty
        self.offered: str | None = None  # a tap that it has not taken yet
        self._answers = self._answers_at_start = self._setups = self._late_polls = 0
        self._first_poll: float | None = None

    def hear(self, command: int) -> None:
        chip, was_ready = self._bench.reader, self.ready
        if chip.answers != self._answers:
            self._answers, self._setups = chip.answers, 0
        if command == frames.GET_FIRMWARE_VERSION:  # it has connected
            self.ready, self._first_poll, self._setups, self._late_polls = False, None, 0, 0
            self._answers_at_start = chip.answers
        elif command == frames.SAM_CONFIGURATION:  # before it makes sure that no tag is there, and after
            self._setups += 1
            self.emptied += self._setups >= 2
            # A look that finds nothing is the only one; else the time decides.
            over = self._answers == self._answers_at_start or self._late_polls > 0
            self.ready |= self._setups >= 2 and self._first_poll is not None and over
        elif command == frames.LIST_TARGETS:
            self._first_poll = self._first_poll or chip.clock.now()
            first_look = FIRST_LOOK if self._bench._terminal else self._bench.first_look
            self._late_polls += chip.clock.now() - self._first_poll >= first_look
            self.ready |= self._late_polls >= 2
        elif self.offered and chip.sightings[self.offered]:
            self.offered = None
        if self.offered and self.ready != was_ready:  # a host that starts anew would take the tap for no tap
            chip.sightings[self.offered] = 0
            chip.contact(self.offered, self.ready)


def _normal(uid: str) -> str:
    return bytes.fromhex(uid.replace(":", "")).hex().upper()
