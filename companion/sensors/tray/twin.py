"""The board on the emulated tray, and the hand that carries the magnet over it."""

import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from companion.engine import COLOURS, Game, Gesture, Illegal, Malformed, fields
from companion.sensors.buttons.twin import Fingers
from companion.sensors.pad.twin import Discs
from companion.sensors.task import Offer
from companion.sensors.tray import TRAY, Magnet, SetDown, TrayCalibration, TrayUse, reads
from companion.sensors.twin import Twin
from companion.settings import Settings
from firmware import tray
from firmware.emulators import Bench
from wiring.plan import Plan

if TYPE_CHECKING:  # numpy is loaded only with a tray
    from firmware.emulators.field import TrayField
    from firmware.emulators.tray import EmulatedTray

CENTRE = 0
LIFT_SECONDS = 1.0
READING_SECONDS = 15


def new_field(plan: Plan) -> "TrayField":
    """Always the same box, so that a calibration outlasts a restart. Its corners run as the pad's do."""
    from firmware.emulators.field import TrayField

    lanes = (-110, -42, 42, 110)
    grid = [(x, -y) for y in lanes for x in lanes]
    places = {n: (x + 6.0 * (n % 3 - 1), y + 3.0 * (n % 5 - 2)) for n, (x, y) in enumerate(grid, 1)}
    return TrayField(0, plan.tray_sensors, places=places, corners=COLOURS)


def _user(games: Mapping[str, Game]) -> tuple[Game, TrayUse] | None:
    """The game whose board lies on the tray."""
    return next(((game, use) for game in games.values() for use in game.uses(TrayUse)), None)


class Board(Twin):
    """Its recesses hold the pieces with a disc: those that were laid in their order, and then the rest."""

    _game_id: int | None = None

    @classmethod
    def preset(cls, settings: Settings, bench: Bench, games: Mapping[str, Game]) -> Settings:
        """The result of a careful walk."""
        if not (bench.tray and (user := _user(games))):
            return settings
        field, walk = new_field(bench.plan), []
        zero = field.samples([n / 50 for n in range(100)]).mean(0)
        for number, (section, quarters) in enumerate(user[1].walk, 1):
            field.turn(section, quarters)
            rests = field.set_down(section, 6.0 * number) + 2
            felt = field.samples([rests + n / 50 for n in range(150)]).mean(0) - zero
            walk.append((section, field.shows(section), felt.tolist()))
        locator = tray.Locator.calibrate(bench.plan.tray_sensors, walk, zero=zero.tolist())
        return settings.put(TRAY, TrayCalibration.of(user[0], locator))

    @property
    def _tray(self) -> "EmulatedTray":
        if not self.bench.tray:
            raise Illegal("no_simulated_tray", "This simulated table has no tray.")
        return self.bench.tray

    def follow(self) -> None:
        """Each game begins with the magnet in the centre."""
        if self.bench.tray and (game_id := self.world.situation().game_id) != self._game_id:
            self._game_id = game_id
            self._carry(CENTRE)

    def status(self) -> Magnet | None:
        return Magnet() if reads(self.world.situation()) else None

    def perform(self, gesture: Gesture, go_on: Callable[[], bool]) -> None:
        """Waits for the tray, and presses the colour if the table asks for it."""
        if isinstance(gesture, SetDown) and gesture.section:
            self._carry(gesture.section)
            deadline = time.monotonic() + READING_SECONDS
            while go_on() and time.monotonic() < deadline:
                if (self.world.settle()["prompt"] or {}).get("wants"):
                    self.world.twin(Fingers).push(self._shows(gesture.section))
                time.sleep(0.05)

    def _uid(self, section: int) -> str:
        match, tags = self.world.situation().match, self.world.twin(Discs).tags
        if section not in self._tray.places or section > len(tags):
            raise Illegal("no_recess", "The board has no section {section}.", section=section)
        laid = {place: uid for uid, place in match.laid_tags().items() if uid in tags} if match else {}
        rest = (uid for uid in tags if uid not in laid.values())
        return [laid.get(place) or next(rest) for place in range(1, section + 1)][-1]

    def _shows(self, section: int) -> str:
        return self.world.twin(Discs).corners()[self._uid(section)]

    def _carry(self, section: int) -> None:
        """Onto a section, or into the centre."""
        wanted = self._shows(section) if section != CENTRE else None
        if section == self._tray.section != CENTRE:
            self._tray.lift()
            time.sleep(LIFT_SECONDS)
        while wanted and self._tray.shows(section) != wanted:
            self._tray.turn(section)
        self._tray.set_down(section)

    def _move(self, section: int | None = None, how: str | None = None) -> None:
        if (section is None) == (how is None):
            raise Malformed("section_or_how", "Give either section or how.")
        if section is not None:
            self._carry(section)
        elif how == "lift":
            self._tray.lift()
        else:
            self._tray.take_away()

    def _twist(self, section: int) -> None:
        """Gives a section a quarter turn. The magnet is lifted for that, and put back."""
        self.world.twin(Discs).turn(self._uid(section))
        if self._tray.section == section:
            self._carry(section)

    def commands(self) -> Mapping[str, Offer]:
        move = {"section?": fields.integer, "how?": fields.one_of(("lift", "away"))}
        return {"crystal": Offer(move, self._move), "twist": Offer({"section": fields.integer}, self._twist)}

    def view(self) -> Mapping[str, Any]:
        if not ((board := self.bench.tray) and (user := _user(self.world.situation().games))):
            return {"tray": None}
        shown = {
            "game": user[0].id,
            "modes": [user[1].mode, *user[1].also],
            "places": [[round(x), round(y)] for _, (x, y) in sorted(board.places.items())],
            "corners": list(COLOURS),
            "at": board.section,
            "shows": board.shows(board.section) if board.section else None,
        }
        return {"tray": shown}


TWIN = Board
