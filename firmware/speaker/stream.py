"""One run of ALSA's aplay, which keeps a speaker awake from one line to the next.

A speaker that has dozed swallows the first word, which is a player's name. Some doze when their stream
ends, and some when it holds only zeros. So the stream stays open, and its gaps are filled with a hiss
that nobody can hear.
"""

import socket
import time
from array import array
from contextlib import ExitStack, suppress
from itertools import chain
from random import Random
from threading import Event

from firmware.speaker import programs
from firmware.speaker.sound import Sound

_WAKING = 0.6  # seconds of hiss before a new stream's first line
_GAP = 1.0  # seconds of hiss that wait behind a line
_PATIENCE = 3.0  # seconds that a card may take beyond the line's own
_GLANCE = 0.01  # seconds
_BUFFER = ("--buffer-time=60000", "--period-time=15000")  # µs: a new line waits for what the card holds


class Stream:
    """Its methods raise OSError, after which it is of no more use."""

    def __init__(self, device: str, rate: int) -> None:
        self.device, self.rate = device, rate
        hiss = array("h", Random(0).choices((-2, -1, 1, 2), k=round(_GAP * rate))).tobytes()
        self._hiss = Sound(hiss, rate)
        self._lead_in: Sound | None = Sound(hiss[: 2 * round(_WAKING * rate)], rate)
        # We keep aplay's end too, to take back what it has not read yet.
        with ExitStack() as opened:
            self._ours, self._theirs = map(opened.enter_context, socket.socketpair())
            self._ours.setblocking(False)
            form = ("--file-type=raw", "--format=S16_LE", "--channels=1", f"--rate={rate}")
            self._player = programs.start(
                "aplay", "--quiet", f"--device={device}", *form, *_BUFFER, stdin=self._theirs.fileno()
            )
            opened.callback(programs.end, self._player)
            self.close = opened.pop_all().close

    @property
    def is_open(self) -> bool:
        return self._player.poll() is None

    def play(self, sound: Sound, volume: int, cut: Event) -> None:
        """Returns when the card has taken it all, or at once when `cut` is set."""
        if self._lead_in:
            self._play(self._lead_in, 100, Event())  # whole: the line that cuts this one needs it too
            self._lead_in = None
        self._play(sound, volume, cut)
        self.keep_awake()

    def keep_awake(self) -> None:
        """Replaces whatever waits by a second of hiss."""
        self._take_back()
        self._ours.send(self._hiss.samples)

    def _play(self, sound: Sound, volume: int, cut: Event) -> None:
        until = time.monotonic() + sound.seconds + _PATIENCE

        def is_cut() -> bool:
            if not self.is_open:
                assert self._player.stderr
                raise ChildProcessError(programs.last_words(self._player.stderr.read()))
            if time.monotonic() > until:
                raise TimeoutError
            return cut.wait(_GLANCE)

        self._take_back()
        for piece in chain(sound.pieces(volume), self._hiss.pieces(100)):
            while cut.is_set() or not self._send(piece):
                if is_cut():
                    return
        while self._holds_more_than(len(self._hiss.samples)) and not is_cut():
            pass

    def _send(self, piece: bytes) -> bool:
        """A socket takes so small a piece whole or not at all."""
        with suppress(BlockingIOError):
            return bool(self._ours.send(piece))
        return False

    def _holds_more_than(self, size: int) -> bool:
        with suppress(BlockingIOError):
            return len(self._theirs.recv(size + 1, socket.MSG_PEEK | socket.MSG_DONTWAIT)) > size
        return False

    def _take_back(self) -> None:
        with suppress(BlockingIOError):
            self._theirs.recv(1 << 20, socket.MSG_DONTWAIT)
