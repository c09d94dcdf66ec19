"""Weighs the explanations of one field: each rest, a crystal in a hand or astray, and no crystal at all."""

from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from firmware.tray import model
from firmware.tray.calibration import Calibration
from firmware.tray.dipole import Array, Indices, Search
from firmware.tray.model import HEIGHT, PLACES, SIDEWAYS, UNIFORM, UPRIGHT, Rests

LOOSE, EMPTY = -1, -2  # explanations that are no rest
SLIDE = 2.5  # mm: a hand's aim, and the board's play in its fence
LIFTS = np.array([(0, 1), (20, 8), (50, 15), (110, 40)])  # mm ± mm above the rest, of a loose crystal
HELD = 5  # mm above the rest
CANDIDATES = 6
SURE = 0.93  # of the probability


class Explanations(NamedTuple):
    """Of one field. `costs` are -2 log probability; `pulls` are the residuals times their `weights`."""

    rests: Indices
    costs: Array
    strains: Array
    states: Array
    pulls: Array
    weights: Array

    def chances(self) -> Array:
        odds = np.exp((self.costs.min() - self.costs) / 2)
        return np.asarray(odds / odds.sum())


class Verdict(NamedTuple):
    """`standing` is false for a crystal in a hand, beside the sections or gone. Sections count from 1."""

    explained: bool
    standing: bool
    section: int | None = None
    colour: str | None = None


class Matcher:
    """Compares fields with a calibration's predictions, allowing for all that it does not know."""

    def __init__(self, calibration: Calibration) -> None:
        self.calibration = calibration
        numbers, self._board, scatter = calibration.numbers, calibration.board, calibration.scatter
        self._places = self._board[PLACES].reshape(-1, 2)
        self.scatter = replace(scatter, noise=max(0.15, 1.15 * scatter.noise), share=max(0.01, scatter.share))
        self.responses = model.responses(numbers, calibration.sensors)
        signs = (1, -1) if calibration.magnet == "spinning" else (1,)
        self.rests = Rests(*np.array([*product(range(len(self._places)), range(4), signs)]).T)
        self._design = self.rests.design()
        self._means = self._design @ self._board
        self._spread = replace(scatter, wobble=max(0.025, scatter.wobble)).of_states(
            calibration.moment, SLIDE
        )
        self._covariance = calibration.fit().covariance
        at_rest = model.predict(calibration.sensors, numbers, self._means)
        self.fields = at_rest.reading
        """What each rest would read."""
        self.doubts = self._scatter_of(at_rest.by_state, at_rest.by_sensors, self._design, self._spread)[0]
        """The covariance of that, with room for a slide's curvature."""
        self.doubts += model.diagonals(0.03**2 * at_rest.own)
        heights = tuple(self._board[HEIGHT] + LIFTS[:, 0])
        self._search = Search(calibration.sensors, heights, step=25)

    def explain(self, field: Array, alive: Array, zero: Array | float = 0.0) -> Explanations:
        """The likeliest explanations, if the zero that was taken off has the covariance `zero`."""
        noise = model.diagonals(self.scatter.variances(np.zeros(field.size), alive)) + zero
        left, doubts = field.ravel() - self.fields, self.doubts + noise
        strains = (left * np.linalg.solve(doubts, left[..., None])[..., 0]).sum(1)
        rests = np.argsort(strains + np.linalg.slogdet(doubts)[1])[:CANDIDATES]
        starts, means, spreads = self._loose(field, alive, float(np.sqrt(np.median(np.diag(noise)))))
        others = [*[LOOSE] * len(LIFTS), EMPTY]
        priors = [*[0.7 / len(self.fields)] * CANDIDATES, 0.02, *[0.06] * (len(LIFTS) - 1), 0.1]
        states, means = np.vstack([self._means[rests], starts]), np.vstack([self._means[rests], means])
        spreads = np.vstack([np.tile(self._spread, (CANDIDATES, 1)), spreads])
        design = np.vstack([self._design[rests], np.zeros((len(others), 9, len(self._board)))])
        for _ in range(6):  # each state slides to where it fits best
            now = model.predict(self.calibration.sensors, self.calibration.numbers, states)
            scatter, with_state = self._scatter_of(now.by_state, now.by_sensors, design, spreads)
            scatter += model.diagonals(self.scatter.variances(now.own, alive)) + zero
            weights = model.inverse(scatter)
            left = field.ravel() - now.reading + model.times(now.by_state, states - means)
            pulls = model.times(weights, left)
            states = model.towards(states, means + model.times(with_state, pulls))
        strains = (left * pulls).sum(1)
        costs = strains + np.linalg.slogdet(scatter)[1] - 2 * np.log(priors)
        return Explanations(np.append(rests, others), costs, strains, states, pulls, weights)

    def judge(self, found: Explanations, alive: Array) -> Verdict:
        """Names a section or a colour only if it fits, and leads clearly."""
        chances, resting = found.chances(), found.rests >= 0
        best = int(chances.argmax())
        freedom = 3 * alive.sum() - 3
        if found.strains[best] > freedom + 8 * np.sqrt(2 * freedom):  # 59 for six sensors
            return Verdict(explained=False, standing=True)
        if chances[resting].sum() < 0.5:
            best = int(np.where(resting, 0, chances).argmax())
            gap = np.linalg.norm(self._places - found.states[best, :2], axis=1).min()
            low = found.states[best, 2] < self._board[HEIGHT] + HELD
            askew = found.rests[best] == LOOSE and gap < 22 and low  # it stands by a section
            return Verdict(True, standing=bool(askew or chances[resting].sum() > 0.05))
        rests, chances = found.rests[resting], chances[resting] / chances[resting].sum()
        table = np.zeros((len(self._places), 4))
        np.add.at(table, (self.rests.sections[rests], self.rests.turns[rests]), chances)
        section, turn = divmod(int(table.argmax()), 4)
        if table[section].sum() < SURE:
            return Verdict(True, True)
        colour = self.calibration.colours[turn] if table[section, turn] >= SURE else None
        return Verdict(True, True, section + 1, colour)

    def _loose(self, field: Array, alive: Array, noise: float) -> tuple[Array, Array, Array]:
        """Starts, means and spreads of the states of a crystal on no section, and last of an empty tray."""
        moment = np.array([*self._board[SIDEWAYS], self._board[UPRIGHT]])
        shares = [0.2, 0.2, 0.06] if self.calibration.magnet == "upright" else [0.7, 0.7, 0.3]
        spread = self.calibration.moment * np.array(shares)
        starts, means, spreads = np.zeros((3, len(LIFTS) + 1, 9))
        starts[:-1, :6] = self._search.find(field, alive, noise, moment, spread).poses
        means[:-1, :3], means[:-1, 3:6] = starts[:-1, :3], moment
        spreads[:-1, :2], spreads[:-1, 2], spreads[:-1, 3:6] = 100, LIFTS[:, 1], spread
        spreads[:, 6:] = UNIFORM
        return starts, means, spreads

    def _scatter_of(
        self, by_state: Array, by_sensors: Array, design: Array, spreads: Array
    ) -> tuple[Array, Array]:
        """The covariance of each predicted reading, and that of its state with it."""
        by_numbers = np.concatenate([by_state @ design, by_sensors], axis=-1)
        with_numbers = np.tensordot(by_numbers, self._covariance, 1).swapaxes(1, 2)
        with_state = (by_state * spreads[..., None, :] ** 2).swapaxes(1, 2)
        with_board = design @ with_numbers[:, : len(self._board)]
        return by_state @ with_state + by_numbers @ with_numbers, with_state + with_board
