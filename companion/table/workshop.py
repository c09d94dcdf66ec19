"""Guided tasks that borrow the sensors from the game: enrolling tags, and calibrating the pad."""

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from companion.engine import Illegal, Message, fields
from companion.engine.scanner import COLOURS
from companion.games import GAMES
from companion.store import PadCalibration, Store
from companion.table import pieces
from companion.table.faults import refusal_of
from firmware.pad import calibrate
from firmware.readings import Corner, Fault

if TYPE_CHECKING:
    from companion.table.table import Table


class Task:
    """While one is open, readings go to it and not to the game."""

    name: str
    wants_pad = False
    lasts_while_used = True

    def __init__(self, table: "Table") -> None:
        self.table = table

    def tag(self, uid: str) -> None:
        self.beep()

    def corner(self, reading: Corner) -> None:
        """Only a calibration listens to the pad."""

    def press(self, button: str) -> None:
        self.beep()

    def back(self) -> None:
        raise Illegal("nothing_to_undo", "There is nothing to undo.")

    def skip(self) -> None:
        self.stop()

    def stop(self) -> None:
        self.table.senses.close_workshop()

    def view(self) -> dict[str, Any]:
        return {"task": self.name}

    def beep(self, sound: str = "ok") -> None:
        self.table.senses.sound((sound, 0))

    def finish(self, message: Message) -> None:
        self.beep("found")
        self.table.tell(message)
        self.stop()

    def check_new(self, uid: str) -> str:
        if known := self.table.store.tags.get(uid):
            raise Illegal("tag_known", "This tag is enrolled already, as {piece}.", piece=known)
        return pieces.check_lasting(uid)


class Check(Task):
    """For the doctor: each reading beeps."""

    name = "check"
    lasts_while_used = False  # its beeps sound like moves, so players might not notice that it was left open


class Enrolment(Task):
    """Asks for each piece that lacks a tag. Each tap is saved, so it can be left and taken up again."""

    name = "enrol"

    def __init__(self, table: "Table", game: str, fresh: bool = False) -> None:
        super().__init__(table)
        self._wanted = pieces.of_game(game)
        self._steps: list[tuple[str, str | None]] = []
        """Each piece with the tag that it got, or None if it was skipped."""
        if fresh:
            tags = table.store.tags
            table.store.save(tags={uid: None for uid, piece in tags.items() if piece in self._wanted})
        if self._next() is None:
            raise Illegal("all_enrolled", "Every piece of this game has its tag.")

    def _have(self) -> Counter[str]:
        return Counter(self.table.store.tags.values())

    def _next(self) -> str | None:
        have = self._have()
        lacking = (piece for piece, need in self._wanted.items() if have[piece] < need)
        return next((piece for piece in lacking if (piece, None) not in self._steps), None)

    def tag(self, uid: str) -> None:
        if piece := self._next():
            pieces.enrol(self.table.store, {self.check_new(uid): piece})
            self._steps.append((piece, uid))
        self._go_on(piece)

    def skip(self) -> None:
        if piece := self._next():
            self._steps.append((piece, None))
        self._go_on(piece)

    def _go_on(self, piece: str | None) -> None:
        if (following := self._next()) is None:
            self.finish(Message("enrolled", "The tags are enrolled."))
        else:
            self.beep("ok" if following == piece else "right")

    def back(self) -> None:
        if not self._steps:
            super().back()
        if uid := self._steps[-1][1]:
            self.table.store.save(tags={uid: None})
        self._steps.pop()
        self.beep("undone")

    def press(self, button: str) -> None:
        if button == "undo":
            self.back()
        elif button == "no":
            self.skip()

    def view(self) -> dict[str, Any]:
        have, piece = self._have(), self._next() or next(iter(self._wanted))
        done = sum(min(have[name], need) for name, need in self._wanted.items())
        counts = {
            "have": have[piece],
            "need": self._wanted[piece],
            "done": done,
            "total": sum(self._wanted.values()),
        }
        return {"task": self.name, "piece": piece, **counts}


class Replacement(Task):
    """One new sticker for a lost one."""

    name = "replace"

    def __init__(self, table: "Table", piece: str, old: str | None = None) -> None:
        super().__init__(table)
        own = [uid for uid, known in table.store.tags.items() if known == piece]
        if old and old not in own:
            raise Illegal("not_its_tag", "That tag does not belong to {piece}.", piece=piece)
        alone = pieces.of_game(piece.partition("/")[0])[piece] == len(own) == 1
        self._piece, self._old = piece, own[0] if alone else old

    def tag(self, uid: str) -> None:
        self.check_new(uid)
        if self._old:
            pieces.replace_tag(self.table.store, self._old, uid, self._piece)
        else:
            pieces.enrol(self.table.store, {uid: self._piece})
        self.finish(Message("replaced", "The new tag is {piece} now.", piece=self._piece))

    def view(self) -> dict[str, Any]:
        return {"task": self.name, "piece": self._piece}


class Calibration(Task):
    """One section in four rotations, each a quarter turn clockwise on, and the colour that each one shows."""

    name = "calibrate"
    wants_pad = True

    def __init__(self, table: "Table", game: str) -> None:
        super().__init__(table)
        if not GAMES[game].on_pad:
            raise Illegal("no_pad_needed", "This game does not use the pad.")
        self._game = game
        self._samples: list[tuple[float, ...]] = []
        self._colours: list[str] = []

    def tag(self, uid: str) -> None:
        """The beep waits for the pad."""

    def corner(self, reading: Corner) -> None:
        samples = [*self._samples[: len(self._colours)], reading.signals]
        try:
            calibrate(samples)
        except Fault as fault:
            raise refusal_of(fault) from None
        self._samples = samples
        self.beep("show")

    def press(self, button: str) -> None:
        if button not in COLOURS:
            return self.back()
        if len(self._samples) == len(self._colours):
            raise Illegal("section_first", "First rest the section on the pad.")
        if button in self._colours:
            raise Illegal(
                "colour_taken",
                "{colour} was shown before. Check that the magic crystal is not twisted.",
                colour=button,
            )
        if len(self._samples) == len(COLOURS):
            return self._save([*self._colours, button])
        self._colours.append(button)
        return self.beep()

    def _save(self, corners: list[str]) -> None:
        channels, sizes = calibrate(self._samples)
        colours = [colour for _, colour in sorted(zip(channels, corners, strict=True))]
        calibration = PadCalibration(tuple(sizes), tuple(colours))
        save_board(self.table.store, self._game, {"corners": corners}, calibration=calibration)
        self.finish(Message("calibrated", "The pad is calibrated."))

    def back(self) -> None:
        if not self._samples:
            super().back()
        (self._samples if len(self._samples) > len(self._colours) else self._colours).pop()
        self.beep("undone")

    def view(self) -> dict[str, Any]:
        asks = "colour" if len(self._samples) > len(self._colours) else "section"
        return {"task": self.name, "done": len(self._colours), "total": len(COLOURS), "asks": asks}


def save_board(store: Store, game: str, options: dict[str, Any], **settings: Any) -> None:
    boards = {**store.settings.boards, game: {**store.settings.boards.get(game, {}), **options}}
    store.save(replace(store.settings, boards=boards, **settings))


_game = fields.one_of(GAMES)
_TASKS: dict[str, tuple[type[Task], fields.Shape]] = {
    "check": (Check, {}),
    "enrol": (Enrolment, {"game": _game, "fresh?": fields.boolean}),
    "replace": (Replacement, {"piece": pieces.piece, "old?": fields.uid}),
    "calibrate": (Calibration, {"game": _game}),
}


def begin(table: "Table", request: Any) -> None:
    arguments = fields.read_kind(request, "task", {name: shape for name, (_, shape) in _TASKS.items()})
    kind, _ = _TASKS[arguments.pop("task")]
    table.senses.open_workshop(kind(table, **arguments))
