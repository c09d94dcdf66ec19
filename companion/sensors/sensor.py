"""The shape of every sensor, and how they are found."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar

from companion.engine import Gesture, Message
from companion.sensors.commands import Commands
from companion.sensors.situation import Situation
from companion.sensors.task import Offer
from companion.sensors.timers import Timers
from firmware.part import Request
from firmware.readings import Reading

Handler = Callable[[Gesture], Commands]


class Sensor:
    """A subclass needs only `part` and `hear`. All of it runs on the writer's thread, and must not wait."""

    part: ClassVar[str]
    """The name of its part in the firmware."""
    working_again: ClassVar[Message | None] = None
    """Said when that part has recovered. With None, its faults are not announced either."""

    def __init__(self, timers: Timers) -> None:
        self.timers = timers

    # From a reading to the game

    def hear(self, reading: Reading, at: Situation) -> Commands:
        """Hears the readings of every part, and returns the gestures that its own make."""
        raise NotImplementedError

    def overhear(self, gesture: Gesture, at: Situation) -> Commands:
        """Sees every gesture before it is routed, and returns what is to be done in its place."""
        return [gesture]

    def handle(self, gesture: Gesture, at: Situation, game: Handler) -> Commands:
        """Stands between the gestures that are meant for the game and the `game`."""
        return game(gesture)

    def status(self, at: Situation) -> object:
        """What a scanner `senses` of it now, or None."""
        return None

    # From the table

    def follow(self, at: Situation) -> None:
        """The players have been told of a new state."""

    def requests(self, at: Situation) -> Sequence[Request]:
        """What its part should be doing now. Each is sent when it differs from the last of its kind."""
        return ()

    def view(self, at: Situation) -> Mapping[str, Any]:
        """Its keys in the state that phones get."""
        return {}

    def tasks(self, at: Situation) -> Mapping[str, Offer]:
        """Its guided tasks, by name."""
        return {}

    def check(self, at: Situation) -> Mapping[str, Any]:
        """Its keys in the doctor's answer, beside the findings of its part. Any thread may call this."""
        return {}

    def is_absent(self, fault: Message, at: Situation) -> bool:
        """Whether the fault only shows that the part was never fitted."""
        return False


def installed(module: str) -> list[Any]:
    """The `SENSOR` of each folder's `sensor` module, or the `TWIN` of its `twin`."""
    folders = sorted(path.parent.name for path in Path(__file__).parent.glob(f"*/{module}.py"))
    return [getattr(import_module(f"{__package__}.{each}.{module}"), module.upper()) for each in folders]
