"""What the sensors keep in the settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.engine import fields
from companion.settings import Stored


@dataclass(frozen=True)
class PadCalibration:
    """By channel of the pad: the size of a disc's signal, and the colour of that corner."""

    sizes: tuple[float, ...] | None
    colours: tuple[str, ...]


def _pad(value: Any) -> PadCalibration:
    sizes, colours = value["sizes"], fields.list_of(fields.string, 4, 4)("colours", value["colours"])
    numbers = fields.list_of(lambda _, size: float(size), 4, 4)
    return PadCalibration(None if sizes is None else tuple(numbers("sizes", sizes)), tuple(colours))


@dataclass(frozen=True)
class TrayCalibration:
    """What the walk has shown of one game's board."""

    game: str
    locator: Mapping[str, Any]
    """The firmware's own account of it."""
    places: tuple[tuple[int, int], ...]
    """By section, x and y in mm."""
    corners: tuple[str, ...]
    """Clockwise from the back left."""


def _tray(value: Any) -> TrayCalibration:
    places = fields.list_of(fields.list_of(fields.integer, 2, 2), 1, 1000)("places", value["places"])
    return TrayCalibration(
        fields.string("game", value["game"]),
        fields.mapping("locator", value["locator"]),
        tuple((x, y) for x, y in places),
        tuple(fields.list_of(fields.string, 4, 4)("corners", value["corners"])),
    )


def _uids(value: Any) -> tuple[str, ...]:
    return tuple(fields.string("uid", item) for item in value)


def _sweep(value: Any) -> dict[str, Any]:
    row = list(_uids(value["row"]))
    steps = [(range(len(row)).index(place), range(3).index(link)) for place, link in value["steps"]]
    return {"game": fields.integer("game", value["game"]), "row": row, "steps": steps}


PAD: Stored[PadCalibration | None] = Stored("calibration", _pad, None)
TRAY: Stored[TrayCalibration | None] = Stored("tray", _tray, None)
ENROLLED: Stored[tuple[str, ...]] = Stored("enrolled", _uids, ())
"""The UIDs in the order in which they were tapped, so that enrolling can step back after a pause."""
SWEEP: Stored[Mapping[str, Any] | None] = Stored("sweep", _sweep, None)
"""Of the `game` that was last swept: the `row` of tags, and as `steps` each reading's place and link."""
