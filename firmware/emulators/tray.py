"""The tray on the bench: the field under a board, the chips that feel it, and a hand for the crystal."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from random import Random
from threading import Lock

import numpy as np

from firmware.clock import RigClock
from firmware.emulators.field import TrayField
from firmware.emulators.tray_chips import EmulatedMMC5603, EmulatedTCA9548A

_TICK, _AHEAD = 0.005, 64  # the field is worked out for this many ticks at a time, which is far cheaper


class EmulatedTray:
    """Each move begins now, and returns the seconds that the hand will take. `field` has the room's traps."""

    def __init__(self, field: TrayField, clock: RigClock, seed: int = 0) -> None:
        self.field, self._clock = field, clock
        self.places, self.corners, self.shows = field.places, field.corners, field.shows
        lot, ports = Random(seed), range(len(field.sensors))
        self.sensors = [EmulatedMMC5603(partial(self._feel, port), clock, lot) for port in ports]
        self.multiplexer = EmulatedTCA9548A(self.sensors)
        self._lock = Lock()
        self._first, self._ahead = 0, np.zeros(0)

    @property
    def section(self) -> int | None:
        """Where the crystal stands, or is about to: 0 is the centre, and None anywhere else."""
        return self.field.section

    def set_down(self, section: int, *, off: float = 2.0, arc: float = 40.0) -> float:
        """Carry the crystal to a section, about `off` mm from its centre. With no `arc` it is slid there."""
        with self._changing() as now:
            return self.field.set_down(section, now, off=off, arc=arc) - now

    def put(self, x: float, y: float) -> float:
        with self._changing() as now:
            return self.field.put(x, y, now) - now

    def lift(self, height: float = 80.0) -> float:
        with self._changing() as now:
            return self.field.lift(now, height) - now

    def hold(self, section: int, height: float) -> float:
        with self._changing() as now:
            return self.field.hold(section, height, now) - now

    def take_away(self) -> float:
        with self._changing() as now:
            return self.field.take_away(now) - now

    def turn(self, section: int, quarters: int = 1) -> None:
        """Turn a section clockwise."""
        with self._changing():
            self.field.turn(section, quarters)

    def shuffle(self) -> None:
        with self._changing():
            self.field.shuffle()

    @contextmanager
    def _changing(self) -> Iterator[float]:
        with self._lock:
            self._ahead = np.zeros(0)
            yield self._clock.now()

    def _feel(self, port: int, seconds: float) -> list[float]:
        tick = round(seconds / _TICK)
        with self._lock:
            if not 0 <= tick - self._first < len(self._ahead):
                self._first = tick - 6  # another sensor's latest measurement may be older than this one's
                self._ahead = self.field.samples([(self._first + n) * _TICK for n in range(_AHEAD)])
            felt: list[float] = self._ahead[tick - self._first, port].tolist()
        return felt
