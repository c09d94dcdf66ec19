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

from firmware import faults
from firmware.readings import Fault
from firmware.speaker import programs
from firmware.speaker.sound import Sound

_PATIENCE = 3.0  # seconds that a card may take beyond the line's own
_GLANCE = 0.01  # seconds


class SoundCard:
    """It is looked for and opened anew for each line, so a speaker may come and go."""

    def __init__(self, device: str | None, root: Path) -> None:
        self._device, self._root = device, root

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
        form = ("--file-type=raw", "--format=S16_LE", "--channels=1", f"--rate={sound.rate}")
        try:
            process = programs.start("aplay", "--quiet", f"--device={device}", *form)
            try:
                _feed(process, sound, volume, cut)
            finally:
                programs.end(process)
        except OSError as error:
            raise self._fault(device, error) from error

    def _of_desktop(self) -> str | None:
        """A desktop's sound server holds the cards, and knows which one its user wants."""
        folder = os.environ.get("XDG_RUNTIME_DIR")
        return "default" if folder and os.access(f"{folder}/pulse/native", os.W_OK) else None

    def _best(self) -> str | None:
        """USB before all others, and never a screen."""
        try:
            cards, streams = (
                (self._root / "proc/asound" / name).read_text("utf-8", "replace") for name in ("cards", "pcm")
            )
        except OSError:
            return None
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
            return faults.no_access("/dev/snd", "audio")
        if "busy" in str(error):
            return Fault(
                "speaker_busy", "Another program is using the speaker {device}. Stop it.", device=device
            )
        return Fault(
            "speaker_failed",
            "The speaker {device} does not play ({reason}). Check its name, and plug it in again.",
            device=device,
            reason=faults.reason(error),
        )


def _feed(process: subprocess.Popen[bytes], sound: Sound, volume: int, cut: Event) -> None:
    assert process.stdin and process.stderr
    until = time.monotonic() + sound.seconds + _PATIENCE

    def is_cut() -> bool:
        if time.monotonic() > until:
            raise TimeoutError
        return cut.wait(_GLANCE)

    os.set_blocking(process.stdin.fileno(), False)
    with suppress(BrokenPipeError), process.stdin:
        for piece in sound.pieces(volume):
            while not process.stdin.write(piece):  # a pipe takes so small a piece whole or not at all
                if is_cut():
                    return
    while process.poll() is None:
        if is_cut():
            return
    if process.returncode:
        raise ChildProcessError(programs.last_words(process.stderr.read()))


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
                reason=faults.reason(error),
            ) from error
        self._number += 1
