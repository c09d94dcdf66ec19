"""The emulated PN532's three connections, shaped like pyserial's port and Blinka's buses."""

import errno
import os
from typing import Protocol

from firmware.reader.frames import MIRRORED

_WRITE, _STATUS, _READ = 1, 2, 3
_I2C_ADDRESS = 0x24


class WiredChip(Protocol):
    """What a wire needs of the chip at its end."""

    silent: bool
    i2c_errors: int

    @property
    def ready(self) -> bool: ...
    def hear(self, data: bytes, *, wakes: bool = False) -> None: ...
    def speak(self, seconds: float = 0) -> bytes: ...
    def drop_output(self) -> None: ...


class SerialWire:
    def __init__(self, chip: WiredChip) -> None:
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

    def close(self) -> None:
        self.reset_input_buffer()


class Lockable:
    """Like Blinka's buses, it stays locked until it is unlocked, whatever failed in between."""

    _locked = False

    def try_lock(self) -> bool:
        was_free, self._locked = not self._locked, True
        return was_free

    def unlock(self) -> None:
        self._locked = False

    deinit = unlock


class _BusWire(Lockable):
    def __init__(self, chip: WiredChip) -> None:
        self._chip = chip

    def _send(self, data: bytes) -> None:
        self._chip.drop_output()
        self._chip.hear(data, wakes=True)

    def _fetch(self, count: int) -> bytes:
        return self._chip.speak().ljust(count, b"\x00")[:count]


class SelectLine:
    value = True

    def switch_to_output(self, value: bool) -> None:
        self.value = value

    def deinit(self) -> None:
        self.value = True


class SPIWire(_BusWire):
    def __init__(self, chip: WiredChip, select: SelectLine) -> None:
        super().__init__(chip)
        self._select = select
        self._mode = (0, 0)

    def configure(self, *, polarity: int, phase: int, **_: int) -> None:
        self._mode = (polarity, phase)

    def write(self, data: bytes) -> None:
        self.write_readinto(data, bytearray(len(data)))

    def write_readinto(self, sent: bytes, received: bytearray) -> None:
        kind, *data = bytes(sent).translate(MIRRORED)
        answer = b""
        if not self._select.value and self._mode == (0, 0):
            if kind == _WRITE:
                self._send(bytes(data))
            elif kind == _STATUS:
                answer = bytes([self._chip.ready])
            elif kind == _READ:
                answer = self._fetch(len(data))
        received[:] = (b"\x00" + answer).ljust(len(received), b"\x00").translate(MIRRORED)


class I2CWire(_BusWire):
    def writeto(self, address: int, data: bytes, *, start: int = 0, end: int | None = None) -> None:
        self._address(address)
        self._send(bytes(data[start:end]))

    def readfrom_into(
        self, address: int, buffer: bytearray, *, start: int = 0, end: int | None = None
    ) -> None:
        self._address(address)
        if self._chip.i2c_errors > 0:
            self._chip.i2c_errors -= 1
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        count = len(buffer[start:end])
        buffer[start:end] = bytes([self._chip.ready]) + (self._fetch(count - 1) if count > 1 else b"")

    def _address(self, address: int) -> None:
        if address != _I2C_ADDRESS or self._chip.silent:
            raise OSError(errno.ENXIO, os.strerror(errno.ENXIO))
