"""The board on the emulated tray, and the hand that carries the magic crystal over it."""

import time
from collections.abc import Callable, Mapping
from typing import Any

from companion.engine import COLOURS, Illegal, Match
from companion.games import GAMES
from companion.sensors.tray import TrayCalibration, TrayUse
from companion.simulation.world import WITH_DISC
from firmware import tray
from firmware.emulators.field import TrayField
from firmware.emulators.tray import EmulatedTray
from wiring.plan import Plan

CENTRE = 0
LIFT_SECONDS = 1.0
GAME, USE = next((game, use) for game in GAMES.values() for use in game.uses(TrayUse))
"""The one whose board lies on the tray."""


def new_field(plan: Plan) -> TrayField:
    """Always the same box, so that a calibration outlasts a restart. Its corners run as the pad's do."""
    lanes = (-110, -42, 42, 110)
    grid = [(x, -y) for y in lanes for x in lanes]
    places = {n: (x + 6.0 * (n % 3 - 1), y + 3.0 * (n % 5 - 2)) for n, (x, y) in enumerate(grid, 1)}
    return TrayField(0, plan.tray_sensors, places=places, corners=COLOURS)


def calibration(plan: Plan) -> TrayCalibration:
    """The result of a careful walk over that box."""
    field, walk = new_field(plan), []
    zero = field.samples([n / 50 for n in range(100)]).mean(0)
    for number, (section, quarters) in enumerate(USE.walk, 1):
        field.turn(section, quarters)
        rests = field.set_down(section, 6.0 * number) + 2
        felt = field.samples([rests + n / 50 for n in range(150)]).mean(0) - zero
        walk.append((section, field.shows(section), felt.tolist()))
    return TrayCalibration.of(GAME, tray.Locator.calibrate(plan.tray_sensors, walk, zero=zero.tolist()))


class Board:
    """Its recesses hold the world's sections: those that were laid in their order, and then the rest."""

    def __init__(
        self,
        emulated: EmulatedTray,
        match: Callable[[], Match | None],
        corners: Callable[[], Mapping[str, str]],
    ) -> None:
        self._tray, self._match, self._corners = emulated, match, corners
        self._game_id: int | None = None

    @property
    def at(self) -> int | None:
        """Where the magic crystal stands; None in a hand, or away."""
        return self._tray.section

    def follow(self, game_id: int | None) -> None:
        """Each game begins with the magic crystal in the centre."""
        if game_id != self._game_id:
            self._game_id = game_id
            self.carry(CENTRE)

    def is_for(self, match: Match) -> bool:
        """Whether the game needs the magic crystal to be moved."""
        return bool(match.game is GAME and match.state.options["mode"] == USE.mode)

    def uid(self, section: int) -> str:
        if section not in self._tray.places:
            raise Illegal("no_recess", "The board has no section {section}.", section=section)
        match = self._match()
        laid = {place: uid for uid, place in match.laid_tags().items() if uid in WITH_DISC} if match else {}
        rest = (uid for uid in WITH_DISC if uid not in laid.values())
        return [laid.get(place) or next(rest) for place in range(1, section + 1)][-1]

    def shows(self, section: int) -> str:
        return self._corners()[self.uid(section)]

    def carry(self, section: int) -> None:
        """Onto a section, or into the centre."""
        wanted = self.shows(section) if section != CENTRE else None
        if section == self.at != CENTRE:
            self.lift()
            time.sleep(LIFT_SECONDS)
        while wanted and self._tray.shows(section) != wanted:
            self._tray.turn(section)
        self._tray.set_down(section)

    def lift(self) -> None:
        self._tray.lift()

    def take_away(self) -> None:
        self._tray.take_away()

    def view(self) -> dict[str, Any]:
        return {
            "game": GAME.id,
            "mode": USE.mode,
            "places": [[round(x), round(y)] for _, (x, y) in sorted(self._tray.places.items())],
            "corners": list(COLOURS),
            "at": self.at,
            "shows": self._tray.shows(self.at) if self.at else None,
        }
