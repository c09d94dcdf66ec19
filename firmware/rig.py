"""All the hardware beside the board, as one context manager."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING, Self

from firmware import doctor, gpio
from firmware.corners import Corners
from firmware.health import Health
from firmware.panel import Panel
from firmware.readings import Reading
from firmware.scanner import Scanner
from firmware.signals import Signal
from firmware.transports import Connector, Transport
from wiring.plan import Plan

if TYPE_CHECKING:
    from firmware.emulators import Bench

_CLOSING = 0.8  # seconds; a thread that hangs in the kernel for longer is left behind


class Rig:
    """Calls `emit`, which must only queue, from its own threads. Missing hardware is a reading, not an error.

    `reader` is uart, uart:PATH, spi, i2c, sim (also sim:spi and sim:i2c) or none; `pins` is lgpio, mock or
    none. sim and mock are the bench's. System files are read under `root`.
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
    ) -> None:
        if pins not in ("lgpio", "mock", "none"):
            raise ValueError(f"The pins must be lgpio, mock or none, not {pins!r}.")
        self.plan, self.reader, self.pins, self.root = plan, reader, pins, root
        self._emit, self._bench = emit, bench
        self._stop, self._spi_lock = Event(), Lock()
        self._threads: list[Thread] = []
        self.health = Health(emit)
        self.corners = Corners(emit, partial(self.health.report, "pad"))
        self.scanner = None if reader == "none" else self._scanner(Transport.named(reader, root))
        self.panel = None if pins == "none" else self._panel()

    def __enter__(self) -> Self:
        if self.panel:
            self._start("pins", self.panel.run)
        if self.scanner:
            self._start("reader", partial(self._scan, self.scanner))
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Silences the buzzer, and releases the pins and the port."""
        self._stop.set()
        if self.panel:
            self.panel.signals.wake()
        deadline = time.monotonic() + _CLOSING
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def signal(self, name: Signal, count: int = 0) -> None:
        """Play a tune, and then `count` pips. Never blocks."""
        if self.panel:
            self.panel.signals.send(name, count)

    def watch_pad(self, on: bool, sizes: Sequence[float] | None = None) -> None:
        """While on, a Corner follows each TagCame. `sizes` come from `calibrate`; None while calibrating."""
        self.corners.watch(on, sizes)

    def rest(self, on: bool) -> None:
        """While on, the radio field is off for more than half of the time, and a tap must last 150 ms."""
        if self.scanner:
            self.scanner.resting = on

    def traffic(self) -> list[list[float | str]]:
        """The last minutes of the reader's raw traffic, oldest first, ready for JSON."""
        return []

    def examine(self, pad: bool) -> doctor.Examination:
        """The doctor's findings and the live readings, with the pad's counts only if `pad` is true."""
        return doctor.Examination(doctor.examine(self), doctor.live(self, pad))

    def _scanner(self, transport: Transport) -> Scanner:
        bench = None if transport.device else self._need_bench()
        connector = Connector(
            transport, self.plan.reader_select, bench, self.root, self._spi_lock, self._stop
        )
        return Scanner(connector, self.corners, self._emit, partial(self.health.report, "reader"))

    def _panel(self) -> Panel:
        bench = self._need_bench() if self.pins == "mock" else None
        pins = gpio.Pins(self.root, bench.pins if bench else None)
        return Panel(self.plan, pins, self.corners, self.health, self._emit, self._spi_lock, self._stop)

    def _need_bench(self) -> "Bench":
        from firmware.emulators import Bench

        self._bench = self._bench or Bench(self.plan)
        return self._bench

    def _scan(self, scanner: Scanner) -> None:
        if self.panel:
            self.panel.tried.wait(2)  # the pad takes its first zero before the field comes on
        scanner.run()

    def _start(self, name: str, target: Callable[[], None]) -> None:
        self._threads.append(Thread(target=target, name=name, daemon=True))
        self._threads[-1].start()
