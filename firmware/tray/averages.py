"""Sees through the pendulum's swing: it goes on for up to half a minute, but its average is still."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from firmware.tray.dipole import Array

WINDOW = 1.0  # s. Under a Hann window, under 3% is left of any swing of 2 Hz or more
EVERY = 0.25  # s
FEWEST = 6  # samples in a window
LONGEST_GAP = 0.4  # s


class Average(NamedTuple):
    """The raw field over the second before `seconds`, and how far noise moves it on each axis."""

    seconds: float
    field: Array
    alive: Array
    noise: float


def mean(averages: Sequence[Average]) -> Average:
    """One longer average, of the sensors that were alive throughout."""
    seconds, fields, alives, noises = zip(*averages, strict=True)
    alive = np.min(alives, axis=0)
    return Average(seconds[-1], np.mean(fields, axis=0) * alive[:, None], alive, max(noises))


class Averages:
    """Takes samples at any rate, and gives four averages a second."""

    def __init__(self) -> None:
        self._samples: deque[tuple[float, Array, Array]] = deque()
        self._due = 0.0

    def add(self, seconds: float, field: Array, alive: Array) -> Average | None:
        """The next average, if one is due. After a gap, or a clock that went back, it starts afresh."""
        if not (self._samples and 0 <= seconds - self._samples[-1][0] <= LONGEST_GAP):
            self._samples.clear()
            self._due = seconds + WINDOW
        self._samples.append((seconds, field, alive))
        while self._samples[0][0] < seconds - WINDOW:
            self._samples.popleft()
        if seconds < self._due - 1e-6 or len(self._samples) < FEWEST:
            return None
        self._due = max(self._due + EVERY, seconds + EVERY / 2)
        return self._average()

    def _average(self) -> Average:
        times, fields, present = (np.array(part) for part in zip(*self._samples, strict=True))
        weights = np.sin(np.pi * (times[-1] - times) / WINDOW) ** 2 * np.gradient(times) + 1e-12
        weights /= weights.sum()
        alive = weights @ present > 0.8
        for sensor in np.flatnonzero(alive & ~present.all(0)):  # a lost sample would let the swing through
            read = present[:, sensor] > 0
            fields[:, sensor] = np.transpose(
                [np.interp(times, times[read], a) for a in fields[read, sensor].T]
            )
        # Second differences keep the noise and little of the swing, which is weak at most sensors anyway.
        bends = fields[2:] - 2 * fields[1:-1] + fields[:-2]
        rough = np.einsum("tsa,tsa->s", bends, bends)[alive] / (6 * 3 * len(bends))
        noise = float(np.sqrt(np.sort(rough)[len(rough) // 3] * (weights**2).sum())) if alive.any() else 0.0
        return Average(
            times[-1], np.einsum("t,tsa->sa", weights, fields) * alive[:, None], alive * 1.0, noise
        )
