"""The field of a small magnet, and a coarse search for one. Units are mm, µT and mA·m².

A pose is the magnet's place and its moment: six numbers.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]

STRENGTH = 1e5  # µ0 / 4π, in these units
EYE = np.eye(3)
NEAREST = 8.0  # mm: a guess that strays into a sensor must not divide by zero
_PRODUCT = "ijp,jkp->ikp"  # of the matrices at each point, which is the last axis


def _apart(sensors: Array, places: Array) -> tuple[Array, Array]:
    """The direction from each place to each sensor, and the distance."""
    apart = sensors - places[:, None]
    distance = np.maximum(np.linalg.norm(apart, axis=-1, keepdims=True), NEAREST)
    return apart / distance, distance[..., None]


def _outer(a: Array, b: Array) -> Array:
    return a[..., :, None] * b[..., None, :]


def by_moment(sensors: Array, places: Array) -> Array:
    """For each place and sensor, the matrix that turns a moment into the field."""
    way, distance = _apart(sensors, places)
    return STRENGTH * (3 * _outer(way, way) - EYE) / distance**3


def by_place(sensors: Array, poses: Array) -> Array:
    """For each pose and sensor, the matrix that turns a small move of the magnet into the field's change."""
    way, distance = _apart(sensors, poses[:, :3])
    moment = poses[:, None, 3:6]
    along = (way * moment).sum(-1)[..., None, None]
    slope = _outer(way, moment) + _outer(moment, way) + along * (EYE - 5 * _outer(way, way))
    return np.asarray(-3 * STRENGTH * slope / distance**4)


class Found(NamedTuple):
    """The best pose at each height, and the χ² that it leaves. No magnet at all would leave `bare`."""

    poses: Array
    costs: Array
    bare: float

    @property
    def best(self) -> Array:
        return np.asarray(self.poses[self.costs.argmin()])


class Search:
    """Tries a magnet at every point of a grid. It needs no calibration, and is good to about one step."""

    MARGIN = 130  # mm beyond the outermost sensors
    POINTS = 1200  # at most, at one height

    def __init__(self, sensors: Array, heights: tuple[float, ...], step: float) -> None:
        low, high = sensors[:, :2].min(0) - self.MARGIN, sensors[:, :2].max(0) + self.MARGIN
        step = max(step, float(np.sqrt((high - low).prod() / self.POINTS)))
        xs, ys = (np.arange(start, end + step / 2, step) for start, end in zip(low, high, strict=True))
        self._places = np.array([(x, y, z) for z in heights for x in xs for y in ys])
        self._layers = len(heights)
        kernels = by_moment(sensors, self._places)
        # By sensor, row, column and point: numpy is slow at many small matrices, but quick at long rows.
        self._kernels, self._squares = (
            part.transpose(1, 2, 3, 0).copy() for part in (kernels, kernels @ kernels)
        )

    def find(self, field: Array, alive: Array, noise: float, about: Array, spread: Array) -> Found:
        """Fits a uniform field and a moment at every point. That is one of `about`, ± `spread`."""
        shared = np.median(field[alive > 0], axis=0)  # what most sensors feel is not the magnet's
        weights = alive / (noise**2 + (0.15 * np.linalg.norm(field - shared, axis=-1)) ** 2)
        field, about = field - weights @ field / weights.sum(), about.reshape(-1, 3)
        summed = np.tensordot(weights, self._kernels, 1)
        normal = np.tensordot(weights, self._squares, 1) - np.einsum(_PRODUCT, summed, summed) / weights.sum()
        pull = np.tensordot(weights[:, None] * field, self._kernels, 2)
        pulls = pull[:, None] + (about / spread**2).T[..., None]
        moments = np.einsum(_PRODUCT, _inverse(normal + np.diag(spread**-2)[..., None]), pulls)
        bare = float(weights @ (field**2).sum(1))
        costs = bare + ((about / spread) ** 2).sum(1) - (moments * pulls).sum(0).T
        layers = costs.reshape(self._layers, -1)
        points, which = np.divmod(layers.argmin(1) + np.arange(self._layers) * layers.shape[1], len(about))
        poses = np.hstack([self._places[points], moments[:, which, points].T])
        return Found(poses, costs[points, which], bare)


def _inverse(matrices: Array) -> Array:
    """Of the symmetric matrix of three rows at each point, which is the last axis."""
    (a, b, c), (_, d, e), (_, _, f) = matrices
    xx, xy, xz, yz = d * f - e * e, c * e - b * f, b * e - c * d, b * c - a * e
    cofactors = np.array([[xx, xy, xz], [xy, a * f - c * c, yz], [xz, yz, a * d - b * b]])
    return np.asarray(cofactors / (a * xx + b * xy + c * xz))
