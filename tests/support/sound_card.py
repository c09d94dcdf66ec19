"""Sound cards for the real aplay and amixer.

ALSA's file plug-in writes to a pipe, which is read at a speaker's pace. sound_card.c is the mixer.
"""

import atexit
import os
import select
import shutil
import subprocess
import tempfile
import time
from array import array
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from threading import Event, Thread

RATE = 22050
WAKING = 0.5
"""Seconds that a speaker swallows once it has dozed."""
DOZES_AFTER = 1.0
"""Seconds with only zeros, or no samples at all. It also dozes when its stream ends."""
HISS = 4
"""Of 32767: nobody hears less."""
STICKS_AFTER = 10_000
"""Bytes of a line: enough to tell which it was."""
_CHANNELS = 16  # all but one idle: the smallest pipe then adds only 6 ms to the buffer that aplay asks for
# A control's name, its least and most, these in hundredths of a dB, and its level as alsactl leaves it.
MIXERS = {
    "jack": ("PCM", -10239, 400, -10239, 400, -2000),
    "usb": ("Speaker", 0, 37, -3700, 0, 17),
    "odd usb": ("PCM", 0, 100, 0, 39, 0),
}
CARDS = {
    "hdmi": (
        "[vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0",
        "MAI PCM i2s-hifi-0 : MAI PCM i2s-hifi-0 : playback 1",
    ),
    "old hdmi": (
        "[b1             ]: bcm2835_hdmi - bcm2835 HDMI 1",
        "bcm2835 HDMI 1 : bcm2835 HDMI 1 : playback 4",
    ),
    "jack": (
        "[Headphones     ]: bcm2835_headpho - bcm2835 Headphones",
        "bcm2835 Headphones : bcm2835 Headphones : playback 8",
    ),
    "microphone": (
        "[Device         ]: USB-Audio - USB PnP Sound Device",
        "USB Audio : USB Audio : capture 1",
    ),
    "usb": ("[UACDemoV10     ]: USB-Audio - UACDemoV1.0", "USB Audio : USB Audio : playback 1 : capture 1"),
}
CARDS["odd usb"] = CARDS["usb"]
_CONFIG = """
pcm.plughw {
    @args [ CARD DEV ]
    @args.CARD.type string
    @args.DEV.type string
    type route
    ttable.0.0 1
    slave.channels %(channels)s
    slave.format S16_LE
    slave.pcm {
        type file
        slave.pcm.type null
        file { @func concat strings [ "%(root)s/proc/asound/card" $CARD "/pipe" ] }
    }
}
ctl_type.emulated.lib "%(mixer)s"
ctl.hw {
    @args [ CARD ]
    @args.CARD.type string
    type emulated
    file { @func concat strings [ "%(root)s/proc/asound/card" $CARD "/mixer" ] }
}
"""


@cache
def _mixer():
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    source, library = Path(__file__).with_suffix(".c"), f"{folder}/mixer.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-DPIC", "-o", library, source, "-lasound"], check=True)
    return library


@dataclass
class Played:
    """What was heard between two silences, which may be several lines. `began` is by `perf_counter`."""

    began: float
    samples: bytearray = field(default_factory=bytearray)
    ended: bool = False


class SoundCards:
    """The system's files under `root`. A program finds the cards if `environment` is added to its own."""

    def __init__(self, root):
        self.root, self._cards = root, {}
        (root / "proc/asound").mkdir(parents=True)
        (root / "alsa.conf").write_text(_CONFIG % {"root": root, "mixer": _mixer(), "channels": _CHANNELS})
        self.environment = {"ALSA_CONFIG_PATH": str(root / "alsa.conf"), "XDG_RUNTIME_DIR": ""}
        self._list()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for card in list(self._cards.values()):
            self.unplug(card)

    def plug(self, kind="usb", speed=1):
        number = min(set(range(8)) - set(self._cards))
        folder = self.root / f"proc/asound/card{number}"
        card = self._cards[number] = EmulatedCard(folder, number, kind, speed)
        self._list()
        return card

    def unplug(self, card):
        del self._cards[card.number]
        self._list()
        card.close()

    def _list(self):
        cards = "".join(f"{n:2} {CARDS[card.kind][0]}\n{'':22}A card\n" for n, card in self._cards.items())
        streams = "".join(f"{n:02}-00: {CARDS[card.kind][1]}\n" for n, card in self._cards.items())
        for name, text in (("cards", cards or "--- no soundcards ---\n"), ("pcm", streams)):
            (self.root / "draft").write_text(text)
            (self.root / "draft").replace(self.root / "proc/asound" / name)


class EmulatedCard:
    """Talk, but not hiss, passes `speed` times as fast. With `running` cleared, it sticks in a line."""

    def __init__(self, folder, number, kind, speed):
        self.number, self.kind, self.device, self.played = number, kind, f"plughw:{number},0", []
        self.running, self._closed = Event(), Event()
        self.running.set()
        self._folder, self._speed = folder, speed
        self.streams, self.is_open = 0, False
        folder.mkdir()
        if "usb" in kind:
            (folder / "usbid").touch()
        if kind in MIXERS:
            (folder / "mixer").write_text(" ".join(map(str, (*MIXERS[kind], 0))))
        self._thread = Thread(target=self._listen, args=[self._new_pipe()], daemon=True)
        self._thread.start()

    def close(self):
        self._closed.set()
        self._thread.join()
        shutil.rmtree(self._folder)

    @property
    def level(self):
        """The mixer's, in the card's own steps. None while it is muted."""
        *_, level, on = (self._folder / "mixer").read_text().split()
        return int(level) if int(on) else None

    def _new_pipe(self):
        """One for each stream, so that no two run together."""
        import fcntl

        os.mkfifo(self._folder / "next")
        pipe = os.open(self._folder / "next", os.O_RDONLY | os.O_NONBLOCK)
        fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 4096)
        (self._folder / "next").replace(self._folder / "pipe")
        return pipe

    def _read(self, pipe):
        while not self._closed.is_set():
            if select.select([pipe], [], [], 0.02)[0]:
                return os.read(pipe, 4096)
        return b""

    def _listen(self, pipe):
        while data := self._read(pipe):
            following, self.streams, self.is_open = self._new_pipe(), self.streams + 1, True
            self._play(pipe, data)
            self.is_open = False
            os.close(pipe)
            pipe = following
        os.close(pipe)

    def _play(self, pipe, data):
        talk, deaf_for, silent_for, due = Played(0, ended=True), WAKING, 0, time.perf_counter()
        while data:
            samples = array("h", data)[::_CHANNELS]
            seconds, peak, now = len(samples) / RATE, max(map(abs, samples)), time.perf_counter()
            silent_for += max(0, now - due)
            if silent_for > DOZES_AFTER:
                deaf_for = WAKING
            silent_for = 0 if peak else silent_for + seconds
            is_hiss = peak < HISS and all(samples)
            if deaf_for > 0:
                deaf_for -= seconds if peak else 0
            elif is_hiss:
                talk.ended = True
            else:
                if talk.ended:
                    self.played.append(talk := Played(now))
                talk.samples += samples.tobytes()
                while len(talk.samples) >= STICKS_AFTER and not (
                    self.running.wait(0.02) or self._closed.is_set()
                ):
                    due = time.perf_counter()
            fast = not is_hiss or deaf_for > 0
            due = max(due, now - 0.01) + seconds / (self._speed if fast else 1)
            time.sleep(max(0, due - time.perf_counter()))
            data = self._read(pipe)
        talk.ended = True
