"""The emulated PN532 on a pseudo-terminal, for a program in another process."""

import os
import select
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

from firmware.emulators.pn532 import EmulatedPN532

_SLICE = 0.1


class Terminal:
    def __init__(self, chip: EmulatedPN532) -> None:
        import tty  # Windows has none

        self._chip = chip
        # Both ends stay open here, so the terminal outlives any program that uses it.
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self.path = os.ttyname(self._slave)
        self._stop = Event()
        self._threads = [
            Thread(target=self._repeat, args=(step,), name="pn532", daemon=True)
            for step in (self._hear, self._speak)
        ]
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        self._stop.set()
        for thread in self._threads:
            thread.join()
        os.close(self._master)
        os.close(self._slave)

    def _repeat(self, step: Callable[[], None]) -> None:
        while not self._stop.is_set():
            with suppress(BlockingIOError):  # as on a wire, what nobody reads is lost
                step()

    def _hear(self) -> None:
        if select.select([self._master], [], [], _SLICE)[0]:
            self._chip.hear(os.read(self._master, 512))

    def _speak(self) -> None:
        if data := self._chip.speak(_SLICE):
            os.write(self._master, data)
