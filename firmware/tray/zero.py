"""What the sensors would read with no crystal. It drifts, and in a game it is never seen by itself."""

from typing import NamedTuple

import numpy as np

from firmware.tray.averages import Average
from firmware.tray.dipole import Array, Found, Search, by_moment
from firmware.tray.inputs import FEWEST_ALIVE, read_field
from firmware.tray.locator import Locator
from firmware.tray.matching import EMPTY, LOOSE, Explanations, Verdict
from firmware.tray.model import ORIENTATIONS, times

STORED = 0.5  # µT on each axis, since the walk
STEP = 0.08  # µT from one rest to the next: a turned section's disc, and what the model gets wrong
KEPT = 0.015  # of the crystal's field at a sensor: what the disc under it keeps when it has gone
DRIFT = 0.015  # µT in √s
UNKNOWN = 200.0  # µT, of a sensor whose zero was never seen
UPSETS = ((0.15, 0.5, 7.0), (1.0, 1.2, 10.0))  # A·m² moved nearby, µT on each axis, and -2 log of the odds
RIVALS = 4


class Track(NamedTuple):
    """One belief about the zero. `cost` is -2 log of its odds."""

    field: Array
    covariance: Array
    cost: float = 0.0


class GameZero:
    """A Kalman filter, which learns from each reading that it can explain.

    Setting the zero to the reading less the best match would let one mistake spoil every later reading.
    """

    def __init__(self, locator: Locator) -> None:
        self._matcher, sensors = locator.matcher, np.array(locator.sensors)
        self._eye, self._nearby = np.eye(sensors.size), _nearby_magnet(sensors)
        self._track: Track | None = None
        if locator.zero:
            zero, alive = read_field(locator.zero, len(sensors))
            self._track = self._first(zero @ locator.axes, alive)
        self._learnt: float | None = None
        self._puzzle: tuple[Average, float] | None = None
        self._weighed: tuple[Average, Verdict, Explanations, list[Track]]
        self.responses = self._matcher.responses

    @property
    def field(self) -> Array | None:
        return self._track and self._track.field.reshape(-1, 3)

    def weigh(self, now: Average) -> Verdict:
        """What a steady field means. Nothing is learnt until `accept`."""
        if self._track is None:  # as good a guess as any; the next move shows whether the tray was empty
            self._track, self._puzzle = self._first(now.field, now.alive), (now, 8.0)
        waited = 0 if self._learnt is None else abs(now.seconds - self._learnt)
        field, covariance, _ = self._track
        covariance = covariance + (STEP**2 + DRIFT**2 * waited + now.noise**2) * self._eye
        tracks = [Track(field, covariance)]
        found = [self._explain(now, tracks[0])]
        best = found[0].costs.argmin()
        if self._puzzle or found[0].rests[best] == LOOSE or found[0].strains[best] > 3 * now.alive.sum():
            tracks += [
                Track(field, covariance + magnet**2 * self._nearby + each**2 * self._eye, cost)
                for magnet, each, cost in UPSETS
            ]
            tracks += self._rivals(now)
            found += [self._explain(now, track) for track in tracks[1:]]
        together = Explanations._make(np.concatenate(part) for part in zip(*found, strict=True))
        verdict = self._matcher.judge(together, now.alive)
        self._weighed = now, verdict, together, tracks
        return verdict

    def accept(self) -> None:
        """Learns from the field that was weighed last, by each explanation as far as it is likely."""
        now, verdict, found, tracks = self._weighed
        if not verdict.explained or found.rests[found.costs.argmin()] == LOOSE:
            self._puzzle = now, 30.0 if verdict.explained else 8.0
            return
        each, chances = len(found.costs) // len(tracks), found.chances()
        before = np.repeat([track.covariance for track in tracks], each, axis=0)
        uniform = found.states[:, 6:] @ self.responses.reshape(-1, 3).T
        fields = np.repeat([track.field for track in tracks], each, 0) + times(before, found.pulls) + uniform
        field = chances @ fields
        covariance = np.tensordot(chances, before - before @ found.weights @ before, 1)
        covariance += (fields - field).T * chances @ (fields - field)
        covariance += 0.01**2 * (chances @ (found.states[:, 6:] ** 2).sum(1)) * self._eye
        felt = ((now.field - field.reshape(-1, 3)) ** 2).sum(1) * now.alive
        covariance += np.diag(KEPT**2 * np.repeat(felt, 3))
        self._track, self._learnt = Track(field, (covariance + covariance.T) / 2), now.seconds
        if self._puzzle and self._puzzle[0] is not now:
            self._puzzle = None

    def place(self, now: Average) -> Array | None:
        """Where the magnet is."""
        if self._track is None:
            return None
        found = self._explain(now, self._track)
        best = found.costs.argmin()
        return None if found.rests[best] == EMPTY else np.asarray(found.states[best, :3])

    def _first(self, field: Array, alive: Array) -> Track:
        spread = np.where(np.repeat(alive, 3), STORED, UNKNOWN)
        return Track(field.ravel(), np.diag(spread**2) + 0.05**2 * self._nearby)

    def _explain(self, now: Average, track: Track) -> Explanations:
        field = (now.field - track.field.reshape(-1, 3)) * now.alive[:, None]
        found = self._matcher.explain(field, now.alive, track.covariance)
        return found._replace(costs=found.costs + track.cost)

    def _rivals(self, now: Average) -> list[Track]:
        """Zeros from the last field that was not understood: a move's two ends show in their difference."""
        if self._puzzle is None:
            return []
        (then, cost), matcher = self._puzzle, self._matcher
        fields = np.vstack([matcher.fields, np.zeros(now.field.size)]).reshape(-1, *now.field.shape)
        sizes, sections = (fields**2).sum(-1), np.append(matcher.rests.sections, EMPTY)
        weights = now.alive * then.alive / (matcher.scatter.noise**2 + 0.1**2 * (sizes[:, None] + sizes))
        if not weights.any():
            return []
        left = now.field - then.field + fields[:, None] - fields
        left -= (weights[..., None, :] @ left) / weights.sum(-1)[..., None, None]
        misfits = (weights * (left**2).sum(-1) - 3 * np.log(weights + 1e-12)).sum(-1)
        start, end = divmod(int(misfits.argmin()), len(fields))
        if sections[start] == sections[end]:  # no move, so nothing to tell the rests apart by
            return []
        doubts = np.concatenate([matcher.doubts, [0 * self._eye]])
        plain = np.diag(np.where(np.repeat(then.alive, 3), matcher.scatter.noise, UNKNOWN) ** 2)
        return [
            Track((then.field - fields[rest]).ravel(), doubts[rest] + plain, cost)
            for rest in np.argsort(misfits.min(1))[:RIVALS]
        ]


def _nearby_magnet(sensors: Array) -> Array:
    """The covariance of the field of 1 A·m², as of a loudspeaker, some 25 cm from the outermost sensor."""
    centre, angles = sensors.mean(0), np.linspace(0, 2 * np.pi, 16, endpoint=False)
    reach = np.linalg.norm(sensors - centre, axis=1).max() + 250
    places = centre + np.stack([reach * np.cos(angles), reach * np.sin(angles), np.full(16, 70)], axis=1)
    kernels = 1000 * by_moment(sensors, places).reshape(len(places), -1, 3)
    return np.asarray((kernels @ kernels.swapaxes(1, 2)).mean(0) / 3)


class WalkZero:
    """With no calibration, the zero is the first steady field, and the magnet is only roughly found.

    How the sensors lie is not known yet, so the orientation that has fitted best so far is believed.
    """

    HEIGHTS = (4, 18, 45, 80)  # mm; the last two are a hand's

    def __init__(self, sensors: Array) -> None:
        self._search = Search(sensors, self.HEIGHTS, step=10)
        self.empty: Average | None = None
        self._misfits = self._latest = np.zeros(len(ORIENTATIONS))
        self.responses = np.tile(np.eye(3), (len(sensors), 1, 1))

    @property
    def field(self) -> Array | None:
        return self.empty and self.empty.field

    def weigh(self, now: Average) -> Verdict:
        """Whether a magnet stands on the board. In doubt it does: a walk must not wait for ever."""
        self.empty = self.empty or now
        found, self._latest = self._find(now)
        # If even a hand's height fits poorly, the zero has moved, and its lead over a rest says little.
        return Verdict(True, standing=bool(found and found.costs[:2].min() < 2 * found.costs[2:].min() + 4))

    def accept(self) -> None:
        """The zero stays: a crystal in a hand would pass for drift."""
        self._misfits = self._latest

    def place(self, now: Average) -> Array | None:
        """Where the magnet is, to a centimetre or two."""
        found = self._find(now)[0]
        return found and found.best[:3]

    def _find(self, now: Average) -> tuple[Found | None, Array]:
        """The magnet, and how badly each orientation has fitted, with this field counted in."""
        if not self.empty or (alive := now.alive * self.empty.alive).sum() < FEWEST_ALIVE:
            return None, self._misfits
        fields, noise = (now.field - self.empty.field) @ ORIENTATIONS, 0.35 + now.noise
        each = [self._search.find(field, alive, noise, np.zeros(3), np.full(3, 100.0)) for field in fields]
        misfits = self._misfits + [min(50, *found.costs) for found in each]
        found = each[misfits.argmin()]
        return found if found.costs.min() < found.bare - 6 else None, misfits
