"""Where a line's sound goes: to a sound card through ALSA's aplay, or into a folder."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from threading import Event

from firmware import system
from firmware.readings import Fault, reason
from firmware.speaker import programs
from firmware.speaker.sound import Sound
from firmware.speaker.stream import Stream

_AWAKE = 900.0  # seconds after the last line, for which the speaker is kept from dozing
_CONTROLS = ("Master", "PCM", "Speaker", "Headphone")  # never Mic, which would play the room back


class SoundCard:
    """It is looked for anew for each line, so a speaker may come and go. One thread plays on it."""

    def __init__(self, device: str | None, root: Path) -> None:
        self._device, self._root = device, root
        self._stream: Stream | None = None
        self._played = 0.0

    def find(self) -> str:
        """ALSA's name for it. Raises a Fault if there is none."""
        device = self._device or self._of_desktop() or self._best()
        if not device:
            raise Fault("speaker_none", "No speaker is plugged in. With a USB speaker, the table talks.")
        if not shutil.which("aplay"):
            raise Fault("player_missing", "The table cannot play sound. Install the package alsa-utils.")
        return device

    def play(self, sound: Sound, volume: int, cut: Event) -> None:
        """Returns when it has been heard, or at once when `cut` is set. Raises a Fault."""
        device = self.find()
        if (old := self._stream) and (not old.is_open or (old.device, old.rate) != (device, sound.rate)):
            self.close()
        try:
            if not self._stream:
                self._turn_up(device)
                self._stream = Stream(device, sound.rate)
            self._stream.play(sound, volume, cut)
        except OSError as error:
            self.close()
            raise self._fault(device, error) from error
        self._played = time.monotonic()

    def idle(self, muted: bool) -> None:
        """Call this a few times a second while nothing is said."""
        if muted or time.monotonic() - self._played > _AWAKE:
            self.close()
        elif self._stream:
            with suppress(OSError):  # the next line finds out
                self._stream.keep_awake()

    def close(self) -> None:
        if self._stream:
            self._stream.close()
            self._stream = None

    def _turn_up(self, device: str) -> None:
        """ALSA starts a new card at -20 dB. With that undone, the table's volume is the only one."""
        if not (card := re.match(r"\w+:(?:CARD=)?(\w+)", device)):  # a desktop's level is its user's
            return
        folder = f"card{card[1]}" if card[1].isdigit() else card[1]
        is_usb = (self._root / "proc/asound" / folder / "usbid").exists()
        # The Pi's jack goes beyond 0 dB, where it distorts. Some USB speakers call their silence 0 dB.
        levels = ("100%",) if is_usb else ("100%", "0dB")
        # From its input, amixer skips a control that the card lacks, and a level that it does not know.
        text = "".join(f"sset {name} playback {level} unmute\n" for name in _CONTROLS for level in levels)
        with suppress(OSError, subprocess.TimeoutExpired):  # a quiet voice is better than none
            programs.run("amixer", f"--device=hw:{card[1]}", "--quiet", "--stdin", text=text, seconds=3)

    def _of_desktop(self) -> str | None:
        """A desktop's sound server holds the cards, and knows which one its user wants."""
        folder = os.environ.get("XDG_RUNTIME_DIR")
        return "default" if folder and os.access(f"{folder}/pulse/native", os.W_OK) else None

    def _best(self) -> str | None:
        """USB before all others, and never a screen."""
        cards, streams = (system.read(self._root, f"/proc/asound/{name}") for name in ("cards", "pcm"))
        kinds = {int(number): kind for number, kind in re.findall(r"(?m)^ *(\d+) \[.*?\]: (.*)", cards)}
        found = []
        for card, stream, name in re.findall(r"(?m)^(\d+)-(\d+): (.*) : playback \d", streams):
            kind = kinds.get(int(card), "")
            usb = kind.startswith("USB-Audio")
            if usb or not re.search("(?i)hdmi|displayport|loopback", kind + name):
                found.append((not usb, int(card), int(stream)))
        return "plughw:{1},{2}".format(*min(found)) if found else None

    def _fault(self, device: str, error: OSError) -> Fault:
        if isinstance(error, TimeoutError):
            return Fault("speaker_stuck", "The speaker is stuck. Unplug it, and plug it in again.")
        controls = list((self._root / "dev/snd").glob("controlC*"))
        if controls and not any(os.access(each, os.W_OK) for each in controls):
            return system.no_access("/dev/snd", "audio")
        if "busy" in str(error):
            return Fault(
                "speaker_busy", "Another program is using the speaker {device}. Stop it.", device=device
            )
        return Fault(
            "speaker_failed",
            "The speaker {device} does not play ({reason}). Check its name, and plug it in again.",
            device=device,
            reason=reason(error),
        )


class WavFolder:
    """Each line becomes a file, numbered on from those that are there. It appears whole."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            names = [re.fullmatch(r"(\d{8})\.wav", path.name) for path in folder.iterdir()]
        except OSError as error:
            why = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
            raise OSError(f"The voice cannot write its files to {folder}: {why}.") from None
        self._number = max((int(name[1]) for name in names if name), default=0)

    def find(self) -> str:
        return str(self._folder)

    def play(self, sound: Sound, volume: int, cut: Event) -> None:
        draft = self._folder / ".draft"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(sound.wav(volume))
            draft.replace(self._folder / f"{self._number + 1:08}.wav")
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            raise Fault(
                "voice_unwritten",
                "The voice cannot write its files to {folder} ({reason}).",
                folder=str(self._folder),
                reason=reason(error),
            ) from error
        self._number += 1

    def idle(self, muted: bool) -> None:
        """Files do not doze."""

    def close(self) -> None:
        """Nothing stays open."""
