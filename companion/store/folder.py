"""The data directory: who may use it, and the small files beside the database."""

import json
import os
import secrets
import sys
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


class InUse(CannotOpen):
    """Another process has the directory."""


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.database = self.path / "boardside.sqlite"
        self.backups = self.path / "backups"
        self._reserved = 0

    @contextmanager
    def locked(self) -> Iterator[None]:
        try:
            files.make_directory(self.path)
            descriptor = _lock(self.path)
        except BlockingIOError:
            raise InUse("in_use", "Another Boardside is already using {path}.", path=str(self.path)) from None
        except OSError as error:
            raise CannotOpen(
                "no_folder",
                "{path} cannot hold the data: {detail}.",
                path=str(self.path),
                detail=error.strerror,
            ) from None
        try:
            self._tidy()
            yield
        finally:
            os.close(descriptor)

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

    def _read(self, name: str) -> str:
        try:
            return (self.path / name).read_text("utf-8").strip()
        except (FileNotFoundError, UnicodeDecodeError):
            return ""

    def key(self) -> str:
        """Outside the database, so that backups do not hold it and damage does not lock the phones out."""
        with explained():
            return self._read("key") or self.new_key()

    def new_key(self) -> str:
        key = "-".join("".join(secrets.choice(_KEY_LETTERS) for _ in range(4)) for _ in range(4))
        with explained():
            files.write(self.path / "key", key + "\n")
        return key

    def highest_seq(self) -> int:
        """A revision that no phone has seen a higher one than, even if the database is lost."""
        text = self._read("seq")
        return int(text) if text.isdecimal() else 0

    def reserve(self, seq: int) -> None:
        with explained():
            self._reserved = self._reserved or self.highest_seq()
            if seq > self._reserved:
                files.write(self.path / "seq", f"{seq + _SEQ_BLOCK}\n")
                self._reserved = seq + _SEQ_BLOCK

    @contextmanager
    def announcing(self, url: str, token: str) -> Iterator[None]:
        """Tells commands run by the same user how to reach the server."""
        path = self.path / "running.json"
        with suppress(OSError):
            files.write(path, json.dumps({"url": url, "token": token}))
        try:
            yield
        finally:
            with suppress(OSError):
                path.unlink()

    def announced(self) -> tuple[str, str] | None:
        try:
            found = json.loads(self._read("running.json"))
            return found["url"], found["token"]
        except (OSError, ValueError, KeyError):
            return None
