"""Guided tasks that borrow the sensors from the game: enrolling tags, calibrating the pad, and a check."""

from collections import Counter
from collections.abc import Mapping
from typing import ClassVar

from companion.engine import COLOURS, Counted, Illegal, Line, Message, fields
from companion.games import GAMES
from companion.table import pieces, setups, uids
from companion.table.commands import Beep, Command, Commands, EndTask, ReplaceTag, Save, Say, Tell
from companion.table.faults import refusal_of
from companion.table.inputs.gestures import Click, Crystal, Graze, Hold, Lifted, Touch
from companion.table.inputs.rows import Met, Rows
from companion.table.inputs.situation import Situation
from companion.table.inputs.stored import ENROLLED, PAD, PadCalibration, TrayCalibration
from companion.table.inputs.strokes import Guard
from companion.table.timers import Timers
from companion.table.view import Json
from firmware.pad.sensor import calibrate
from firmware.readings import Corner, Fault

IDLE_SECONDS = 300
"""A task that is left open must not swallow the evening's taps."""
ROW_SECONDS = 0.8
"""For which the reader is clear when a row has been swept."""


class Task:
    """By itself the doctor's check, in which each gesture only beeps."""

    name = "check"
    FIELDS: ClassVar[fields.Shape] = {}
    wants_pad = wants_trace = False

    def begin(self, at: Situation) -> Commands:
        """Raises `Illegal` if there is nothing to do."""
        return []

    def tag(self, uid: str, at: Situation) -> Commands:
        return [Beep()]

    def corner(self, reading: Corner) -> Commands:
        return []

    def watches(self, at: Situation) -> tuple[bool, TrayCalibration | None]:
        """Whether the task wants the tray's readings, and by which calibration."""
        return False, at.tray

    def crystal(self, reading: Crystal, at: Situation) -> Commands:
        return []

    def press(self, button: str, at: Situation) -> Commands:
        return [Beep()]

    def back(self, at: Situation) -> Commands:
        raise Illegal("nothing_to_undo", "There is nothing to undo.")

    def skip(self, at: Situation) -> Commands:
        return self.stop(at)

    def stop(self, at: Situation) -> Commands:
        return [EndTask()]

    def view(self, at: Situation) -> Json:
        """What the phones show, beside the task's name."""
        return {}


def _finished(message: Message) -> Commands:
    return [Beep("found"), Tell(message), EndTask()]


def _check_new(uid: str, at: Situation) -> str:
    if known := at.tags.get(uid):
        raise Illegal("tag_known", "This tag is enrolled already, as {piece}.", piece=known)
    return pieces.check_lasting(uid)


def _ask_for(piece: str) -> Say:
    return Say([Line(Message("say_enrol_next", "Next: {piece}.", piece=piece))], cuts=True)


class Enrolment(Task):
    """Asks for each piece that lacks a tag. Each tap is saved, so it can be left and taken up again."""

    name = "enrol"
    FIELDS: ClassVar = {"game": pieces.owner, "fresh?": fields.boolean}
    wants_trace = True

    def __init__(self, game: str, fresh: bool = False) -> None:
        self._wanted, self._fresh = pieces.of_game(game), fresh
        self._steps: list[tuple[str, str | None]] = []
        """Each piece with the tag that was tapped for it, or None if it was skipped."""
        self.rows = Rows()
        self._swept_again: str | None = None

    def begin(self, at: Situation) -> Commands:
        if (first := self._next({} if self._fresh else at.tags)) is None:
            raise Illegal("all_enrolled", "Every piece of this game has its tag.")
        own = [uid for uid, piece in at.tags.items() if piece in self._wanted]
        return [Save(tags=dict.fromkeys(own)), _ask_for(first)] if self._fresh else [_ask_for(first)]

    def _next(self, tags: Mapping[str, str]) -> str | None:
        have = Counter(tags.values())
        lacking = (piece for piece, need in self._wanted.items() if have[piece] < need)
        return next((piece for piece in lacking if (piece, None) not in self._steps), None)

    def tag(self, uid: str, at: Situation) -> Commands:
        if not (piece := self._next(at.tags)):
            return self._go_on(None, at.tags)
        new = pieces.check_room(at.tags, {_check_new(uid, at): piece})
        self._steps.append((piece, uid))
        order = (*(known for known in at.settings.get(ENROLLED) if known in at.tags), uid)
        return [Save(at.settings.put(ENROLLED, order), new), *self._go_on(piece, {**at.tags, **new})]

    def meet(self, gesture: Touch | Graze, at: Situation) -> Commands:
        """As `tag`, but the wand may go over a row's known tags again."""
        uid, stride = gesture.uid or "", gesture.stride
        known, near = at.tags.get(uid), (self._next(at.tags), at.tags.get(stride.start or ""))
        if isinstance(gesture, Graze) or (
            known and known in (near if stride.glides else [self._swept_again])
        ):
            self.rows.add(Met(uid, False, stride))
            return [Beep("tick")] if known else []
        commands = self.tag(uid, at)
        self.rows.add(Met(uid, True, stride))
        return [
            Tell(None),
            *(Beep("tick") if each == Beep() and stride.glides else each for each in commands),
        ]

    def check_rows(self, at: Situation) -> Commands:
        """Once the wand is put aside: a row that was too long is taken back, and a short one asked for."""
        rows, self.rows, piece = self.rows, Rows(), self._next(at.tags)
        if mistaken := rows.mistaken(at.tags, self._wanted):
            piece = self._next({uid: known for uid, known in at.tags.items() if uid not in mistaken})
            uneven = Message(
                "row_uneven", "That did not come out even. Sweep only the row of {piece}.", piece=piece
            )
            self._swept_again = piece
            return [
                Save(tags=dict.fromkeys(mistaken)),
                Beep("refused"),
                Say([], cuts=True),
                Tell(uneven, "refused"),
            ]
        if piece not in rows.swept(at.tags):
            return []
        self._swept_again, counts = piece, {key: self.view(at)[key] for key in ("have", "need")}
        short = Message(
            "row_short", "{piece}: {have} of {need}. Sweep that row again.", piece=piece, **counts
        )
        return [Beep("question"), Tell(short)]

    def skip(self, at: Situation) -> Commands:
        if piece := self._next(at.tags):
            self._steps.append((piece, None))
        return self._go_on(piece, at.tags)

    def _go_on(self, piece: str | None, tags: Mapping[str, str]) -> Commands:
        if (following := self._next(tags)) is None:
            return self._end(tags)
        if following == piece:
            return [Beep()]
        return [Beep("right"), _ask_for(following)]

    def _end(self, tags: Mapping[str, str]) -> Commands:
        if lacking := (Counter(self._wanted) - Counter(tags.values())).total():
            skipped = Counted(
                "enrol_skipped", "{n} piece still has no tag.", "{n} pieces still have no tag.", n=lacking
            )
            return [Beep(), Tell(skipped), EndTask()]
        return _finished(Message("enrolled", "The tags are enrolled."))

    def back(self, at: Situation) -> Commands:
        # A tap stays listed until its tag is gone, so that a save that fails leaves the list true.
        self._steps = [(piece, uid) for piece, uid in self._steps if uid is None or uid in at.tags]
        if uid := self._steps[-1][1] if self._steps else self._latest(at):
            left = {other: piece for other, piece in at.tags.items() if other != uid}
            return [Save(tags={uid: None}), Beep("undone"), _ask_for(self._next(left) or at.tags[uid])]
        if not self._steps:
            return super().back(at)
        skipped, _ = self._steps.pop()
        return [Beep("undone"), _ask_for(self._next(at.tags) or skipped)]

    def _latest(self, at: Situation) -> str | None:
        """The tag that was tapped last before a pause; of those that were never tapped, the last piece's."""
        own = [uid for piece in self._wanted for uid, known in at.tags.items() if known == piece]
        return next(reversed([*own, *(uid for uid in at.settings.get(ENROLLED) if uid in own)]), None)

    def press(self, button: str, at: Situation) -> Commands:
        return self.back(at) if button == "undo" else self.skip(at) if button == "no" else []

    def view(self, at: Situation) -> Json:
        have, piece = Counter(at.tags.values()), self._next(at.tags) or next(iter(self._wanted))
        return {
            "piece": piece,
            "have": have[piece],
            "need": self._wanted[piece],
            "done": sum(min(have[name], need) for name, need in self._wanted.items()),
            "total": sum(self._wanted.values()),
        }


class Replacement(Task):
    """One new sticker for a lost one. Among like pieces, the lost one is that which is not tapped."""

    name = "replace"
    FIELDS: ClassVar = {"piece": pieces.piece, "old?": fields.uid}

    def __init__(self, piece: str, old: str | None = None) -> None:
        self._piece, self._old = piece, old
        self._new: str | None = None
        self._present: set[str] = set()

    def begin(self, at: Situation) -> Commands:
        self._old = self._old and uids.enrolled_as(self._old, at.tags)
        if self._old and self._old not in self._own(at):
            raise Illegal("not_its_tag", "That tag does not belong to {piece}.", piece=self._piece)
        return []

    def _own(self, at: Situation) -> list[str]:
        return [uid for uid, known in at.tags.items() if known == self._piece]

    def _suspects(self, at: Situation) -> list[str]:
        """The tags that may be the lost one. There are none while a piece of this kind lacks a tag."""
        if self._old:
            return [self._old]
        own, need = self._own(at), pieces.of_game(self._piece.partition("/")[0])[self._piece]
        return [uid for uid in own if uid not in self._present] if len(own) >= need else []

    def tag(self, uid: str, at: Situation) -> Commands:
        if self._new and uid in (self._new, *self._own(at)):
            self._present.add(uid)
        elif self._new and uid not in at.tags:
            raise Illegal("one_new_tag", "That is a second new sticker. Replace one at a time.")
        else:
            self._new = _check_new(uid, at)
        if len(suspects := self._suspects(at)) <= 1:
            return self._replace(self._new, suspects, at)
        if self._present:
            return [Beep()]
        others = Message("say_tap_others", "Now tap each other piece of this kind.")
        return [Beep("right"), Say([Line(others)], cuts=True)]

    def skip(self, at: Situation) -> Commands:
        """No other piece has its sticker, so every tag that was not tapped is lost."""
        return self._replace(self._new, self._suspects(at), at) if self._new else self.stop(at)

    def _replace(self, new: str, lost: list[str], at: Situation) -> Commands:
        if not self._present:  # should the save fail, the task is as it began
            self._new = None
        save: Command = (
            ReplaceTag(lost[0], new, self._piece)
            if len(lost) == 1
            else Save(tags={**dict.fromkeys(lost), **pieces.check_room(at.tags, {new: self._piece})})
        )
        return [save, *_finished(Message("replaced", "The new tag is {piece} now.", piece=self._piece))]

    def view(self, at: Situation) -> Json:
        if not self._new:
            return {"piece": self._piece}
        own = self._own(at)
        return {"piece": self._piece, "have": len(self._present.intersection(own)), "need": len(own) - 1}


class PadTask(Task):
    """Leads the pad's readings and the colours through the calibration that a game declares."""

    name = "calibrate"
    FIELDS: ClassVar = {"game": fields.one_of(GAMES)}
    wants_pad = True

    def __init__(self, game: str) -> None:
        if not GAMES[game].on_pad:
            raise Illegal("no_pad_needed", "This game does not use the pad.")
        # The pad is the table's, so a game with no walk of its own borrows another's.
        self._game = next(each for each in (GAMES[game], *GAMES.values()) if each.calibration)
        assert self._game.calibration
        self._walk = self._game.calibration()

    def tag(self, uid: str, at: Situation) -> Commands:
        return []  # the beep waits for the pad

    def corner(self, reading: Corner) -> Commands:
        walk = self._walk.rested(reading.signals)
        try:
            calibrate(walk.samples)
        except Fault as fault:
            raise refusal_of(fault) from None
        self._walk = walk
        return [Beep("show")]

    def press(self, button: str, at: Situation) -> Commands:
        if button not in COLOURS:
            return self.back(at)
        walk = self._walk.named(button)
        if len(walk.colours) < len(COLOURS):
            self._walk = walk
            return [Beep()]
        channels, sizes = calibrate(walk.samples)
        colours = tuple(colour for _, colour in sorted(zip(channels, walk.colours, strict=True)))
        settings = at.settings.put(PAD, PadCalibration(sizes, colours))
        return [
            Save(setups.with_board(settings, self._game, walk.board(settings.boards.get(self._game.id, {})))),
            *_finished(Message("calibrated", "The pad is calibrated.")),
        ]

    def back(self, at: Situation) -> Commands:
        if not self._walk.samples:
            return super().back(at)
        self._walk = self._walk.back()
        return [Beep("undone")]

    def view(self, at: Situation) -> Json:
        return {"done": len(self._walk.colours), "total": len(COLOURS), "asks": self._walk.asks}


class Workshop:
    """While a task is open, it takes the gestures that would have gone to the game."""

    def __init__(self, timers: Timers, guard: Guard) -> None:
        self._timers, self._guard = timers, guard
        self.task: Task | None = None

    def open(self, task: Task) -> None:
        self.task = task
        self._timers.cancel("row")
        self._timers.set("workshop", IDLE_SECONDS, self.close)

    def close(self) -> None:
        self._timers.cancel("row")
        self.task = None

    def steer(self, step: str, at: Situation) -> Commands:
        """A phone's `back`, `skip` or `stop`."""
        if not (task := self.task):
            return []
        self.open(task)
        commands: Commands = getattr(task, step)(at)
        return commands

    def handle(
        self, task: Task, gesture: Touch | Graze | Lifted | Corner | Crystal | Click | Hold, at: Situation
    ) -> Commands:
        if task.name != "check":  # whose beeps sound like moves, so players might not notice that it is open
            self.open(task)
        match gesture:
            case Lifted() if isinstance(task, Enrolment):
                self._timers.set("row", ROW_SECONDS, lambda: task.check_rows(at))
            case Touch(str()) | Graze() if isinstance(task, Enrolment):
                commands = task.meet(gesture, at)
                if EndTask() in commands:  # the hand is still over the last row
                    self._guard.pieces = task.rows.swept(at.tags)
                return commands
            case Touch(str(uid)):
                return [Tell(None), *task.tag(uid, at)]
            case Corner():
                return task.corner(gesture)
            case _ if isinstance(gesture, Crystal):
                return task.crystal(gesture, at)
            case Click(button):
                return [Tell(None), *task.press(button, at)]
            case Hold("no"):
                return [EndTask(), Beep("undone")]
        return []
