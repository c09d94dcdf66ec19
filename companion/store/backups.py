"""Backups: whole copies of the database, named by revision, since dates can be wrong."""

import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from typing import IO, Any

from companion.engine import Malformed, Refusal
from companion.store import contents, files
from companion.store.database import SMALL_CACHE, check, untouched
from companion.store.errors import Damaged, NotFound, explained

KEPT = 5
"""Automatic backups. The others stay until their owner deletes them."""
MAX_BYTES = 256 * 1024 * 1024
_NAME = re.compile(r"\d{9,}-(automatic|manual|before-restore|uploaded)(-\d+)?\.sqlite")
_OWN = ("automatic", "manual", "before-restore")


def seq_of(name: str) -> int:
    return int(name.partition("-")[0])


def copy(source: Connection, target: Path) -> None:
    """Checks what it wrote, so that damage never replaces a good backup."""
    with explained(), files.replacing(target) as draft, closing(sqlite3.connect(draft)) as db:
        db.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {SMALL_CACHE}")
        source.execute(SMALL_CACHE)
        source.backup(db)
        db.execute("PRAGMA journal_mode = DELETE")  # one file, with no log beside it
        check(db)


@contextmanager
def opened(path: Path) -> Iterator[Connection]:
    """A backup that has been found sound."""
    try:
        with untouched(path) as db:
            check(db)
            contents.read(db)
            yield db
    except Damaged as damage:
        raise Malformed(
            "bad_backup", "That file is not a usable backup. {cause}", cause=damage.message
        ) from None


class Backups:
    def __init__(self, directory: Path) -> None:
        self.directory = directory

    def listing(self) -> list[dict[str, Any]]:
        """Newest first. With no sizes: they would say something of a secret game."""
        dated = []
        for path in self.directory.glob("*.sqlite"):
            if name := _NAME.fullmatch(path.name):
                with suppress(FileNotFoundError):  # it has just made way for a new one
                    dated.append((seq_of(path.name), path.stat().st_mtime, name))
        dated.sort(key=lambda entry: entry[:2], reverse=True)
        return [{"name": name[0], "made": int(made), "kind": name[1]} for _, made, name in dated]

    def _names(self, *kinds: str) -> list[str]:
        return [entry["name"] for entry in self.listing() if entry["kind"] in kinds]

    def highest_seq(self) -> int:
        return max(map(seq_of, self._names(*_OWN)), default=0)

    def newest(self) -> str | None:
        """Of those that are sound: what damaged the database may have reached a backup too."""
        for name in self._names(*_OWN):
            with suppress(Refusal), opened(self.directory / name):
                return name
        return None

    def path(self, name: str) -> Path:
        if not (_NAME.fullmatch(name) and len(name) < 100 and (self.directory / name).is_file()):
            raise NotFound("no_such_backup", "There is no such backup.")
        return self.directory / name

    def _new_path(self, seq: int, kind: str) -> Path:
        files.make_directory(self.directory)
        names = (f"{seq:09}-{kind}{f'-{n}' if n > 1 else ''}.sqlite" for n in count(1))
        return next(path for name in names if not (path := self.directory / name).exists())

    def make(self, source: Connection, seq: int, kind: str, now: int, spare: str | None = None) -> str:
        """`spare` names a backup that must not make way for this one."""
        with explained():
            copy(source, path := self._new_path(seq, kind))
            os.utime(path, (now, now))
            for name in set(self._names("automatic")[KEPT:]) - {spare}:
                (self.directory / name).unlink(missing_ok=True)
        return path.name

    def receive(self, file: IO[bytes], seq: int) -> str:
        with explained(), files.replacing(path := self._new_path(seq, "uploaded")) as draft:
            with draft.open("wb") as target:
                shutil.copyfileobj(file, target)
            with opened(draft):
                return path.name
