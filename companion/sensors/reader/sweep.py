"""Laying a row of pieces out by sweeping the wand along it. Until a sweep shows itself, taps are taps."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Any, TypedDict

from companion.engine import Action, Gesture, Hold, Illegal, Line, Match, Message, Press, Refusal, Tap, fields
from companion.plugins import blamed_on
from companion.sensors.commands import Beep, Commands, Lay, Say, Tell
from companion.sensors.reader import strokes
from companion.sensors.reader.direction import TURN_ROUND, Direction
from companion.sensors.reader.late_sweep import LateSweep
from companion.sensors.reader.next_pass import NAMED, NextPass, next_pass
from companion.sensors.reader.order import Order, Senseless
from companion.sensors.reader.strokes import Guard, Link, Revisit, Stride, WandLifted, stride_of
from companion.sensors.sensor import Handler
from companion.sensors.situation import Situation
from companion.sensors.timers import Timers
from companion.settings import Stored

GLIDES = 10
"""New pieces that the wand has glided to, and to the one before, after which it is a sweep."""
FASTEST = 0.045
"""Seconds from piece to piece. What is quicker is a program's taps, and no hand."""
LIFTED_SECONDS, ENDED_SECONDS = 0.8, 1.5
"""After which the wand has stopped: in the air, and on a piece once all are read."""
BACKWARDS = Message("sweep_backwards", "That is the wrong way. Lift the reader, and begin at the start.")
SENSELESS = Message(
    "sweep_senseless", "The readings make no sense. Lift the reader, and sweep the whole path from the start."
)


class SweepView(TypedDict):
    missing: list[str]
    gaps: list[int]
    unsure: list[int]


def _notes(value: Any) -> dict[str, Any]:
    row = [fields.string("uid", uid) for uid in value["row"]]
    steps = [(row[range(len(row)).index(place)], Link(link)) for place, link in value["steps"]]
    return {"game": fields.integer("game", value["game"]), "row": row, "steps": steps}


NOTES: Stored[Mapping[str, Any] | None] = Stored("sweep", _notes, None)
"""Of the `game` that was last swept: the `row` of tags, and as `steps` each reading's place and link."""


class Signs:
    """Tells a sweep from taps: by many new pieces with no lift, or by a pass over those that are laid."""

    def __init__(self) -> None:
        self.from_the_end = False
        """Whether this stroke began on what stands behind the row."""
        self._glides, self._gliding = 0, False
        self._places: list[int | None] = []

    def lifted(self) -> None:
        self._gliding = self.from_the_end = False

    def show_sweep(self, uid: str, stride: Stride, order: Order) -> bool:
        place = order.row.index(uid) if uid in order.row else None
        self._places = [*self._places[-2:], place]
        if place is not None:
            return self._places in ([place - 2, place - 1, place], [place + 2, place + 1, place])
        follows = order.row[-1:] == [stride.start]  # and not a piece that rests
        glides = follows and stride.glides and stride.seconds >= FASTEST
        self._glides += glides and self._gliding
        self._gliding = glides
        return self._glides >= GLIDES


class Sweep:
    """Keeps the game's lays in the order that the readings show.

    Each piece is saved as it is read, but for the last: laying it would start the game, so it is held until
    the order is sure. The readings are saved with the lays, so that a doubt outlives a restart.
    """

    def __init__(self, timers: Timers, guard: Guard) -> None:
        self._timers, self._guard = timers, guard
        self._late = LateSweep(guard)
        self._match: Match | None = None
        self._game_id: int | None = None
        self._lacking: Mapping[str, int] = {}
        """Of each piece of the row, how many the game has not got. Empty unless a row is being laid."""
        self._lays: dict[str, Action] = {}
        """By tag; for a piece that was entered with none, by a name of its own."""
        self._saved: list[str] = []
        self._tags: Mapping[str, str] = {}
        self._reset()

    def _reset(self) -> None:
        self._order, self._signs, self._direction = Order(), Signs(), Direction()
        self._offered: list[str] | None = None
        self._held: tuple[str, str] | None = None
        self._asked: NextPass | None = None
        self._since_new = self._stroke = 0
        self._warned = self._refusing = self.swept = False

    @property
    def active(self) -> bool:
        return bool(self._lacking)

    @property
    def view(self) -> SweepView | None:
        if not (self.active and self.swept):
            return None
        gaps, unsure = (self._asked.gaps, self._asked.unsure) if self._asked else ((), ())
        return SweepView(
            missing=self._missing(),
            gaps=[place for place, pair in enumerate(pairwise(self._saved), 1) if pair in gaps],
            unsure=[place for place, key in enumerate(self._saved, 1) if key in unsure],
        )

    @property
    def question(self) -> Message | None:
        """In the place of the game's, which would ask for a piece at the end of the row."""
        if self._direction.asked:
            return TURN_ROUND
        if not (self.active and self.swept):
            return None
        if self._asked:
            return Message("ask_sweep_again", "Sweep again.")
        return Message("ask_sweep_on", "Sweep on to the end.")

    def follow(self, at: Situation) -> None:
        """Takes a new state, whoever has brought it about."""
        match, game_id = at.match, at.game_id
        was_swept, self._match, self._lacking = self.active and self.swept, match, _lacking(match)
        self._direction.asked = None
        if game_id != self._game_id:
            self._game_id, self._guard.pieces, was_swept = game_id, (), False
            self._reset()
            if (notes := at.settings.get(NOTES)) and notes["game"] == game_id:
                self._order, self.swept = Order(notes["row"], notes["steps"]), True
                self._timers.set("sweep", LIFTED_SECONDS, self._stop)
        if not (match and self.active):
            self._timers.cancel("sweep")
            if match and was_swept:
                self._guard.pieces = at.pieces[match.game.id]
            return
        self._guard.pieces, lays = (), _by_key(match)
        self._saved, self._lays = list(lays), self._lays | lays
        if self._saved in (self._order.row, self._offered):
            return
        self._offered = self._held = self._asked = None
        if lays and self._order.row:
            self._order.take(self._saved)
        elif lays:
            self._order = Order(self._saved)
        else:
            self._reset()

    def handle(self, gesture: Gesture, at: Situation, game: Handler) -> Commands:
        """Passes on to the `game` whatever is no part of a sweep."""
        if not (self._match and self.active):
            return self._in_play(gesture, at, game)
        self._tags = {**at.presets.tags, **at.tags} if at.presets.tags else at.tags
        try:
            commands = self._while_laying(self._match, gesture)
        except Senseless:
            return self._start_afresh(SENSELESS)
        return game(gesture) if commands is None else commands

    def _in_play(self, gesture: Gesture, at: Situation, game: Handler) -> Commands:
        def play() -> Commands:
            asked = self._direction.handle(gesture, at, game) if self.swept else None
            return game(gesture) if asked is None else asked

        if not isinstance(gesture, Tap):
            return play() if isinstance(gesture, Press | Hold) else game(gesture)
        self._direction.asked = None
        return self._late.handle(gesture, at, play)

    def _while_laying(self, match: Match, gesture: Gesture) -> Commands | None:
        match gesture:
            case Tap(tag=str(uid)) | Revisit(uid):
                return self._reach(match, uid, gesture)
            case WandLifted() if self.swept:
                self._timers.set("sweep", LIFTED_SECONDS, self._stop)
                return self._settle()
            case Hold("no") if self._held:
                return self._complete()
        return None

    def _reach(self, match: Match, uid: str, gesture: Gesture) -> Commands | None:
        game, _, name = self._tags.get(uid, "").partition("/")
        stride, is_new = stride_of(gesture), uid not in self._order.row
        if stride.link == Link.LIFT:
            self._signs.lifted()
            self._stroke, self._refusing = 0, False
        if game != match.game.id or (is_new and isinstance(gesture, Revisit)):
            return None
        if self._refusing:
            return []
        if self.swept:
            self._timers.set("sweep", strokes.RESTING_SECONDS, self._stop)
        if name not in self._lacking:
            self._signs.from_the_end |= not self._order.row
            return self._reach_the_end(stride) if self.swept else None
        begins = not self.swept and self._signs.show_sweep(uid, stride, self._order)
        if begins and self._signs.from_the_end:
            return self._start_afresh(BACKWARDS)
        self.swept |= begins
        if is_new:
            self._accept(match, Tap(name, uid, game=game))
        start = stride.start if stride.start in self._order.row and not stride.vague else None
        if start and start != self._order.last:  # a phone has come in between
            self._order.add(start, Link.LIFT)
        self._order.add(uid, stride.link if start else Link.LIFT)
        self._stroke, self._warned = self._stroke + 1, False
        self._since_new = 0 if is_new else self._since_new + 1
        if not self.swept:
            return [Beep("tick")] if stride.glides and not is_new else None
        if begins:
            self._order.doubts()
        if self._held:
            self._timers.set("sweep", ENDED_SECONDS, self._stop)
        told = self._order.mend()
        if self._since_new == 3 and (complete := self._settle()):  # the hand need not go on to the end
            return complete
        return [self._lay("tick") if is_new or told or begins else Beep("tick")]

    def _accept(self, match: Match, tap: Tap) -> None:
        """If the row has no room for its kind, one that was entered on the phone gives way."""
        full = self.swept and tap.piece not in self._missing()
        with blamed_on(match.game):
            typed = next((key for key in self._untagged() if full and self._is(match, key, tap.piece)), None)
            room = (
                match.with_actions(self._lays[key] for key in self._saved if key != typed) if typed else match
            )
            action = room.scanner().handle(tap).action
        if (self._held and not typed) or not action:
            raise Illegal("row_full", "That piece is one too many.")
        assert tap.tag
        self._lays[tap.tag] = action
        if typed:
            self._order.take([key for key in self._order.row if key != typed])
        elif self.swept and len(self._order.row) + 1 == len(self._saved) + sum(self._lacking.values()):
            self._held = (tap.tag, tap.piece)

    def _untagged(self) -> list[str]:
        return [key for key in self._order.row if key in self._lays and "tag" not in self._lays[key]]

    def _is(self, match: Match, key: str, piece: str) -> bool:
        return Tap(piece) in match.scanner().gestures(self._lays[key])

    def _is_sure(self) -> bool:
        """A touch of the phone may have been a slip, unless the wand has met a silence at that place."""
        return not self._order.doubts() and all(map(self._order.is_in_hole, self._untagged()))

    def _reach_the_end(self, stride: Stride) -> Commands | None:
        """The piece that ends the laying early must be meant: a wand may only be running out over it."""
        if self._held:
            return self._settle() or [Beep("tick")]
        assert self._match
        row = {f"{self._match.game.id}/{name}" for name, lacking in self._lacking.items() if lacking}
        unread = any(piece in row and uid not in self._order.row for uid, piece in self._tags.items())
        if not unread and self._is_sure() and self._saved == self._order.row:
            return None
        if stride.link != Link.LIFT:
            return [Beep("tick")]
        if self._warned:
            return None
        self._warned = True
        self._timers.cancel("sweep")
        again = Message("sweep_short", "To play with the row as it is, tap that again.")
        return [Beep("question"), Tell(Message("say_all", "{sentences}", sentences=[self._ask(), again]))]

    def _start_afresh(self, why: Message) -> Commands:
        """The rest of this stroke is not read."""
        self._reset()
        self._refusing, self._offered = True, []
        return [Lay((), {NOTES.name: None}, "refused"), Tell(why, "refused")]

    def _settle(self) -> Commands:
        return self._complete() if self._held and self._is_sure() else []

    def _complete(self) -> Commands:
        """The first piece is named, since nothing but the players can tell which way a row runs."""
        first = self._tags.get(self._order.row[0])
        lines = [Line(Message("sweep_first", "First comes {piece}.", piece=first), "key")] if first else []
        return [Say(lines), self._lay("found", whole=True)]

    def _stop(self) -> Commands:
        try:
            return self._stopped()
        except Senseless:
            return self._start_afresh(SENSELESS)

    def _stopped(self) -> Commands:
        """The wand has stopped. A pause on the way, or one more tap, needs no word."""
        if complete := self._settle():
            return complete
        if not self.swept or self._warned or (len(self._missing()) > NAMED and self._stroke < 3):
            return []
        question, self._stroke = self._ask(), 0
        if len(self._missing()) > NAMED:
            return [Say([Line(question)], cuts=True)]
        moved = [self._lay("tick")] if self._unheld() != self._saved else []
        return [*moved, Beep("question"), Tell(question)]

    def _ask(self) -> Message:
        assert self._match
        missing = [f"{self._match.game.id}/{name}" for name in self._missing()]
        before = self._asked if self._stroke > 2 else None
        request = next_pass(self._order, missing, self._untagged(), self._tags.get, before)
        self._asked = request if len(missing) <= NAMED else None
        return request.message

    def _missing(self) -> list[str]:
        return list((Counter(self._lacking) - Counter(self._held[1:] if self._held else ())).elements())

    def _unheld(self) -> list[str]:
        return [key for key in self._order.row if not self._held or key != self._held[0]]

    def _lay(self, signal: str, whole: bool = False) -> Lay:
        row = list(self._order.row)
        places = {key: place for place, key in enumerate(row)}
        steps = [[places[key], int(link)] for key, link in self._order.steps]
        notes = {"game": self._game_id, "row": row, "steps": steps}
        self._offered = row if whole else self._unheld()
        return Lay([self._lays[key] for key in self._offered], {NOTES.name: notes}, signal)


def _lacking(match: Match | None) -> Mapping[str, int]:
    if match and match.state.laying:
        with suppress(Refusal), blamed_on(match.game):  # the game's input names a scanner that fails
            return dict(match.scanner().row())
    return {}


def _by_key(match: Match) -> dict[str, Action]:
    lays: dict[str, Action] = {}
    for action in match.record.actions:
        key = action.get("tag") or str(action)
        while key in lays:
            key += "'"
        lays[key] = action
    return lays
