"""What stands between Adafruit's driver and a wire: every wait ends when the answer is there, or in time."""

import errno
import time
from collections.abc import Callable
from threading import Event, Lock
from typing import Any

from firmware import frames

_SLICE = 0.1  # the longest wait between two looks at the stop event
_ENDLESS = 1024  # bytes with no frame in them: noise must not keep a wait alive
_SETTLE = 0.001  # spares the driver's sleep of 10 ms when the chip is nearly ready


class Silence(Exception):
    """The chip did not answer in the time allowed. Not an OSError, which the driver would swallow."""


class Link:
    def __init__(self, stop: Event, close: Callable[[], object]) -> None:
        self.close = close
        self.stop = stop
        self._deadline = 0.0
        self.late_answer: bytes | None = None

    def allow(self, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds

    def _time_left(self) -> float:
        left = self._deadline - time.monotonic()
        if left <= 0 or self.stop.is_set():
            raise Silence
        return left


class SerialLink(Link):
    """Looks like a serial port to the driver, but hands it one whole frame a read."""

    def __init__(self, stop: Event, port: Any) -> None:
        super().__init__(stop, port.close)
        self._port = port
        self._buffer = bytearray()
        self._frame: bytes | None = None
        self._wants_ack = False

    def write(self, data: bytes) -> None:
        self._wants_ack = True
        self._port.write(data)

    def reset_input_buffer(self) -> None:
        self._buffer += self._port.read(waiting) if (waiting := self._port.in_waiting) else b""
        while frame := self._frame or frames.take(self._buffer):
            self._frame = None
            self._discard(frame)
        self._buffer.clear()

    @property
    def in_waiting(self) -> int:
        """Waits on the port, where the driver would sleep and ask again."""
        while not self._frame:
            self._frame = self._next_frame()
            if not self._frame:
                self._receive()
        return len(self._frame)

    def read(self, _count: int) -> bytes | None:
        frame, self._frame, self._wants_ack = self._frame, None, False
        return frame

    def _receive(self) -> None:
        waiting = self._port.in_waiting
        if any(self._buffer):  # a frame has begun: if it was cut short, more waiting is in vain
            self._deadline = min(self._deadline, time.monotonic() + _SLICE)
        if not waiting or len(self._buffer) > _ENDLESS:
            timeout = min(self._time_left(), _SLICE)
            if timeout != self._port.timeout:  # pyserial sets the whole port up again for each change
                self._port.timeout = timeout
        self._buffer += self._port.read(waiting or 1)

    def _next_frame(self) -> bytes | None:
        while True:
            if self._wants_ack and self._starts_with_noise():
                return b"?"  # the driver reports a bad ACK, and the answer is still to be had
            frame = frames.take(self._buffer)
            if frame is None or (frame == frames.ACK) == self._wants_ack:
                return frame
            self._discard(frame)

    def _starts_with_noise(self) -> bool:
        head = self._buffer.lstrip(b"\x00")
        return len(head) >= len(frames.ACK) - 1 and head[0] != 0xFF and frames.ACK[1:-1] not in head

    def _discard(self, frame: bytes) -> None:
        """A tag that answered just as its poll was given up is kept."""
        data = frames.unwrap(frame) or b""
        if data[:3] == bytes([frames.FROM_CHIP, frames.LIST_TARGETS + 1, 1]):
            self.late_answer = data[2:]


class SPILink(Link):
    """Looks like `busio.SPI`. The lock keeps the pad's ADC off the bus while the reader is selected."""

    def __init__(self, stop: Event, bus: Any, lock: Lock, close: Callable[[], object]) -> None:
        super().__init__(stop, close)
        self._bus, self._lock = bus, lock

    def try_lock(self) -> bool:
        self._lock.acquire()
        self._bus.try_lock()
        return True

    def unlock(self) -> None:
        self._bus.unlock()
        self._lock.release()

    def configure(self, **settings: int) -> None:
        try:
            self._bus.configure(**settings)
        except Exception:
            self.unlock()  # the driver has taken the lock, and would not give it back
            raise

    def write(self, data: bytes) -> None:
        self._bus.write(data)
        time.sleep(_SETTLE)

    def write_readinto(self, sent: bytearray, received: bytearray) -> None:
        self._bus.write_readinto(sent, received)
        if len(received) == 2 and received[1] != 0x80:  # a status, lowest bit first, that says "busy"
            self._time_left()


class I2CLink(Link):
    """Looks like `busio.I2C`."""

    def __init__(self, stop: Event, bus: Any, errors: Event) -> None:
        super().__init__(stop, bus.deinit)
        self._bus, self._errors = bus, errors
        self.try_lock, self.unlock = bus.try_lock, bus.unlock

    def writeto(self, address: int, data: bytes, **span: int) -> None:
        self._bus.writeto(address, data, **span)
        time.sleep(_SETTLE)

    def readfrom_into(self, address: int, buffer: bytearray, **span: int) -> None:
        try:
            self._bus.readfrom_into(address, buffer, **span)
        except OSError as error:
            if error.errno == errno.EIO:
                self._errors.set()
            self._time_left()
            time.sleep(5 * _SETTLE)  # the driver tries again at once, and would spin
            raise
        if buffer == b"\x00":
            self._time_left()
