"""What a running table keeps in memory of its store: the settings, the tags and the game in play."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from companion.store import games
from companion.store.errors import NotFound, damaged


@dataclass(frozen=True)
class Contents:
    settings: Mapping[str, Any]
    tags: Mapping[str, str]
    game: games.Saved | None


def read(db: Connection) -> Contents:
    try:
        settings = {name: json.loads(value) for name, value in db.execute("SELECT * FROM settings")}
        game = games.load(db, settings["game"]) if "game" in settings else None
    except (ValueError, TypeError, NotFound) as error:
        raise damaged("its settings cannot be read") from error
    if not isinstance(settings.get("seq", 0), int):
        raise damaged("its revision cannot be read")
    return Contents(settings, dict(db.execute("SELECT * FROM tags").fetchall()), game)


def write(db: Connection, settings: Mapping[str, Any], tags: Mapping[str, str | None]) -> None:
    """None removes a setting or a tag."""
    encoded = {name: None if value is None else json.dumps(value) for name, value in settings.items()}
    for table, column, changes in ("settings", "name", encoded), ("tags", "uid", tags):
        for key, value in changes.items():
            if value is None:
                db.execute(f"DELETE FROM {table} WHERE {column} = ?", (key,))
            else:
                db.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", (key, value))


def merged(old: Mapping[str, Any], changes: Mapping[str, Any]) -> Mapping[str, Any]:
    return {key: value for key, value in {**old, **changes}.items() if value is not None} if changes else old
