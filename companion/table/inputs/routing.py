"""From a reading to its gestures, and from a gesture to the one handler that wants it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.bots import Thinker
from companion.engine import Gesture, Hold, Message, Press, Tap, fields
from companion.sensors.buttons import Admit
from companion.sensors.commands import Commands, Tell
from companion.sensors.sensor import Handler, Sensor, installed
from companion.sensors.situation import Situation, refusal_of
from companion.sensors.task import Offer, Task
from companion.sensors.timers import Soon, Timers
from companion.table.inputs.bot import BotSeat
from companion.table.inputs.cards import Cards
from companion.table.inputs.game import GameInput
from companion.table.inputs.joining import Joining
from companion.table.inputs.workshop import Workshop
from firmware.readings import PartChanged, Reading


class Inputs:
    """A gesture is offered in this order: to joining, the workshop, the cards, each sensor, and the game."""

    def __init__(self, timers: Timers, thinker: Thinker, soon: Soon, now: Callable[[], Situation]) -> None:
        self._now = now
        self.sensors: dict[str, Sensor] = {kind.part: kind(timers) for kind in installed("sensor")}
        self.parts: dict[str, Message | None] = {}
        self.joining = Joining(timers)
        self.workshop, self.bot = Workshop(timers, soon, now), BotSeat(timers, thinker, soon)
        self.game = GameInput(timers, self.bot)
        self.cards = Cards(timers, thinker, soon, self.game, self.workshop)

    @property
    def wants(self) -> tuple[type[Gesture], ...]:
        admit = (Admit,) if self.joining.code else ()
        if task := self.workshop.task:
            return (Tap, *task.wants, *admit)
        return (*((Tap,) if self.cards.view or self.game.running else ()), *self.game.wants, *admit)

    def follow(self) -> None:
        """The players have been told of a new state."""
        match = self._now().match
        self.cards.follow()
        self.bot.follow(match)
        self.game.follow(match)
        at = self._now()  # with what the new scanner wants
        for sensor in self.sensors.values():
            sensor.follow(at)

    def hear(self, reading: Reading) -> Commands:
        told = self._part_changed(reading) if isinstance(reading, PartChanged) else []
        at = self._now()
        return [*told, *(each for sensor in self.sensors.values() for each in sensor.hear(reading, at))]

    def _part_changed(self, changed: PartChanged) -> Commands:
        was_faulty, sensor = self.parts.get(changed.part), self.sensors.get(changed.part)
        fault = refusal_of(changed.fault).message if changed.fault else None
        self.parts = {**self.parts, changed.part: fault}
        news = fault or was_faulty
        if not (sensor and sensor.working_again and news) or sensor.is_absent(news, self._now()):
            return []
        return [Tell(fault or sensor.working_again)]

    def overhear(self, gesture: Gesture) -> Commands:
        """What the sensors make of a gesture between them, such as a tap while "no" is held."""
        commands: Commands = [gesture]
        at = self._now()
        for sensor in self.sensors.values():
            commands = [
                each
                for command in commands
                for each in (sensor.overhear(command, at) if isinstance(command, Gesture) else [command])
            ]
        return commands

    def plays_on(self, gesture: Gesture) -> bool:
        """Whether a gesture shows that the players have gone on with the game."""
        if gesture in (Press("undo"), Hold("undo")) or not self.game.takes(gesture):
            return False
        return not (self.workshop.wants(gesture) or self.cards.wants(gesture))

    def handle(self, gesture: Gesture) -> Commands:
        """What a gesture asks of the table. Raises `Illegal` if it makes no sense."""
        at = self._now()

        def sensed() -> list[object]:
            return [status for sensor in self.sensors.values() if (status := sensor.status(at))]

        def game(gesture: Gesture) -> Commands:
            return self.game.handle(gesture, at, sensed())

        if isinstance(gesture, Admit):
            return self.joining.answer(True) if self.joining.code else []
        if self.workshop.wants(gesture):
            return self.workshop.handle(gesture, at)
        if self.cards.wants(gesture):
            self.game.look(sensed())
            return self.cards.handle(gesture, at)
        if isinstance(gesture, Tap | Press | Hold):
            self.cards.close()  # the players play on
        handler: Handler = game
        for sensor in self.sensors.values():
            handler = partial(sensor.handle, at=at, game=handler)
        return handler(gesture)

    def task_for(self, request: Any) -> Task:
        """The task that a phone asks for. Raises `Malformed`."""
        offers, at = {Task.name: Offer({}, Task)}, self._now()
        for sensor in self.sensors.values():
            offers |= sensor.tasks(at)
        arguments = fields.read_kind(request, "task", {name: offer.fields for name, offer in offers.items()})
        task: Task = offers[arguments.pop("task")].make(**arguments)
        return task
