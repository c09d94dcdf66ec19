"""An MCP3008 with four Hall sensors on their magnets: noisy, drifting and unequal."""

import math
import random
from collections.abc import Callable, Sequence

from firmware.clock import RigClock
from firmware.pad.sensor import CHANNELS, MIDDLE

_BIAS = 223  # counts: 48 mT at 15 mV/mT
_CROSSTALK = 0.015
_WOBBLE = 130  # conversions for which a wobbling disc stays over one sensor
_DRIFT, _DRIFT_PERIOD = 3.0, 1800.0  # counts, seconds


class EmulatedADC:
    """All sizes are in counts, and may be set at any time."""

    def __init__(
        self, seed: int = 0, field_on: Callable[[], bool] = bool, clock: RigClock | None = None
    ) -> None:
        self._clock = clock or RigClock()
        self._field_on = field_on
        self._random = random.Random(seed)
        self.connected = True
        self.disc: int | None = None  # the channel under the steel disc
        self.signal = 26.0
        self.noise = 1.0
        self.radio_noise = 4.0  # more, while the reader's field is on
        self.wobble = False  # the section is turned and turned, and never lies still
        self.pole = 1  # -1 with the magnets the other way up
        self.bias = [_BIAS * self._random.uniform(0.8, 1.2) for _ in range(CHANNELS)]
        self.gains = [self._random.uniform(0.8, 1.2) for _ in range(CHANNELS)]
        self.conversions = 0
        self._phases = [self._random.uniform(0, math.tau) for _ in range(CHANNELS)]
        self._began = self._clock.now()

    def transfer(self, sent: Sequence[int]) -> list[int]:
        """After the start bit come the mode, 3 bits of channel, 2 idle clocks and 10 bits of result."""
        word = int.from_bytes(sent)
        spare = word.bit_length() - 17
        if not self.connected or spare < 0:
            return [0] * len(sent)
        self.conversions += 1
        return list((self._convert(word >> (spare + 12) & 7) << spare).to_bytes(len(sent)))

    def _convert(self, channel: int) -> int:
        if channel >= CHANNELS:
            return 0
        under = self.conversions // _WOBBLE % CHANNELS if self.wobble else self.disc
        steel = 0 if self.disc is None else 1 if under == channel else _CROSSTALK
        field = self.bias[channel] + steel * self.signal * self.gains[channel]
        angle = self._phases[channel] + math.tau * (self._clock.now() - self._began) / _DRIFT_PERIOD
        noise = self.noise + self.radio_noise * self._field_on()
        count = MIDDLE + self.pole * field + _DRIFT * math.sin(angle) + self._random.gauss(0, noise)
        return min(1023, max(0, round(count)))
