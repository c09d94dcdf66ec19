"""Makes a line's sound, once: with Piper where it has a voice for the language, and else with espeak-ng."""

import hashlib
import logging
import shutil
import subprocess
import time
import zlib
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path
from threading import Lock

from firmware.readings import Fault, reason
from firmware.speaker import programs
from firmware.speaker.piper import Piper
from firmware.speaker.sound import Sound
from firmware.speaker.text import speakable

log = logging.getLogger(__name__)

LANGUAGES = {"en": "en-us", "de": "de", "ru": "ru"}  # and espeak-ng's voice for each
_PATIENCE = 10.0  # seconds for espeak-ng
_FIRST_PAUSE, _LONGEST_PAUSE = 5.0, 600.0  # seconds before a Piper that failed is started again
_IN_MEMORY, _ON_CARD = 12 << 20, 32 << 20  # bytes; a minute of talk is 2.6 MB


class RecentSounds:
    """The latest lines, by language and text. It never waits for a disk."""

    def __init__(self) -> None:
        self._sounds: OrderedDict[tuple[str, str], Sound] = OrderedDict()
        self._lock = Lock()

    def get(self, language: str, text: str) -> Sound | None:
        with self._lock:
            if sound := self._sounds.get((language, text)):
                self._sounds.move_to_end((language, text))
            return sound

    def put(self, language: str, text: str, sound: Sound) -> None:
        with self._lock:
            self._sounds[language, text] = sound
            while sum(len(each.samples) for each in self._sounds.values()) > _IN_MEMORY:
                self._sounds.popitem(last=False)


class SavedSounds:
    """Lines that were slow to make. None is synced: one that a power cut has damaged fails its checksum."""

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


class Voices:
    """`home` holds bin/piper and voices/. Only one thread may call `make` and `close`."""

    def __init__(self, home: Path, cache: Path) -> None:
        self.recent = RecentSounds()
        self.piper_fault: Fault | None = None
        self._program, self._voices = home / "bin/piper", home / "voices"
        self._saved = SavedSounds(cache)
        self._piper: Piper | None = None
        self._pause, self._resting_until = _FIRST_PAUSE, 0.0
        self._interrupted = False

    def piper_voice(self, language: str) -> Path | None:
        if not shutil.which(self._program):
            return None
        return min(self._voices.glob(f"{language}[_-]*.onnx"), default=None)

    def check(self, language: str) -> None:
        """Raises a Fault if no program could speak it."""
        if not shutil.which("espeak-ng") and not self.piper_voice(language):
            raise Fault("voice_missing", "The table has no voice. Install the package espeak-ng.")

    def make(self, text: str, language: str, *, ahead: bool) -> Sound | None:
        """Raises a Fault if it cannot. None if a line that is made `ahead` would be in the wrong voice."""
        if sound := self.recent.get(language, text):
            return sound
        line, voice = speakable(text, language), self.piper_voice(language)
        if self._piper and self._piper.voice != voice:
            self.close()
        if not line:
            return Sound(b"").trimmed()
        sound = self._by_piper(line, voice, ahead) if voice else _by_espeak(line, language, ahead)
        if sound is None:
            return None if ahead else _by_espeak(line, language, ahead)
        self.recent.put(language, text, sound)
        return sound

    def interrupt(self) -> None:
        """Ends the wait for Piper, for good. For any thread."""
        self._interrupted = True
        if piper := self._piper:
            piper.process.kill()

    def close(self) -> None:
        if piper := self._piper:
            self._piper = None
            piper.close()

    def _by_piper(self, line: str, voice: Path, ahead: bool) -> Sound | None:
        sound = self._saved.get(voice, line)
        if time.monotonic() < self._resting_until:
            return sound
        try:
            # Even for a saved line, so that it has loaded when a new one comes.
            self._piper = self._piper or Piper(self._program, voice)
            if sound or self._interrupted:
                return sound
            sound = self._piper.make(line).trimmed()
        except (OSError, ValueError) as error:
            self._give_piper_a_rest(error)
            return sound
        self._pause, self.piper_fault = _FIRST_PAUSE, None
        if ahead:
            self._saved.put(voice, line, sound)
        return sound

    def _give_piper_a_rest(self, error: Exception) -> None:
        self.close()
        fault = Fault(
            "piper_failed",
            "Piper does not work ({reason}), so espeak-ng speaks. "
            "Run the installer again with --piper, or with --no-piper if this Pi is too small for it.",
            reason=reason(error),
        )
        if not self.piper_fault and not self._interrupted:
            log.warning("%s", fault)
        self.piper_fault, self._resting_until = fault, time.monotonic() + self._pause
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)


def _by_espeak(line: str, language: str, ahead: bool) -> Sound:
    options = ("-v", LANGUAGES[language], "-b", "1", "--stdin", "--stdout")  # -b 1: the text is UTF-8
    try:
        data = programs.run(
            "espeak-ng", *options, text=f"{line}\n", seconds=_PATIENCE, nice=19 if ahead else 5
        )
        return Sound.from_wav(data).trimmed()
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        raise Fault(
            "voice_failed", "espeak-ng does not work ({reason}). Install it again.", reason=reason(error)
        ) from error
