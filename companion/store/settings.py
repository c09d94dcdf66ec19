"""The tables `settings` and `tags`, and what a running table keeps in memory."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from sqlite3 import Connection

from companion.engine import Message
from companion.settings import Rows, Settings
from companion.store import rows
from companion.store.errors import NotFound, Unplayable, damaged

Tags = Mapping[str, str | None]
"""A change to the pieces by UID, in which None forgets a tag."""


@dataclass(frozen=True)
class Contents:
    """Replaced as a whole, so that any thread may look at it."""

    seq: int = 0
    settings: Settings = field(default_factory=Settings)
    tags: Mapping[str, str] = field(default_factory=dict)
    game_id: int | None = None
    game: rows.Saved | None = None
    unavailable: Message | None = None
    """Why the game in play cannot be replayed. `game` is None then."""


def read_rows(db: Connection) -> Rows:
    try:
        found = {name: json.loads(value) for name, value in db.execute("SELECT * FROM settings")}
        if "game" in found:
            rows.find(db, found["game"], "id")
    except (ValueError, TypeError, NotFound) as error:
        raise damaged("its settings cannot be read") from error
    if not isinstance(found.setdefault("seq", 0), int):
        raise damaged("its revision cannot be read")
    return found


def read(db: Connection) -> Contents:
    stored, tags = read_rows(db), dict(db.execute("SELECT * FROM tags"))
    found = Contents(stored["seq"], Settings().updated(stored), tags, stored.get("game"))
    try:
        return replace(found, game=rows.load(db, stored["game"])) if "game" in stored else found
    except Unplayable as refusal:
        return replace(found, unavailable=refusal.message)


def write(db: Connection, changes: Rows, tags: Tags | None = None) -> None:
    encoded = {name: None if value is None else json.dumps(value) for name, value in changes.items()}
    for table, column, values in ("settings", "name", encoded), ("tags", "uid", tags or {}):
        for key, value in values.items():
            if value is None:
                db.execute(f"DELETE FROM {table} WHERE {column} = ?", (key,))
            else:
                db.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", (key, value))
