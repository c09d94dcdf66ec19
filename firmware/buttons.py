"""Buttons to ground. The debouncing is ours: the mock has none, and lgpio's loses a short pulse."""

import time
from collections.abc import Callable, Mapping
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


class Buttons:
    def __init__(self, emit: Callable[[Reading], object]) -> None:
        self._emit = emit
        self._edges: SimpleQueue[tuple[str, bool, float] | None] = SimpleQueue()
        self._presses: dict[str, _Press] = {}

    def down(self) -> dict[str, float]:
        """The buttons that are down, and for how many seconds."""
        return {name: time.monotonic() - press.began for name, press in self._presses.copy().items()}

    def listen(self, name: str, device: Any) -> None:
        # One exception in a callback would end all of lgpio's, so these only queue.
        device.when_activated = lambda: self._edges.put((name, True, time.monotonic()))
        device.when_deactivated = lambda: self._edges.put((name, False, time.monotonic()))
        if device.is_active:  # a jammed undo button must not undo an action at each start
            self._presses[name] = _Press(time.monotonic(), held=True, told=False)

    def stop(self) -> None:
        self._edges.put(None)

    def run(self, devices: Mapping[str, Any]) -> None:
        while True:
            self._catch_up(devices)
            with suppress(Empty):
                if (edge := self._edges.get(timeout=self._time_to_wait())) is None:
                    return
                self._expire(edge[2])
                self._edge(*edge)

    def _catch_up(self, devices: Mapping[str, Any]) -> None:
        """Once the edges are dealt with, the pins have the last word: a lost edge jams no button."""
        now = time.monotonic()
        if self._edges.empty():
            self._expire(now)
            for name, device in devices.items():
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
            self._tell(name, press, "down")

    def _expire(self, now: float) -> None:
        for name, press in list(self._presses.items()):
            if press.due is None or now < press.due:
                continue
            if press.opened is None:
                press.held = True
                self._tell(name, press, "held")
            else:
                del self._presses[name]
                self._tell(name, press, "up")

    def _tell(self, name: str, press: _Press, change: Literal["down", "held", "up"]) -> None:
        if press.told:
            self._emit(ButtonChanged(name, change))
