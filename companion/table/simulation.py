"""The simulated table: tagged pieces, and a pair of hands that puts them on the emulated reader."""

import random
import time
from threading import RLock
from typing import Any
from zlib import crc32

from companion.engine import Illegal
from companion.engine.scanner import COLOURS
from companion.games import GAMES
from companion.store import PadCalibration
from companion.table import pieces
from companion.table.autoplay import Autoplay
from companion.table.table import Table
from firmware.emulators import Bench

HOLD_SECONDS = 2.4

TAGS = {
    f"04B0{crc32(piece.encode()):08X}{copy:02X}": piece
    for game in GAMES
    for piece, copies in pieces.of_game(game).items()
    for copy in range(copies)
}


class Simulation:
    def __init__(self, table: Table, bench: Bench) -> None:
        self._table, self._bench = table, bench
        self.hands = RLock()
        self.autoplay = Autoplay(table, self)
        self._salt = random.random()
        self._on_reader: str | None = None
        self._held: set[str] = set()
        table.senses.spare_tags = TAGS
        table.senses.spare_calibration = PadCalibration(None, tuple(COLOURS))

    def view(self) -> dict[str, Any]:
        game = self._table.store.game
        laid = pieces.laid(game.match if game else None)
        return {
            "pieces": [
                {"uid": uid, "piece": piece, "laid": laid.get(uid), "colour": self._colour(uid)}
                for uid, piece in TAGS.items()
            ],
            "on_reader": self._on_reader,
            "held": sorted(self._held),
            "running": self.autoplay.job,
            "led": self._bench.led,
            "tones": list(self._bench.tones)[-16:],
            "tone_count": self._bench.tones.count,
        }

    def _colour(self, uid: str) -> str | None:
        """The corner of a piece's steel disc: by chance until it is laid, and then as the game has it."""
        game_id, _, name = TAGS.get(uid, "").partition("/")
        if game_id not in GAMES or name not in GAMES[game_id].on_pad:
            return None
        game = self._table.store.game
        known = game and game.match.state.discs().get(uid)
        return known or random.Random(f"{self._salt}/{game and game.id}/{uid}").choice(COLOURS)

    def tap(self, uid: str) -> None:
        with self.hands:
            self._on_reader, colour = uid, self._colour(uid)
            try:
                if not self._bench.tap(uid, COLOURS.index(colour) if colour else None, hurry=True):
                    raise Illegal("tap_unread", "The reader did not see that tap. Try again.")
            finally:
                self._on_reader = None
            self._table.ask(lambda: None)

    def button(self, button: str, how: str = "click") -> None:
        with self.hands:
            if how != "up":
                self._bench.press(button)
                self._held.add(button)
            if how == "hold":
                time.sleep(HOLD_SECONDS)
            if how != "down":
                self._bench.release(button)
                self._held.discard(button)
            self._table.ask(lambda: None)
