"""From a reading to its gestures, and from a gesture to the one handler that wants it."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from companion.bots import Thinker
from companion.engine import Match, Message
from companion.games import GAMES
from companion.table import uids
from companion.table.commands import Commands, PowerOff, Tell
from companion.table.inputs.bot import BotSeat
from companion.table.inputs.bridge import Bridge
from companion.table.inputs.cards import Cards, card_of, seats_of
from companion.table.inputs.game import GameInput
from companion.table.inputs.gestures import (
    Admit,
    Click,
    Crystal,
    Gesture,
    Goodbye,
    Graze,
    Hold,
    Lifted,
    Presses,
    Repeat,
    Taps,
    Touch,
)
from companion.table.inputs.joining import Joining
from companion.table.inputs.parts import Parts
from companion.table.inputs.situation import Situation
from companion.table.inputs.strokes import Guard, Link, Strides
from companion.table.inputs.sweep import Sweep
from companion.table.inputs.walks import TrayWalk
from companion.table.inputs.workshop import Workshop
from companion.table.timers import Alarm, Timers
from firmware.readings import (
    ButtonChanged,
    Corner,
    CrystalRested,
    PartChanged,
    Reading,
    TagAgain,
    TagCame,
    TagLeft,
)


def as_enrolled(gesture: Gesture, enrolled: Collection[str]) -> Gesture:
    """The gesture with its tags as the table knows them, which may be from another tool's list."""
    if isinstance(gesture, Touch | Graze) and (start := gesture.stride.start):
        gesture = replace(gesture, stride=replace(gesture.stride, start=uids.enrolled_as(start, enrolled)))
    if isinstance(gesture, Touch | Graze | Corner) and gesture.uid:
        gesture = replace(gesture, uid=uids.enrolled_as(gesture.uid, enrolled))
    return gesture


class Inputs:
    """All the inputs. A gesture is offered to them in this order: joining, workshop, cards, sweep, game."""

    def __init__(self, timers: Timers, thinker: Thinker, soon: Callable[[Alarm], None]) -> None:
        self.taps, self.presses, self.parts = Taps(), Presses(), Parts()
        self._strides, self.guard = Strides(), Guard()
        self.bridge = Bridge(timers.now)
        self.joining, self.workshop = Joining(timers), Workshop(timers, self.guard)
        self.sweep = Sweep(timers, self.guard)
        self.cards, self.bot = Cards(timers, thinker, soon), BotSeat(timers, thinker, soon)
        self.game = GameInput(timers, self.bot)

    def follow(self, match: Match | None) -> None:
        """The players have been told of a new state."""
        self.cards.follow()
        self.bot.follow(match)
        self.game.follow(match)

    @property
    def wants_trace(self) -> bool:
        """Whether a sweep could mean anything now."""
        return self.workshop.task.wants_trace if self.workshop.task else self.sweep.active

    def gestures_of(self, reading: Reading) -> list[Gesture]:
        match reading:
            case TagCame() | TagAgain():
                return self._gestures_of_tag(reading)
            case TagLeft(uid) if self._strides.clears(uid) and self.wants_trace:
                return [Lifted()]
            case PartChanged("pins"):  # a button that was down when the pins failed is never reported up
                self.presses = Presses()
            case Corner():
                return self.taps.corner(reading)
            case _ if isinstance(reading, Crystal):
                return [reading]
            case ButtonChanged():
                return self.presses.hear(reading, phone_asks=self.joining.code is not None)
        return []

    def _gestures_of_tag(self, reading: TagCame | TagAgain) -> list[Gesture]:
        stride = self._strides.to(reading)
        if isinstance(reading, TagCame) and self.taps.counts(reading):
            touch = Touch(reading.uid, with_no="no" in self.presses.down, stride=stride)
            return [*self.presses.before_another(), touch]
        sweeping = self.wants_trace and (stride.link != Link.LIFT or self.sweep.view is not None)
        if isinstance(reading, TagAgain) or sweeping or self.guard.pieces:
            return [Graze(reading.uid, stride)]
        return self.taps.repeat(reading)

    def bridged_tap(self, uid: str) -> list[Gesture]:
        """Never part of a sweep, since a bridge does not tell when a tag has left."""
        self.parts.faults["bridge"] = None
        touch = Touch(uid, with_no="no" in self.presses.down, bridged=True)
        return [*self.presses.before_another(), touch]

    def plays_on(self, gesture: Gesture, at: Situation) -> bool:
        """Whether a gesture shows that the players have gone on with the game."""
        is_undo = gesture in (Click("undo"), Hold("undo"))
        if is_undo or not isinstance(gesture, Touch | CrystalRested | Click | Hold):
            return False
        return not (self._is_for_task(gesture) or self.cards.wants(gesture, at))

    def handle(self, gesture: Gesture, at: Situation) -> Commands:
        """What a gesture asks of the table. Raises `Illegal` if it makes no sense."""
        if isinstance(gesture, Click | Hold):
            self.taps.allow_again()
        if isinstance(gesture, Repeat):
            return [Tell(Message("tapped_twice", "That piece was tapped twice. It counts once."), "refused")]
        if isinstance(gesture, Goodbye):
            return [PowerOff()]
        if isinstance(gesture, Admit):
            return self.joining.answer(True) if self.joining.code else []
        if self.workshop.task and self._is_for_task(gesture):
            return self.workshop.handle(self.workshop.task, gesture, at)
        if isinstance(gesture, Graze | Lifted):
            return self.sweep.handle(gesture, at, lambda _: [], None)
        if isinstance(gesture, Touch) and self.guard.stops(at.piece_of(gesture), gesture.stride):
            return self.guard.remark(gesture.stride)
        self.game.look(at)
        if self.cards.wants(gesture, at):
            return self._card(gesture, at)
        if isinstance(gesture, Crystal) and self.cards.view and self.cards.view["players"]:
            return []  # the board is being set up for the next game
        if not isinstance(gesture, Corner | Crystal):
            self.cards.close()  # the players play on
        beside_pad = isinstance(gesture, Touch) and gesture.bridged
        game = partial(self.game.handle, at=at, pad_works=self.parts.works("pad") and not beside_pad)
        return self.sweep.handle(gesture, at, game, self.bot.action)

    def _card(self, gesture: Gesture, at: Situation) -> Commands:
        """A player's card may speak to the game, and a game's card with "no" held calibrates the tray."""
        kind, _, which = (card := card_of(gesture, at) or "").partition("/")
        if kind == "player" and at.match and self.game.wants_cards and not self.cards.view:
            return self.game.claim(seats_of(card, at.match, at))
        with_no = isinstance(gesture, Touch) and gesture.with_no
        if kind == "game" and with_no and at.tray_sensors and which in GAMES and GAMES[which].tray:
            commands = (walk := TrayWalk(which)).begin(at)
            self.cards.close()
            self.workshop.open(walk)
            return [Tell(None), *commands]
        return self.cards.handle(gesture, at, self.bot.lines)

    def _is_for_task(self, gesture: Gesture) -> bool:
        """A task needs tags, so a piece that a phone names still plays."""
        return self.workshop.task is not None and not (isinstance(gesture, Touch) and gesture.piece)
