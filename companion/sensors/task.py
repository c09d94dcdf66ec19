"""Guided tasks borrow the sensors from the game: to enrol tags, to calibrate, or to check."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from companion.engine import Game, Gesture, Illegal, Message, Press, SensorUse, Tap, fields
from companion.sensors.commands import Beep, Commands, EndTask, Tell
from companion.sensors.situation import Situation
from companion.settings import Options


class Task:
    """By itself the doctor's check, in which each gesture only beeps."""

    name = "check"

    @property
    def wants(self) -> tuple[type[Gesture], ...]:
        """As a scanner's."""
        return ()

    def begin(self, at: Situation) -> Commands:
        """Raises `Illegal` if there is nothing to do."""
        return []

    def handle(self, gesture: Gesture, at: Situation) -> Commands:
        match gesture:
            case Tap(tag=str(uid)):
                return [Tell(None), *self.tag(uid, at)]
            case Press(button):
                return [Tell(None), *self.press(button, at)]
        return []

    def tag(self, uid: str, at: Situation) -> Commands:
        return [Beep()]

    def press(self, button: str, at: Situation) -> Commands:
        return [Beep()]

    def back(self, at: Situation) -> Commands:
        raise Illegal("nothing_to_undo", "There is nothing to undo.")

    def skip(self, at: Situation) -> Commands:
        return self.stop(at)

    def stop(self, at: Situation) -> Commands:
        return [EndTask()]

    def view(self, at: Situation) -> dict[str, Any]:
        """What the phones show, beside the task's name."""
        return {}


class Offer(NamedTuple):
    """What a phone can ask for, such as a task. `make` is given the request's `fields`."""

    fields: fields.Shape
    make: Callable[..., Any]


@dataclass(frozen=True, kw_only=True)
class Calibrated(SensorUse):
    """A game's use of a sensor that must first learn the real box, in a `dialogue` of the game's."""

    dialogue: Callable[[Game], Task]

    def options(self, game: Game, at: Situation) -> Options:
        """What the sensor knows of the box, with the `mode` that needs it. Empty until it is calibrated."""
        return {}

    def allows(self, mode: str, at: Situation) -> bool:
        """Whether set-up offers that mode, as far as this sensor goes."""
        return True

    def starts_by_card(self, at: Situation) -> bool:
        """Whether the game's card, with "no" held, begins the dialogue."""
        return False

    def reminder(self, game: Game, at: Situation) -> Message | None:
        """Said when cards begin to start the game."""
        return None


def calibrating(kind: type[Calibrated], at: Situation, unused: Illegal) -> Offer:
    """The dialogue in which a game has that kind of sensor learn its box."""

    def dialogue(game: str) -> Task:
        for use in at.games[game].uses(kind):
            return use.dialogue(at.games[game])
        raise unused

    return Offer({"game": fields.one_of(at.games)}, dialogue)


def finished(message: Message) -> Commands:
    return [Beep("found"), Tell(message), EndTask()]
