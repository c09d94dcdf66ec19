"""Files that only their user can read, and that a power cut leaves either old or new."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkstemp

DRAFT = ".draft-"


def sync(path: Path) -> None:
    if sys.platform == "win32" and path.is_dir():
        return
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno != errno.EINVAL or not path.is_dir():  # some network shares cannot sync a directory
            raise
    finally:
        os.close(descriptor)


def _hand_over(path: Path) -> None:
    """What a command makes under sudo belongs to the directory's owner, or the table could not read it."""
    if sys.platform != "win32" and os.geteuid() == 0:
        with suppress(OSError):
            owner = path.parent.stat()
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def make_directory(path: Path) -> None:
    if not path.is_dir():
        make_directory(path.parent)
        path.mkdir(0o700, exist_ok=True)
        _hand_over(path)
        sync(path.parent)


@contextmanager
def draft_in(directory: Path) -> Iterator[Path]:
    """An empty private file, which is gone afterwards."""
    descriptor, name = mkstemp(prefix=DRAFT, dir=directory)
    os.close(descriptor)
    try:
        _hand_over(Path(name))
        yield Path(name)
    finally:
        for suffix in ("", "-journal", "-wal", "-shm"):
            with suppress(OSError):
                Path(name + suffix).unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to fill, which takes the place of `path` once it is whole and on disk."""
    with draft_in(path.parent) as draft:
        yield draft
        sync(draft)
        draft.replace(path)
    sync(path.parent)


def write(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, "utf-8")
