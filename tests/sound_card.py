"""Sound cards for the real aplay. ALSA's file plug-in writes to a pipe, which is read at a speaker's pace."""

import os
import select
import time
from dataclasses import dataclass, field
from threading import Event, Thread

RATE = 22050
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
_CONFIG = """
pcm.plughw {
    @args [ CARD DEV ]
    @args.CARD.type string
    @args.DEV.type string
    type file
    slave.pcm.type null
    file { @func concat strings [ "%s/card" $CARD "/pipe" ] }
}
"""


@dataclass
class Played:
    """What came between one opening of the card and its closing. `began` is by `perf_counter`."""

    began: float
    samples: bytearray = field(default_factory=bytearray)
    ended: bool = False


class SoundCards:
    """The system's files under `root`. A program finds the cards if `environment` is added to its own."""

    def __init__(self, root):
        self.root, self._cards = root, {}
        (root / "proc/asound").mkdir(parents=True)
        (root / "alsa.conf").write_text(_CONFIG % root)
        self.environment = {"ALSA_CONFIG_PATH": str(root / "alsa.conf"), "XDG_RUNTIME_DIR": ""}
        self._list()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for card in list(self._cards.values()):
            self.unplug(card)

    def plug(self, kind="usb", speed=1):
        number = min(set(range(8)) - set(self._cards))
        card = self._cards[number] = EmulatedCard(self.root / f"card{number}", number, kind, speed)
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
    """While `running` is cleared, it takes a line's first samples and no more."""

    def __init__(self, folder, number, kind, speed):
        self.number, self.kind, self.device, self.played = number, kind, f"plughw:{number},0", []
        self.running, self._closed = Event(), Event()
        self.running.set()
        self._folder, self._speed = folder, speed
        folder.mkdir()
        self._thread = Thread(target=self._listen, args=[self._new_pipe()], daemon=True)
        self._thread.start()

    def close(self):
        self._closed.set()
        self._thread.join()
        (self._folder / "pipe").unlink()
        self._folder.rmdir()

    def _new_pipe(self):
        """One for each line, so that no two run together."""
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
        while samples := self._read(pipe):
            line, following = Played(time.perf_counter()), self._new_pipe()
            self.played.append(line)
            while samples:
                line.samples += samples
                time.sleep(len(samples) / 2 / RATE / self._speed)
                while not self.running.wait(0.02) and not self._closed.is_set():
                    pass
                samples = self._read(pipe)
            line.ended = True
            os.close(pipe)
            pipe = following
        os.close(pipe)
