"""Keeps track of the magnet for the game in play."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from companion.engine import Gesture, Illegal, Line, Message
from companion.sensors import tray
from companion.sensors.commands import Commands, Hide, Say
from companion.sensors.sensor import Handler, Sensor
from companion.sensors.situation import Situation
from companion.sensors.task import Offer, calibrating
from companion.sensors.tray import TRAY, Felt, Magnet, PickedUp, SetDown, TrayUse, is_stale, reads
from firmware.part import Request
from firmware.readings import CrystalLifted, CrystalRested, FieldRested, Reading
from firmware.tray.part import WatchTray


class Tray(Sensor):
    part = "tray"
    working_again = Message("tray_back", "The tray is working again.")
    _magnet = Magnet()
    _unclear = 0
    """Readings in a row that found no section."""

    def hear(self, reading: Reading, at: Situation) -> Commands:
        match reading:
            case CrystalLifted():
                if SetDown in at.wants:  # here, since the gesture may go to the cards and not to the game
                    self._magnet = replace(self._magnet, lifted=True)
                return [PickedUp()]
            case CrystalRested(section, colour, paused):
                return [SetDown(section, colour, paused)]
            case FieldRested():
                return [Felt(reading)]
        return []

    def handle(self, gesture: Gesture, at: Situation, game: Handler) -> Commands:
        match gesture:
            case PickedUp() if PickedUp in at.wants:
                return [Hide(), *game(gesture)]
            case SetDown(section) if SetDown in at.wants:
                self._unclear = 0 if section else self._unclear + 1
                try:
                    commands = game(gesture)
                finally:
                    self._magnet = Magnet(False, section)
                lost = [Line(use.lost) for use in at.require_match().game.uses(TrayUse)]
                return [*commands, Say(lost)] if self._unclear == 2 else commands
        return game(gesture)

    def status(self, at: Situation) -> Magnet | None:
        follows = at.match and reads(at) and not is_stale(at) and tray.calibration_for(at.match.game, at)
        return self._magnet if follows else None

    def requests(self, at: Situation) -> Sequence[Request]:
        if Felt in at.wants:
            return [WatchTray(True)]
        known = at.stored(TRAY)
        follows = at.match and SetDown in at.wants and tray.calibration_for(at.match.game, at)
        return [WatchTray(bool(follows), known.locator if known else None)]

    def view(self, at: Situation) -> Mapping[str, Any]:
        shown = {"calibrated": bool(at.stored(TRAY) and not is_stale(at)), "works": reads(at)}
        return {"tray": shown if self.part in at.parts else None}

    def tasks(self, at: Situation) -> Mapping[str, Offer]:
        unused = Illegal("no_tray_needed", "This game does not use the tray.")
        return {"tray": calibrating(TrayUse, at, unused)}


SENSOR = Tray
