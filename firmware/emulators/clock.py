"""A clock on which minutes of the reader's work take a moment, and come out the same each time."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from threading import Condition, Event, Semaphore, Thread

from firmware.clock import RigClock

_HUNG = 60.0  # real seconds


@dataclass
class _Loop:
    step: Callable[[], float]
    wake: Event
    stop: Event
    due: float


class SteppedClock(RigClock):
    """Stands still but in `run`. The reader's thread and the caller take turns, so they never race."""

    def __init__(self) -> None:
        self._now = self._limit = 0.0
        self._goal: Callable[[], object] = bool
        self._readers_turn, self._callers_turn = Semaphore(0), Semaphore(0)
        self._reader_waits = False
        self._thread: Thread | None = None
        self._loops: list[_Loop] = []

    def now(self) -> float:
        return self._now

    def run(self, seconds: float, until: Callable[[], object] = bool) -> bool:
        """Let the reader work for this long, or until the condition holds. Returns whether it does."""
        self._await_reader()
        self._limit, self._goal, self._reader_waits = self._now + seconds, until, False
        self._readers_turn.release()
        self._await_reader()
        return bool(until())

    def sleep(self, seconds: float, wake: Event | None = None) -> None:
        end = self._now + max(0.0, seconds)
        while not (wake and wake.is_set()):
            if not self._goal():
                self._advance(min(end, self._limit))
                if end <= self._limit:
                    return
            self._callers_turn.release()
            self._readers_turn.acquire()

    def until(self, condition: Callable[[], object], seconds: float, changed: Condition) -> bool:
        return self.run(seconds, condition)

    def repeat(self, name: str, step: Callable[[], float], wake: Event, stop: Event) -> Thread:
        """Only the first has a thread, and may sleep. The others' steps are taken in its pauses."""
        if self._thread:
            self._loops.append(_Loop(step, wake, stop, self._now))
        else:
            self._thread = super().repeat(name, step, wake, stop)
        return self._thread

    def join(self, thread: Thread, seconds: float) -> None:
        """Lets the reader's thread run to its end. Another may then begin."""
        self._limit, self._goal = math.inf, bool
        self._readers_turn.release()
        thread.join(_HUNG)
        self._readers_turn, self._callers_turn = Semaphore(0), Semaphore(0)
        self._limit, self._reader_waits, self._thread, self._loops = self._now, False, None, []

    def _advance(self, to: float) -> None:
        for loop in self._loops:
            if loop.wake.is_set():
                loop.wake.clear()
                loop.due = self._now
        while due := [loop for loop in self._loops if loop.due <= to and not loop.stop.is_set()]:
            loop = min(due, key=lambda each: each.due)
            self._now = max(self._now, loop.due)
            loop.due = self._now + max(0.001, loop.step())
        self._now = to

    def _await_reader(self) -> None:
        if not self._reader_waits and not self._callers_turn.acquire(timeout=_HUNG):
            raise RuntimeError("No rig's reader runs on this clock.")
        self._reader_waits = True
