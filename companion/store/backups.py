"""Backups: whole copies of the database, named by revision, since dates can be wrong."""

import os
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from threading import Lock, RLock
from typing import IO, NamedTuple, TypedDict

from companion.engine import Malformed, Message, Refusal
from companion.engine.record import LAST_DATE
from companion.settings import Settings
from companion.store import database, files, rows, settings
from companion.store.database import PAGE_BYTES, SMALL_CACHE, Database, editing
from companion.store.dates import Calendar, DateSource
from companion.store.errors import Damaged, NotFound, explained
from companion.store.folder import Folder
from companion.store.migrations import migrated

KEPT = 5
"""Automatic backups. The others stay until their owner deletes them."""
MAX_BYTES = 256 * 1024 * 1024
_OWN = ("automatic", "manual", "before-restore", "before-upgrade")
_NAME = re.compile(rf"(\d{{9,}})-({'|'.join(_OWN)}|uploaded)(-\d+)?\.sqlite")
_RETIRING = ".retiring-"


class Backup(TypedDict):
    """With no size, which would say something of a secret game."""

    name: str
    made: int
    kind: str


class SecretGame(TypedDict):
    id: int
    game: str
    players: tuple[str, ...]
    started: int
    date_sure: bool


class Prepared(NamedTuple):
    """A checked copy of the backup `name`, beside the database and ready to take its place."""

    path: Path
    name: str


def copy(source: Connection, draft: Path, made: int | None = None) -> None:
    """Checks what it wrote, so that damage never replaces a good backup. It is dated on the inside."""
    with editing(draft) as db:
        source.execute(SMALL_CACHE)
        source.backup(db)
        db.execute("PRAGMA journal_mode = DELETE")  # one file, with no log beside it
        database.check(db)
        settings.write(db, {"made": made})


def merge(newer: Connection, older: Connection) -> None:
    """Lays a database that was started anew over the backup of the one that was lost."""
    older.executemany("DELETE FROM games WHERE id = ?", newer.execute("SELECT id FROM games"))
    rows.copy(newer, older, *rows.GAME_TABLES)
    old, new = settings.read_rows(older), dict(settings.read_rows(newer))
    for name in old.keys() & new.keys():
        if isinstance(old[name], dict) and isinstance(new[name], dict):
            new[name] = old[name] | new[name]
    settings.write(older, new, dict(newer.execute("SELECT * FROM tags")))


def _made(db: Connection) -> int | None:
    """When a backup was made. One that does not say is no older than its games."""
    made = settings.read_rows(db).get("made")
    if made is None:
        (made,) = db.execute("SELECT max(max(started, coalesce(ended, 0))) FROM games").fetchone()
    return made if type(made) is int and 0 <= made <= LAST_DATE else None


@contextmanager
def _opened(path: Path, whole: bool = True) -> Iterator[Connection]:
    """A sound backup, in the current format. Its damage must not sound as if it were the table's own."""
    try:
        with database.snapshot(path) as db:
            database.check(db, whole, path)
            with migrated(db) as current:
                settings.read_rows(current)
                yield current
    except Damaged:
        cause = (
            Message("backup_damaged", "It is damaged, or a part of it is missing.")
            if database.is_store(path)
            else Message("backup_foreign", "Boardside did not make it.")
        )
        raise Malformed("bad_backup", "That file is not a usable backup. {cause}", cause=cause) from None


def check_backup(path: Path) -> None:
    """Raises `Malformed` unless the file is a sound backup, or `CannotOpen` for a newer release's."""
    with _opened(path):
        pass


def secret_games(backup: Path) -> list[SecretGame]:
    """Those in which a backup would give away what the players must not know yet."""
    with _opened(backup, whole=False) as db:
        found = db.execute("SELECT id, game, started, date_sure FROM games WHERE secret ORDER BY id DESC")
        return [
            SecretGame(id=id_, game=game, players=rows.seated(db, id_)[0], started=at, date_sure=bool(sure))
            for id_, game, at, sure in found
        ]


@contextmanager
def without_secrets(backup: Path) -> Iterator[Path]:
    """A copy of a backup, for the moment, with no trace of its secret games."""
    with explained(), files.draft_in(backup.parent) as draft:
        with _opened(backup) as source:
            copy(source, draft, _made(source))
        with editing(draft) as db:
            db.executescript(
                "PRAGMA secure_delete = ON; DELETE FROM games WHERE secret;"
                "DELETE FROM settings WHERE name = 'game' AND value NOT IN (SELECT id FROM games); VACUUM"
            )
        yield draft


def back_up_folder(folder: Folder, target: Path | None = None) -> Path:
    """Makes a backup without opening the store, which a table may have open. Returns its path."""
    with database.snapshot(folder.database, folder.is_in_use()) as db:
        database.check(db, whole=False)
        if target is None:
            backups = Backups(folder, Database(folder.database), Calendar(DateSource()))
            return folder.backups / backups.keep(db, "manual")
        with files.replacing(target) as draft:
            copy(db, draft, int(time.time()))
    return target


class Backups:
    """The directory of backups. Any thread may use it."""

    def __init__(self, folder: Folder, live: Database, calendar: Calendar) -> None:
        self.directory, self._folder, self._live, self._now = folder.backups, folder, live, calendar.now
        self.lock = RLock()
        """Held by whoever reads the whole database, or is about to replace it."""
        self._naming = Lock()

    def listing(self) -> list[Backup]:
        """Newest first."""
        dated = []
        for path in self.directory.glob("*.sqlite"):
            if name := _NAME.fullmatch(path.name):
                with suppress(FileNotFoundError):  # it has just made way for a new one
                    dated.append((int(name[1]), path.stat().st_mtime, name[0], name[2]))
        found = sorted((entry for entry in dated if entry[3] in _OWN), reverse=True)
        for entry in set(dated) - set(found):  # an upload's revision only tells when it came
            found.insert(next((n for n, own in enumerate(found) if own[1] <= entry[1]), len(found)), entry)
        return [Backup(name=name, made=int(made), kind=kind) for _, made, name, kind in found]

    def _names(self, *kinds: str) -> list[str]:
        return [entry["name"] for entry in self.listing() if entry["kind"] in kinds]

    def highest_seq(self) -> int:
        return max((int(name.partition("-")[0]) for name in self._names(*_OWN)), default=0)

    def newest(self) -> tuple[str | None, int]:
        """Its name and its highest game. What damaged the database may have reached a backup too."""
        for name in self._names(*_OWN):
            with suppress(Refusal), _opened(self.directory / name) as db:
                return name, rows.highest_id(db)
        return None, 0

    def path(self, name: str) -> Path:
        if not (_NAME.fullmatch(name) and len(name) < 100 and (self.directory / name).is_file()):
            raise NotFound("no_such_backup", "There is no such backup.")
        return self.directory / name

    def _new_name(self, seq: int, kind: str) -> str:
        names = (f"{seq:09}-{kind}{f'-{n}' if n > 1 else ''}.sqlite" for n in count(1))
        return next(name for name in names if not (self.directory / name).exists())

    def _add(self, fill: Callable[[Path], int], seq: int, kind: str) -> str:
        """`fill` returns the date. The name is chosen last, since another backup may come meanwhile."""
        with explained():
            files.make_directory(self.directory)
            with files.draft_in(self.directory) as draft:
                made = fill(draft)
                os.utime(draft, (made, made))
                files.sync(draft)
                with self._naming:
                    draft.replace(self.directory / (name := self._new_name(seq, kind)))
            files.sync(self.directory)
        return name

    def make(self, kind: str = "manual") -> str:
        """Backs the database up, and returns the backup's name."""
        with self.lock, self._live.reading() as db:
            return self.keep(db, kind)

    def keep(self, source: Connection, kind: str) -> str:
        """The oldest automatic backup makes way, unless it is on offer after damage."""

        def fill(draft: Path) -> int:
            copy(source, draft, now := self._now())
            return now

        stored = settings.read_rows(source)
        made, rescue = self._add(fill, stored["seq"], kind), Settings().updated(stored).rescue
        with explained():
            for name in set(self._names("automatic")[KEPT:]) - {rescue.backup if rescue else ""}:
                (self.directory / name).unlink(missing_ok=True)
        return made

    def receive(self, file: IO[bytes]) -> str:
        """Keeps an uploaded file if it is a sound backup, and returns its name."""

        def fill(draft: Path) -> int:
            with draft.open("wb") as target:
                shutil.copyfileobj(file, target)
            with _opened(draft) as db:
                return _made(db) or self._now()

        return self._add(fill, self._folder.last_seq(), "uploaded")

    @contextmanager
    def preparing(self, backup: Path) -> Iterator[Prepared]:
        """Does the slow part of a restore. Backups wait: they would hold it up."""
        with self.lock, explained(), files.draft_in(self._folder.path) as draft:
            with _opened(backup) as source:
                copy(source, draft)
            with editing(draft) as db:
                if db.execute("PRAGMA page_size").fetchone() != (PAGE_BYTES,):
                    db.executescript(f"PRAGMA page_size = {PAGE_BYTES}; VACUUM;")
            files.sync(draft)
            yield Prepared(draft, backup.name)

    def delete(self, name: str) -> None:
        """Needs no room on the disk."""
        with explained():
            self.path(name).unlink(missing_ok=True)
            files.sync(self.directory)

    @contextmanager
    def retiring(self, seq: int, kind: str) -> Iterator[None]:
        """Keeps the closed database as a backup if the block replaces it. A second name takes no time."""
        files.make_directory(self.directory)
        kept = self.directory / (_RETIRING + self._new_name(seq, kind))
        try:
            try:
                kept.hardlink_to(self._live.path)
            except OSError:  # FAT and some network shares have no links
                with files.replacing(kept) as draft:
                    shutil.copyfile(self._live.path, draft)
            os.utime(kept, (self._now(),) * 2)
            files.sync(self.directory)
            yield
            files.sync(self._live.path.parent)
        finally:
            self.finish_retiring()

    def finish_retiring(self) -> None:
        """Also after a power cut. A file that is still the database must not pass for a backup."""
        with suppress(OSError):
            for kept in list(self.directory.glob(_RETIRING + "*")):
                if self._live.path.exists() and kept.samefile(self._live.path):
                    kept.unlink()
                else:
                    kept.replace(kept.with_name(kept.name.removeprefix(_RETIRING)))
                files.sync(self.directory)
