"""The data directory: who may use it, and the small files beside the database."""

import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.store import files
from companion.store.errors import CannotOpen, explained

_KEY_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike
_SEQ_BLOCK = 1000

if sys.platform == "win32":
    import msvcrt

    def _lock(path: Path) -> int:
        descriptor = os.open(path / "lock", os.O_CREAT | os.O_RDWR)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError:
            os.close(descriptor)
            raise BlockingIOError from None
        return descriptor
else:
    import fcntl

    def _lock(path: Path) -> int:
        # The directory itself can be locked on a read-only disk too.
        descriptor = os.open(path, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            os.close(descriptor)
            raise
        return descriptor


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.database = self.path / "boardside.sqlite"
        self.backups = self.path / "backups"
        self._reserved = 0

    @contextmanager
    def locked(self) -> Iterator[None]:
        path = str(self.path)
        try:
            files.make_directory(self.path)
            descriptor = self._take_lock()
        except BlockingIOError:
            raise CannotOpen("in_use", "Another Boardside is already using {path}.", path=path) from None
        except OSError as error:
            raise CannotOpen(
                "no_folder", "{path} cannot hold the data: {detail}.", path=path, detail=error.strerror
            ) from None
        try:
            self._tidy()
            yield
        finally:
            os.close(descriptor)

    def _take_lock(self) -> int:
        with suppress(BlockingIOError):
            return _lock(self.path)
        time.sleep(0.1)  # a command holds it for a moment, to see whether a table does
        return _lock(self.path)

    def is_in_use(self) -> bool:
        try:
            os.close(_lock(self.path))
        except OSError as error:
            return isinstance(error, BlockingIOError)
        return False

    def _tidy(self) -> None:
        with suppress(OSError):
            for directory in (self.path, self.backups):
                for draft in directory.glob(files.DRAFT + "*"):
                    draft.unlink()
            # A directory that holds other things is not ours to close; our files are private anyway.
            if not any(self.path.iterdir()):
                self.path.chmod(0o700)

    def read(self, name: str) -> str:
        try:
            text = (self.path / name).read_text("utf-8").strip()
        except (FileNotFoundError, UnicodeDecodeError):
            return ""
        return text if text.isprintable() else ""

    def key(self) -> str:
        """Outside the database, so that backups do not hold it and damage does not lock the phones out."""
        with explained():
            return self.read("key") or self.new_key()

    def new_key(self) -> str:
        key = "-".join("".join(secrets.choice(_KEY_LETTERS) for _ in range(4)) for _ in range(4))
        with explained():
            files.write(self.path / "key", key + "\n")
        return key

    def highest_seq(self) -> int:
        """A revision that no phone has seen a higher one than, even if the database is lost."""
        text = self.read("seq")
        return int(text) if text.isdecimal() else 0

    def reserve(self, seq: int) -> None:
        with explained():
            self._reserved = self._reserved or self.highest_seq()
            if seq > self._reserved:
                files.write(self.path / "seq", f"{seq + _SEQ_BLOCK}\n")
                self._reserved = seq + _SEQ_BLOCK

    def last_seq(self) -> int:
        """A revision that was saved, so that a database with a lower one has lost something."""
        first, _, second = self.read("last-seq").partition(" ")
        return int(first) if first.isdecimal() and first == second else 0

    def note_saved(self, seq: int) -> None:
        """Not synced, which would double the wait for a tap. Written twice, so that a torn note is void."""
        with suppress(OSError):
            if not (note := self.path / "last-seq").exists():
                files.write(note, "")
            with note.open("r+b", buffering=0) as file:
                file.write(b"%018d %018d\n" % (seq, seq))

    def downloaded(self) -> int:
        """The store's size when a backup of all of it was last downloaded."""
        text = self.read("downloaded")
        return int(text) if text.isdecimal() else 0

    def note_downloaded(self, size: int) -> None:
        with suppress(OSError):  # a full disk is the very time to download one
            files.write(self.path / "downloaded", f"{size}\n")
