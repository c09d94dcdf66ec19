"""The store's formats. A migration fills a new database from an old one, which it never changes."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from sqlite3 import Connection

from companion.store import rows

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"Brds")


def format_of(db: Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def create(db: Connection, version: int = FORMAT) -> None:
    schema = files(__package__).joinpath(f"format-{version}.sql").read_text("utf-8")
    db.executescript(f"PRAGMA application_id = {APPLICATION_ID}; {schema}")


def _to_2(old: Connection, new: Connection) -> None:
    old.text_factory = lambda text: text.decode(errors="replace")  # one broken game must not cost the others
    # Format 1 grew, so a store may lack its later columns, which keep their defaults, and the analyses.
    analyses = old.execute("SELECT name FROM sqlite_master WHERE name = 'analyses'").fetchone() or ()
    rows.copy(old, new, "settings", "tags", "games", "seats", "actions", *analyses)
    rows.skip_ids(new, rows.highest_id(old))
    for (game_id,) in new.execute("SELECT DISTINCT game_id FROM seats WHERE person IS NULL").fetchall():
        rows.find_persons(new, game_id)
    new.create_function("checksum", 1, rows.checksum)
    setting = "(SELECT value FROM settings WHERE name = '{}')".format
    new.executescript(
        f"""UPDATE actions SET checksum = checksum(action);
        UPDATE games SET sort_date = iif(imported IS NULL, latest, started) FROM (
            SELECT id AS its_id, max(iif(imported IS NULL, started, 0)) OVER (ORDER BY id) AS latest
            FROM games
        ) WHERE id = its_id;
        INSERT INTO corrections SELECT id, coalesce({setting("options_before_correction")}, options),
            value, NULL
        FROM games, settings WHERE id = {setting("game")} AND name = 'before_correction';
        DELETE FROM settings WHERE name IN ('before_correction', 'options_before_correction');"""
    )


_MIGRATIONS = {2: _to_2}


@contextmanager
def migrated(db: Connection) -> Iterator[Connection]:
    """The database itself, or if its format is older, a copy in memory that has the current one."""
    if (version := format_of(db) + 1) not in _MIGRATIONS:
        yield db
        return
    with closing(sqlite3.connect(":memory:")) as newer:
        create(newer, version)
        with newer:
            _MIGRATIONS[version](db, newer)
        with migrated(newer) as newest:
            yield newest
