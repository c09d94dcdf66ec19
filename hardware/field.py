"""The magnetic field at the pad's sensors, with and without a section's steel disc. Lengths are in mm."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from magpylib import func
from numpy.typing import NDArray

from hardware.sizes import SENSOR_DEPTH, SENSOR_THICKNESS, Sizes

Array = NDArray[np.float64]
cuboid_field: Callable[..., Array] = func.cuboid_field
cylinder_field: Callable[..., Array] = func.cylinder_field

STEEL = 1000.0  # the susceptibility of mild steel; the disc's shape limits its effect far more


@dataclass(frozen=True)
class Field:
    """In mT, upwards. The disc lies over sensor 0."""

    bias: float
    signals: tuple[float, ...]


def pad_field(sizes: Sizes, offset: tuple[float, float] = (0, 0), cells_across: int = 10) -> Field:
    """What the sensors feel when the disc is `offset` away from its place."""
    sensors = np.array([(x, y, -sizes.cover - SENSOR_DEPTH) for x, y in sizes.sensor_places])
    centre = np.array([*np.add(sizes.sensor_places[0], offset), sizes.section_thickness / 2])
    cells, cell = _disc_cells(sizes, cells_across)
    cells = cells + centre
    polarisation = magnetise(cells, cell, magnets_field(sizes, cells))
    change = _coupling(sensors, cells, cell) @ polarisation.ravel()
    return Field(1000 * float(magnets_field(sizes, sensors)[0, 2]), tuple((1000 * change[2::3]).tolist()))


def magnets_field(sizes: Sizes, points: Array) -> Array:
    """In tesla. The top of the cover is z = 0. The field depends on ratios only, so mm serve as well as m."""
    z = -(sizes.cover + SENSOR_THICKNESS + sizes.spacer + sizes.magnet_thickness / 2)
    shape, polarisation = (sizes.magnet_diameter, sizes.magnet_thickness), (0, 0, sizes.magnet_tesla)
    fields = [cylinder_field("B", points, shape, polarisation, (x, y, z)) for x, y in sizes.sensor_places]
    return np.reshape(np.sum(fields, axis=0), (-1, 3))


def magnetise(cells: Array, cell: Array, applied: Array) -> Array:
    """The polarisation J of steel cells that feel each other too: J = χ (applied + coupling · J - J)."""
    system = (1 + 1 / STEEL) * np.eye(cells.size) - _coupling(cells, cells, cell)
    return np.linalg.solve(system, applied.ravel()).astype(np.float64).reshape(-1, 3)


def _disc_cells(sizes: Sizes, across: int) -> tuple[Array, Array]:
    """The centres of square cells that have the disc's area, and the size of one."""
    steps = np.arange(across) - (across - 1) / 2
    grid = np.array([(x, y, 0) for x in steps for y in steps if math.hypot(x, y) <= across / 2])
    side = sizes.disc_diameter * math.sqrt(math.pi / 4 / len(grid))
    return grid * side, np.array([side, side, sizes.disc_thickness])


def _coupling(points: Array, cells: Array, cell: Array) -> Array:
    """The matrix from the cells' polarisations to the field B at the points."""
    apart = (points[:, None] - cells[None]).reshape(-1, 3)
    distinct, which = np.unique(apart.round(9), axis=0, return_inverse=True)  # a grid repeats its distances
    by_axis = [cuboid_field("B", distinct, cell, axis, squeeze=False).reshape(-1, 3) for axis in np.eye(3)]
    blocks = np.stack(by_axis, axis=-1)[which.ravel()].reshape(len(points), len(cells), 3, 3)
    return np.asarray(blocks.transpose(0, 2, 1, 3).reshape(points.size, cells.size))
