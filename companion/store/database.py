"""The SQLite file: opened with care, written durably, and set aside when it is damaged."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.resources import files as resources
from itertools import count
from pathlib import Path
from sqlite3 import Connection

from companion.store import files
from companion.store.errors import CannotOpen, CannotSave, damaged, explained

VERSION = 1
APPLICATION_ID = int.from_bytes(b"Brds")
CHECKED_AT_START = 4_000_000
"""Bytes. A larger file is checked by the first automatic backup instead, so that starting stays quick."""


class Database:
    """One thread writes; any thread may read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: Connection | None = None

    def open(self) -> None:
        """Raises `Damaged` or `CannotOpen` without having changed a byte."""
        with explained():
            if not self.path.exists():
                self._create()
        with untouched(self.path) as db:
            check(db, whole=self.path.stat().st_size < CHECKED_AT_START)

    def connect(self) -> None:
        """On a full or read-only disk there is still a scoreboard, and each write tries again."""
        with suppress(CannotSave), explained():
            self._connect()

    def _create(self) -> None:
        if _has_log(self.path):
            raise damaged("only its -wal file is left")
        with files.replacing(self.path) as draft, closing(sqlite3.connect(draft)) as db:
            db.executescript(
                f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA user_version = {VERSION};"
                f"PRAGMA application_id = {APPLICATION_ID};"
                + resources(__package__).joinpath("schema.sql").read_text("utf-8")
                + "PRAGMA journal_mode = WAL;"
            )

    def _connect(self) -> Connection:
        if self._connection is None:
            db = sqlite3.connect(
                _uri(self.path, "mode=rw"), uri=True, isolation_level=None, check_same_thread=False
            )
            try:
                db.executescript(
                    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                )
                db.executescript("BEGIN IMMEDIATE; ROLLBACK;")
            except sqlite3.Error:
                db.close()
                raise
            self._connection = db
        return self._connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which is on disk when the block ends."""
        with explained(), self._connect() as db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A snapshot that never holds the writer up."""
        with (alongside if self._connection else untouched)(self.path) as db:
            yield db

    def overwrite_with(self, source: Connection) -> None:
        with explained():
            source.backup(self._connect())

    def set_aside(self) -> Path:
        """Moves the file and its log into a directory of their own."""
        names = (self.path.with_name(f"damaged-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        with explained():
            files.make_directory(aside)
            # Moved before closing, since SQLite writes its log into a file that is still in its place.
            for part in sorted(self.path.parent.glob(self.path.name + "*")):
                part.rename(aside / part.name)
            self.close()
            files.sync(aside)
            files.sync(self.path.parent)
        return aside

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None


def _uri(path: Path, query: str) -> str:
    return f"{path.resolve().as_uri()}?{query}"


def _has_log(path: Path) -> bool:
    log = Path(f"{path}-wal")
    return log.exists() and log.stat().st_size > 0


@contextmanager
def alongside(path: Path) -> Iterator[Connection]:
    """Reads a database that a table has open."""
    with explained(), closing(sqlite3.connect(_uri(path, "mode=ro"), uri=True)) as db:
        db.execute("BEGIN")
        yield db


@contextmanager
def untouched(path: Path) -> Iterator[Connection]:
    """Reads a database that nobody has open, and writes nothing: the log's index is kept in memory."""
    query = "mode=ro&vfs=unix-none" if _has_log(path) and path.anchor == "/" else "mode=ro"
    with (
        explained(),
        closing(sqlite3.connect(_uri(path, query if _has_log(path) else "immutable=1"), uri=True)) as db,
    ):
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        yield db


def check(db: Connection, whole: bool = True) -> None:
    version, application = (
        db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("user_version", "application_id")
    )
    if version > VERSION:
        raise CannotOpen(
            "newer_store",
            "This data has format {format}, from a newer Boardside. It is untouched: upgrade to open it.",
            format=version,
        )
    if (version, application) != (VERSION, APPLICATION_ID):
        raise damaged("it is not a Boardside store")
    if whole and (finding := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise damaged(finding.splitlines()[-1])
