"""Wires that are shaped like pyserial's port and Blinka's buses, and the PN532 at the end of each."""

import errno
import os
import select
from contextlib import suppress
from threading import Event

from firmware.clock import RigClock
from firmware.emulators.pn532 import EmulatedPN532
from firmware.reader.frames import MIRRORED

_WRITE, _STATUS, _READ = 1, 2, 3
_I2C_ADDRESS = 0x24
_SLICE = 0.1  # seconds


class SerialWire:
    def __init__(self, chip: EmulatedPN532) -> None:
        self._chip = chip
        self._buffer = b""
        self.timeout = 0.1

    @property
    def in_waiting(self) -> int:
        self._buffer += self._chip.speak()
        return len(self._buffer)

    def read(self, count: int) -> bytes:
        while len(self._buffer) < count and (more := self._chip.speak(self.timeout)):
            self._buffer += more
        data, self._buffer = self._buffer[:count], self._buffer[count:]
        return data

    def write(self, data: bytes) -> None:
        self._chip.hear(data)

    def reset_input_buffer(self) -> None:
        while self.in_waiting:
            self._buffer = b""

    close = reset_input_buffer


class Lockable:
    """Like Blinka's buses, it stays locked until it is unlocked, whatever failed in between."""

    _locked = False

    def try_lock(self) -> bool:
        was_free, self._locked = not self._locked, True
        return was_free

    def unlock(self) -> None:
        self._locked = False

    deinit = unlock


class I2CBus(Lockable):
    """Shaped like `busio.I2C`. A subclass is what hangs on it."""

    def transfer(self, address: int, sent: bytes, count: int) -> bytes:
        """Writes, and then reads with no stop between. It fails with the errors of Linux."""
        raise NotImplementedError

    def writeto(self, address: int, data: bytes, *, start: int = 0, end: int | None = None) -> None:
        self.transfer(address, bytes(data[start:end]), 0)

    def readfrom_into(
        self, address: int, buffer: bytearray, *, start: int = 0, end: int | None = None
    ) -> None:
        buffer[start:end] = self.transfer(address, b"", len(buffer[start:end]))

    def writeto_then_readfrom(
        self,
        address: int,
        data: bytes,
        buffer: bytearray,
        *,
        out_start: int = 0,
        out_end: int | None = None,
        in_start: int = 0,
        in_end: int | None = None,
    ) -> None:
        sent = bytes(data[out_start:out_end])
        buffer[in_start:in_end] = self.transfer(address, sent, len(buffer[in_start:in_end]))


def bus_error(number: int) -> OSError:
    return OSError(number, os.strerror(number))


class SelectLine:
    value = True

    def switch_to_output(self, value: bool) -> None:
        self.value = value

    def deinit(self) -> None:
        self.value = True


class SPIWire(Lockable):
    def __init__(self, chip: EmulatedPN532) -> None:
        self._chip, self.select = chip, SelectLine()
        self._mode = (0, 0)

    def configure(self, *, polarity: int, phase: int, **_: int) -> None:
        self._mode = (polarity, phase)

    def write(self, data: bytes) -> None:
        self.write_readinto(data, bytearray(len(data)))

    def write_readinto(self, sent: bytes, received: bytearray) -> None:
        kind, *data = bytes(sent).translate(MIRRORED)
        answer = b""
        if not self.select.value and self._mode == (0, 0):
            if kind == _WRITE:
                self._chip.hear(bytes(data), on_a_bus=True)
            elif kind == _STATUS:
                answer = bytes([self._chip.ready])
            elif kind == _READ:
                answer = self._chip.speak()[: len(data)]
        received[:] = (b"\x00" + answer).ljust(len(received), b"\x00").translate(MIRRORED)


class I2CWire(I2CBus):
    def __init__(self, chip: EmulatedPN532) -> None:
        self._chip = chip

    def transfer(self, address: int, sent: bytes, count: int) -> bytes:
        if address != _I2C_ADDRESS or self._chip.silent:
            raise bus_error(errno.ENXIO)
        if not count:
            self._chip.hear(sent, on_a_bus=True)
            return b""
        if self._chip.i2c_errors > 0:
            self._chip.i2c_errors -= 1
            raise bus_error(errno.EIO)
        answer = bytes([self._chip.ready]) + (self._chip.speak() if count > 1 else b"")
        return answer.ljust(count, b"\x00")[:count]


class Terminal:
    """The serial wire as a pseudo-terminal, for a program in another process."""

    def __init__(self, chip: EmulatedPN532) -> None:
        import tty  # Windows has none

        self._chip = chip
        # Both ends stay open here, so the terminal outlives any program that uses it.
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self.path = os.ttyname(self._slave)
        self._stop = Event()
        clock = RigClock()
        self._threads = [
            clock.repeat("pn532", step, Event(), self._stop) for step in (self._hear, self._speak)
        ]

    def close(self) -> None:
        self._stop.set()
        for thread in self._threads:
            thread.join()
        os.close(self._master)
        os.close(self._slave)

    def _hear(self) -> float:
        if select.select([self._master], [], [], _SLICE)[0]:
            with suppress(BlockingIOError):
                self._chip.hear(os.read(self._master, 512))
        return 0

    def _speak(self) -> float:
        if data := self._chip.speak(_SLICE):
            with suppress(BlockingIOError):  # as on a wire, what nobody reads is lost
                os.write(self._master, data)
        return 0
