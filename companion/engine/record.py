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

_SHAPE: fields.Shape = {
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


def _lower_keys(value: Any) -> Any:
    if not isinstance(value, Mapping):
        return value
    return unique_keys([(str(key).strip().lower(), item) for key, item in value.items()])
