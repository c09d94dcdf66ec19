"""The tray's chips, register by register: MMC5603 magnetometers behind a TCA9548A. They need no numpy."""

import errno
import math
import time
from collections.abc import Callable, Sequence
from random import Random

from firmware.clock import RigClock
from firmware.emulators.wires import I2CBus, bus_error

_SENSOR, _MULTIPLEXER = 0x30, 0x70  # their addresses

_TEMPERATURE, _STATUS, _RATE, _CONTROL_0, _CONTROL_1, _CONTROL_2, _PRODUCT = 9, 0x18, *range(0x1A, 0x1E), 0x39
_MEASURE, _MEASURE_HEAT, _SET, _RESET, _AUTO_SET_RESET, _WORK_OUT_PERIOD = 1, 2, 8, 0x10, 0x20, 0x80
_RESTART, _CONTINUOUS = 0x80, 0x10
_MEMORY_READ, _FIELD_DONE, _HEAT_DONE = 0x10, 0x40, 0x80
_MEASURING = (0.0066, 0.0035, 0.002, 0.0012)  # seconds, by the bandwidth bits
_FASTEST = (75, 150, 255, 255)  # hertz with automatic set and reset, likewise
_STARTING = 0.02  # seconds
_STEP, _ZERO = 0.00625, 1 << 19  # µT a count, and the count of no field


class EmulatedMMC5603:
    """`feel` gives the field in µT at a time. The bridge's own offset, which follows `celsius`, is added
    unless automatic set and reset is on.
    """

    def __init__(self, feel: Callable[[float], Sequence[float]], clock: RigClock, lot: Random) -> None:
        self._feel, self._clock = feel, clock
        self.connected = True
        self.frozen = False  # it answers, but never finishes another measurement
        self.shorted = False  # its cable holds the bus low
        self.glitches = 0  # transfers to come that break off
        self.celsius = 21.0
        self._pace = lot.uniform(0.95, 1.05)  # of its own oscillator
        self._bridge = [(lot.uniform(-100, 100), lot.uniform(-1, 1)) for _ in range(3)]  # µT, and µT a degree
        self._started = -math.inf
        self.brown_out()

    def brown_out(self) -> None:
        """Its power fails for a moment, as with a loose plug: it forgets its settings, and stops."""
        self._registers = bytearray(0x40)
        self._registers[_PRODUCT], self._registers[_STATUS] = 0x10, _MEMORY_READ
        self._pointer = self._rate = self._bandwidth = self._hertz = 0
        self._automatic = self._continuous = False
        self._polarity = 1
        self._due: float | None = None

    @property
    def answers(self) -> bool:
        # In real time, whatever the bench's clock: the driver waits for a restart with time.sleep.
        return self.connected and time.perf_counter() - self._started >= _STARTING

    def write(self, data: bytes) -> None:
        """A register's address, and values for it and those after it."""
        if data:
            self._pointer = data[0]
        for value in data[1:]:
            self._measure()
            self._pointer += 1
            self._store(self._pointer - 1, value)

    def read(self, count: int) -> bytes:
        """The control registers are write-only, and read as 0."""
        self._measure()
        start, self._pointer = self._pointer, self._pointer + count
        data = bytes(self._registers[start : self._pointer]).ljust(count, b"\0")
        if start < _TEMPERATURE:
            self._registers[_STATUS] &= ~_FIELD_DONE
        return data

    def _store(self, register: int, value: int) -> None:
        if register == _RATE:
            self._rate = value
        elif register == _CONTROL_0:
            self._command(value)
        elif register == _CONTROL_1 and value & _RESTART:
            self.brown_out()
            self._started = time.perf_counter()
        elif register == _CONTROL_1:
            self._bandwidth = value & 3
        elif register == _CONTROL_2:
            self._continuous = bool(value & _CONTINUOUS and self._hertz)
            self._due = self._clock.now() + self._period if self._continuous else None

    def _command(self, bits: int) -> None:
        """Every write sets the automatic bit anew, so a later command without it turns it off."""
        self._automatic = bool(bits & _AUTO_SET_RESET)
        if bits & (_SET | _RESET):
            self._polarity = -1 if bits & _RESET else 1
        if bits & _WORK_OUT_PERIOD:
            self._hertz = self._rate
        if bits & _MEASURE and not self._continuous:
            self._registers[_STATUS] &= ~_FIELD_DONE
            self._due = self._clock.now() + _MEASURING[self._bandwidth] * (1 + self._automatic)
        if bits & _MEASURE_HEAT:
            self._registers[_TEMPERATURE] = round((self.celsius + 75) / 0.8)
            self._registers[_STATUS] |= _HEAT_DONE

    @property
    def _period(self) -> float:
        return self._pace / min(self._hertz, _FASTEST[self._bandwidth] * (2 - self._automatic))

    def _measure(self) -> None:
        """Puts the latest measurement that has come due into the registers."""
        due, now = self._due, self._clock.now()
        if due is None or now < due or self.frozen:
            return
        self._due = None
        if self._continuous:
            due += (now - due) // self._period * self._period
            self._due = due + self._period
        for axis, (field, (offset, slope)) in enumerate(zip(self._feel(due), self._bridge, strict=True)):
            felt = field if self._automatic else self._polarity * field + offset + slope * (self.celsius - 25)
            count = min(max(round(felt / _STEP) + _ZERO, 0), 2 * _ZERO - 1)
            self._registers[2 * axis : 2 * axis + 2] = (count >> 4).to_bytes(2)
            self._registers[6 + axis] = (count & 15) << 4
        self._registers[_STATUS] |= _FIELD_DONE


class EmulatedTCA9548A(I2CBus):
    """The multiplexer. Its one register, `ports`, has a bit for each port that is joined to the bus."""

    def __init__(self, sensors: Sequence[EmulatedMMC5603]) -> None:
        self.sensors = sensors
        self.connected = True
        self.glitches = 0  # transfers to come that break off
        self.ports = 0
        self.transfers = 0

    def brown_out(self) -> None:
        """The tray's lead comes off for a moment. The sensors have their power through it too."""
        self.ports = 0
        for sensor in self.sensors:
            sensor.brown_out()

    def transfer(self, address: int, sent: bytes, count: int) -> bytes:
        self.transfers += 1
        if not self.connected:
            raise bus_error(errno.ENXIO)
        joined = [sensor for port, sensor in enumerate(self.sensors) if self.ports >> port & 1]
        if any(sensor.shorted for sensor in joined):  # not even the port can be closed any more
            raise bus_error(errno.ETIMEDOUT)
        if address == _MULTIPLEXER:
            _glitch(self)
            self.ports = sent[-1] if sent else self.ports
            return bytes([self.ports]) * count
        answering = [sensor for sensor in joined if address == _SENSOR and sensor.answers]
        if not answering:
            raise bus_error(errno.ENXIO)
        answer = (1 << 8 * count) - 1
        for sensor in answering:  # when several speak at once, a 0 wins
            _glitch(sensor)
            sensor.write(sent)
            answer &= int.from_bytes(sensor.read(count)) if count else 0
        return answer.to_bytes(count)


def _glitch(chip: EmulatedTCA9548A | EmulatedMMC5603) -> None:
    if chip.glitches > 0:
        chip.glitches -= 1
        raise bus_error(errno.EIO)
