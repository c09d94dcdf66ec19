"""Which colour is which corner, and which entries of a walk disagree with the rest.

Once each entry's pose is known, both are small linear problems: the magnet's place and its level moment are
those of its section, plus a swing and a tilt that turn with the corner.
"""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from firmware.tray.dipole import Array, Indices
from firmware.tray.inputs import Reason
from firmware.tray.model import QUARTERS, SHARED, SIDEWAYS, SWING, Magnet, Rests, prior_spread

LEVEL = [0, 1, 3, 4]  # the parts of a state that show the corner
ORDERS = np.array([(0, *others) for others in permutations((1, 2, 3))])  # each colour's turn
WOBBLES = (0.015, 0.03, 0.06)
SLIDE = 2.0  # mm
RENAME, DROP = 14, 32  # the χ² that blaming an entry must gain; a sound one gains that once in 10,000
DOUBT = -10  # a name is sure only if every other would lose this much: a wrong one does once in 1,000
APART = 28  # mm: no two sections' centres are closer


class Corners(NamedTuple):
    """The best account of a walk. `shape` is the swing, the tilt and the sideways moment."""

    cost: float
    magnet: Magnet
    wobble: float
    order: Indices
    rests: Rests
    shape: Array
    blamed: dict[int, Reason]
    doubts: tuple[int, ...] = ()


class Poses:
    """The level parts of a walk's poses, with their covariance."""

    def __init__(self, sections: Indices, level: Array, covariance: Array, moment: float) -> None:
        self._sections, self._level, self._moment = sections, level, moment
        self._blur = np.diag(covariance).reshape(-1, 4)[:, :2].max(1) + SLIDE**2
        together = sections[:, None] == sections
        self._covariance = covariance + np.kron(together, np.diag([300.0**2, 300.0**2, 0, 0]))

    def explain(self, colours: Indices, magnet: Magnet, disturbed: list[int]) -> Corners:
        """Blames one entry after another, for as long as that explains the rest much better."""
        blamed: dict[int, Reason] = dict.fromkeys(disturbed, "field")
        rename = RENAME if magnet == "upright" else 2 * RENAME  # a sideways magnet's poses are rougher
        while True:
            best = self._best(colours[None], magnet, blamed)[0]
            if len(blamed) > len(colours) / 3:
                return best
            entries = np.repeat([entry for entry in range(len(colours)) if entry not in blamed], 3)
            renamings = np.tile(colours, (len(entries), 1))
            renamings[np.arange(len(entries)), entries] += np.tile([1, 2, 3], len(entries) // 3)
            renamings %= 4
            costs = self._best(renamings, magnet, blamed)[1]
            gains, likeliest = best.cost - costs, costs.argmin()
            stray, strain, reason = self._worst(best)
            if max(gains.max() - rename, strain - DROP) < 0:
                doubts = tuple(sorted({int(n) + 1 for n in self._sections[entries[gains > DOUBT]]}))
                return best._replace(blamed=blamed | self._doubles(best), doubts=doubts)
            if gains.max() - rename > strain - DROP:
                # Two entries of a section may contradict each other, with little to say which is wrong.
                fellows = self._sections[entries] == self._sections[entries[likeliest]]
                blamed |= dict.fromkeys(entries[fellows & (gains > gains.max() - 5)].tolist(), "colour")
                colours = renamings[likeliest]
            else:
                blamed[stray] = reason

    def _scatter(self, wobble: float, blamed: dict[int, Reason]) -> Array:
        spread = np.tile([SLIDE, SLIDE, wobble * self._moment, wobble * self._moment], (len(self._level), 1))
        spread[[entry for entry, reason in blamed.items() if reason != "colour"]] *= 100
        return np.asarray(self._covariance + np.diag(spread.ravel() ** 2))

    def _prior(self, magnet: Magnet) -> Array:
        return prior_spread(magnet, self._moment, SHARED, 0)[SWING.start : SIDEWAYS.stop]

    def _designs(self, turns: Indices, magnet: Magnet) -> tuple[Array, Indices]:
        signs = np.ones_like(turns)
        if magnet == "spinning":  # squaring a complex moment loses its sign, and leaves its axis
            unturned = (self._level[:, 2] + 1j * self._level[:, 3]) / 1j**turns
            signs = np.where((unturned / np.sqrt((unturned**2).sum(1, keepdims=True))).real < 0, -1, 1)
        designs = np.zeros((*turns.shape, 4, 6))
        designs[..., :2, :2] = QUARTERS[turns]
        designs[..., 2:, 2:4] = QUARTERS[turns] * signs[..., None, None]
        designs[..., 2:, 4:] = np.eye(2)
        return designs.reshape(len(turns), -1, 6), signs

    def _best(self, namings: Indices, magnet: Magnet, blamed: dict[int, Reason]) -> tuple[Corners, Array]:
        """The likeliest of these namings, with any order of colours and any wobble; and each one's cost."""
        turns = ORDERS[:, namings].reshape(-1, namings.shape[1])
        designs, signs = self._designs(turns, magnet)
        level, prior, accounts = self._level.ravel(), self._prior(magnet), []
        least = np.full(len(namings), np.inf)
        for wobble in WOBBLES:
            scatter = self._scatter(wobble, blamed)
            weights = np.linalg.inv(scatter)
            weighted = np.tensordot(designs, weights, (1, 0))
            normal, pull = weighted @ designs + np.diag(prior**-2), weighted @ level
            shapes = np.linalg.solve(normal, pull[..., None])[..., 0]
            costs = level @ weights @ level - (shapes * pull).sum(1) + np.linalg.slogdet(normal)[1]
            costs += np.linalg.slogdet(scatter)[1] + 2 * np.log(prior).sum()
            least, n = np.minimum(least, costs.reshape(len(ORDERS), -1).min(0)), int(costs.argmin())
            rests = Rests(self._sections, turns[n], signs[n])
            accounts.append(
                Corners(costs[n], magnet, wobble, ORDERS[n // len(namings)], rests, shapes[n], blamed)
            )
        return min(accounts, key=lambda account: account.cost), least

    def _worst(self, account: Corners) -> tuple[int, float, Reason]:
        """The entry that the others predict worst, its χ², and what is wrong with it."""
        design = self._designs(account.rests.turns[None], account.magnet)[0][0] * self._prior(account.magnet)
        weights = np.linalg.inv(self._scatter(account.wobble, account.blamed) + design @ design.T)
        each, pull = np.arange(len(self._level)), (weights @ self._level.ravel()).reshape(-1, 4)
        misses = np.linalg.solve(weights.reshape(len(each), 4, -1, 4)[each, :, each], pull[..., None])[..., 0]
        strains = (misses * pull).sum(1)
        strains[list(account.blamed)] = 0
        worst = int(strains.argmax())
        fellows = [int(n) for n in each[self._sections == self._sections[worst]] if n not in account.blamed]
        if len(fellows) < 2 or np.linalg.norm(misses[worst, :2]) < 11:
            return worst, strains[worst], "field"
        if len(fellows) == 2:  # each contradicts the other, so blame the one that lies on another section
            return min(fellows, key=lambda n: self._gaps(account)[n].min()), strains[worst], "place"
        return worst, strains[worst], "place"

    def _gaps(self, account: Corners) -> Array:
        """Between the centres that the entries of different sections point to."""
        centres = self._level[:, :2] - QUARTERS[account.rests.turns] @ account.shape[:2]
        gaps = np.linalg.norm(centres[:, None] - centres, axis=-1)
        gaps[self._sections[:, None] == self._sections] = np.inf
        gaps[:, [entry for entry, reason in account.blamed.items() if reason != "colour"]] = np.inf
        return np.asarray(gaps)

    def _doubles(self, account: Corners) -> dict[int, Reason]:
        widest = self._gaps(account) + 1.5 * np.sqrt(self._blur[:, None] + self._blur)
        near = np.flatnonzero(widest.min(1) < APART).tolist()
        return {entry: "twice" for entry in near if account.blamed.get(entry, "colour") == "colour"}
