"""Turns the tray's samples into readings: one each time the magic crystal is lifted, and one as it rests."""

import math
from collections import deque
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from firmware.readings import CrystalLifted, CrystalRested, FieldRested, Reading
from firmware.tray.averages import Average, Averages, mean
from firmware.tray.dipole import EYE, Array
from firmware.tray.inputs import FEWEST_ALIVE, Field, Vector, read_field, read_sensors, write_field
from firmware.tray.locator import Locator
from firmware.tray.matching import Verdict
from firmware.tray.zero import GameZero, WalkZero

# How much of the crystal's field may change, beyond noise:
STEADY = 0.05  # in half a second, while it stands
NUDGED = 0.12  # before it is looked at again
LIFTED = 0.4  # before it has left its section
PAUSING = 0.25  # in a quarter of a second, while it stops too briefly to be read
SWAYING = 0.6  # to either side, while it stands and its pendulum swings too slowly for a second's average

SWAY = 8  # averages: two seconds, which hold a whole swing of 0.5 Hz
FADING = 15.0  # s in which a swing is sure to have fallen to 37%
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
        self._axes = locator.axes if locator else EYE
        self._averages = Averages()
        self._recent: deque[Average] = deque(maxlen=3)
        self._unjudged: deque[Average] = deque(maxlen=SWAY)
        self._sway = 0.0  # µT: how far the averages strayed from the field that was judged last
        self._judged: Average | None = None
        self._looks = 0
        self._standing: Average | None = None
        self._stillest: tuple[float, Average] | None = None  # since it last moved on: the change, and where
        self._stops: set[int | None] = set()  # the sections at which it has paused since it was last read
        self._left: int | None = None  # the section on which it was last read
        self._begun = False
        self._splits: dict[bytes, tuple[Array, Array]] = {}  # for `_local`, by the sensors that are alive
        self.verdict: CrystalRested | None = None
        """What was read, for as long as the crystal stands there."""

    def feed(self, seconds: float, sample: Field) -> list[Reading]:
        """Takes one sample of raw µT by sensor, with None for a dead one. It needs ten a second or more."""
        field, alive = read_field(sample, len(self._sensors), "The sample")
        now = self._averages.add(seconds, field @ self._axes, alive)
        if now is None:
            return []
        if now.alive.sum() < FEWEST_ALIVE:
            self._recent.clear()
            self._unjudged.clear()
            return []
        self._recent.append(now)
        if self._standing and self._differs(now, self._standing, LIFTED, self._sway):
            return self._lift()
        if not self._standing and isinstance(self._zero, GameZero):
            self._notice_pause(now)
        share = NUDGED if self._standing else STEADY
        if self._judged and not self._differs(now, self._judged, share, self._sway):
            return []
        self._judged = None
        self._unjudged.append(now)
        if swing := self._slow_swing():
            return self._judge(self._zero.weigh(swing[0]), *swing)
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

    def _notice_pause(self, now: Average) -> None:
        """A stop is weighed only once the crystal has gone on, so an ordinary step costs nothing more."""
        if self._stillest and self._differs(now, self._stillest[1], LIFTED):
            verdict, self._stillest = self._zero.weigh(self._stillest[1]), None
            if verdict.standing and verdict.explained:
                self._stops.add(verdict.section)
        if len(self._recent) > 1 and not self._differs(now, before := self._recent[-2], PAUSING):
            change = self._local(now.field - before.field, now.alive * before.alive)[0]
            if not self._stillest or change < self._stillest[0]:
                self._stillest = change, mean([before, now])

    def _look(self, now: Average) -> list[Reading]:
        self._looks += 1
        if self._looks % 2 == 0:
            return []
        verdict = self._zero.weigh(now)
        if verdict.standing and verdict.colour is None and self._looks < LOOKS:
            return []
        return self._judge(verdict, now)

    def _slow_swing(self) -> tuple[Average, float] | None:
        """The middle of a field that has gone to and fro for two seconds, and how far it strayed."""
        if len(self._unjudged) < SWAY:
            return None
        middle, fields = mean(self._unjudged), [average.field for average in self._unjudged]
        if any(self._differs(average, middle, SWAYING) for average in self._unjudged):
            return None
        way = sum(self._local(after - before, middle.alive)[0] for before, after in pairwise(fields))
        if way < 1.5 * self._local(fields[-1] - fields[0], middle.alive)[0]:  # a slow slide never turns back
            return None
        return middle, max(self._local(field - middle.field, middle.alive)[0] for field in fields)

    def _judge(self, verdict: Verdict, now: Average, sway: float = 0.0) -> list[Reading]:
        self._zero.accept()
        self._unjudged.clear()
        self._sway = sway if verdict.section else 0.0  # else it may have gone from one stop to the next
        first, self._begun, self._judged, self._looks = not self._begun, True, now, 0
        if verdict.standing and (verdict.explained or not first):
            return self._rest(now, verdict)
        return self._lift() if self._standing or first else []

    def _lift(self) -> list[Reading]:
        self._standing = self.verdict = None
        self._unjudged.clear()
        return [CrystalLifted()]

    def _rest(self, now: Average, verdict: Verdict) -> list[Reading]:
        stood, self._standing = self._standing, now
        if isinstance(self._zero, WalkZero):
            assert self._zero.empty
            _, zero, alive, _ = self._zero.empty
            field = write_field(now.field - zero, now.alive * alive)
            return [*([CrystalLifted()] if stood else []), FieldRested(field, write_field(zero, alive))]
        paused = bool(self._stops - {self._left, verdict.section})
        told, read = self.verdict, CrystalRested(verdict.section, verdict.colour, paused)
        self._stillest, self._stops = None, set()
        if told and not _is_news(told, read):
            return []
        self.verdict, self._left = read, read.section
        return [CrystalLifted(), read] if told else [read]

    def _differs(self, now: Average, then: Average, share: float, sway: float = 0.0) -> bool:
        """Whether the field has changed beyond noise, and a share of the crystal's field or its sway."""
        alive = now.alive * then.alive
        if alive.sum() < FEWEST_ALIVE:
            return True
        change, uniform = self._local(now.field - then.field, alive)
        zero = self._zero.field
        crystal = 0 if zero is None else self._local(then.field - zero, alive * zero.any(1))[0]
        noise = 0.06 + 1.7 * math.hypot(now.noise, then.noise) + 0.01 * uniform
        sway *= 1.3 * math.exp(-abs(now.seconds - then.seconds) / FADING)
        return bool(change > noise * math.sqrt(3 * alive.sum() - 3) + max(share * crystal, sway))

    def _local(self, field: Array, alive: Array) -> tuple[float, float]:
        """The size of a field less its uniform part, and the size of that part."""
        if (key := alive.tobytes()) not in self._splits:
            responses = (self._zero.responses * alive[:, None, None]).reshape(-1, 3)
            to_uniform = np.asarray(np.linalg.pinv(responses), dtype=np.float64)
            self._splits[key] = np.diag(np.repeat(alive, 3)) - responses @ to_uniform, to_uniform
        local, uniform = (part @ field.ravel() for part in self._splits[key])
        return math.sqrt(local @ local), math.sqrt(uniform @ uniform)


def _is_news(told: CrystalRested, read: CrystalRested) -> bool:
    """Whether a crystal that was never seen to leave has moved after all."""
    if read.section != told.section:
        return read.section is not None
    return None not in (read.colour, told.colour) and read.colour != told.colour
