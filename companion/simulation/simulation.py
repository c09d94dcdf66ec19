"""The simulated table as a whole: its world, its players, and what its page shows."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from companion.engine import COLOURS, Illegal
from companion.sensors.pad import PAD, PadCalibration, PadUse
from companion.sensors.situation import Presets
from companion.settings import Settings
from companion.simulation.autoplay import Autoplay
from companion.simulation.world import TAGS, PairOfHands, Rotations
from companion.table.table import Table
from firmware.emulators import Bench

if TYPE_CHECKING:
    from companion.simulation.tray import Board

PRESETS = Presets(TAGS, Settings().put(PAD, PadCalibration(None, COLOURS)))
"""The simulated pieces come enrolled, and the pad calibrated."""


class Simulation:
    """It looks at the table as the players do, and changes it only by way of the `bench`."""

    def __init__(self, table: Table, bench: Bench) -> None:
        self._table, self._bench = table, bench
        self._rotations = Rotations(str(table.store.folder.path))
        self.hands = PairOfHands(bench, lambda: table.ask(lambda: table.feed.state))
        self._board: Board | None = None
        if bench.tray:
            from companion.simulation import tray  # numpy is loaded only with a tray

            self._board = tray.Board(bench.tray, lambda: table.situation.match, self.corners)
        self.autoplay = Autoplay(table, self.hands, self.corners, self._board)
        self._moved_with: str | None = None

    def corners(self) -> dict[str, str]:
        """By tag, where each steel disc really is."""
        return self._rotations.corners(self._table.feed.state["id"], self._turned())

    def _turned(self) -> Mapping[str, int]:
        match = self._table.situation.match
        uses = match.game.uses(PadUse) if match else []
        return uses[0].turned(match) if match and uses else {}

    def tap(self, uid: str) -> None:
        """A double click makes one move. A tap that made none may be tried again at once."""
        with self.hands.lock:
            before = self._table.feed.state["played"]
            self.hands.tap(uid, self.corners().get(uid), patient=uid != self._moved_with)
            self._moved_with = None if self._table.feed.state["played"] == before else uid

    def turn(self, uid: str, clockwise: bool = True) -> None:
        self._rotations.twist(self._table.feed.state["id"], uid, clockwise)

    @property
    def board(self) -> "Board":
        """The one on the tray."""
        if not self._board:
            raise Illegal("no_simulated_tray", "This simulated table has no tray.")
        return self._board

    def twist(self, section: int) -> None:
        """Gives a section on the tray a quarter turn. The magic crystal is lifted for that, and put back."""
        self.turn(self.board.uid(section))
        if self.board.at == section:
            self.board.carry(section)

    def view(self) -> dict[str, Any]:
        match, corners = self._table.situation.match, self.corners()
        laid, stuck = match.laid_tags() if match else {}, self.autoplay.stuck
        turns = self._rotations.turns(self._table.feed.state["id"], self._turned())
        return {
            "pieces": [
                {
                    "uid": uid,
                    "piece": piece,
                    "laid": laid.get(uid),
                    "colour": corners.get(uid),
                    "turns": turns.get(uid, 0),
                }
                for uid, piece in TAGS.items()
            ],
            "tray": self._board and self._board.view(),
            "on_reader": self.hands.on_reader,
            "held": sorted(self.hands.held),
            "running": self.autoplay.job,
            "stuck": stuck and stuck.json(),
            "led": self._bench.led,
            "notes": [asdict(note) for note in self._bench.tones.notes[-16:]],
            "tone_count": self._bench.tones.count,
        }
