"""Things to do later, by a clock that is passed in."""

from collections.abc import Callable

from companion.sensors.commands import Commands

Alarm = Callable[[], Commands | None]
"""Runs on the writer's thread when its time has come, and returns what it wants done."""
Soon = Callable[[Alarm], None]
"""Takes an alarm from any thread, and rings it on the writer's."""


class Timers:
    """Named timers, for the writer's thread alone. `now` gives seconds, and never goes back."""

    def __init__(self, now: Callable[[], float]) -> None:
        self.now = now
        self._alarms: dict[str, tuple[float, Alarm]] = {}

    def set(self, name: str, seconds: float, alarm: Alarm) -> None:
        """Replaces the timer of that name."""
        self._alarms[name] = (self.now() + seconds, alarm)

    def cancel(self, name: str) -> None:
        self._alarms.pop(name, None)

    def seconds_to_next(self) -> float | None:
        return min((max(0, due - self.now()) for due, _ in self._alarms.values()), default=None)

    def take_due(self) -> Alarm | None:
        """Removes and returns the earliest alarm, if its time has come."""
        if self.seconds_to_next() != 0:
            return None
        return self._alarms.pop(min(self._alarms, key=lambda name: self._alarms[name][0]))[1]
