"""USB sticks: they get the newest backup, and bring backups and releases.

A stick is mounted only for the moment of reading or writing, so it may be pulled at any other.
"""

import json
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import Any

from systemd import releases
from systemd.machine import InstallError, Machine, Refused, ask, read
from systemd.releases import Release
from systemd.service import read_from_table

FOLDER = "Boardside backups"
KEPT = 10
RETRY_SECONDS = 60
_FORMATS = ("vfat", "exfat")
# No upload goes to a stick, so nothing that came over the network can be taken for a release there.
_BACKUP = re.compile(r"(\d{9,18})-(automatic|manual)(-\d{1,9})?\.sqlite")


@dataclass
class Stick:
    device: str
    format: str | None
    problem: str | None = None
    """`format`, `unreadable` or `unwritable`."""
    backups: list[dict[str, Any]] = field(default_factory=list)
    found: list[Release] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)
    is_read: bool = False
    retry: float = 0.0


class Sticks:
    def __init__(self, data: Path, state: Path, mount_point: Path) -> None:
        self._data, self._point, self._lock = data, mount_point, Lock()
        # Each table has a folder of its own, so that a new one never pushes out what a dead one left.
        self._own = read(state / "table") or secrets.token_hex(4)
        Machine().write(state / "table", self._own)
        self.plugged: dict[tuple[str, str | None], Stick] = {}

    def look(self, now: float) -> None:
        with self._lock:
            self.plugged = {
                (key := (part["path"], part["uuid"])): self.plugged.get(key)
                or Stick(part["path"], part["fstype"])
                for part in _partitions()
            }
            names = _by_revision(self._data / "backups")
            for stick in self.plugged.values():
                if now >= stick.retry:
                    stick.problem = self._serve(stick, names[-1] if names else None)
                    stick.retry = now + RETRY_SECONDS if stick.problem else 0

    def _serve(self, stick: Stick, newest: str | None) -> str | None:
        if stick.format not in _FORMATS:
            return "format"
        try:
            if not stick.is_read:
                with self._mounted(stick, "ro") as drive:
                    stick.found, stick.damaged = releases.find(drive)
                    stick.backups, stick.is_read = self._listing(drive), True
            if newest and f"{self._own}/{newest}" not in (each["id"] for each in stick.backups):
                self._copy(self._data / "backups" / newest, stick)
        except (InstallError, OSError):
            return "unwritable" if stick.is_read else "unreadable"
        return None

    def _copy(self, backup: Path, stick: Stick) -> None:
        content, made = read_from_table(backup, self._data), backup.stat().st_mtime
        with self._mounted(stick, "rw") as drive:
            (folder := drive / FOLDER / self._own).mkdir(parents=True, exist_ok=True)
            draft = folder / "unfinished"
            try:
                with draft.open("wb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
                os.utime(draft, (made, made))
                draft.replace(folder / backup.name)
            finally:
                draft.unlink(missing_ok=True)
            for name in _by_revision(folder)[:-KEPT]:
                (folder / name).unlink()
            listing = self._listing(drive)
        stick.backups = listing  # only once the stick has taken it all

    def _listing(self, drive: Path) -> list[dict[str, Any]]:
        return [
            {
                "id": f"{folder.name}/{name}",
                "made": int((folder / name).stat().st_mtime),
                "seq": _revision(name),
                "own": folder.name == self._own,
            }
            for folder in (drive / FOLDER).glob("*/")
            for name in _by_revision(folder)
        ]

    def fetch(self, backup: str) -> bytes:
        """Only what the listing has named."""
        with self._lock:
            for stick in self.plugged.values():
                if backup in (each["id"] for each in stick.backups):
                    with suppress(InstallError, OSError), self._mounted(stick, "ro") as drive:
                        return (drive / FOLDER / backup).read_bytes()
        raise Refused("not_on_stick")

    @contextmanager
    def _mounted(self, stick: Stick, access: str) -> Iterator[Path]:
        options = f"{access},nodev,nosuid,noexec,noatime,umask=077" + (
            ",utf8" if stick.format == "vfat" else ""
        )
        self._point.mkdir(exist_ok=True)
        Machine().run("mount", "-t", str(stick.format), "-o", options, stick.device, self._point)
        try:
            yield self._point
        finally:
            Machine().run("umount", "--lazy", self._point)


def _revision(name: str) -> int:
    return int(name.partition("-")[0])


def _by_revision(folder: Path) -> list[str]:
    names = (path.name for path in folder.glob("*.sqlite") if _BACKUP.fullmatch(path.name))
    return sorted(names, key=lambda name: (_revision(name), name))


def _partitions() -> Iterator[dict[str, Any]]:
    """The largest of each USB disk, since a Mac puts a small one first. A disk that is in use is not ours."""
    columns = "NAME,PATH,TYPE,TRAN,FSTYPE,UUID,SIZE,MOUNTPOINT"
    for disk in json.loads(ask("lsblk", "--json", "--bytes", "--output", columns) or "{}").get(
        "blockdevices", ()
    ):
        parts = disk.get("children") or [disk]
        in_use = any(part["mountpoint"] or part.get("children") for part in parts)
        if disk["tran"] == "usb" and disk["type"] == "disk" and disk["size"] and not in_use:
            yield max(parts, key=lambda part: part["size"])
