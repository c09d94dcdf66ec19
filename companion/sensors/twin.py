"""A sensor's simulated twin: the real things that it senses, and the hands that move them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from threading import RLock
from typing import Any, TypeVar

from companion.engine import Game, Gesture
from companion.sensors.situation import Situation
from companion.sensors.task import Offer
from companion.settings import Settings
from firmware.emulators import Bench

W = TypeVar("W", bound="Twin")


@dataclass
class World:
    """What the twins share. They look at the table as players do, and change it only through the `bench`."""

    bench: Bench
    seed: str
    situation: Callable[[], Situation]
    settle: Callable[[], Mapping[str, Any]]
    """The state, once the table has dealt with all that it has been sent."""
    hands: RLock = field(default_factory=RLock)
    """There is one pair, so hold this for several gestures in a row."""
    twins: list["Twin"] = field(default_factory=list)

    def twin(self, kind: type[W]) -> W:
        return next(twin for twin in self.twins if isinstance(twin, kind))


class Twin:
    """A subclass has what it needs of these."""

    def __init__(self, world: World) -> None:
        self.world, self.bench = world, world.bench

    @classmethod
    def preset(cls, settings: Settings, bench: Bench, games: Mapping[str, Game]) -> Settings:
        """The settings with its calibration, so that a simulated table needs no workshop."""
        return settings

    def follow(self) -> None:
        """The table's state has changed."""

    def status(self) -> object:
        """As `Sensor.status`, for choosing the gestures of a move."""
        return None

    def perform(self, gesture: Gesture, go_on: Callable[[], bool]) -> None:
        """Makes a gesture if it is of its kind. `go_on` says whether the move is still waiting for it."""

    def commands(self) -> Mapping[str, Offer]:
        """What the page can have the hands do, by `POST /api/sim/<name>`."""
        return {}

    def view(self) -> Mapping[str, Any]:
        """Its keys in `GET /api/sim`."""
        return {}
