"""The settings. Each is one line here, and one row of JSON in the database."""

# ruff: noqa: RUF009 (`_setting` makes a field)

import logging
from collections.abc import Mapping
from copy import copy
from dataclasses import asdict, dataclass, field, is_dataclass
from dataclasses import fields as fields_of
from typing import Any

from companion.catalogues import LANGUAGES
from companion.engine import Action, Refusal, fields

log = logging.getLogger(__name__)

Objects = Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True)
class PadCalibration:
    """By channel of the pad: the size of a disc's signal, and the colour of that corner."""

    sizes: tuple[float, ...] | None
    colours: tuple[str, ...]


def _calibration(name: str, value: Any) -> PadCalibration:
    sizes, colours = value["sizes"], fields.list_of(fields.string, 4, 4)(name, value["colours"])
    numbers = fields.list_of(lambda _, size: float(size), 4, 4)
    return PadCalibration(None if sizes is None else tuple(numbers(name, sizes)), tuple(colours))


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


def _tray(name: str, value: Any) -> TrayCalibration:
    places = fields.list_of(fields.list_of(fields.integer, 2, 2), 1, 1000)(name, value["places"])
    return TrayCalibration(
        fields.string(name, value["game"]),
        fields.mapping(name, value["locator"]),
        tuple((x, y) for x, y in places),
        tuple(fields.list_of(fields.string, 4, 4)(name, value["corners"])),
    )


def _objects(name: str, value: Any) -> Objects:
    return {key: fields.mapping(name, item) for key, item in fields.mapping(name, value).items()}


def _actions(name: str, value: Any) -> tuple[Action, ...]:
    return tuple(dict(fields.mapping(name, action)) for action in value)


def _strings(name: str, value: Any) -> tuple[str, ...]:
    return tuple(fields.string(name, item) for item in value)


def _sweep(name: str, value: Any) -> dict[str, Any]:
    row = list(_strings(name, value["row"]))
    steps = [(range(len(row)).index(place), range(3).index(link)) for place, link in value["steps"]]
    return {"game": fields.integer(name, value["game"]), "row": row, "steps": steps}


def _rescue(name: str, value: Any) -> dict[str, str | None]:
    return {"backup": fields.or_null(fields.string)(name, value["backup"])}


def _setting(check: fields.Check, default: Any = None) -> Any:
    return field(default_factory=lambda: copy(default), metadata={"check": check})


@dataclass(frozen=True)
class Settings:
    """What the table remembers besides games and tags. Change one with `dataclasses.replace`."""

    verdict_delay_ms: int = _setting(fields.between(0, 10_000), 1500)
    language: str = _setting(fields.one_of(LANGUAGES), "en")
    """The voice's."""
    talk: str = _setting(fields.one_of(("brief", "explain")), "brief")
    volume: int = _setting(fields.between(0, 100), 80)
    seats: Objects = _setting(_objects, {})
    """By game and player, the values of the options that run by seat, such as a head start."""
    names: Objects = _setting(_objects, {})
    """By piece, the owner's name and icon."""
    boards: Objects = _setting(_objects, {})
    """By game, the options that describe the owner's box."""
    setups: Objects = _setting(_objects, {})
    """By game, the players, options and bots that it was last started with."""
    last: str | None = _setting(fields.string)
    """The game that was last started."""
    calibration: PadCalibration | None = _setting(_calibration)
    tray: TrayCalibration | None = _setting(_tray)
    enrolled: tuple[str, ...] = _setting(_strings, ())
    """The UIDs in the order in which they were tapped, so that enrolling can step back after a pause."""
    sweep: Mapping[str, Any] | None = _setting(_sweep)
    """Of the `game` that was last swept: the `row` of tags, and as `steps` each reading's place and link."""
    before_correction: tuple[Action, ...] | None = _setting(_actions)
    """The actions of the game in play, if its last change was a correction."""
    options_before_correction: Mapping[str, Any] | None = _setting(fields.mapping)
    rescue: Mapping[str, str | None] | None = _setting(_rescue)
    """After damage, the `backup` that is on offer."""

    @classmethod
    def shape(cls, *names: str) -> fields.Shape:
        """For a request that may give any of these."""
        return {f"{each.name}?": each.metadata["check"] for each in fields_of(cls) if each.name in names}

    def updated(self, stored: Mapping[str, Any]) -> "Settings":
        """With those stored values. One that is None or makes no sense has its default."""
        if stored.keys().isdisjoint(vars(self)):
            return self
        values = vars(self).copy()
        for setting in fields_of(self):
            if (name := setting.name) in stored:
                del values[name]
                try:
                    if stored[name] is not None:
                        values[name] = setting.metadata["check"](name, stored[name])
                except (Refusal, LookupError, TypeError, ValueError):
                    log.warning("The setting %s cannot be read, so it has its default.", name)
        return Settings(**values)

    def changes_from(self, old: "Settings") -> dict[str, Any]:
        """The values that differ, as they are stored."""
        return {
            name: asdict(value) if is_dataclass(value) and not isinstance(value, type) else value
            for name, value in vars(self).items()
            if value != getattr(old, name)
        }
