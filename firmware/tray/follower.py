"""Turns the tray's samples into readings: one each time the magic crystal is lifted, and one as it rests."""

import math
from collections import deque
from collections.abc import Iterable
from numbers import Real

import numpy as np

from firmware.readings import CrystalLifted, CrystalRested, FieldRested, Reading
from firmware.tray.averages import Average, Averages
from firmware.tray.dipole import Array
from firmware.tray.inputs import FEWEST_ALIVE, Field, Vector, read_field, read_sensors, write_field
from firmware.tray.locator import Locator
from firmware.tray.matching import Verdict
from firmware.tray.zero import GameZero, WalkZero

# How much of the crystal's field may change, beyond noise:
STEADY = 0.05  # in half a second, while it stands
NUDGED = 0.12  # before it is looked at again
LIFTED = 0.4  # before it has left its section

LOOKS = 3  # steady averages in a row before "not clear" is the answer, or an entry of the walk is taken


class Follower:
    """Keeps the zero, waits for a steady field, and says what it means. It does no I/O and has no clock.

    With no locator it serves the calibration walk, which must start with the crystal well off the board.
    """

    def __init__(self, sensors: Iterable[Vector], locator: Locator | None = None) -> None:
        self._sensors = read_sensors(sensors)
        if locator and not np.array_equal(np.round(locator.sensors), np.round(self._sensors)):
            raise ValueError("The tray was calibrated with its sensors elsewhere. Walk the board again.")
        self._zero = GameZero(locator) if locator else WalkZero(self._sensors)
        self._averages = Averages()
        self._recent: deque[Average] = deque(maxlen=3)
        self._judged: Average | None = None
        self._looks = 0
        self._standing: Average | None = None
        self._begun = False
        self.verdict: CrystalRested | None = None
        """What was read, for as long as the crystal stands there."""

    def feed(self, seconds: float, sample: Field) -> list[Reading]:
        """Takes one sample of raw µT by sensor, with None for a dead one. It needs ten a second or more."""
        if not isinstance(seconds, Real) or not math.isfinite(seconds):
            raise ValueError(f"A sample's time must be a number of seconds, not {seconds!r}.")
        now = self._averages.add(seconds, *read_field(sample, len(self._sensors), "The sample"))
        if now is None:
            return []
        if now.alive.sum() < FEWEST_ALIVE:
            self._recent.clear()
            return []
        self._recent.append(now)
        if self._standing and self._differs(now, self._standing, LIFTED):
            return self._lift()
        if self._judged and not self._differs(now, self._judged, NUDGED if self._standing else STEADY):
            return []
        self._judged = None
        if len(self._recent) < 3 or any(self._differs(now, then, STEADY) for then in [*self._recent][:2]):
            self._looks = 0
            return []
        return self._look(now)

    @property
    def place(self) -> tuple[float, float, float] | None:
        """The magnet's x, y and height in mm over the last second, or None if none is felt."""
        latest = [*self._recent][-1:]
        place = self._zero.place(latest[0]) if latest else None
        return None if place is None else (float(place[0]), float(place[1]), float(place[2]))

    def _look(self, now: Average) -> list[Reading]:
        self._looks += 1
        if self._looks % 2 == 0:
            return []
        verdict = self._zero.weigh(now)
        if verdict.standing and verdict.colour is None and self._looks < LOOKS:
            return []
        self._zero.accept()
        first, self._begun, self._judged, self._looks = not self._begun, True, now, 0
        if verdict.standing and (verdict.explained or not first):
            return self._rest(now, verdict)
        return self._lift() if self._standing or first else []

    def _lift(self) -> list[Reading]:
        self._standing = self.verdict = None
        return [CrystalLifted()]

    def _rest(self, now: Average, verdict: Verdict) -> list[Reading]:
        stood, self._standing = self._standing, now
        if isinstance(self._zero, WalkZero):
            assert self._zero.empty
            _, zero, alive, _ = self._zero.empty
            field = write_field(now.field - zero, now.alive * alive)
            return [*([CrystalLifted()] if stood else []), FieldRested(field, write_field(zero, alive))]
        told, read = self.verdict, CrystalRested(verdict.section, verdict.colour)
        if told and not _is_news(told, read):
            return []
        self.verdict = read
        return [CrystalLifted(), read] if told else [read]

    def _differs(self, now: Average, then: Average, share: float) -> bool:
        """Whether the field has changed by more than noise and this share of the crystal's field then."""
        alive = now.alive * then.alive
        if alive.sum() < FEWEST_ALIVE:
            return True
        change, uniform = self._local(now.field - then.field, alive)
        zero = self._zero.field
        crystal = 0 if zero is None else self._local(then.field - zero, alive * zero.any(1))[0]
        noise = 0.06 + 1.7 * math.hypot(now.noise, then.noise) + 0.01 * uniform
        return bool(change > noise * math.sqrt(3 * alive.sum() - 3) + share * crystal)

    def _local(self, field: Array, alive: Array) -> tuple[float, float]:
        """The size of a field less its uniform part, and the size of that part."""
        responses, readings = self._zero.responses[alive > 0].reshape(-1, 3), field[alive > 0].ravel()
        uniform = np.linalg.lstsq(responses, readings, rcond=None)[0]
        return float(np.linalg.norm(readings - responses @ uniform)), float(np.linalg.norm(uniform))


def _is_news(told: CrystalRested, read: CrystalRested) -> bool:
    """Whether a crystal that was never seen to leave has moved after all."""
    if read.section != told.section:
        return read.section is not None
    return None not in (read.colour, told.colour) and read.colour != told.colour
