"""Checks what callers hand in, and makes arrays of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from firmware.tray.dipole import Array, Indices
from firmware.tray.model import ORIENTATIONS, SECTIONS

Vector = Sequence[float]
Field = Sequence[Vector | None]
"""(x, y, z) in µT by sensor, with None for a dead one."""

FEWEST_ALIVE = 3
LARGEST = 1e6  # far beyond any sensor's range, and any board


class Walk(NamedTuple):
    """A walk by entry. Sections count from 0, and `colours` index `names`."""

    sections: Indices
    colours: Indices
    names: list[str]
    fields: Array
    alive: Array

    def oriented(self, orientation: int) -> "Walk":
        """On the tray's axes, if the sensors lie like that."""
        return self._replace(fields=self.fields @ ORIENTATIONS[orientation])


def _listed(things: Any, complaint: str) -> list[Any]:
    try:
        return list(things)
    except TypeError:
        raise ValueError(f"{complaint}, not {things!r}.") from None


def _vector(vector: Any, what: str, sensor: int) -> tuple[float, float, float]:
    try:
        x, y, z = vector
        if -LARGEST < x < LARGEST and -LARGEST < y < LARGEST and -LARGEST < z < LARGEST:
            return float(x), float(y), float(z)
    except (TypeError, ValueError):
        pass
    raise ValueError(f"{what} of sensor {sensor} must be three finite numbers (x, y, z), not {vector!r}.")


def read_sensors(sensors: Iterable[Vector]) -> Array:
    """The sensors' places."""
    listed = _listed(sensors, "The sensors must be a list of (x, y, z)")
    if not 4 <= len(listed) <= 8:
        raise ValueError(f"A tray has four to eight sensors, not {len(listed)}.")
    places = np.array([_vector(place, "The place", n) for n, place in enumerate(listed, 1)])
    gaps = np.linalg.norm(places[:, None] - places, axis=-1)[np.triu_indices(len(places), 1)]
    if gaps.min() < 5 or gaps.max() > 2000:
        raise ValueError("The sensors must be 5 to 2,000 mm apart. Give their places in mm.")
    if places[:, 2].max() >= 0:
        raise ValueError("The sensors lie under the board, so each one's z must be below 0.")
    return places


def read_field(field: Field, sensors: int, what: str = "The field") -> tuple[Array, Array]:
    """The field with zeros for dead sensors, and 1 or 0 for whether each is alive."""
    listed = _listed(field, f"{what} must be a list of (x, y, z)")
    if len(listed) != sensors:
        raise ValueError(f"{what} has {len(listed)} readings, but there are {sensors} sensors.")
    vectors = [
        (0.0, 0.0, 0.0) if vector is None else _vector(vector, what, n) for n, vector in enumerate(listed, 1)
    ]
    return np.array(vectors), np.array([vector is not None for vector in listed], dtype=float)


def write_field(field: Array, alive: Array) -> tuple[tuple[float, float, float] | None, ...]:
    """The reverse of `read_field`."""
    return tuple((x, y, z) if on else None for (x, y, z), on in zip(field.tolist(), alive, strict=True))


def read_walk(walk: Iterable[tuple[int, str, Field]], sensors: int) -> Walk:
    """A walk that has all that a calibration needs."""
    listed = _listed(walk, "The walk must be a list of (section, colour, field)")
    entries = [_entry(entry, f"Entry {n} of the walk", sensors) for n, entry in enumerate(listed)]
    visits = Counter(entry[0] for entry in entries)
    if missing := [str(section) for section in range(1, SECTIONS + 1) if section not in visits]:
        raise ValueError(f"The walk must have every section, but lacks {', '.join(missing)}.")
    if max(visits.values()) < 4:
        raise ValueError("The walk must have one section in all four rotations.")
    sections, colours, fields, alive = zip(*entries, strict=True)
    names = sorted(set(colours))
    if not 3 <= len(names) <= 4:  # with three, one may just be named wrongly
        raise ValueError(f"The walk must name four colours, not {len(names)}: {', '.join(names)}.")
    indices = np.array([names.index(colour) for colour in colours])
    return Walk(np.array(sections) - 1, indices, names, np.array(fields), np.array(alive))


def _entry(entry: Any, what: str, sensors: int) -> tuple[int, str, Array, Array]:
    try:
        section, colour, field = entry
    except (TypeError, ValueError):
        raise ValueError(f"{what} must be (section, colour, field).") from None
    if isinstance(section, bool) or not isinstance(section, Integral) or not 1 <= int(section) <= SECTIONS:
        raise ValueError(f"{what} has the section {section!r}, but sections count from 1 to {SECTIONS}.")
    if not isinstance(colour, str) or not colour:
        raise ValueError(f"{what} has the colour {colour!r}, which is no name.")
    vectors, alive = read_field(field, sensors, f"{what}: its field")
    if alive.sum() < FEWEST_ALIVE:
        raise ValueError(f"{what} has readings from fewer than {FEWEST_ALIVE} sensors.")
    return int(section), str(colour), vectors, alive
