"""The tray under the board, which follows a swinging magnet from section to section."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from companion.engine import COLOURS, Game, Gesture, Message, fields
from companion.sensors.situation import Situation
from companion.sensors.task import Calibrated
from companion.settings import Options, Stored
from firmware.readings import FieldRested

if TYPE_CHECKING:  # numpy is loaded only with a tray
    from firmware.tray.locator import Locator


@dataclass(frozen=True)
class PickedUp(Gesture):
    """The magnet has left the place where it rested."""


@dataclass(frozen=True)
class SetDown(Gesture):
    """The magnet rests on a section, and swings to a colour. Either is None where it is not clear."""

    section: int | None
    colour: str | None = None
    paused: bool = False
    """Whether it stood on another section on its way, too briefly to be read there."""


@dataclass(frozen=True)
class Felt(Gesture):
    """In place of `SetDown` while the tray is being calibrated."""

    reading: FieldRested


@dataclass(frozen=True)
class Magnet:
    """The status of a tray that works, and is calibrated for the game in play."""

    lifted: bool = False
    """Whether the magnet has left the section on which it was last read."""
    section: int | None = None
    """That section, if it was clear."""


@dataclass(frozen=True)
class TrayCalibration:
    """What the walk has shown of one game's board."""

    game: str
    locator: Mapping[str, Any]
    """The firmware's own account of it."""
    places: tuple[tuple[int, int], ...]
    """By section, x and y in mm."""
    corners: tuple[str, ...]
    """Clockwise from the back left."""

    @classmethod
    def of(cls, game: Game, locator: "Locator") -> "TrayCalibration":
        places = tuple((round(x), round(y)) for _, (x, y) in sorted(locator.places.items()))
        return cls(game.id, locator.json(), places, tuple(locator.corners))


def _load(value: Any) -> TrayCalibration:
    places = fields.list_of(fields.list_of(fields.integer, 2, 2), 1, 1000)("places", value["places"])
    return TrayCalibration(
        fields.string("game", value["game"]),
        fields.mapping("locator", value["locator"]),
        tuple((x, y) for x, y in places),
        tuple(fields.list_of(fields.string, 4, 4)("corners", value["corners"])),
    )


TRAY: Stored[TrayCalibration | None] = Stored("tray", _load, None)


def calibration_for(game: Game, at: Situation) -> TrayCalibration | None:
    return known if (known := at.stored(TRAY)) and known.game == game.id else None


def is_stale(at: Situation) -> bool:
    """Its sensors work, but the calibration does not fit them."""
    return bool((fault := at.parts.get("tray")) and fault.code == "tray_uncalibrated")


def reads(at: Situation) -> bool:
    """A tray goes on while enough of its sensors do."""
    fault = at.parts.get("tray")
    return at.works("tray") or is_stale(at) or bool(fault and fault.code == "tray_sensor_dead")


class Visit(NamedTuple):
    """One reading of the calibration walk. Before it the section is turned by `quarters`, clockwise."""

    section: int
    quarters: int = 0


@dataclass(frozen=True, kw_only=True)
class TrayUse(Calibrated):
    walk: Sequence[Visit]
    """Each section from 1 on, with those of one section in a row."""
    board: Callable[[TrayCalibration], Options]
    """The options of the owner's board that the walk has shown."""
    lost: Message
    """Said when the magnet has twice been found on no section."""

    def examples(self) -> Sequence[object]:
        sections = dict.fromkeys((None, *(visit.section for visit in self.walk)))
        rests = [SetDown(section, colour) for section in sections for colour in (None, *COLOURS)]
        magnets = [Magnet(lifted, at) for lifted in (False, True) for at in (None, self.walk[0].section)]
        return [PickedUp(), *rests, *magnets]

    def options(self, game: Game, at: Situation) -> Options:
        known = calibration_for(game, at)
        return {"mode": self.mode, **self.board(known)} if known else {}

    def allows(self, mode: str, at: Situation) -> bool:
        return mode != self.mode or "tray" in at.parts or bool(at.stored(TRAY))

    def starts_by_card(self, at: Situation) -> bool:
        return reads(at)

    def reminder(self, game: Game, at: Situation) -> Message | None:
        walk = Message("say_walk_first", "To calibrate the tray first, hold “no” and tap this card again.")
        return walk if reads(at) and not calibration_for(game, at) else None
