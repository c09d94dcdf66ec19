"""What can go wrong with the disk, in words for the owner."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from companion.engine import Refusal


class CannotSave(Refusal):
    """The disk did not take a change."""


class Damaged(Refusal):
    """A database cannot be trusted."""


class CannotOpen(Refusal):
    """The data is sound, but not ours to use."""


class NotFound(Refusal):
    """No such game, player or backup."""


class Unplayable(Refusal):
    """A stored game cannot be replayed: its package is missing, or fails on it."""


def damaged(detail: object) -> Damaged:
    return Damaged("damaged", "The database is damaged ({detail}).", detail=str(detail))


@contextmanager
def explained() -> Iterator[None]:
    """Turns the errors of SQLite and the system into ours."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise  # a fault of ours must not condemn a sound database
    except UnicodeDecodeError as error:  # SQLite has quoted the damage in its message
        raise damaged("it holds broken text") from error
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT")  # none for text that is not UTF-8
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_CONSTRAINT")):
            raise damaged(error) from error
        raise _cannot_save(name == "SQLITE_FULL", name.startswith("SQLITE_READONLY"), error) from error
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        raise _cannot_save(full, error.errno == errno.EROFS, error.strerror) from error


def _cannot_save(full: bool, read_only: bool, detail: object) -> CannotSave:
    if full:
        return CannotSave("disk_full", "That was not saved: the disk is full. Make room, then do it again.")
    if read_only:
        return CannotSave(
            "disk_read_only", "That was not saved: the disk is read-only. Make it writable, then do it again."
        )
    return CannotSave(
        "disk_failed",
        "That was not saved: the disk may be full, read-only or failing ({detail}).",
        detail=str(detail),
    )
