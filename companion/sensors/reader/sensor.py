"""Tells a tap from a piece that lies or wobbles on the reader, and from a sweep."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.engine import Gesture, Hold, Message, Press, Tap, fields
from companion.sensors import uids
from companion.sensors.buttons import CARDS
from companion.sensors.commands import Commands, Tell
from companion.sensors.reader.enrolment import Enrolment
from companion.sensors.reader.replacement import Replacement
from companion.sensors.reader.strokes import Guard, Link, Revisit, Strides, WandLifted, WandTap, stride_of
from companion.sensors.reader.sweep import Sweep
from companion.sensors.sensor import Handler, Sensor
from companion.sensors.situation import Situation, check_piece
from companion.sensors.task import Offer
from companion.sensors.timers import Timers
from companion.settings import Stored
from firmware.part import Request
from firmware.reader.part import Rest, Trace, UseAdapter
from firmware.readings import AWAY, Reading, TagAgain, TagCame, TagLeft

TAPPED_TWICE = Message("tapped_twice", "That piece was tapped twice. It counts once.")
ADAPTER: Stored[str | None] = Stored("adapter", partial(fields.string, "adapter"), None)
"""The identity of the USB adapter on which a reader was found."""


class Reader(Sensor):
    """A piece counts again once it has been away for about a second, or after an undo or a press."""

    part = "reader"
    working_again = Message("reader_back", "The reader is working again.")

    def __init__(self, timers: Timers) -> None:
        super().__init__(timers)
        self._strides, self._guard = Strides(), Guard()
        self._sweep = Sweep(timers, self._guard)
        self._came: set[str] = set()
        """Since the last undo or press."""
        self._repeated: str | None = None

    def hear(self, reading: Reading, at: Situation) -> Commands:
        match reading:
            case TagCame() | TagAgain():
                return self._reach(reading, at)
            case TagLeft(uid) if self._strides.clears(uid) and self._traces(at):
                return [WandLifted()]
        return []

    def _reach(self, reading: TagCame | TagAgain, at: Situation) -> Commands:
        tap, stride = at.tap(reading.uid), self._strides.to(reading)
        if stride.start:
            stride = replace(stride, start=uids.enrolled_as(stride.start, at.tags))
        if isinstance(reading, TagCame) and self._counts(reading):
            self._repeated = None
            return [WandTap(tap.piece, tap.tag, game=tap.game, stride=stride)]
        sweeping = self._traces(at) and (stride.link != Link.LIFT or self._sweep.view is not None)
        if isinstance(reading, TagAgain) or sweeping or self._guard.pieces:
            return [Revisit(uids.enrolled_as(reading.uid, at.tags), stride)]
        first, self._repeated = self._repeated != reading.uid, reading.uid  # however long it wobbles
        return [Tell(TAPPED_TWICE, "refused")] if first and reading.away else []

    def _counts(self, came: TagCame) -> bool:
        counts = came.away >= AWAY or (came.away > 0 and came.uid not in self._came)
        self._came.add(came.uid)
        return counts

    def _traces(self, at: Situation) -> bool:
        """Whether a sweep could mean anything now."""
        return Revisit in at.wants if at.in_task else self._sweep.active

    def overhear(self, gesture: Gesture, at: Situation) -> Commands:
        if isinstance(gesture, Press | Hold):  # a button's own card must not press again as it wobbles
            self._came = {uid for uid in self._came if at.tap(uid).full_name in CARDS}
        stride = stride_of(gesture)
        if isinstance(gesture, Tap) and not at.in_task and self._guard.stops(gesture.full_name, stride):
            return self._guard.remark(stride)
        return [gesture]

    def handle(self, gesture: Gesture, at: Situation, game: Handler) -> Commands:
        return self._sweep.handle(gesture, at, game)

    def follow(self, at: Situation) -> None:
        self._sweep.follow(at)

    def requests(self, at: Situation) -> Sequence[Request]:
        return Rest(Tap not in at.wants), Trace(self._traces(at)), UseAdapter(at.settings.get(ADAPTER))

    def is_absent(self, fault: Message, at: Situation) -> bool:
        return fault.code == "reader_silent" and not at.tags and at.settings.get(ADAPTER) is None

    def view(self, at: Situation) -> Mapping[str, Any]:
        question = self._sweep.question
        return {"sweep": self._sweep.view} | ({"question": question.json()} if question else {})

    def tasks(self, at: Situation) -> Mapping[str, Offer]:
        enrol = {"game": fields.one_of(at.pieces), "fresh?": fields.boolean}
        return {
            Enrolment.name: Offer(enrol, partial(Enrolment, at.pieces, self._guard)),
            Replacement.name: Offer(
                {"piece": partial(check_piece, at.pieces), "old?": fields.uid}, Replacement
            ),
        }


SENSOR = Reader
