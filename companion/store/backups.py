"""Backups: whole copies of the database, named by revision, since dates can be wrong."""

import os
import re
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from threading import Lock, RLock
from typing import IO, Any

from companion.engine import Malformed, Message, Refusal
from companion.engine.record import LAST_DATE
from companion.store import additions, contents, files, games
from companion.store.contents import Contents, Rows
from companion.store.database import (
    PAGE_BYTES,
    SMALL_CACHE,
    alongside,
    check,
    check_length,
    is_store,
    untouched,
)
from companion.store.errors import Damaged, NotFound, explained
from companion.store.folder import Folder

KEPT = 5
"""Automatic backups. The others stay until their owner deletes them."""
MAX_BYTES = 256 * 1024 * 1024
_NAME = re.compile(r"\d{9,}-(automatic|manual|before-restore|uploaded)(-\d+)?\.sqlite")
_UNSAFE = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
"""For a draft, which counts for nothing until it is synced and renamed."""
_RETIRING = ".retiring-"
_OWN = ("automatic", "manual", "before-restore")


def seq_of(name: str) -> int:
    return int(name.partition("-")[0])


def _copy(source: Connection, draft: Path, now: int | None = None) -> None:
    """Checks what it wrote, so that damage never replaces a good backup. It is dated `now`, on the inside."""
    with closing(sqlite3.connect(draft)) as db:
        db.executescript(f"{_UNSAFE} {SMALL_CACHE}")
        source.execute(SMALL_CACHE)
        source.backup(db)
        db.execute("PRAGMA journal_mode = DELETE")  # one file, with no log beside it
        check(db)
        if now is not None:
            with db:
                contents.write(db, {"made": now}, {})


def _made(db: Connection) -> int | None:
    """When a backup was made. One that does not say is no older than its games."""
    made = contents.read_rows(db).get("made")
    if made is None:
        (made,) = db.execute("SELECT max(max(started, coalesce(ended, 0))) FROM games").fetchone()
    return made if type(made) is int and 0 <= made <= LAST_DATE else None


@contextmanager
def reading(path: Path) -> Iterator[Connection]:
    """Reads a backup. What is wrong with it must not sound as if the table's own database were damaged."""
    try:
        with untouched(path) as db:
            yield db
    except Damaged:
        cause = (
            Message("backup_damaged", "It is damaged, or a part of it is missing.")
            if is_store(path)
            else Message("backup_foreign", "Boardside did not make it.")
        )
        raise Malformed("bad_backup", "That file is not a usable backup. {cause}", cause=cause) from None


@contextmanager
def _opened(path: Path) -> Iterator[Connection]:
    """A backup that has been found sound."""
    with reading(path) as db:
        check(db)
        check_length(db, path)
        contents.read_rows(db)
        yield db


def check_backup(path: Path) -> None:
    """Raises `Malformed` unless the file is a sound backup, or `CannotOpen` for a newer release's."""
    with _opened(path):
        pass


def back_up_folder(folder: Folder, target: Path | None = None) -> Path:
    """Makes a backup without opening the store, which a table may have open. Returns its path."""
    with (alongside if folder.is_in_use() else untouched)(folder.database) as db:
        check(db, whole=False)
        if target is None:
            return folder.backups / Backups(folder).make(db, "manual", int(time.time()))
        with files.replacing(target) as draft:
            _copy(db, draft, int(time.time()))
    return target


@dataclass(frozen=True)
class Prepared:
    """A checked copy of a backup, on disk beside the database and ready to take its place."""

    path: Path
    contents: Contents

    def finish(self, rows: Rows, highest_id: int) -> None:
        """Writes what only the moment of the restore can tell, so that one rename brings it all."""
        with explained():
            with closing(sqlite3.connect(self.path)) as db:
                db.executescript(_UNSAFE)
                with db:
                    contents.write(db, rows, {})
                    games.skip_ids(db, highest_id)
                db.execute("PRAGMA journal_mode = WAL")
            files.sync(self.path)


@contextmanager
def preparing(backup: Path, directory: Path) -> Iterator[Prepared]:
    with ExitStack() as stack:
        with _opened(backup) as source:
            draft = stack.enter_context(files.draft_in(directory))
            _copy(source, draft)
            with closing(sqlite3.connect(draft)) as db:
                if db.execute("PRAGMA page_size").fetchone() != (PAGE_BYTES,):
                    db.executescript(f"{_UNSAFE} PRAGMA page_size = {PAGE_BYTES}; VACUUM;")
                with db:
                    additions.bring_up_to_date(db)
                found = contents.read(db)
            files.sync(draft)
        yield Prepared(draft, found)


@contextmanager
def without(backup: Path, game_ids: list[int]) -> Iterator[Path]:
    """A copy of a backup, for the moment, with no trace of those games."""
    with ExitStack() as stack:
        with _opened(backup) as source:
            draft = stack.enter_context(files.draft_in(backup.parent))
            _copy(source, draft, _made(source))
            with closing(sqlite3.connect(draft)) as db:
                db.executescript(f"{_UNSAFE} PRAGMA secure_delete = ON;")
                with db:
                    additions.bring_up_to_date(db)
                    if contents.read_rows(db).get("game") in game_ids:
                        contents.write(db, {"game": None, **contents.NO_CORRECTION}, {})
                    for game_id in game_ids:
                        games.delete(db, game_id)
                db.execute("VACUUM")
        yield draft


class Backups:
    """The directory of backups. Any thread may use it."""

    def __init__(self, folder: Folder) -> None:
        self.directory, self._database = folder.backups, folder.database
        self.lock = RLock()
        """Held by whoever reads the whole database, or is about to replace it."""
        self._naming = Lock()

    def listing(self) -> list[dict[str, Any]]:
        """Newest first. With no sizes: they would say something of a secret game."""
        dated = []
        for path in self.directory.glob("*.sqlite"):
            if name := _NAME.fullmatch(path.name):
                with suppress(FileNotFoundError):  # it has just made way for a new one
                    dated.append((seq_of(path.name), path.stat().st_mtime, name))
        uploaded = [entry for entry in dated if entry[2][1] == "uploaded"]
        dated = sorted((entry for entry in dated if entry not in uploaded), key=lambda e: e[:2], reverse=True)
        for entry in uploaded:  # its revision only tells when it came
            dated.insert(next((n for n, own in enumerate(dated) if own[1] <= entry[1]), len(dated)), entry)
        return [{"name": name[0], "made": int(made), "kind": name[1]} for _, made, name in dated]

    def _names(self, *kinds: str) -> list[str]:
        return [entry["name"] for entry in self.listing() if entry["kind"] in kinds]

    def highest_seq(self) -> int:
        return max(map(seq_of, self._names(*_OWN)), default=0)

    def newest(self) -> str | None:
        """Of those that are sound: what damaged the database may have reached a backup too."""
        for name in self._names(*_OWN):
            with suppress(Refusal), _opened(self.directory / name):
                return name
        return None

    def path(self, name: str) -> Path:
        if not (_NAME.fullmatch(name) and len(name) < 100 and (self.directory / name).is_file()):
            raise NotFound("no_such_backup", "There is no such backup.")
        return self.directory / name

    def _new_name(self, seq: int, kind: str) -> str:
        names = (f"{seq:09}-{kind}{f'-{n}' if n > 1 else ''}.sqlite" for n in count(1))
        return next(name for name in names if not (self.directory / name).exists())

    def _add(self, fill: Callable[[Path], int | None], seq: int, kind: str, now: int) -> str:
        """`fill` may give another date. The name is chosen last, since another backup may come meanwhile."""
        with explained():
            files.make_directory(self.directory)
            with files.draft_in(self.directory) as draft:
                made = fill(draft) or now
                os.utime(draft, (made, made))
                files.sync(draft)
                with self._naming:
                    draft.replace(self.directory / (name := self._new_name(seq, kind)))
            files.sync(self.directory)
        return name

    def make(self, source: Connection, kind: str, now: int, spare: str | None = None) -> str:
        """`spare` names a backup that must not make way for this one."""
        seq = contents.read_rows(source).get("seq", 0)
        made = self._add(lambda draft: _copy(source, draft, now), seq, kind, now)
        with explained():
            for name in set(self._names("automatic")[KEPT:]) - {spare}:
                (self.directory / name).unlink(missing_ok=True)
        return made

    def receive(self, file: IO[bytes], seq: int, now: int) -> str:
        """Keeps an uploaded file if it is a sound backup."""

        def fill(draft: Path) -> int | None:
            with draft.open("wb") as target:
                shutil.copyfileobj(file, target)
            with _opened(draft) as db:
                return _made(db)

        return self._add(fill, seq, "uploaded", now)

    def delete(self, name: str) -> None:
        """Needs no room on the disk."""
        with explained():
            self.path(name).unlink(missing_ok=True)
            files.sync(self.directory)

    @contextmanager
    def retiring(self, seq: int, now: int) -> Iterator[None]:
        """Keeps the closed database as a backup if the block replaces it. A second name takes no time."""
        files.make_directory(self.directory)
        kept = self.directory / (_RETIRING + self._new_name(seq, "before-restore"))
        try:
            try:
                kept.hardlink_to(self._database)
            except OSError:  # FAT and some network shares have no links
                with files.replacing(kept) as draft:
                    shutil.copyfile(self._database, draft)
            os.utime(kept, (now, now))
            files.sync(self.directory)
            yield
            files.sync(self._database.parent)
        finally:
            self.finish_retiring()

    def finish_retiring(self) -> None:
        """Also after a power cut. A file that is still the database must not pass for a backup."""
        with suppress(OSError):
            for kept in list(self.directory.glob(_RETIRING + "*")):
                if self._database.exists() and kept.samefile(self._database):
                    kept.unlink()
                else:
                    kept.replace(kept.with_name(kept.name.removeprefix(_RETIRING)))
                files.sync(self.directory)
