"""What a running table keeps in memory of its store: the settings, the tags and the game in play."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from sqlite3 import Connection
from typing import Any

from companion.engine import Message
from companion.settings import Settings
from companion.store import games
from companion.store.errors import NotFound, Unplayable, damaged

Rows = Mapping[str, Any]
"""Rows of the table `settings`: those of `Settings`, `seq`, `game`, and any of a later release."""
Tags = Mapping[str, str | None]

NO_CORRECTION = dict.fromkeys(("before_correction", "options_before_correction"))


@dataclass(frozen=True)
class Contents:
    """Replaced as a whole, so that any thread may look at it."""

    rows: Rows = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)
    tags: Mapping[str, str] = field(default_factory=dict)
    game: games.Saved | None = None
    unavailable: Message | None = None

    @property
    def seq(self) -> int:
        return int(self.rows.get("seq", 0))

    def changed(self, rows: Rows, tags: Tags | None = None) -> "Contents":
        """None removes a row or a tag."""
        settings = self.settings.updated({name: rows[name] for name in rows.keys() - {"seq", "game", "made"}})
        known = _merged(self.tags, tags or {})
        return Contents(_merged(self.rows, rows), settings, known, self.game, self.unavailable)


def _merged(old: Mapping[str, Any], changes: Mapping[str, Any]) -> Mapping[str, Any]:
    return {key: value for key, value in {**old, **changes}.items() if value is not None} if changes else old


def read_rows(db: Connection) -> Rows:
    try:
        rows = {name: json.loads(value) for name, value in db.execute("SELECT * FROM settings")}
        if "game" in rows:
            games.find(db, rows["game"], "id")
    except (ValueError, TypeError, NotFound) as error:
        raise damaged("its settings cannot be read") from error
    if not isinstance(rows.get("seq", 0), int):
        raise damaged("its revision cannot be read")
    return rows


def read(db: Connection) -> Contents:
    rows = read_rows(db)
    found = Contents().changed(rows, dict(db.execute("SELECT * FROM tags").fetchall()))
    try:
        return replace(found, game=games.load(db, rows["game"])) if "game" in rows else found
    except Unplayable as refusal:
        return replace(found, unavailable=refusal.message)


def write(db: Connection, rows: Rows, tags: Tags) -> None:
    """None removes a row or a tag."""
    encoded = {name: None if value is None else json.dumps(value) for name, value in rows.items()}
    for table, column, changes in ("settings", "name", encoded), ("tags", "uid", tags):
        for key, value in changes.items():
            if value is None:
                db.execute(f"DELETE FROM {table} WHERE {column} = ?", (key,))
            else:
                db.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", (key, value))
