"""Lines that were made before: the latest in memory, and on the card those that were slow to make."""

import hashlib
import shutil
import zlib
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path
from threading import Lock

from firmware.speaker.sound import Sound

_IN_MEMORY, _ON_CARD = 12 << 20, 32 << 20  # bytes; a minute of talk is 2.6 MB


class RecentSounds:
    """By language and text. It never waits for a disk."""

    def __init__(self) -> None:
        self._sounds: OrderedDict[tuple[str, str], Sound] = OrderedDict()
        self._size = 0
        self._lock = Lock()

    def get(self, language: str, text: str) -> Sound | None:
        with self._lock:
            if sound := self._sounds.get((language, text)):
                self._sounds.move_to_end((language, text))
            return sound

    def put(self, language: str, text: str, sound: Sound) -> None:
        with self._lock:
            if self._sounds.setdefault((language, text), sound) is sound:
                self._size += len(sound.samples)
            while self._size > _IN_MEMORY:
                self._size -= len(self._sounds.popitem(last=False)[1].samples)


class SavedSounds:
    """Each is written once, and never synced. One that a power cut has damaged fails zlib's checksum."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, voice: Path, line: str) -> Sound | None:
        with suppress(OSError, ValueError, zlib.error):
            return Sound.from_wav(zlib.decompress(self._path(voice, line).read_bytes()))
        return None

    def put(self, voice: Path, line: str, sound: Sound) -> None:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            room = min(_ON_CARD, shutil.disk_usage(self._folder).free // 10)  # the games need it more
            self._path(voice, line).write_bytes(zlib.compress(sound.wav(), 1))
            files = {path: path.stat() for path in self._folder.glob("*.line")}
            for path in sorted(files, key=lambda path: -files[path].st_mtime_ns):
                room -= files[path].st_size
                if room < 0:
                    path.unlink()

    def _path(self, voice: Path, line: str) -> Path:
        key = ascii((voice.name, voice.stat().st_mtime_ns, line))
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.line"
