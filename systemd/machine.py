"""Every change that the installer makes goes through here, so that a dry run can tell it instead."""

import os
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

STATE = Path("/var/lib/boardside-admin")
"""What root remembers about the table. Its user cannot write there."""


class InstallError(Exception):
    """The text says what went wrong, and what to do."""


class Refused(Exception):
    """A request of the table's is not granted. The text is a code, which the table puts into words."""


@dataclass(frozen=True)
class Machine:
    dry_run: bool = False

    def run(self, *command: str | Path) -> None:
        words = shlex.join(map(str, command))
        if self._does(f"run {words}") and subprocess.run(command, stdin=subprocess.DEVNULL).returncode:
            raise InstallError(f"This failed, for the reason above: {words}")

    def write(self, path: Path, text: str, mode: int = 0o644) -> bool:
        """Whole or not at all, even if the power fails. Says whether the file differed."""
        if read(path) == text:
            return False
        if self._does(f"write {path}"):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = _draft_of(path)
            with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
                file.write(text.encode("utf-8", "surrogateescape"))
                file.flush()
                os.fsync(file.fileno())
            _put_in_place(draft, path)
        return True

    def copy(self, source: Path, path: Path) -> None:
        """A file, whole or not at all."""
        self.write(path, source.read_bytes().decode("utf-8", "surrogateescape"))

    def link(self, path: Path, target: Path) -> None:
        if self._does(f"link {path} to {target}"):
            draft = _draft_of(path)
            draft.symlink_to(target)
            _put_in_place(draft, path)

    def remove(self, path: Path) -> None:
        if os.path.lexists(path) and self._does(f"remove {path}"):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()

    def _does(self, change: str) -> bool:
        if self.dry_run:
            print(f"  would {change}")
        return not self.dry_run


def read(path: Path) -> str | None:
    """A file's text, to the byte; None if it is not there, or if a dry run without sudo may not see it."""
    try:
        return path.read_bytes().decode("utf-8", "surrogateescape")
    except (FileNotFoundError, PermissionError):
        return None


def ask(*command: str | Path) -> str | None:
    """What a command that changes nothing prints; None if it fails."""
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return None


def is_active(unit: str) -> bool:
    return ask("systemctl", "is-active", unit) is not None


def _draft_of(path: Path) -> Path:
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    return draft


def _put_in_place(draft: Path, path: Path) -> None:
    draft.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
