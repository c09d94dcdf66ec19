"""Makes arrays of places, fields and walks. A stored calibration may be damaged, so they are checked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from firmware.tray.dipole import Array, Indices
from firmware.tray.model import ORIENTATIONS
from wiring.tray import COUNTS

Vector = Sequence[float]
Field = Sequence[Vector | None]
"""(x, y, z) in µT by sensor, with None for a dead one."""
Reason = Literal["colour", "twice", "place", "field"]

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


class Misfit(NamedTuple):
    """An entry of the walk that has to be taken again. `entry` is its index, from 0."""

    entry: int
    section: int
    reason: Reason


class WalkError(ValueError):
    """The walk gives no calibration. With no `misfits`, no single entries are to blame."""

    def __init__(self, text: str, misfits: Iterable[Misfit] = ()) -> None:
        super().__init__(text)
        self.misfits = tuple(misfits)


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
    places = np.array([_vector(place, "The place", n) for n, place in enumerate(sensors, 1)])
    if len(places) not in COUNTS:
        raise ValueError(f"A tray has four to eight sensors, not {len(places)}.")
    gaps = np.linalg.norm(places[:, None] - places, axis=-1)[np.triu_indices(len(places), 1)]
    if gaps.min() < 5 or gaps.max() > 2000:
        raise ValueError("The sensors must be 5 to 2,000 mm apart. Give their places in mm.")
    if places[:, 2].max() >= 0:
        raise ValueError("The sensors lie under the board, so each one's z must be below 0.")
    return places


def read_field(field: Field, sensors: int, what: str = "The field") -> tuple[Array, Array]:
    """The field with zeros for dead sensors, and 1 or 0 for whether each is alive."""
    if len(field) != sensors:
        raise ValueError(f"{what} has {len(field)} readings, but there are {sensors} sensors.")
    vectors = [
        (0.0, 0.0, 0.0) if vector is None else _vector(vector, what, n) for n, vector in enumerate(field, 1)
    ]
    return np.array(vectors), np.array([vector is not None for vector in field], dtype=float)


def write_field(field: Array, alive: Array) -> tuple[tuple[float, float, float] | None, ...]:
    """The reverse of `read_field`."""
    return tuple((x, y, z) if on else None for (x, y, z), on in zip(field.tolist(), alive, strict=True))


def read_walk(walk: Iterable[tuple[int, str, Field]], sensors: int) -> Walk:
    """A walk that has all that a calibration needs. Its sections count from 1, and it says how many."""
    entries = [(section, colour, *read_field(field, sensors)) for section, colour, field in walk]
    visits = Counter(entry[0] for entry in entries)
    if missing := [str(section) for section in range(1, max(visits)) if section not in visits]:
        raise ValueError(f"The walk must have every section, but lacks {', '.join(missing)}.")
    if max(visits.values()) < 4:
        raise ValueError("The walk must have one section in all four rotations.")
    sections, colours, fields, alive = zip(*entries, strict=True)
    names = sorted(set(colours))
    if not 3 <= len(names) <= 4:  # with three, one may just be named wrongly
        raise ValueError(f"The walk must name four colours, not {len(names)}: {', '.join(names)}.")
    indices = np.array([names.index(colour) for colour in colours])
    return Walk(np.array(sections) - 1, indices, names, np.array(fields), np.array(alive))
