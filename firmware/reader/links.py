"""What stands between Adafruit's driver and a wire: every wait ends when the answer is there, or in time.

The links do all the waiting, so the driver never sleeps, and they log what passes.
"""

import errno
from collections.abc import Callable
from threading import Event
from typing import Any

from firmware.part import Context
from firmware.reader import frames
from firmware.reader.traffic import TrafficLog
from firmware.readings import reason

_SLICE = 0.1  # the longest wait between two looks at the stop event
_BROKEN_OFF = 0.1  # seconds after which half a frame, or a run of errors, is a failure
_ENDLESS = 1024  # bytes with no frame in them: noise must not keep a wait alive
_ASK_SOONEST, _ASK_LATEST = 0.001, 0.008  # between two questions whether the chip is ready


class Silence(Exception):
    """The chip did not answer in the time allowed. Not an OSError, which the driver would swallow."""


class Unreadable(Exception):
    """The chip may have answered, but the wire did not carry it. That is not the same as no tag."""


class ReaderLink:
    """`late_answer` holds a tag that answered as its poll was given up; `lapsed` marks a deaf spell."""

    def __init__(self, context: Context, traffic: TrafficLog, close: Callable[[], object]) -> None:
        self.close = close
        self.wires: tuple[object, ...] = (self,)  # what the driver is given
        self.clock, self.stop, self._log = context.clock, context.stop, traffic.add
        self._deadline = self._sent_at = 0.0
        self.late_answer: bytes | None = None
        self.lapsed = False

    def allow(self, seconds: float) -> None:
        self._deadline = self.clock.now() + seconds

    def _time_left(self) -> float:
        left = self._deadline - self.clock.now()
        if left <= 0 or self.stop.is_set():
            raise Silence
        return left

    def _sent(self, data: bytes) -> None:
        self._sent_at = self.clock.now()
        self._log("sent", bytes(data))

    def _fetched(self, data: bytes) -> None:
        """On a bus the driver reads more than the frame."""
        self._log("received", frames.take(bytearray(data)) or bytes(data))

    def _ask_later(self) -> None:
        """A bus must be asked: often just after a command, and seldom enough for an idle Pi later."""
        pause = min(max((self.clock.now() - self._sent_at) / 16, _ASK_SOONEST), _ASK_LATEST)
        self.clock.sleep(min(pause, self._time_left()))


class SerialLink(ReaderLink):
    """Looks like a serial port to the driver, but hands it one whole frame a read."""

    def __init__(self, context: Context, traffic: TrafficLog, port: Any) -> None:
        super().__init__(context, traffic, port.close)
        self._port = port
        self._buffer = bytearray()
        self._frame: bytes | None = None
        self._wants_ack = False
        self._received_at = 0.0

    def write(self, data: bytes) -> None:
        self._wants_ack = True
        self._port.write(data)
        self._sent(data)

    def reset_input_buffer(self) -> None:
        if waiting := self._port.in_waiting:
            self._read(waiting)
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
        stalled = not waiting and any(self._buffer) and self.clock.now() - self._received_at >= _BROKEN_OFF
        if stalled or len(self._buffer) > _ENDLESS:
            raise Unreadable("no whole frame came")
        if not waiting:
            timeout = min(self._time_left(), _SLICE)
            if timeout != self._port.timeout:  # pyserial sets the whole port up again for each change
                self._port.timeout = timeout
        self._read(waiting or 1)

    def _read(self, count: int) -> None:
        if data := self._port.read(count):
            if count == 1 and (waiting := self._port.in_waiting):
                data += self._port.read(waiting)
            self._buffer += data
            self._received_at = self.clock.now()
            self._log("received", data)

    def _next_frame(self) -> bytes | None:
        while True:
            if self._wants_ack and self._drop_noise():
                return b"?"  # the driver reports a bad ACK, and the answer is still to be had
            frame = frames.take(self._buffer)
            if frame is None or (frame == frames.ACK) == self._wants_ack:
                return frame
            self._discard(frame)

    def _drop_noise(self) -> bool:
        """Left in the buffer, noise in an ACK's place would look like an answer that broke off."""
        head = self._buffer.lstrip(b"\x00")
        if len(head) < len(frames.ACK) - 1 or head[0] == 0xFF or frames.ACK[1:-1] in head:
            return False
        start = head.find(b"\x00\xff")
        self._buffer = head[start:] if start >= 0 else head[len(head.rstrip(b"\x00")) :]
        return True

    def _discard(self, frame: bytes) -> None:
        data = frames.unwrap(frame) or b""
        if data[:3] == bytes([frames.FROM_CHIP, frames.LIST_TARGETS + 1, 1]):
            self.late_answer = data[2:]


class SPILink(ReaderLink):
    """Looks like `busio.SPI`. The lock keeps the pad's ADC off the bus while the reader is selected."""

    def __init__(self, context: Context, traffic: TrafficLog, bus: Any, select: Any) -> None:
        super().__init__(context, traffic, select.deinit)
        self._bus, self._select, self._lock = bus, select, context.spi_lock
        self.wires = self, select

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
        self._sent(bytes(data[1:]).translate(frames.MIRRORED))

    def write_readinto(self, sent: bytearray, received: bytearray) -> None:
        self._bus.write_readinto(sent, received)
        if len(received) > 2:
            self._fetched(bytes(received[1:]).translate(frames.MIRRORED))
            return
        while frames.MIRRORED[received[1]] != frames.READY:
            self._select.value = True
            self._lock.release()
            try:
                self._ask_later()
            finally:
                self._lock.acquire()
            self._select.value = False
            self._bus.write_readinto(sent, received)


class I2CLink(ReaderLink):
    """Looks like `busio.I2C`."""

    def __init__(self, context: Context, traffic: TrafficLog, bus: Any, errors: Event) -> None:
        super().__init__(context, traffic, bus.deinit)
        self._bus, self._errors = bus, errors
        self.try_lock, self.unlock = bus.try_lock, bus.unlock

    def writeto(self, address: int, data: bytes, **span: int) -> None:
        self._sent(data)
        self._bus.writeto(address, data, **span)

    def readfrom_into(self, address: int, buffer: bytearray, **span: int) -> None:
        while not self._read(address, buffer, span):
            self._ask_later()
        if len(data := buffer[1 : span.get("end")]):
            self._fetched(bytes(data))

    def _read(self, address: int, buffer: bytearray, span: dict[str, int]) -> bool:
        """Whether the chip was ready. A read that failed is made again: the answer is still in the chip."""
        began = self.clock.now()
        while True:
            try:
                self._bus.readfrom_into(address, buffer, **span)
            except OSError as error:
                if error.errno != errno.EIO:  # a chip that is busy or away leaves its address unanswered
                    return False
                self._errors.set()
                self._log("glitch", reason(error).encode())
                if self.clock.now() - began > _BROKEN_OFF:
                    self.lapsed = True
                    if self.clock.now() > self._deadline or self.stop.is_set():
                        raise Unreadable(reason(error)) from error
                self.clock.sleep(5 * _ASK_SOONEST)
            else:
                return buffer[0] == frames.READY
