"""Buttons to ground. The debouncing is ours: the mock has none, and lgpio's loses a short pulse."""

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from threading import Event
from typing import Any

from firmware.readings import ButtonChanged, Reading

DEBOUNCE = 0.025
HOLD = 1.0


@dataclass
class _Press:
    """Begins with the first contact, and ends once the contact has stayed open for DEBOUNCE."""

    began: float
    opened: float | None = None
    held: bool = False

    @property
    def due(self) -> float:
        if self.opened is not None:
            return self.opened + DEBOUNCE
        return math.inf if self.held else self.began + HOLD


class Debouncer:
    """Turns the edges on the buttons' pins into readings: down, held and up."""

    def __init__(self, emit: Callable[[Reading], object], wake: Event) -> None:
        self._emit, self._wake = emit, wake
        self._edges: deque[tuple[str, bool, float]] = deque()
        self._presses: dict[str, _Press] = {}
        self._devices: dict[str, Any] = {}
        self._callbacks: list[Callable[[float, int], None]] = []  # gpiozero refers to them only weakly
        self.untried: tuple[str, ...] = ()

    def down(self) -> dict[str, float]:
        """The buttons that are down, and for how many seconds: for ever, if since before the start."""
        return {name: time.monotonic() - press.began for name, press in self._presses.copy().items()}

    def listen(self, name: str, device: Any) -> None:
        """Takes the pin's own edges: after a lost one, gpiozero's events would swallow the next press."""

        def queue(_ticks: float, level: int) -> None:
            """No more than this: one exception would end all of lgpio's callbacks."""
            self._edges.append((name, not level, time.monotonic()))
            self._wake.set()

        self._devices[name] = device
        self._callbacks.append(queue)
        self.untried += (name,)
        device.pin.edges, device.pin.when_changed = "both", queue
        if device.is_active:  # a jammed undo button must not undo an action at each start
            self._presses[name] = _Press(-math.inf, held=True)

    def step(self) -> float:
        """Deals with the edges, and returns the seconds until something is due."""
        began = time.monotonic()
        if self._edges or self._due() <= began:
            while self._edges:
                name, closed, when = self._edges.popleft()
                self._expire(when)
                self._edge(name, closed, when)
            self._catch_up()
        return max(0, self._due() - began)

    def _catch_up(self) -> None:
        """Once the edges are dealt with, the pins have the last word: a lost edge jams no button."""
        now = time.monotonic()
        if not self._edges:
            self._expire(now)
            for name, device in self._devices.items():
                if not device.is_active and not self._edges:
                    self._edge(name, False, time.monotonic())

    def _due(self) -> float:
        return min((press.due for press in self._presses.values()), default=math.inf)

    def _edge(self, name: str, closed: bool, when: float) -> None:
        press = self._presses.get(name)
        if press:
            press.opened = None if closed else press.opened or when
        elif closed:
            self._presses[name] = _Press(when)
            self.untried = tuple(each for each in self.untried if each != name)
            self._emit(ButtonChanged(name, "down"))

    def _expire(self, now: float) -> None:
        for name, press in list(self._presses.items()):
            if now < press.due:
                continue
            if press.opened is None:
                press.held = True
                if self._devices[name].is_active:  # else its release was lost
                    self._emit(ButtonChanged(name, "held"))
            else:
                del self._presses[name]
                if press.began > -math.inf:  # else its press was never told
                    self._emit(ButtonChanged(name, "up"))
