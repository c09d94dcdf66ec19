"""All the hardware beside the board, as one context manager."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING, Any, Self

from firmware import doctor, gpio
from firmware.buttons.panel import Panel
from firmware.clock import RigClock
from firmware.health import Health
from firmware.libraries import open_i2c
from firmware.pad.corners import Corners
from firmware.reader.links import LinkContext
from firmware.reader.loop import FIRST_LOOK, ReaderLoop
from firmware.reader.traffic import TrafficLog
from firmware.reader.transports import Connector, Transport
from firmware.readings import Reading
from firmware.signals import Signal
from firmware.tray.loop import TrayLoop
from wiring.plan import Plan

if TYPE_CHECKING:
    from firmware.emulators import Bench

_CLOSING = 0.8  # seconds; a thread that hangs in the kernel for longer is left behind


class Rig:
    """Calls `emit`, which must only queue, from its own threads. Missing hardware is a reading, not an error.

    `reader` is uart, uart:PATH, spi, i2c, sim (also sim:spi and sim:i2c) or none; `pins` is lgpio, mock or
    none. sim and mock are the bench's. System files are read under `root`. The reader keeps the time of
    `clock`, which is the bench's unless one is given. A tray is the bench's if that has one; else it is
    looked for on I2C, if the pins are lgpio and the plan allows it.
    """

    def __init__(
        self,
        plan: Plan,
        emit: Callable[[Reading], object],
        *,
        reader: str,
        pins: str,
        bench: "Bench | None" = None,
        root: Path = Path("/"),
        clock: RigClock | None = None,
    ) -> None:
        if pins not in ("lgpio", "mock", "none"):
            raise ValueError(f"The pins must be lgpio, mock or none, not {pins!r}.")
        self.plan, self.reader, self.pins, self.root = plan, reader, pins, root
        self._emit, self._bench = emit, bench
        self._clock = clock or (bench.clock if bench else RigClock())
        self._stop, self._spi_lock = Event(), Lock()
        self._threads: list[Thread] = []
        self.health = Health(emit)
        self.corners = Corners(emit, partial(self.health.report, "pad"), self._clock)
        self.scanner = None if reader == "none" else self._reader_loop(Transport.named(reader, root))
        self.panel = None if pins == "none" else self._panel()
        self.tray = self._tray_loop()

    def __enter__(self) -> Self:
        if self.panel:
            self._start("pins", self.panel.run)
        if self.scanner:
            self._start("reader", partial(self._scan, self.scanner))
        if self.tray and (thread := self._clock.repeat(self.tray.step, self.tray.wake, self._stop)):
            self._threads.append(thread)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Silences the buzzer, and releases the pins and the port."""
        self._stop.set()
        if self.panel:
            self.panel.signals.wake()
        if self.tray:
            self.tray.wake.set()
        deadline = time.monotonic() + _CLOSING
        while self._threads:
            thread, left = self._threads.pop(), max(0, deadline - time.monotonic())
            if thread.name == "reader":
                self._clock.join(thread, left)
            else:
                thread.join(left)

    def signal(self, name: Signal, count: int = 0) -> None:
        """Play a tune, and then `count` pips. Never blocks."""
        if self.panel:
            self.panel.signals.send(name, count)

    def watch_pad(self, on: bool, sizes: Sequence[float] | None = None) -> None:
        """While on, a Corner follows each TagCame. `sizes` come from `calibrate`; None while calibrating."""
        self.corners.watch(on, sizes)

    def watch_tray(self, on: bool, calibration: Mapping[str, Any] | None = None) -> None:
        """While on, the magic crystal is followed. `calibration` is `Locator.json()`; None for the walk."""
        if self.tray:
            self.tray.watch(on, calibration)

    def rest(self, on: bool) -> None:
        """While on, the radio field is off for more than half of the time, and a tap must last 150 ms."""
        if self.scanner:
            self.scanner.rest(on)

    def trace(self, on: bool) -> None:
        """While on, each change of the tag that answers is a reading: a TagCame, or else a TagAgain."""
        if self.scanner:
            self.scanner.tracing = on

    def traffic(self) -> list[list[float | str]]:
        """The last minutes of the reader's raw traffic, oldest first, ready for JSON."""
        return self.scanner.traffic.entries() if self.scanner else []

    def examine(self, pad: bool) -> doctor.Examination:
        """The doctor's findings and the live readings, with those that tell a goblin only if `pad`."""
        return doctor.Examination(doctor.examine(self), doctor.live(self, pad))

    def _reader_loop(self, transport: Transport) -> ReaderLoop:
        bench = None if transport.device else self._need_bench()
        context = LinkContext(self._clock, self._stop, TrafficLog(self._clock))
        connector = Connector(
            transport,
            self.plan.reader_select,
            bench.reader if bench else None,
            self.root,
            self._spi_lock,
            context,
        )
        report = partial(self.health.report, "reader")
        return ReaderLoop(
            connector, self.corners, self._emit, report, bench.first_look if bench else FIRST_LOOK
        )

    def _panel(self) -> Panel:
        bench = self._need_bench() if self.pins == "mock" else None
        pins = gpio.Pins(self.root, bench.pins if bench else None)
        return Panel(self.plan, pins, self.corners, self.health, self._emit, self._spi_lock, self._stop)

    def _tray_loop(self) -> TrayLoop | None:
        open_bus: Callable[[], Any]
        if self._bench and self._bench.tray:
            open_bus = self._bench.tray.i2c
        elif self.pins == "lgpio" and self.reader != "i2c" and self.plan.seeks_tray:
            open_bus = partial(open_i2c, self.root)
        else:
            return None
        report = partial(self.health.report, "tray")
        return TrayLoop(open_bus, self.plan.tray_sensors, self._clock, self._emit, report)

    def _need_bench(self) -> "Bench":
        from firmware.emulators import Bench

        self._bench = self._bench or Bench(self.plan, clock=self._clock)
        return self._bench

    def _scan(self, scanner: ReaderLoop) -> None:
        if self.panel:
            self.panel.tried.wait(2)  # the pad takes its first zero before the field comes on
        scanner.run()

    def _start(self, name: str, target: Callable[[], None]) -> None:
        self._threads.append(Thread(target=target, name=name, daemon=True))
        self._threads[-1].start()
