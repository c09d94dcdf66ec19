"""Finds the magnet in each entry of a walk, trusting neither its section nor its colour."""

from typing import NamedTuple

import numpy as np

from firmware.tray import model
from firmware.tray.dipole import Array, Search
from firmware.tray.fit import Fit
from firmware.tray.inputs import Walk, WalkError
from firmware.tray.model import HEIGHT, ORIENTATIONS, TILT, UNIFORM, UPRIGHT, Scatter

WEAKEST = 3.0  # mA·m², an eighth of the smallest magnet that is expected
NOISE = 0.5  # µT, until a fit has shown it
ANY_MOMENT = np.zeros(3), np.full(3, 150.0)
COMPASS = np.exp(2j * np.pi * np.arange(12) / 12)


class Survey(NamedTuple):
    """The fit with each entry's pose, the moment's size, and whether the magnet is upright."""

    fit: Fit
    moment: float
    upright: bool
    orientation: int


def survey(sensors: Array, walk: Walk) -> Survey:
    """With the sensors in the orientation that leaves the least noise.

    A wrong one can pass every later check, or make sound entries look like slips, so no name has a say here.
    """
    search = Search(sensors, (4, 18), step=12)
    walks = [walk.oriented(n) for n in range(len(ORIENTATIONS))]
    costs = np.array([_search(search, each, NOISE, *ANY_MOMENT)[1] for each in walks])
    _check_alike(search, walks[costs.argmin()])
    likely = np.flatnonzero(costs < 1.5 * costs.min() + 2).tolist()
    surveys = [_survey(sensors, search, walks[n], n) for n in likely]
    return min(surveys, key=lambda each: np.hypot(each.fit.scatter.noise, each.fit.drift))


def _check_alike(search: Search, walk: Walk) -> None:
    """Refuses a sensor that fits far better in another orientation, where it feels the magnet most."""
    felt = np.linalg.norm(walk.fields, axis=-1)
    for sensor in range(felt.shape[1]):
        nearest, costs = np.argsort(felt[:, sensor])[-6:], []
        for axes in ORIENTATIONS:
            fields = walk.fields[nearest]
            fields[:, sensor] = fields[:, sensor] @ axes
            near = walk._replace(fields=fields, alive=walk.alive[nearest])
            costs.append(_search(search, near, NOISE, *ANY_MOMENT)[1])
        if min(costs) < 0.7 * costs[0] - 1:
            raise WalkError("The sensors do not all lie the same way round, or one is on the wrong port.")


def _survey(sensors: Array, search: Search, walk: Walk, orientation: int) -> Survey:
    """Searches a grid and fits; then again, since the first fit shows the height and the sensors' errors."""
    poses, upright = _first_poses(search, walk)
    numbers = np.zeros(model.board_size(walk.sections) + 12 * len(sensors))
    model.board_of(numbers, sensors)[[HEIGHT, UPRIGHT]] = np.median(poses[:, [2, 5]], axis=0)
    fit = _fit(sensors, walk, poses, upright, numbers, Scatter(noise=1.0, share=0.03, wobble=0))

    numbers, board = fit.numbers, model.board_of(fit.numbers, sensors)
    search = Search(sensors + model.errors_of(numbers, sensors)[:, :3], (board[HEIGHT],), step=9)
    true = walk._replace(fields=model.times(model.inverse(model.responses(numbers, sensors)), walk.fields))
    upright = upright or abs(board[UPRIGHT]) > 0.7 * _size(fit.states)
    expected = _expected(_size(fit.states), board[UPRIGHT], upright)
    poses = _search(search, true, float(np.hypot(fit.scatter.noise, fit.drift)), *expected)[0]
    fit = _fit(sensors, walk, poses, upright, numbers, fit.scatter)
    if not upright:
        fit = _fit(sensors, walk, fit.states[:, :6], upright, fit.numbers, fit.scatter)
    return Survey(fit, _size(fit.states), upright, orientation)


def _first_poses(search: Search, walk: Walk) -> tuple[Array, bool]:
    poses = _search(search, walk, NOISE, *ANY_MOMENT)[0]
    size, upward = _size(poses), float(np.median(poses[:, 5]))
    if size < WEAKEST:
        raise WalkError("The sensors felt no magnet in this walk. Is the board on the tray?")
    if abs(upward) > 0.85 * size:
        return _search(search, walk, NOISE, *_expected(size, upward, upright=True))[0], True
    # Seen by few sensors, a weak upright magnet can pass for a sideways one, which has more ways to fit.
    sideways, cost = _search(search, walk, NOISE, *_expected(size, upward, upright=False))
    tries = [_search(search, walk, NOISE, *_expected(size, sign * size, upright=True)) for sign in (1, -1)]
    poses, upright_cost = min(tries, key=lambda found: found[1])
    return (poses, True) if upright_cost < cost + 1.5 else (sideways, False)


def _size(poses: Array) -> float:
    return float(np.median(np.linalg.norm(poses[:, 3:6], axis=1)))


def _expected(size: float, upward: float, upright: bool) -> tuple[Array, Array]:
    """The moments to look for, and their spread."""
    if upright:
        return np.array([0, 0, upward]), size * np.array([0.25, 0.25, 0.15])
    level = np.sqrt(max(size**2 - upward**2, 0)) * COMPASS
    about = np.stack([level.real, level.imag, np.full(len(level), upward)], axis=1)
    return about, size * np.array([0.15, 0.15, 0.25])


def _search(search: Search, walk: Walk, noise: float, about: Array, spread: Array) -> tuple[Array, float]:
    """Each entry's best pose, and the mean χ², in which no entry counts for much."""
    found = [search.find(*entry, noise, about, spread) for entry in zip(walk.fields, walk.alive, strict=True)]
    return np.array([each.best for each in found]), float(np.mean([min(50, *each.costs) for each in found]))


def _fit(sensors: Array, walk: Walk, poses: Array, upright: bool, numbers: Array, scatter: Scatter) -> Fit:
    states, size = np.hstack([poses, np.zeros((len(poses), 3))]), _size(poses)
    design = np.zeros((len(poses), 9, board := model.board_size(walk.sections)))
    design[:, 2, HEIGHT] = design[:, 5, UPRIGHT] = 1
    if not upright:  # the moments have one size, and each points about where it was last found to
        design[:, 3:5, TILT.start] = poses[:, 3:5] / (np.hypot(*poses[:, 3:5].T)[:, None] + 1e-9)
    moment = size * np.array([0.25, 0.25, 0.04 if upright else 0.3])
    fit = Fit(
        sensors,
        walk.alive,
        design=design,
        offsets=states * (np.arange(9) < 2),
        spread=np.array([60, 60, 1, *moment, *[UNIFORM] * 3]),
        prior=model.prior_spread("spinning", size, board, len(sensors)),
        numbers=numbers,
        states=states,
        scatter=scatter,
    )
    fit.run(walk.fields, rounds=12)
    return fit
