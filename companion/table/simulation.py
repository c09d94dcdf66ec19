"""The simulated table: tagged pieces, and a pair of hands that puts them on the emulated reader."""

import logging
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Event, RLock, Thread
from typing import Any
from zlib import crc32

from companion.engine import Action, Illegal, Match, Press, Scanner, Tap
from companion.engine.scanner import COLOURS
from companion.games import GAMES
from companion.table import pieces
from companion.table.table import Table
from firmware.emulators import Bench

PACE_MS = 900
HOLD_SECONDS = 1.3

TAGS = {
    f"04B0{crc32(piece.encode()):08X}{copy:02X}": piece
    for game in GAMES
    for piece, copies in pieces.of_game(game).items()
    for copy in range(copies)
}

log = logging.getLogger(__name__)


class Simulation:
    def __init__(self, table: Table, bench: Bench) -> None:
        self._table, self._bench = table, bench
        self._random = random.Random()
        self._hands = RLock()
        self._wake, self._stop = Event(), Event()
        self._salt = self._random.random()
        self._on_reader: str | None = None
        self._held: set[str] = set()
        self._job: str | None = None
        self._pace = PACE_MS / 1000
        table.senses.spare_tags = TAGS
        table.senses.spare_calibration = {"sizes": None, "colours": list(COLOURS)}

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = Thread(target=self._run, name="simulation", daemon=True)
        with self._table.feed.listening(self._wake.set):
            thread.start()
            try:
                yield
            finally:
                self._stop.set()
                self._wake.set()
                thread.join(0.3)

    # What a visitor does

    def view(self) -> dict[str, Any]:
        game = self._table.ledger.game
        laid = pieces.laid(game.match if game else None)
        return {
            "pieces": [
                {"uid": uid, "piece": piece, "laid": laid.get(uid), "colour": self._colour(uid)}
                for uid, piece in TAGS.items()
            ],
            "on_reader": self._on_reader,
            "held": sorted(self._held),
            "running": self._job,
            "led": self._bench.led,
            "tones": list(self._bench.tones)[-16:],
            "tone_count": self._bench.tones.count,
        }

    def _colour(self, uid: str) -> str | None:
        """The corner of a piece's steel disc: by chance until it is laid, and then as the game has it."""
        game_id, _, name = TAGS.get(uid, "").partition("/")
        if game_id not in GAMES or name not in GAMES[game_id].on_pad:
            return None
        game = self._table.ledger.game
        known = game and game.match.state.discs().get(uid)
        return known or random.Random(f"{self._salt}/{game and game.id}/{uid}").choice(COLOURS)

    def tap(self, uid: str) -> None:
        with self._hands:
            self._on_reader, colour = uid, self._colour(uid)
            try:
                if not self._bench.tap(uid, COLOURS.index(colour) if colour else None, hurry=True):
                    raise Illegal("tap_unread", "The reader did not see that tap. Try again.")
            finally:
                self._on_reader = None
            self._table.ask(lambda: None)

    def button(self, button: str, how: str = "click") -> None:
        with self._hands:
            if how != "up":
                self._bench.press(button)
                self._held.add(button)
            if how == "hold":
                self._stop.wait(HOLD_SECONDS)
            if how != "down":
                self._bench.release(button)
                self._held.discard(button)
            self._table.ask(lambda: None)

    def run(self, job: str, pace_ms: int = PACE_MS) -> None:
        if job != "stop":
            self._table.ask(lambda: self._table.match)
        self._job, self._pace = None if job == "stop" else job, pace_ms / 1000
        self._wake.set()

    # What it does by itself

    def _run(self) -> None:
        while not self._stop.is_set():
            self._wake.clear()
            try:
                moved = self._move()
            except Exception:
                if not self._stop.is_set():
                    log.exception("The simulated table could not go on")
                self._job, moved = None, False
            if not moved:
                self._wake.wait()

    def _move(self) -> bool:
        game, state = self._table.ledger.game, self._table.feed.state
        if not game or game.match.state.over or (self._job == "deal" and game.match.state.asks != "lay"):
            self._job = None
        if not game or game.match.state.over or state["suspense"] or state["workshop"]:
            return False
        match, seat = game.match, game.match.state.to_act
        bots_turn = bool(match.record.bots) and seat is not None and match.record.bots[seat] is not None
        if not (self._job or bots_turn) or self._table.bot.thinking:
            return False
        due = time.monotonic() + (0 if match.state.asks == "lay" else self._pace)
        job, action = self._job, self._table.bot.action or self._choose(match)
        self._stop.wait(due - time.monotonic())
        with self._hands:
            if self._table.ledger.game is game and self._job == job:
                self._perform(match, action)
        return True

    def _choose(self, match: Match) -> Action:
        state = match.state
        if not state.by_chance:
            return self._table.thinker.advise(match.record, "medium", 30).result(30).action
        actions = [action for action in state.legal() if action != state.skip()]
        if state.asks != "lay":
            return self._random.choice(actions)
        # Each piece in the box is equally likely, not each kind of piece.
        last = [self._gestures(action)[-1:] for action in actions]
        weights = [max(1, len(self._tags_for(match, *tap))) if tap else 1 for tap in last]
        return self._random.choices(actions, weights)[0]

    def _gestures(self, action: Action) -> list[Tap | Press]:
        scanner: Scanner[Any] | None = self._table.scanner
        return scanner.gestures(action) if scanner else []

    def _tags_for(self, match: Match, gesture: Tap | Press) -> list[str]:
        """The tags that could make a tap."""
        if isinstance(gesture, Press):
            return []
        if gesture.tag:
            return [gesture.tag] if self._table.senses.piece_of(gesture.tag) else []
        own = [uid for uid, piece in TAGS.items() if piece == f"{match.game.id}/{gesture.piece}"]
        used = {action.get("tag") for action in match.record.actions}
        return own if len(own) == 1 else [uid for uid in own if uid not in used]

    def _perform(self, match: Match, action: Action) -> None:
        """With the pieces and buttons where that can be done, and else as a phone would."""
        table = self._table
        action = self._random.choice(
            [a for a in match.state.legal() if action.items() <= a.items()] or [action]
        )
        table.ask(table.senses.forget_tap)
        for step in self._steps(match, self._gestures(action)):
            step()

        def finish() -> None:
            if table.match is match and not table.senses.held_back:
                table.play([action])

        table.ask(finish)

    def _steps(self, match: Match, gestures: list[Tap | Press]) -> list[Callable[[], None]]:
        steps: list[Callable[[], None]] = []
        for gesture in gestures:
            if isinstance(gesture, Press):
                steps.append(partial(self.button, gesture.button, "click"))
            elif not (tags := self._tags_for(match, gesture)):
                return []
            elif gesture.with_no:
                tap = partial(self.tap, self._random.choice(tags))
                steps += [partial(self.button, "no", "down"), tap, partial(self.button, "no", "up")]
            else:
                steps.append(partial(self.tap, self._random.choice(tags)))
        return steps
