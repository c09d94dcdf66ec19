"""All the hardware beside the board, as one context manager that starts and supervises its parts."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name
from threading import Thread
from typing import TYPE_CHECKING, Self

from firmware import doctor
from firmware.part import PARTS, STUCK, Context, Part, Request
from firmware.power import check_supply
from firmware.reader.part import Reader, Trace
from firmware.reader.transports import Transport
from firmware.readings import Reading
from wiring.plan import Plan

if TYPE_CHECKING:
    from firmware.emulators.bench import Bench

PATIENCE = 5.0  # seconds by which a part's step may be overdue
CHECKS = 5  # for a stuck part, within that time
_CLOSING = 0.8  # seconds; a thread that hangs in the kernel for longer is left behind


def check_choices(reader: str, pins: str) -> None:
    if pins not in ("lgpio", "mock", "none"):
        raise ValueError(f"The pins must be lgpio, mock or none, not {pins!r}.")
    if reader != "none":
        Transport.named(reader)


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
        patience: float = PATIENCE,
        parts: Sequence[str] = PARTS,
    ) -> None:
        check_choices(reader, pins)
        if not bench and (reader.startswith("sim") or pins == "mock"):
            from firmware.emulators.bench import Bench

            bench = Bench(plan)
        self.plan, self.reader, self.pins, self._patience = plan, reader, pins, patience
        self._context = Context(plan, emit, reader, pins, bench, root)
        self._parts: list[Part] = [self._context.part(resolve_name(each)) for each in parts]
        self._running: list[tuple[Part, Thread]] = []

    def __enter__(self) -> Self:
        for part in self._parts:
            if part.fitted:
                thread = part.clock.repeat(part.name, part.take_step, part.wake, self._context.stop)
                self._running.append((part, thread))
            else:
                part.tried.set()
        Thread(target=self._supervise, name="rig", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Silences the buzzer, and releases the pins and the port."""
        self._context.stop.set()
        running, self._running, deadline = self._running, [], time.monotonic() + _CLOSING
        for part, _ in running:
            part.wake.set()
        for part, thread in running:
            part.clock.join(thread, max(0, deadline - time.monotonic()))
        for part, thread in reversed(running):
            if not thread.is_alive():
                part.close()
        self._context.gpio.close()

    def send(self, request: Request) -> None:
        """Hands it to the parts. Never waits."""
        for part in self._parts:
            part.obey(request)

    def trace(self, on: bool) -> None:
        self.send(Trace(on))

    def traffic(self) -> list[list[float | str]]:
        """The last minutes of the reader's raw traffic, oldest first, ready for JSON."""
        return self._context.part(Reader).traffic.entries()

    def stuck(self) -> list[str]:
        """The names of the parts whose threads stand still."""
        return [part.name for part in self._parts if part.is_stuck(self._patience)]

    def examine(self, secrets: bool) -> doctor.Examination:
        """The doctor's findings and the live readings, with those that a game may hide only if `secrets`."""
        stuck, found = self.stuck(), doctor.Examination(list(check_supply(self._context.root)), {})
        for part in self._parts:
            if part.name in stuck:
                found.findings.append(doctor.Finding(part.name, "fault", STUCK))
            else:
                found.findings.extend(part.findings())
            if not stuck:  # it may hold a bus that this part needs too
                found.live.update(part.live(secrets))
        return found

    def _supervise(self) -> None:
        while not self._context.stop.wait(self._patience / CHECKS):
            self.stuck()
