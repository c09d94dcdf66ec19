"""Enrolling the tags of a game's pieces, by tapping them or by sweeping a row for each kind."""

from collections import Counter
from collections.abc import Mapping
from statistics import median
from typing import Any, NamedTuple

from companion.engine import Counted, Gesture, Illegal, Line, Message, Tap, fields
from companion.sensors.commands import Beep, Commands, EndTask, Later, Save, Say, Tell
from companion.sensors.reader.strokes import FASTEST, Guard, Link, Revisit, Stride, WandLifted, stride_of
from companion.sensors.reader.tags import check_new, check_room
from companion.sensors.situation import Pieces, Situation
from companion.sensors.task import Task, finished
from companion.settings import Stored

ROW_SECONDS = 0.8
"""For which the reader is clear when a row has been swept."""
ENROLLED: Stored[tuple[str, ...]] = Stored(
    "enrolled", lambda value: tuple(fields.string("uid", uid) for uid in value), ()
)
"""The UIDs in the order in which they were tapped, so that enrolling can step back after a pause."""


class Met(NamedTuple):
    """A tag that the wand has come to, and whether it was `new` then."""

    uid: str
    new: bool
    stride: Stride


class Rows:
    """The strokes since the wand was put aside. A missed tag must not shift the others to a wrong kind."""

    def __init__(self) -> None:
        self.strokes: list[list[Met]] = []

    def add(self, met: Met) -> None:
        if met.stride.link == Link.LIFT or not self.strokes:
            self.strokes.append([])
        self.strokes[-1].append(met)

    def swept(self, tags: Mapping[str, str]) -> set[str]:
        """The pieces of the last stroke, if that was a sweep."""
        last = self.strokes[-1] if self.strokes else []
        return {tags[met.uid] for met in last if met.uid in tags} if _is_sweep(last) else set()

    def mistaken(self, tags: Mapping[str, str], wanted: Mapping[str, int]) -> list[str]:
        """The new tags from the first sweep on that ran into the next kind, and did not come out even."""
        for number, stroke in enumerate(self.strokes):
            kinds = Counter(tags[uid] for uid in {met.uid for met in stroke} if uid in tags)
            new = {tags[met.uid] for met in stroke if met.new and met.uid in tags}
            even = all(kinds[piece] == wanted[piece] for piece in new)
            gapless = all(met.stride.link != Link.HOLE for met in stroke)
            if _is_sweep(stroke) and len(new) > 1 and not (even and gapless):
                return [met.uid for later in self.strokes[number:] for met in later if met.new]
        return []


def _is_sweep(stroke: list[Met]) -> bool:
    glides = [met.stride.seconds for met in stroke[1:] if met.stride.glides]
    return 2 * len(glides) >= len(stroke) > 1 and median(glides) >= FASTEST


def _ask_for(piece: str) -> Say:
    return Say([Line(Message("say_enrol_next", "Next: {piece}.", piece=piece))], cuts=True)


class Enrolment(Task):
    """Asks for each piece that lacks a tag. Each tap is saved, so it can be left and taken up again."""

    name = "enrol"

    def __init__(self, pieces: Pieces, guard: Guard, game: str, fresh: bool = False) -> None:
        self._wanted, self._guard, self._fresh = pieces[game], guard, fresh
        self._steps: list[tuple[str, str | None]] = []
        """Each piece with the tag that was tapped for it, or None if it was skipped."""
        self._rows = Rows()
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
        new = check_room(at.tags, {check_new(uid, at.tags): piece})
        self._steps.append((piece, uid))
        order = (*(known for known in at.settings.get(ENROLLED) if known in at.tags), uid)
        return [Save(at.settings.put(ENROLLED, order), new), *self._go_on(piece, {**at.tags, **new})]

    @property
    def wants(self) -> tuple[type[Gesture], ...]:
        return Revisit, WandLifted

    def handle(self, gesture: Gesture, at: Situation) -> Commands:
        match gesture:
            case WandLifted():
                return [Later(ROW_SECONDS, self._check_rows)]
            case Tap(tag=str(uid)) | Revisit(uid):
                commands = self._meet(uid, gesture, at)
                if EndTask() in commands:  # the hand is still over the last row
                    self._guard.pieces = self._rows.swept(at.tags)
                return commands
        return super().handle(gesture, at)

    def _meet(self, uid: str, gesture: Gesture, at: Situation) -> Commands:
        """As `tag`, but the wand may go over a row's known tags again."""
        stride = stride_of(gesture)
        known, near = at.tags.get(uid), (self._next(at.tags), at.tags.get(stride.start or ""))
        if isinstance(gesture, Revisit) or (
            known and known in (near if stride.glides else [self._swept_again])
        ):
            self._rows.add(Met(uid, False, stride))
            return [Beep("tick")] if known else []
        commands = self.tag(uid, at)
        self._rows.add(Met(uid, True, stride))
        ticking = (Beep("tick") if each == Beep() and stride.glides else each for each in commands)
        return [Tell(None), *ticking]

    def _check_rows(self, at: Situation) -> Commands:
        """Once the wand is put aside: a row that was too long is taken back, and a short one asked for."""
        rows, self._rows, piece = self._rows, Rows(), self._next(at.tags)
        if mistaken := rows.mistaken(at.tags, self._wanted):
            piece = self._next({uid: known for uid, known in at.tags.items() if uid not in mistaken})
            uneven = Message(
                "row_uneven", "That did not come out even. Sweep only the row of {piece}.", piece=piece
            )
            self._swept_again = piece
            forget = Save(tags=dict.fromkeys(mistaken))
            return [forget, Beep("refused"), Say([], cuts=True), Tell(uneven, "refused")]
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
        if (following := self._next(tags)) is not None:
            return [Beep()] if following == piece else [Beep("right"), _ask_for(following)]
        if lacking := (Counter(self._wanted) - Counter(tags.values())).total():
            skipped = Counted(
                "enrol_skipped", "{n} piece still has no tag.", "{n} pieces still have no tag.", n=lacking
            )
            return [Beep(), Tell(skipped), EndTask()]
        return finished(Message("enrolled", "The tags are enrolled."))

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

    def view(self, at: Situation) -> dict[str, Any]:
        have, piece = Counter(at.tags.values()), self._next(at.tags) or next(iter(self._wanted))
        return {
            "piece": piece,
            "have": have[piece],
            "need": self._wanted[piece],
            "done": sum(min(have[name], need) for name, need in self._wanted.items()),
            "total": sum(self._wanted.values()),
        }
