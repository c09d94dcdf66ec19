"""What the buzzer and the LED say. Each tune has its own rhythm and direction, not just its own pitch."""

import time
from collections import deque
from threading import Condition, Event
from typing import Any, Literal

Signal = Literal[
    "ok", "refused", "question", "show", "right", "wrong", "found", "scored", "won", "undone", "tick"
]
Note = tuple[int, float]  # hertz, or 0 for a rest; seconds

TUNES: dict[Signal, tuple[Note, ...]] = {
    "ok": ((1760, 0.05),),
    "refused": ((220, 0.35),),
    "question": ((880, 0.12), (1397, 0.25)),
    "show": ((1976, 0.07), (1480, 0.07)) * 3,
    "right": ((1047, 0.08), (1319, 0.08), (1568, 0.2)),
    "wrong": ((466, 0.2), (392, 0.2), (311, 0.4)),
    "found": ((1047, 0.07), (1319, 0.07), (1568, 0.07), (2093, 0.14), (1568, 0.07), (2093, 0.35)),
    "scored": ((1976, 0.07), (2637, 0.25)),
    "won": (
        *((1047, 0.12),) * 3,
        *((1397, 0.4), (0, 0.08), (1319, 0.12), (1397, 0.12), (1760, 0.3), (1568, 0.15), (2093, 0.7)),
    ),
    "undone": ((1568, 0.05), (1175, 0.05), (880, 0.05), (659, 0.1)),
    "tick": ((2093, 0.015),),
}
PIP: tuple[Note, ...] = ((0, 0.22), (2349, 0.08))  # slow enough to count

_BETWEEN_NOTES = 0.015
_BETWEEN_TUNES = 0.12
_WAITING = 4  # tunes; one action sends no more
_STALE = 3.0  # seconds after which a tune would only confuse


class Signals:
    def __init__(self, stop: Event) -> None:
        self._stop = stop
        self._changed = Condition()
        self._waiting: deque[tuple[tuple[Note, ...], float]] = deque(maxlen=_WAITING)

    def send(self, name: Signal, count: int) -> None:
        tune = TUNES[name] + PIP * count
        with self._changed:
            self._waiting.append((tune, time.monotonic()))
            self._changed.notify()

    def wake(self) -> None:
        with self._changed:
            self._changed.notify()

    def play_next(self, buzzer: Any, led: Any, patience: float) -> None:
        with self._changed:
            if not self._changed.wait_for(lambda: self._waiting or self._stop.is_set(), patience):
                return
            tune, sent = self._waiting.popleft() if self._waiting else ((), 0.0)
        if time.monotonic() - sent < _STALE:
            for note in tune:
                self._sound(buzzer, led, *note)
            if tune != TUNES["tick"]:  # ticks must keep up with ten tiles a second
                self._stop.wait(_BETWEEN_TUNES)

    def _sound(self, buzzer: Any, led: Any, hertz: int, seconds: float) -> None:
        if hertz and not self._stop.is_set():
            buzzer.frequency, buzzer.value, led.value = hertz, 0.5, True
        self._stop.wait(seconds)
        # With a frequency left set, lgpio would keep a thread busy timing silent pulses.
        buzzer.frequency, buzzer.value, led.value = None, 0, False
        self._stop.wait(_BETWEEN_NOTES)
