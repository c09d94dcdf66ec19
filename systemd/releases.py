"""The project as an owner brings it: a ZIP or a folder, on the card or a stick, as any computer leaves it."""

import hashlib
import re
import tomllib
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

_ENTRY = "systemd/install.sh"
_TEXTS = ("README.md", "LICENSE")
_PROGRAM = ("pyproject.toml", "requirements.lock", "companion", "firmware", "wiring", "systemd")
_MOST_BYTES = 100 * 1024 * 1024


@dataclass(frozen=True)
class Release:
    """It is read whole, so what the owner confirms is what gets installed, whatever becomes of the stick."""

    name: str
    version: str
    digest: str
    files: Mapping[str, bytes] = field(repr=False)

    def unpack(self, folder: Path) -> None:
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)


def ordered(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:3]]


def find(drive: Path) -> tuple[list[Release], list[str]]:
    """The releases at the top of a drive, the newest first; and the names of those that are damaged."""
    found, damaged = [], []
    visible = [path for path in drive.iterdir() if not _is_litter(path.name)]
    for path in [*sorted(visible, key=lambda path: -path.lstat().st_mtime), drive]:
        try:
            found += [_release(path.name, files) for files in _projects(path, nested=path != drive)]
        except (OSError, BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, KeyError, TypeError):
            if "boardside" in path.name.lower():
                damaged.append(path.name)
    return sorted(found, key=lambda release: ordered(release.version), reverse=True), damaged


def digest(files: Mapping[str, bytes]) -> str:
    """Of the program alone: a changed README is no other release."""
    whole = hashlib.sha256()
    for name in sorted(files.keys() - _TEXTS):
        whole.update(name.encode("utf-8", "surrogateescape") + hashlib.sha256(files[name]).digest())
    return whole.hexdigest()


def read_folder(folder: Path) -> dict[str, bytes]:
    paths = [path for top in (*_TEXTS, *_PROGRAM) for path in (folder / top, *(folder / top).rglob("*"))]
    names = {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}
    return {name: path.read_bytes() for name, path in names.items() if _is_needed(name)}


def _projects(path: Path, nested: bool) -> Iterator[dict[str, bytes]]:
    if path.is_dir():
        for pattern in (
            (_ENTRY, f"*/{_ENTRY}") if nested else (_ENTRY,)
        ):  # Windows unpacks into a further folder
            yield from (read_folder(entry.parent.parent) for entry in path.glob(pattern))
    elif path.suffix.lower() == ".zip":
        with ZipFile(path) as archive:
            for entry in archive.namelist():
                if f"/{entry}".endswith(f"/{_ENTRY}"):
                    yield _read_zip(archive, entry.removesuffix(_ENTRY))


def _read_zip(archive: ZipFile, top: str) -> dict[str, bytes]:
    inside = {
        each.filename.removeprefix(top): each for each in archive.infolist() if each.filename.startswith(top)
    }
    needed = {name: each for name, each in inside.items() if _is_needed(name) and not each.is_dir()}
    if sum(each.file_size for each in needed.values()) > _MOST_BYTES:
        raise ValueError("too large")
    return {name: archive.read(each) for name, each in needed.items()}


def _is_needed(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return bool(parts) and parts[0] in (*_TEXTS, *_PROGRAM) and not any(map(_is_litter, parts))


def _is_litter(name: str) -> bool:
    """macOS's `._` files, both systems' bins, and `..` too."""
    return name.startswith((".", "$")) or name in ("__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini")


def _release(name: str, files: dict[str, bytes]) -> Release:
    project = tomllib.loads(files["pyproject.toml"].decode("utf-8"))["project"]
    if project["name"] != "boardside" or {*_TEXTS, *_PROGRAM} - {path.partition("/")[0] for path in files}:
        raise ValueError("not the whole of Boardside")
    return Release(name, str(project["version"]), digest(files), files)
