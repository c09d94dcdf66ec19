"""The simulated players: they deal, carry out the bots' moves, and on request play a whole game."""

import logging
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from companion.engine import Action, Claim, Hold, Illegal, Match, Message, Tap
from companion.sensors.buttons.twin import Fingers
from companion.sensors.pad import PadUse
from companion.sensors.pad.twin import Discs
from companion.sensors.reader.twin import Wand
from companion.sensors.situation import Situation, no_game
from companion.sensors.twin import World
from companion.table.inputs.cards import seats_of
from companion.table.play import UNDO_RUN_SECONDS
from companion.table.table import Table

PACE_MS = 900
LUCK = 0.3
"""How often what the game cannot know comes true, such as a find."""

log = logging.getLogger(__name__)


class Autoplay:
    """Makes each move with its hands. Where they cannot, it stops and says so: it has no other way in."""

    def __init__(self, table: Table, world: World) -> None:
        self._table, self._world, self._wand = table, world, world.twin(Wand)
        self._random = random.Random()
        self._wake, self._stop = Event(), Event()
        self._pace = PACE_MS / 1000
        self._stuck_at: Match | None = None
        self.job: str | None = None

    @property
    def stuck(self) -> Message | None:
        if self._stuck_at is None or self._stuck_at is not self._table.situation.match:
            return None
        return Message("hands_stuck", "The pieces and buttons cannot make this move. Make it on the phone.")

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
        """`job` is deal, play or stop."""
        if job != "stop" and not self._table.situation.match:
            raise no_game()
        self.job, self._pace, self._stuck_at = None if job == "stop" else job, pace_ms / 1000, None
        self._wake.set()

    def _run(self) -> None:
        while not self._stop.is_set():
            self._wake.clear()
            try:
                moved = self._move()
            except Illegal:  # the reader did not see a tap
                self.job, self._stuck_at, moved = None, self._table.situation.match, False
            except Exception:
                if not self._stop.is_set():
                    log.exception("The simulated table could not go on")
                self.job, moved = None, False
            if not moved:
                self._wake.wait()

    def _move(self) -> bool:
        match, shown = self._table.ask(lambda: (self._table.situation.match, self._table.feed.state))
        for twin in self._world.twins:
            twin.follow()
        if not match or match.state.over or (self.job == "deal" and not match.state.laying):
            self.job = None
        if not match or match.state.over or shown["suspense"] or shown["workshop"] or self.stuck:
            return False
        seat, bot = match.state.to_act, shown["bot"]
        bots_turn = seat is not None and shown["bots"][seat] is not None
        if bots_turn and match.state.on_screen:
            return False
        if not (self.job or bots_turn) or (bot and not bot["action"]):
            return False
        if match.state.laying and self._wand.lay_row(match, self._has_job):
            is_same_game = self._table.feed.state["id"] == shown["id"]
            if self._has_job() and is_same_game and self._table.game.match.state.laying:
                self.job, self._stuck_at = None, self._table.game.match
            return True
        # After an undo a bot waits, so that the move before its own can be undone too.
        undone = bots_turn and shown["notice"] and shown["notice"]["code"] == "undone"
        due = time.monotonic() + (UNDO_RUN_SECONDS if undone else 0 if match.state.laying else self._pace)
        job, action = self.job, bot["action"] if bot else self._choose(match)
        self._stop.wait(due - time.monotonic())
        with self._world.hands:
            if self._is_still(match) and self.job == job:
                self._perform(match, action)
                if self._is_still(match):
                    self.job, self._stuck_at = None, match
        return True

    def _has_job(self) -> bool:
        return self.job is not None and not self._stop.is_set()

    def _is_still(self, match: Match) -> bool:
        return self._table.situation.match is match and not self._table.feed.state["suspense"]

    def _choose(self, match: Match) -> Action:
        state = match.state
        if (lucky := match.scanner().by_luck()) and self._random.random() < LUCK:
            return self._random.choice(lucky)
        if not state.by_chance:
            return self._table.thinker.advise(match.record, "medium", 30).result(30).action
        actions = [action for action in state.legal() if action != state.skip()]
        if not state.laying:
            return self._random.choice(actions)
        # Each piece in the box is equally likely, not each kind of piece.
        last = [match.scanner().gestures(action)[-1:] for action in actions]
        weights = [
            len(self._wand.tags_for(match, tap[0])) if tap and isinstance(tap[0], Tap) else 1 for tap in last
        ]
        return self._random.choices(actions, [max(1, weight) for weight in weights])[0]

    def _perform(self, match: Match, action: Action) -> None:
        world, scanner = self._world, match.scanner()
        scanner.sensed = [status for twin in world.twins if (status := twin.status())]
        whole = [offer for offer in match.state.legal() if action.items() <= offer.items()] or [action]
        if self._table.feed.state["prompt"]:  # somebody has left a move half made
            world.twin(Fingers).push("undo")
        action = self._random.choice(whole)
        for use in match.game.uses(PadUse):
            action = use.as_it_lies(match, action, world.twin(Discs).corners())
        for gesture in scanner.gestures(action) or _one_tap(match, action):
            if isinstance(gesture, Claim):
                gesture = Tap("", _card_for(gesture.seat, match, self._table.situation))
            # Another player was quicker. A colour with "no" is the one gesture that follows a move.
            if not (self._is_still(match) or isinstance(gesture, Hold)):
                return
            for twin in world.twins:
                twin.perform(gesture, lambda: self._is_still(match) and not self._stop.is_set())


def _one_tap(match: Match, action: Action) -> list[Tap]:
    """For a scanner that does not name its gestures: a piece whose tap makes the action, if there is one."""
    for tap in map(Tap, match.game.pieces):
        with suppress(Illegal):
            if match.scanner().handle(tap).action == action:
                return [tap]
    return []


def _card_for(seat: int, match: Match, at: Situation) -> str:
    """The sticker of a player's card. Raises `Illegal` if none stands for that seat."""
    for uid, piece in at.presets.tags.items():
        with suppress(Illegal):
            card = piece.removeprefix("table/")
            if card.startswith("player/") and seat in seats_of(card, match, at):
                return uid
    raise match.state.not_asked()
