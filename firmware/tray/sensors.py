"""The tray's magnetometers behind their multiplexer, through Adafruit's drivers. No wait is endless."""

import errno
import math
from contextlib import suppress
from typing import Any

from firmware.gpio import load_library
from firmware.readings import Fault

HERTZ = 50
MULTIPLEXER = 0x70

Sample = list[tuple[float, float, float] | None]

_AUTO_SET_RESET = bytes([0x1B, 0x20])  # a register and its bit; without it, readings drift with the warmth
_RANGE = 3000.0  # µT; a chip that has lost its settings reads -3277
_WAKING = 0.1  # seconds before the first measurement is sure to be there
_FROZEN = 0.3  # seconds with the very same reading, which noise never allows
_MISSES = 3  # in a row, before a part is given up
_RETRY = 1.0
_PROBATION, _LONGEST_PROBATION = 1.0, 60.0


def offline() -> Fault:
    return Fault("tray_offline", "The tray is offline. Check its lead, and play on by hand until it is back.")


class _Unreachable(Exception):
    """The multiplexer did not take a command. Not an OSError, which the drivers would blame on a sensor."""


class _Link:
    """Looks like `busio.I2C`, with a lock that is always free.

    One thread has the bus, so none is needed. The multiplexer's driver keeps the lock when a write fails,
    and would then wait for it for ever.
    """

    def __init__(self, bus: Any) -> None:
        self._bus = bus
        self.readfrom_into, self.writeto_then_readfrom = bus.readfrom_into, bus.writeto_then_readfrom
        self.port = 0  # the last one that was opened

    def try_lock(self) -> bool:
        return True

    def unlock(self) -> None:
        pass

    def writeto(self, address: int, data: bytes, **span: int) -> None:
        try:
            self._bus.writeto(address, data, **span)
        except OSError as error:
            if address == MULTIPLEXER:
                raise _Unreachable(error.errno) from error
            raise
        if address == MULTIPLEXER and data[0]:
            self.port = data[0].bit_length() - 1


class _Sensor:
    """One magnetometer, which is set up again whenever it has failed."""

    def __init__(self, driver: Any, channel: Any) -> None:
        self._driver, self._channel = driver, channel
        self._chip: Any = None
        self._due = self.sound_from = self._changed = -math.inf
        self._probation, self._misses = _PROBATION, 0
        self._last: tuple[float, float, float] | None = None

    def read(self, now: float) -> tuple[float, float, float] | None:
        if now < self._due:
            return None
        if self._chip is None:
            self._start(now)
            return None
        with suppress(OSError):
            field: tuple[float, float, float] = self._chip.magnetic
            if field != self._last:
                self._last, self._changed = field, now
            if max(map(abs, field)) < _RANGE and now - self._changed < _FROZEN:
                self._misses = 0
                if self.sound_from == math.inf:
                    # Later after each failure, so that a loose plug is named once and not at every wobble.
                    self.sound_from = now + self._probation
                    self._probation = min(2 * self._probation, _LONGEST_PROBATION)
                return field
        self._misses += 1
        if self._misses >= _MISSES:
            self._chip, self.sound_from = None, math.inf
        return None

    @property
    def unsure(self) -> bool:
        """Whether the next few reads will tell if it works."""
        return self._chip is not None and (self._misses > 0 or self._last is None)

    def _start(self, now: float) -> None:
        """In continuous mode, since the driver's wait for a single measurement has no limit."""
        try:
            chip = self._driver(self._channel)
            chip.data_rate = HERTZ
            chip.continuous_mode = True
            with chip.i2c_device as device:  # last: each of the driver's commands clears this bit
                device.write(_AUTO_SET_RESET)
        except (OSError, ValueError, RuntimeError):
            self._due, self.sound_from = now + _RETRY, math.inf
        else:
            self._chip, self._last, self._misses, self._due = chip, None, 0, now + _WAKING


class TraySensors:
    """The sensors on the first `count` ports. Raises Fault if the drivers do not load."""

    def __init__(self, bus: Any, count: int) -> None:
        self._link = _Link(bus)
        multiplexer = load_library("adafruit_tca9548a").TCA9548A(self._link, MULTIPLEXER)
        driver = load_library("adafruit_mmc56x3").MMC5603
        self._sensors = [_Sensor(driver, multiplexer[port]) for port in range(count)]
        self._misses = 0

    def read(self, now: float) -> Sample | None:
        """µT by sensor, with None for one that gave nothing. None after a glitch of the multiplexer.

        Raises Fault if that goes on, and at once if the bus is held low, where each try takes a second.
        """
        try:
            sample = [sensor.read(now) for sensor in self._sensors]
        except _Unreachable as error:
            self._misses += 1
            if error.args[0] == errno.ETIMEDOUT:
                raise Fault(
                    "tray_blocked",
                    "The tray is offline: the cable of its sensor {port} seems to have a short. "
                    "Unplug that cable, and then the tray's lead for a moment.",
                    port=self._link.port,
                ) from error
            if self._misses >= _MISSES:
                raise offline() from error
            return None
        self._misses = 0
        return sample

    def dead(self, now: float) -> list[int]:
        """The ports of the sensors that do not work, or did not a moment ago."""
        return [port for port, sensor in enumerate(self._sensors) if now < sensor.sound_from]

    @property
    def unsure(self) -> bool:
        return self._misses > 0 or any(sensor.unsure for sensor in self._sensors)
