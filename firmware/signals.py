"""What the buzzer and the LED say. Each tune has its own rhythm and direction, not just its own pitch."""

import math
import time
from collections import deque
from dataclasses import dataclass
from typing import Any, Literal

from firmware.part import Request

Motif = Literal["giggle", "song", "hiccup", "snore"]  # for a game's characters
Signal = Literal[
    "ok", "refused", "question", "show", "right", "wrong", "found", "scored", "won", "undone", "tick", Motif
]
Note = tuple[int, float]  # hertz, or 0 for a rest; seconds

# Every note lies from 2 to 4.2 kHz. Sounders of 12 mm are rated at 2 to 2.7 kHz (magnetic) or 4 kHz (piezo),
# and fade below 2 kHz. lgpio times its pulses in software, up to 10 kHz.
C7, D7, E7, F7, G7, A7, B7, C8 = 2093, 2349, 2637, 2794, 3136, 3520, 3951, 4186

TUNES: dict[Signal, tuple[Note, ...]] = {
    "ok": ((G7, 0.05),),
    "refused": ((E7, 0.5),),
    "question": ((D7, 0.2), (A7, 0.3)),
    "show": ((A7, 0.07), (E7, 0.07)) * 3,
    "right": ((C7, 0.08), (E7, 0.08), (G7, 0.2)),
    "wrong": ((A7, 0.2), (F7, 0.2), (D7, 0.4)),
    "found": ((C7, 0.07), (E7, 0.07), (G7, 0.07), (C8, 0.14), (G7, 0.07), (C8, 0.35)),
    "scored": ((G7, 0.07), (C8, 0.25)),
    "won": (
        *((C7, 0.12),) * 3,
        *((F7, 0.4), (0, 0.08), (E7, 0.12), (F7, 0.12), (A7, 0.3), (G7, 0.15), (C8, 0.7)),
    ),
    "undone": ((C8, 0.05), (A7, 0.05), (F7, 0.05), (D7, 0.1)),
    "tick": ((B7, 0.015),),
    "giggle": ((C8, 0.04), (C8, 0.04), (A7, 0.04), (A7, 0.04), (F7, 0.04), (F7, 0.04)),
    "song": ((E7, 0.15), (G7, 0.15), (A7, 0.15), (G7, 0.3)),
    "hiccup": ((D7, 0.03), (C8, 0.04), (0, 0.25), (D7, 0.03), (C8, 0.04)),
    "snore": ((C7, 0.35), (D7, 0.1), (C7, 0.35)),
}
PIP: tuple[Note, ...] = ((0, 0.22), (G7, 0.08))  # slow enough to count

_BETWEEN_NOTES = 0.015
_BETWEEN_TUNES = 0.12
_WAITING = 4  # tunes; one action sends no more
_STALE = 3.0  # seconds after which a tune would only confuse


@dataclass(frozen=True)
class Beep(Request):
    """Plays a tune, and then `pips` pips."""

    name: Signal
    pips: int = 0
    lasts = False

    def __post_init__(self) -> None:
        if self.name not in TUNES:
            raise KeyError(self.name)


class TunePlayer:
    """The tunes that wait, played a note at a time."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[Beep, float]] = deque(maxlen=_WAITING)
        self._notes: deque[Note] = deque()
        self._due = 0.0

    def add(self, beep: Beep) -> None:
        self._waiting.append((beep, time.monotonic()))

    def step(self, buzzer: Any, led: Any) -> float:
        """Begins the next note if it is due, and returns the seconds until the one after."""
        if (now := time.monotonic()) >= self._due:
            while self._waiting and not self._notes:
                beep, sent = self._waiting.popleft()
                if now - sent < _STALE:
                    for note in TUNES[beep.name] + PIP * beep.pips:
                        self._notes += (note, (0, _BETWEEN_NOTES))
                    if beep.name != "tick":  # ticks must keep up with ten tiles a second
                        self._notes.append((0, _BETWEEN_TUNES))
            if not self._notes:
                return math.inf
            hertz, seconds = self._notes.popleft()
            sound(buzzer, led, hertz)
            self._due = now + seconds
        return self._due - now


def sound(buzzer: Any, led: Any, hertz: int) -> None:
    """With a frequency left set in a silence, lgpio would keep a thread busy timing silent pulses."""
    buzzer.frequency, buzzer.value, led.value = (hertz, 0.5, True) if hertz else (None, 0, False)
