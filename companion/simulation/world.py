"""The pieces as they really are, and the hands that put them on the emulated reader and press its buttons."""

import random
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from threading import RLock
from typing import Any
from zlib import crc32

from companion import cards
from companion.engine import COLOURS, Illegal
from companion.games import GAMES
from companion.sensors.pad import PadUse
from companion.sensors.reader.strokes import GUARD_SECONDS
from companion.table import pieces
from firmware.emulators import Bench
from firmware.readings import AWAY

HOLD_SECONDS = 1.3
SWEEP_SPEED = 500
"""In mm a second. Brisk, since this reader takes no time and somebody is waiting."""
SWEEP_MISSES = 0.01

TAGS = {
    f"04B0{crc32(piece.encode()):08X}{copy:02X}": piece
    for game in (*GAMES, cards.OWNER)
    for piece, copies in pieces.of_game(game).items()
    for copy in range(copies)
}
"""Every piece of every game, by the UID of its sticker."""

_HIDING = {
    f"{game.id}/{piece}" for game in GAMES.values() for use in game.uses(PadUse) for piece in use.pieces
}
WITH_DISC = [uid for uid, piece in TAGS.items() if piece in _HIDING]


class Rotations:
    """How the pieces that hide a steel disc really lie. The game only believes what it has read."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._twists: Counter[tuple[int | None, str]] = Counter()

    def twist(self, game_id: int | None, uid: str, clockwise: bool) -> None:
        """Turns a piece a quarter turn, and tells nobody."""
        if uid not in WITH_DISC:
            raise Illegal("no_disc", "That piece hides no steel disc, so turning it changes nothing.")
        self._twists[game_id, uid] += 1 if clockwise else -1

    def turns(self, game_id: int | None, turned: Mapping[str, int]) -> dict[str, int]:
        """By tag, the quarter turns clockwise since the shuffle, with those that were played."""
        return {uid: (turned.get(uid, 0) + self._twists[game_id, uid]) % len(COLOURS) for uid in WITH_DISC}

    def corners(self, game_id: int | None, turned: Mapping[str, int]) -> dict[str, str]:
        """By tag, the corner with the disc. `turned` are the quarter turns that were played.

        Each game is shuffled by its number, so that the pieces stay as they lie through a restart.
        """
        chance = random.Random(f"{self._seed}/{game_id}")
        dealt = [*range(len(COLOURS)), *(chance.randrange(len(COLOURS)) for _ in WITH_DISC[len(COLOURS) :])]
        chance.shuffle(dealt)
        turns = self.turns(game_id, turned)
        return {
            uid: COLOURS[(quarters + turns[uid]) % len(COLOURS)]
            for uid, quarters in zip(WITH_DISC, dealt, strict=False)
        }


class PairOfHands:
    """One pair, so hold `lock` for several gestures in a row. `settle` gives the table's answer."""

    def __init__(self, bench: Bench, settle: Callable[[], Mapping[str, Any]]) -> None:
        self._bench, self._settle = bench, settle
        self.lock = RLock()
        self.on_reader: str | None = None
        self.held: frozenset[str] = frozenset()
        self._lifted: dict[str, float] = {}
        """When each piece left the reader, since the last press."""
        self._swept: float | None = None
        """When the wand was last lifted from a sweep, or from what the table took for one."""

    def tap(self, uid: str, corner: str | None, patient: bool = True) -> None:
        """A `patient` hand keeps a piece away until the table would count it again."""
        with self.lock:
            if patient and uid in self._lifted:
                time.sleep(max(0, self._lifted[uid] + 1.4 * AWAY - time.monotonic()))
            if self._swept and not self._settle()["sweep"]:
                time.sleep(max(0, self._swept + GUARD_SECONDS + 0.1 - time.monotonic()))
            self.on_reader, self._swept = uid, None
            dealing = bool(self._settle().get("laying"))  # in play, pieces in such a hurry would be a sweep
            try:
                if not self._bench.tap(uid, COLOURS.index(corner) if corner else None, hurry=dealing):
                    raise Illegal("tap_unread", "The reader did not see that tap. Try again.")
            finally:
                self.on_reader, self._lifted[uid] = None, time.monotonic()
            if sweep := self._settle()["sweep"]:
                self._listen(0 if sweep["missing"] else 1)

    def sweep(self, row: Sequence[str], go_on: Callable[[], bool], listening: float) -> None:
        """One pass along these tags, which lie side by side, and then a moment for the table to answer."""
        with self.lock:
            wand = self._bench.wand
            wand.places.clear()
            wand.lay(row)
            wand.missed = SWEEP_MISSES
            wand.lower(-40)
            for uid in row:
                if go_on():
                    wand.move(*wand.places[uid], SWEEP_SPEED)
                    time.sleep(wand.seconds_left)
                    self.on_reader = uid
            wand.pause(0.1)
            wand.lift()
            time.sleep(wand.seconds_left)
            self.on_reader = None
            self._listen(listening if go_on() else 0)

    def _listen(self, seconds: float) -> None:
        """For the table to call the row complete."""
        self._swept = time.monotonic()
        while time.monotonic() < self._swept + seconds and self._settle()["laying"]:
            time.sleep(0.02)

    def push(self, button: str, how: str = "click") -> None:
        """`how` is click, hold, down or up."""
        with self.lock:
            if how != "up":
                self._bench.press(button)
                self.held |= {button}
            if how == "hold":
                time.sleep(HOLD_SECONDS)
            if how != "down":
                self._bench.release(button)
                self.held -= {button}
            if how == "click":
                self._lifted.clear()
            self._settle()
