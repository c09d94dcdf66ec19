"""The guided task that is open, if any. It takes the gestures that would have gone to the game."""

from collections.abc import Callable
from threading import Thread

from companion.engine import Gesture, Hold, Tap
from companion.sensors.commands import Beep, Commands, Compute, EndTask, Later
from companion.sensors.situation import Situation
from companion.sensors.task import Task
from companion.sensors.timers import Soon, Timers

IDLE_SECONDS = 300
"""A task that is left open must not swallow the evening's taps."""


class Workshop:
    def __init__(self, timers: Timers, soon: Soon, now: Callable[[], Situation]) -> None:
        self._timers, self._soon, self._now = timers, soon, now
        self.task: Task | None = None

    def open(self, task: Task) -> None:
        self.task = task
        self._timers.cancel("task")
        self._timers.set("workshop", IDLE_SECONDS, self.close)

    def close(self) -> None:
        self._timers.cancel("task")
        self.task = None

    def steer(self, step: str) -> Commands:
        """A phone's `back`, `skip` or `stop`."""
        if not (task := self.task):
            return []
        self.open(task)
        commands: Commands = getattr(task, step)(self._now())
        return commands

    def wants(self, gesture: Gesture) -> bool:
        """A task needs tags, so a piece that a phone names still plays."""
        return self.task is not None and not (isinstance(gesture, Tap) and not gesture.tag)

    def handle(self, gesture: Gesture, at: Situation) -> Commands:
        assert self.task
        if self.task.name != "check":  # whose beeps sound like moves, so nobody might notice that it is open
            self.open(self.task)
        return [EndTask(), Beep("undone")] if gesture == Hold("no") else self.task.handle(gesture, at)

    def defer(self, work: Later | Compute) -> None:
        task = self.task
        if isinstance(work, Later):
            self._timers.set("task", work.seconds, lambda: work.then(self._now()))
            return

        def run() -> None:
            result = work.job()
            self._soon(lambda: work.then(result, self._now()) if self.task is task else [])

        Thread(target=run, name="workshop", daemon=True).start()
