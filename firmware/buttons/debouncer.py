"""Buttons to ground. The debouncing is ours: the mock has none, and lgpio's loses a short pulse."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any, Literal

from firmware.readings import ButtonChanged, Reading

DEBOUNCE = 0.025
HOLD = 1.0


@dataclass
class _Press:
    """Begins with the first contact, and ends once the contact has stayed open for DEBOUNCE."""

    began: float
    opened: float | None = None
    held: bool = False
    told: bool = True

    @property
    def due(self) -> float | None:
        if self.opened is not None:
            return self.opened + DEBOUNCE
        return None if self.held else self.began + HOLD


class Debouncer:
    """Turns the edges on the buttons' pins into readings: down, held and up."""

    def __init__(self, emit: Callable[[Reading], object]) -> None:
        self._emit = emit
        self._edges: SimpleQueue[tuple[str, bool, float] | None] = SimpleQueue()
        self._presses: dict[str, _Press] = {}
        self._devices: dict[str, Any] = {}
        self._callbacks: list[Callable[[float, int], None]] = []  # gpiozero refers to them only weakly
        self.untried: tuple[str, ...] = ()

    def down(self) -> dict[str, float]:
        """The buttons that are down, and for how many seconds: for ever, if since before the start."""
        return {name: time.monotonic() - press.began for name, press in self._presses.copy().items()}

    def listen(self, name: str, device: Any) -> None:
        """Takes the pin's own edges: after a lost one, gpiozero's events would swallow the next press."""

        def queue(
            _ticks: float, level: int
        ) -> None:  # no more: one exception would end all of lgpio's callbacks
            self._edges.put((name, not level, time.monotonic()))

        self._devices[name] = device
        self._callbacks.append(queue)
        self.untried += (name,)
        device.pin.edges, device.pin.when_changed = "both", queue
        if device.is_active:  # a jammed undo button must not undo an action at each start
            self._presses[name] = _Press(-math.inf, held=True, told=False)

    def stop(self) -> None:
        for device in self._devices.values():
            with suppress(Exception):  # the pins may be what failed
                device.pin.when_changed = None
        self._edges.put(None)

    def run(self) -> None:
        while True:
            self._catch_up()
            with suppress(Empty):
                if (edge := self._edges.get(timeout=self._time_to_wait())) is None:
                    return
                self._expire(edge[2])
                self._edge(*edge)

    def _catch_up(self) -> None:
        """Once the edges are dealt with, the pins have the last word: a lost edge jams no button."""
        now = time.monotonic()
        if self._edges.empty():
            self._expire(now)
            for name, device in self._devices.items():
                if not device.is_active and self._edges.empty():
                    self._edge(name, False, time.monotonic())

    def _time_to_wait(self) -> float | None:
        dues = [press.due for press in self._presses.values() if press.due is not None]
        return max(0, min(dues) - time.monotonic()) if dues else None

    def _edge(self, name: str, closed: bool, when: float) -> None:
        press = self._presses.get(name)
        if press:
            press.opened = None if closed else press.opened or when
        elif closed:
            self._presses[name] = press = _Press(when)
            self.untried = tuple(each for each in self.untried if each != name)
            self._tell(name, press, "down")

    def _expire(self, now: float) -> None:
        for name, press in list(self._presses.items()):
            if press.due is None or now < press.due:
                continue
            if press.opened is None:
                press.held = True
                if self._devices[name].is_active:  # else its release was lost
                    self._tell(name, press, "held")
            else:
                del self._presses[name]
                self._tell(name, press, "up")

    def _tell(self, name: str, press: _Press, change: Literal["down", "held", "up"]) -> None:
        if press.told:
            self._emit(ButtonChanged(name, change))
