"""Least squares over a whole walk: Gauss-Newton, with each entry's own state eliminated."""

from dataclasses import dataclass, replace

import numpy as np

from firmware.tray.dipole import Array
from firmware.tray.model import Scatter, board_of, diagonals, inverse, predict, times, towards

NOISE = (0.12, 2.0)  # µT: the least and the most that is believed
SHARE = (0.004, 0.03)
STAGES = 4  # of the walk, in each of which every sensor's zero may move
DRIFT = (0.05, 1.5)  # µT in a stage


@dataclass(eq=False)
class Fit:
    """The numbers and states that explain some fields best.

    Each state is about `offsets + design @ numbers`, ± `spread`; the numbers are 0 ± `prior`.
    The zero drifts as the walk goes on, mostly because each disc keeps a little of the magnet's last visit.
    """

    sensors: Array
    alive: Array
    design: Array
    offsets: Array
    spread: Array
    prior: Array
    numbers: Array
    states: Array
    scatter: Scatter

    def __post_init__(self) -> None:
        sensors, states = self.sensors, self.states
        self.strain = np.ones(len(states))
        """Each entry's χ² for a degree of freedom: about 1 if it fits."""
        self._doubt, axes = np.ones(len(states)), np.eye(sensors.size)
        stages = np.clip(np.linspace(0.3, STAGES, len(states))[:, None] - np.arange(STAGES), 0, 1)
        self._by_drift = np.kron(stages, axes).reshape(len(states), len(axes), -1)
        self._drift, self._drifting = np.zeros(STAGES * len(axes)), np.full(len(sensors), 0.3)
        self._linearise()

    @property
    def covariance(self) -> Array:
        """Of the numbers."""
        return self._covariance[: len(self.numbers), : len(self.numbers)]

    @property
    def drift(self) -> float:
        """How far the zero was off, in µT RMS."""
        return float(np.sqrt(np.mean((self._by_drift @ self._drift) ** 2)))

    def run(self, fields: Array, rounds: int) -> None:
        """Improves the fit and its idea of the noise, until the states stand still."""
        for _ in range(rounds):
            before, noise = self.states, self.scatter.noise
            self._step(fields.reshape(len(fields), -1))
            self._linearise()
            moved = np.abs(self.states - before)[self._doubt < 2, :3]
            if moved.max(initial=0) < 0.3 and abs(self.scatter.noise / noise - 1) < 0.05:
                return

    def states_covariance(self, parts: list[int]) -> Array:
        """How well these parts of all states are known, as one matrix."""
        gain = self._spreading @ self._weights
        alone = diagonals(self.spread**2) - gain @ self._spreading.swapaxes(1, 2)
        shared = -gain @ self._by_numbers
        shared[..., : self.design.shape[-1]] += self.design
        shared = shared[:, parts].reshape(-1, len(self._covariance))
        blocks = np.einsum("ef,eij->eifj", np.eye(len(alone)), alone[:, parts][:, :, parts])
        return np.asarray(shared @ self._covariance @ shared.T + blocks.reshape(len(shared), -1))

    def _linearise(self) -> None:
        self._now = now = predict(self.sensors, self.numbers, self.states)
        self._spreading = (now.by_state * self.spread**2).swapaxes(1, 2)
        noise = self.scatter.variances(now.own, self.alive) * self._doubt[:, None]
        self._weights = inverse(now.by_state @ self._spreading + diagonals(noise))
        self._by_numbers = np.concatenate(
            [now.by_state @ self.design, now.by_sensors, self._by_drift], axis=-1
        )
        self._weighted = self._weights @ self._by_numbers
        self._spread = np.append(self.prior, np.tile(np.repeat(self._drifting, 3), STAGES))
        size = len(self._spread)
        normal = self._by_numbers.reshape(-1, size).T @ self._weighted.reshape(-1, size)
        self._covariance = np.linalg.inv(normal + np.diag(self._spread**-2))

    def _means(self) -> Array:
        return self.offsets + self.design @ board_of(self.numbers, self.sensors)

    def _step(self, fields: Array) -> None:
        left = fields - self._now.reading + times(self._now.by_state, self.states - self._means())
        left -= self._by_drift @ self._drift
        known = np.append(self.numbers, self._drift)
        change = self._covariance @ (np.tensordot(left, self._weighted, 2) - known / self._spread**2)
        left -= self._by_numbers @ change
        pull = times(self._weights, left)
        self.numbers, self._drift = np.split(known + change, [len(self.numbers)])
        self.states = towards(self.states, self._means() + times(self._spreading, pull))
        self.strain = (left * pull).sum(1) * self._doubt / np.maximum(3 * self.alive.sum(1) - 5, 1)
        self._learn_noise(pull)
        self._learn_drift()
        # An entry that fits far worse than most must not bend the rest.
        self._doubt = np.maximum(1, self.strain / (3 * max(1, float(np.median(self.strain))))) ** 2

    def _learn_drift(self) -> None:
        """How far each sensor's zero moves, from the part of its drift that the fields decide."""
        decided = (1 - np.diag(self._covariance) / self._spread**2)[len(self.numbers) :]
        squares, counts = (part.reshape(STAGES, -1, 3).sum((0, 2)) for part in (self._drift**2, decided))
        self._drifting = np.clip(np.sqrt((squares + 0.1**2) / (counts + 1)), *DRIFT)

    def _learn_noise(self, pull: Array) -> None:
        """Scales both kinds of noise by how much is left over, against how much they would leave."""
        absorbed = (np.tensordot(self._weighted, self._covariance, 1) * self._weighted).sum(-1)
        expected = np.diagonal(self._weights, axis1=1, axis2=2) - absorbed
        usual = (self.strain < 8 * np.median(self.strain))[:, None] * self._doubt[:, None]
        noise, share = (
            np.sqrt(((pull**2 * part).sum() + 1e-9) / ((expected * part).sum() + 1e-9))
            for part in (usual, usual * self._now.own)
        )
        self.scatter = replace(
            self.scatter,
            noise=float(np.clip(self.scatter.noise * noise, *NOISE)),
            share=float(np.clip(self.scatter.share * share, *SHARE)),
        )
