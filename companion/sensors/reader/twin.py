"""The hand that puts the pieces on the emulated reader, or sweeps it along them."""

import random
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from typing import Any

from companion.engine import COLOURS, Gesture, Illegal, Match, Tap, fields
from companion.sensors.buttons.twin import Fingers
from companion.sensors.pad.twin import Discs
from companion.sensors.reader.direction import TURN_ROUND
from companion.sensors.reader.strokes import GUARD_SECONDS
from companion.sensors.task import Offer
from companion.sensors.twin import Twin, World
from firmware.readings import AWAY

FEWEST = 20
"""Pieces still to lay, for a sweep. Fewer are tapped."""
MOST_PASSES = 8
LISTENING_SECONDS = 1.5
SWEEP_SPEED = 500
"""In mm a second. Brisk, since this reader takes no time and somebody is waiting."""
SWEEP_MISSES = 0.01


class Wand(Twin):
    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._tags = world.situation().presets.tags
        self._on_reader: str | None = None
        self._moved_with: str | None = None
        self._lifted: dict[str, float] = {}
        """When each piece left the reader."""
        self._swept: float | None = None
        """When the wand was last lifted from a sweep, or from what the table took for one."""

    def tags_for(self, match: Match, tap: Tap) -> list[str]:
        """The stickers that could make a tap."""
        if tap.tag:
            return [tap.tag]
        own = [uid for uid, piece in self._tags.items() if piece == f"{match.game.id}/{tap.piece}"]
        used = {action.get("tag") for action in match.record.actions}
        return own if len(own) == 1 else [uid for uid in own if uid not in used]

    def perform(self, gesture: Gesture, go_on: Callable[[], bool]) -> None:
        fingers, match = self.world.twin(Fingers), self.world.situation().require_match()
        if isinstance(gesture, Tap) and (tags := self.tags_for(match, gesture)):
            with fingers.holding_no() if gesture.with_no else nullcontext():
                self._tap(random.choice(tags))
            if self.world.settle()["question"] == TURN_ROUND.json():
                fingers.push("no")

    def _click(self, uid: str) -> None:
        """A double click makes one move. A tap that made none may be tried again at once."""
        with self.world.hands:
            before = self.world.settle()["played"]
            self._tap(uid, patient=uid != self._moved_with)
            self._moved_with = None if self.world.settle()["played"] == before else uid

    def _tap(self, uid: str, patient: bool = True) -> None:
        """A `patient` hand keeps a piece away until the table would count it again."""
        shown, corner = self.world.settle(), self.world.twin(Discs).corners().get(uid)
        if patient and self._lifted.get(uid, 0) > self.world.twin(Fingers).clicked:
            time.sleep(max(0, self._lifted[uid] + 1.4 * AWAY - time.monotonic()))
        if self._swept and not shown["sweep"]:
            time.sleep(max(0, self._swept + GUARD_SECONDS + 0.1 - time.monotonic()))
        self._on_reader, self._swept = uid, None
        dealing = bool(shown.get("laying"))  # in play, pieces in such a hurry would be a sweep
        try:
            if not self.bench.tap(uid, COLOURS.index(corner) if corner else None, hurry=dealing):
                raise Illegal("tap_unread", "The reader did not see that tap. Try again.")
        finally:
            self._on_reader, self._lifted[uid] = None, time.monotonic()
        if sweep := self.world.settle()["sweep"]:
            self._listen(0 if sweep["missing"] else 1)

    def lay_row(self, match: Match, go_on: Callable[[], bool]) -> bool:
        """Shuffles what is still to lay, and sweeps until the table has it all. False if it is no row."""
        lacking, laid, first = match.scanner().row(), list(match.laid_tags()), self.world.settle()
        if sum(lacking.values()) < FEWEST and not first["sweep"]:
            return False
        free = {name: [uid for uid in self.tags_for(match, Tap(name)) if uid not in laid] for name in lacking}
        rest = [uid for name, number in lacking.items() for uid in free[name][:number]]
        random.shuffle(rest)

        def is_wanted() -> bool:
            state = self.world.settle()
            return go_on() and state["id"] == first["id"] and state["laying"] and not state["workshop"]

        for _ in range(MOST_PASSES):
            if is_wanted():
                self._sweep([*laid, *rest], is_wanted)
        return True

    def _sweep(self, row: Sequence[str], go_on: Callable[[], bool]) -> None:
        """One pass along these tags, which lie side by side, and then a moment for the table to answer."""
        with self.world.hands:
            wand = self.bench.wand
            wand.places.clear()
            wand.lay(row)
            wand.missed = SWEEP_MISSES
            wand.lower(-40)
            for uid in row:
                if go_on():
                    wand.move(*wand.places[uid], SWEEP_SPEED)
                    time.sleep(wand.seconds_left)
                    self._on_reader = uid
            wand.pause(0.1)
            wand.lift()
            time.sleep(wand.seconds_left)
            self._on_reader = None
            self._listen(LISTENING_SECONDS if go_on() else 0)

    def _listen(self, seconds: float) -> None:
        """For the table to call the row complete."""
        self._swept = time.monotonic()
        while time.monotonic() < self._swept + seconds and self.world.settle()["laying"]:
            time.sleep(0.02)

    def commands(self) -> Mapping[str, Offer]:
        return {"tap": Offer({"uid": fields.uid}, self._click)}

    def view(self) -> Mapping[str, Any]:
        match, discs = self.world.situation().match, self.world.twin(Discs)
        laid, colours, turns = match.laid_tags() if match else {}, discs.corners(), discs.turns()
        pieces = [
            {
                "uid": uid,
                "piece": piece,
                "laid": laid.get(uid),
                "colour": colours.get(uid),
                "turns": turns.get(uid, 0),
            }
            for uid, piece in self._tags.items()
        ]
        return {"pieces": pieces, "on_reader": self._on_reader}


TWIN = Wand
