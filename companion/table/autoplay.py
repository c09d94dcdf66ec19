"""The simulated table by itself: it deals, moves for bots, and on request plays a whole game."""

import logging
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Event, Thread
from typing import TYPE_CHECKING, Any

from companion.engine import Action, Match, Press, Scanner, Tap
from companion.table.table import Table

if TYPE_CHECKING:
    from companion.table.simulation import Simulation

PACE_MS = 900
UNDO_SECONDS = 4
"""How long a bot waits after an undo, so that the move before its own can be undone too."""

log = logging.getLogger(__name__)


class Autoplay:
    def __init__(self, table: Table, simulation: "Simulation") -> None:
        self._table, self._simulation = table, simulation
        self._random = random.Random()
        self._wake, self._stop = Event(), Event()
        self._pace = PACE_MS / 1000
        self.job: str | None = None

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

    def run(self, job: str, pace_ms: int = PACE_MS) -> None:
        if job != "stop":
            self._table.ask(lambda: self._table.match)
        self.job, self._pace = None if job == "stop" else job, pace_ms / 1000
        self._wake.set()

    def _run(self) -> None:
        while not self._stop.is_set():
            self._wake.clear()
            try:
                moved = self._move()
            except Exception:
                if not self._stop.is_set():
                    log.exception("The simulated table could not go on")
                self.job, moved = None, False
            if not moved:
                self._wake.wait()

    def _move(self) -> bool:
        game, state = self._table.store.game, self._table.feed.state
        if not game or game.match.state.over or (self.job == "deal" and game.match.state.asks != "lay"):
            self.job = None
        if not game or game.match.state.over or state["suspense"] or state["workshop"]:
            return False
        match, seat = game.match, game.match.state.to_act
        bots_turn = bool(match.record.bots) and seat is not None and match.record.bots[seat] is not None
        if not (self.job or bots_turn) or self._table.bot.thinking:
            return False
        undone = bots_turn and state["notice"] and state["notice"]["code"] == "undone"
        due = time.monotonic() + (UNDO_SECONDS if undone else 0 if match.state.asks == "lay" else self._pace)
        job, action = self.job, self._table.bot.action or self._choose(match)
        self._stop.wait(due - time.monotonic())
        with self._simulation.hands:
            if self._table.store.game is game and self.job == job:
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
        own = [
            uid
            for uid, piece in self._table.senses.spare_tags.items()
            if piece == f"{match.game.id}/{gesture.piece}"
        ]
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
                steps.append(partial(self._simulation.button, gesture.button, "click"))
            elif not (tags := self._tags_for(match, gesture)):
                return []
            elif gesture.with_no:
                tap = partial(self._simulation.tap, self._random.choice(tags))
                steps += [
                    partial(self._simulation.button, "no", "down"),
                    tap,
                    partial(self._simulation.button, "no", "up"),
                ]
            else:
                steps.append(partial(self._simulation.tap, self._random.choice(tags)))
        return steps
