"""The record: one JSON document that holds a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from companion.engine import fields
from companion.engine.messages import Malformed
from companion.engine.state import Action
from companion.engine.text import read_json, unique_keys

FORMAT = 1
MAX_ACTIONS = 10_000
MAX_PLAYERS = 20

LAST_DATE = 7_258_118_400
"""The year 2200, in seconds since 1970."""

_DATES: fields.Shape = {
    "started?": fields.between(0, LAST_DATE),
    "ended?": fields.between(0, LAST_DATE),
    "date_sure?": fields.boolean,
    "minutes?": fields.between(0, 1_000_000),
}
_SHAPE: fields.Shape = {
    **_DATES,
    "format?": fields.between(FORMAT, FORMAT),
    "game": fields.string,
    "players": fields.list_of(fields.label, 1, MAX_PLAYERS),
    "options?": fields.mapping,
    "bots?": fields.list_of(fields.or_null(fields.string), 0, MAX_PLAYERS),
    "actions?": fields.list_of(fields.anything, 0, MAX_ACTIONS),
}


@dataclass(frozen=True)
class Record:
    game: str
    players: tuple[str, ...]
    options: Mapping[str, Any] = field(default_factory=dict)
    actions: tuple[Action, ...] = ()
    bots: tuple[str | None, ...] = ()
    """Each seat's level, None for a person; empty when no bot plays."""

    @classmethod
    def from_json(cls, document: Any) -> "Record":
        """Checks the document's form; `Match` checks it against the rules. Raises `Malformed`."""
        given = _lower_keys(fields.mapping("record", document))
        if type(version := given.get("format")) is int and version > FORMAT:
            raise Malformed(
                "newer_record",
                "This record has format {format}. Upgrade Boardside to open it.",
                format=version,
            )
        found = fields.read(given, _SHAPE, "record")
        return cls(
            found["game"].strip().lower(),
            tuple(found["players"]),
            _lower_keys(found.get("options", {})),
            tuple(map(_lower_keys, found.get("actions", ()))),
            tuple(found.get("bots", ())),
        )

    @classmethod
    def read(cls, data: bytes) -> "Record":
        """The record in a file's bytes."""
        return cls.from_json(read_json(data))

    def json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "game": self.game,
            "players": list(self.players),
            "options": dict(self.options),
            **({"bots": list(self.bots)} if self.bots else {}),
            "actions": list(self.actions),
        }


@dataclass(frozen=True)
class Dates:
    """When a record's game was played, in seconds since 1970, and for how long. The rules never see it."""

    started: int
    ended: int | None = None
    sure: bool = True
    minutes: int | None = None

    @classmethod
    def from_json(cls, document: Any) -> "Dates | None":
        """Those of a record, if it has any. Raises `Malformed`."""
        given = _lower_keys(fields.mapping("record", document))
        given = {key: value for key, value in given.items() if f"{key}?" in _DATES and value is not None}
        if not given:
            return None
        found = fields.read(given, {**_DATES, "started": _DATES["started?"]}, "record")
        if found.get("ended", LAST_DATE) < found["started"]:
            raise Malformed("ends_too_soon", "By this record’s dates, the game ended before it began.")
        return cls(found["started"], found.get("ended"), found.get("date_sure", True), found.get("minutes"))

    def json(self) -> dict[str, Any]:
        found = {
            "started": self.started,
            "ended": self.ended,
            "date_sure": self.sure,
            "minutes": self.minutes,
        }
        return {key: value for key, value in found.items() if value is not None}


def _lower_keys(value: Any) -> Any:
    if not isinstance(value, Mapping):
        return value
    return unique_keys([(str(key).strip().lower(), item) for key, item in value.items()])
