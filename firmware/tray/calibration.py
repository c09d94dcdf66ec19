"""From a walk to a calibration: find each entry's magnet, check the names against that, then fit it all."""

from dataclasses import dataclass, replace

import numpy as np

from firmware.tray.corners import LEVEL, SLIDE, Corners, Poses
from firmware.tray.dipole import Array, Search
from firmware.tray.fit import Fit
from firmware.tray.inputs import Walk
from firmware.tray.misfits import Misfit, WalkError
from firmware.tray.model import (
    BOARD,
    HEIGHT,
    PLACES,
    QUARTERS,
    SECTIONS,
    SENSOR_SPREAD,
    SIDEWAYS,
    SWING,
    TILT,
    UNIFORM,
    UPRIGHT,
    Magnet,
    Rests,
    Scatter,
    prior_spread,
)

WEAKEST = 3.0  # mA·m², an eighth of the smallest magnet that is expected
STRAINED = 6.0  # χ² for a degree of freedom
NO_MODEL = (
    "No magnet on a pendulum explains this walk. Check the sensors' places, order and directions, "
    "move loudspeakers away, and begin again with the crystal well off the board."
)


@dataclass(frozen=True)
class Calibration:
    """All that a walk taught. `colours` are by turn, and `walked` says how well the numbers are known."""

    sensors: Array
    numbers: Array
    magnet: Magnet
    moment: float
    scatter: Scatter
    colours: tuple[str, ...]
    walked: Rests
    alive: Array

    def fit(self, states: Array | None = None) -> Fit:
        """The walk's fit as it stands."""
        design = self.walked.design()
        return Fit(
            self.sensors,
            self.alive,
            design=design,
            offsets=np.zeros(9),
            spread=self.scatter.of_states(self.moment, SLIDE),
            prior=prior_spread(self.magnet, self.moment, len(self.sensors)),
            numbers=self.numbers,
            states=design @ self.numbers[:BOARD] if states is None else states,
            scatter=self.scatter,
        )


def calibrate(sensors: Array, walk: Walk) -> Calibration:
    """Raises `WalkError` unless every entry fits."""
    loose, moment, upright = _find_magnets(sensors, walk)
    disturbed = _strained(loose)
    poses = Poses(walk.sections, loose.states[:, LEVEL], loose.states_covariance(LEVEL), moment)
    magnets: tuple[Magnet, ...] = ("upright",) if upright else ("fixed", "spinning")
    corners = min(
        (poses.explain(walk.colours, magnet, disturbed) for magnet in magnets),
        key=lambda account: account.cost + 40 * len(account.blamed),
    )
    _refuse(walk, [Misfit(n, int(walk.sections[n]) + 1, why) for n, why in corners.blamed.items()])
    if all(len(set(walk.colours[walk.sections == section])) < 4 for section in range(SECTIONS)):
        raise WalkError("The walk must have one section in all four rotations, each with its own colour.")
    colours = tuple(walk.names[colour] for colour in np.argsort(corners.order))
    scatter = replace(loose.scatter, wobble=corners.wobble)
    numbers = _first_numbers(loose, corners)
    rough = Calibration(sensors, numbers, corners.magnet, moment, scatter, colours, corners.rests, walk.alive)
    fit = rough.fit(loose.states)
    fit.run(walk.fields, rounds=10)
    _refuse(walk, [Misfit(n, int(walk.sections[n]) + 1, "field") for n in _strained(fit)])
    if np.linalg.norm(fit.numbers[SWING]) < 3:
        raise WalkError("The magnet hardly moves when a section is turned. Does the pendulum swing freely?")
    return replace(rough, numbers=fit.numbers, scatter=fit.scatter)


def _find_magnets(sensors: Array, walk: Walk) -> tuple[Fit, float, bool]:
    """Fits each entry's pose, trusting no name. Also gives the moment's size, and whether it is upright."""
    search, entries = Search(sensors, (4, 18), step=12), list(zip(walk.fields, walk.alive, strict=True))

    def poses_with(about: Array, spread: Array) -> tuple[Array, float]:
        poses = np.array([search.find(*entry, 0.4, about, spread).best for entry in entries])
        return poses, _moment(poses)

    poses, moment = poses_with(np.zeros(3), np.full(3, 150.0))
    if moment < WEAKEST:
        raise WalkError("The sensors felt no magnet in this walk. Is the board on the tray?")
    upward = float(np.median(poses[:, 5]))
    if upright := abs(upward) > 0.7 * moment:
        poses, moment = poses_with(np.array([0, 0, upward]), moment * np.array([0.3, 0.3, 0.15]))
    else:
        ring = np.sqrt(moment**2 - upward**2) * np.exp(2j * np.pi * np.arange(12) / 12)
        about = np.stack([ring.real, ring.imag, np.full(12, upward)], axis=1)
        poses, moment = poses_with(about, moment * np.array([0.2, 0.2, 0.3]))

    states, numbers = np.hstack([poses, np.zeros((len(poses), 3))]), np.zeros(BOARD + 12 * len(sensors))
    numbers[HEIGHT], numbers[UPRIGHT] = np.median(poses[:, [2, 5]], axis=0)
    scatter = Scatter(noise=1.0, share=0.03, wobble=0)
    for _ in range(1 if upright else 3):
        design = np.zeros((len(poses), 9, BOARD))
        design[:, 2, HEIGHT] = design[:, 5, UPRIGHT] = 1
        if not upright:  # the moments have one size, and each points about where it was last found to
            design[:, 3:5, TILT.start] = states[:, 3:5] / (np.hypot(*states[:, 3:5].T)[:, None] + 1e-9)
        fit = Fit(
            sensors,
            walk.alive,
            design=design,
            offsets=states * (np.arange(9) < 2),
            spread=np.array(
                [60, 60, 1, *moment * np.array([0.3, 0.3, 0.04 if upright else 0.3]), *[UNIFORM] * 3]
            ),
            prior=prior_spread("spinning", moment, len(sensors)),
            numbers=numbers,
            states=states,
            scatter=scatter,
        )
        fit.run(walk.fields, rounds=25 if upright else 10)
        states, numbers, scatter = fit.states, fit.numbers, fit.scatter
    return fit, _moment(states), upright


def _moment(poses: Array) -> float:
    return float(np.median(np.linalg.norm(poses[:, 3:6], axis=1)))


def _strained(fit: Fit) -> list[int]:
    """The entries that a fit leaves unexplained. Refuses a fit that has to bend the sensors."""
    bent = (fit.numbers[BOARD:].reshape(-1, 12) / SENSOR_SPREAD) ** 2
    if not (np.median(fit.strain) < 2 and bent.sum(1).max() < 100):
        raise WalkError(NO_MODEL)
    return [int(entry) for entry in np.flatnonzero(fit.strain > STRAINED)]


def _refuse(walk: Walk, misfits: list[Misfit]) -> None:
    if len({misfit.section for misfit in misfits}) > SECTIONS / 3 or len(misfits) > len(walk.sections) / 3:
        raise WalkError(NO_MODEL)
    if misfits:
        raise WalkError.naming(misfits)


def _first_numbers(loose: Fit, corners: Corners) -> Array:
    numbers, places = loose.numbers.copy(), np.zeros((SECTIONS, 2))
    places[corners.rests.sections] = loose.states[:, :2] - QUARTERS[corners.rests.turns] @ corners.shape[:2]
    numbers[PLACES], numbers[SWING.start : SIDEWAYS.stop] = places.ravel(), corners.shape
    return numbers
