"""The SQLite file: opened with care, written durably, and set aside when it is damaged."""

import errno
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from threading import Condition

from companion.engine import Refusal
from companion.store import files
from companion.store.errors import CannotOpen, CannotSave, Damaged, damaged, explained
from companion.store.migrations import APPLICATION_ID, FORMAT, create, format_of, migrated

CHECKED_AT_START = 4_000_000
"""Bytes. A larger file is checked by the first automatic backup instead, so that starting stays quick."""
SMALL_CACHE = "PRAGMA cache_size = 64;"
"""Pages. A change touches a dozen and a backup reads each once, so more would only grow with the history."""
PAGE_BYTES = 4096
CHECKPOINT_AFTER = 20
"""Commits, after which the log is emptied in the next pause."""
LOG_BYTES = 1 << 19
"""What the log shrinks to. Its room is kept, since writing over a file is quicker than extending it."""
MOST_LOG_PAGES = 1000
"""Where there is no pause, a commit empties the log at this size, or sooner on a disk that is nearly full."""
READERS_SECONDS = 3
_LOG_MAGIC = b"\x37\x7f\x06"


class Database:
    """One thread writes; any thread may read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_old = False
        """Whether the file has an older format. It is then only read, through a migrated copy."""
        self._connection: Connection | None = None
        self._left_as: tuple[int, ...] = ()
        self._commits = 0
        self._readers = 0
        self._gate = Condition()
        """Held while the file is swapped. It guards `_readers` and `_swapping`."""
        self._swapping = False

    def open(self) -> None:
        """Raises `Damaged` or `CannotOpen` without having changed a byte."""
        with explained():
            if not self.path.exists():
                if self.log_size:
                    raise damaged("only its -wal file is left")
                with files.replacing(self.path) as draft, editing(draft) as db:
                    create(db)
                    db.execute("PRAGMA journal_mode = WAL")
        with snapshot(self.path) as db:
            check(db, whole=self.size < CHECKED_AT_START, path=self.path)
            self.is_old = format_of(db) < FORMAT

    def connect(self) -> None:
        """On a full or read-only disk there is still a scoreboard, and each write tries again."""
        with suppress(CannotSave), explained():
            self._connect()

    def _connect(self) -> Connection:
        if self._connection is None:
            # SQLite would settle for reading, and stay so when the disk is writable again.
            if not (os.access(self.path.parent, os.W_OK) and os.access(self.path, os.W_OK)):
                raise OSError(errno.EROFS, os.strerror(errno.EROFS))
            # psow=0: no commit shares a sector with the one before, which a torn write would take along.
            db = sqlite3.connect(
                _uri(self.path, "mode=rw&psow=0"),
                timeout=READERS_SECONDS,
                uri=True,
                isolation_level=None,
                check_same_thread=False,
            )
            try:
                db.executescript(
                    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                    "PRAGMA secure_delete = ON;"  # or a backup would carry deleted games in its free pages
                    f"PRAGMA journal_size_limit = {LOG_BYTES}; {SMALL_CACHE} BEGIN IMMEDIATE; ROLLBACK;"
                )
            except sqlite3.Error:
                db.close()
                raise
            self._connection, self._left_as, self._commits = db, self._stamp(), 0
        return self._connection

    @property
    def size(self) -> int:
        return _size(self.path)

    @property
    def log_size(self) -> int:
        """0 unless the last table that wrote is still running, or was not shut down."""
        return _size(Path(f"{self.path}-wal"))

    def _stamp(self) -> tuple[int, ...]:
        try:
            found = self.path.stat()
        except OSError:
            return ()
        return found.st_ino, found.st_size, found.st_mtime_ns

    @property
    def meddled_with(self) -> bool:
        """SQLite goes by its cache, and would write on into a file that is overwritten or deleted."""
        return self._connection is not None and self._stamp() != self._left_as

    def check(self) -> None:
        stamp = self._stamp()
        if self._connection and stamp[:1] != self._left_as[:1]:
            raise damaged("its file was moved or deleted")
        with self.reading() as db:
            check(db)
        self._left_as = stamp

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which is on disk when the block ends."""
        with explained(), self._connect() as db:
            if self._commits % CHECKPOINT_AFTER == 0:
                # A log that has filled the disk can never be emptied, since that makes the file grow.
                room = shutil.disk_usage(self.path.parent).free + self.log_size
                db.execute(f"PRAGMA wal_autocheckpoint = {min(MOST_LOG_PAGES, 1 + room // PAGE_BYTES // 4)}")
            db.execute("BEGIN IMMEDIATE")
            yield db
        self._left_as = self._stamp()
        self._commits += 1

    @property
    def wants_checkpoint(self) -> bool:
        return self._commits >= CHECKPOINT_AFTER or (self._commits > 0 and self.log_size > 2 * LOG_BYTES)

    def checkpoint(self) -> None:
        """Writes the log into the file, so that no commit has to. The next one meets any fault."""
        if self._connection and self.wants_checkpoint and not self.meddled_with:
            with suppress(CannotSave, Damaged), explained():
                self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
                self._left_as = self._stamp()
                with self.writing() as db:  # the first commit of a new log takes one more sync
                    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            self._commits = 0

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A snapshot that holds no commit up."""
        with self._gate:
            self._gate.wait_for(lambda: not self._swapping)
            self._readers += 1
        try:
            with snapshot(self.path, self._connection is not None) as db, migrated(db) as current:
                yield current
        finally:
            with self._gate:
                self._readers -= 1
                self._gate.notify_all()

    @contextmanager
    def closed(self) -> Iterator[None]:
        """Meanwhile the file is whole, has no log and no reader, and another may take its place."""
        with self._gate, explained():
            self._swapping = True
            try:
                unread = self._gate.wait_for(lambda: not self._readers, READERS_SECONDS)
                if not unread or self._connect().execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                    raise Refusal("store_busy", "The data is being read just now. Try again in a moment.")
                self.close()
                for suffix in ("-wal", "-shm"):  # they stay if a command has the file open
                    Path(f"{self.path}{suffix}").unlink(missing_ok=True)
                files.sync(self.path.parent)  # or a power cut could put the old log beside the new file
                yield
            finally:
                self._swapping = False
                self._gate.notify_all()
                self.connect()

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


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


@contextmanager
def editing(draft: Path) -> Iterator[Connection]:
    """With no journal, since a draft counts for nothing until it is synced and renamed."""
    with explained(), closing(sqlite3.connect(draft)) as db, db:
        db.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {SMALL_CACHE}")
        yield db


@contextmanager
def snapshot(path: Path, in_use: bool = False) -> Iterator[Connection]:
    """Unless a table has the database `in_use`, nothing is written: the log's index stays in memory."""
    with explained():
        if not _size(path):  # SQLite would take it for a new database, and delete its log
            raise damaged("its file is empty or missing")
        query = "mode=ro" if in_use or os.name != "posix" else "mode=ro&vfs=unix-none"
        uri = _uri(path, query if in_use or _log_is_readable(path) else "immutable=1")
        with closing(sqlite3.connect(uri, uri=True)) as db:
            db.execute("BEGIN" if in_use else "PRAGMA locking_mode = EXCLUSIVE")
            yield db


def _log_is_readable(path: Path) -> bool:
    """SQLite would delete one that is not."""
    with explained(), suppress(FileNotFoundError), Path(f"{path}-wal").open("rb") as log:
        return log.read(len(_LOG_MAGIC)) == _LOG_MAGIC
    return False


def _columns(db: Connection) -> set[tuple[str, str | None]]:
    return set(db.execute("SELECT m.name, c.name FROM sqlite_master m LEFT JOIN pragma_table_info(m.name) c"))


@cache
def _needed_columns() -> set[tuple[str, str | None]]:
    with closing(sqlite3.connect(":memory:")) as db:
        create(db)
        return _columns(db)


def is_store(path: Path) -> bool:
    """Whether a file begins as a store does, whatever follows."""
    with explained(), path.open("rb") as file:
        head = file.read(72)
    return head.startswith(b"SQLite format 3\0") and head[68:] == APPLICATION_ID.to_bytes(4)


def check(db: Connection, whole: bool = True, path: Path | None = None) -> None:
    """Give the `path` of a file that nobody writes to, and its length is checked too."""
    if db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,) or (version := format_of(db)) < 1:
        raise damaged("it is not a Boardside store")
    if version > FORMAT:
        raise CannotOpen(
            "newer_store",
            "This data has format {format}, from a newer Boardside. It is untouched: upgrade to open it.",
            format=version,
        )
    db.execute(SMALL_CACHE)
    if version == FORMAT and not _needed_columns() <= _columns(db):
        raise damaged("a part of it is missing")
    # SQLite fills up a last page that is cut short with zeros, and its own check may not notice.
    (length,) = db.execute(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ).fetchone()
    if path and _size(path) < length and not _log_is_readable(path):
        raise damaged("its end is missing")
    if whole and (finding := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise damaged(finding.splitlines()[-1])
