"""The spoken walk with the magic crystal, which calibrates the tray."""

import logging
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from companion.engine import COLOURS, Game, Gesture, Illegal, Line, Message
from companion.games.kobolde.board import SECTIONS
from companion.sensors.commands import Beep, Commands, Compute, EndTask, Save, Say, Tell
from companion.sensors.situation import Situation
from companion.sensors.task import Task, finished
from companion.sensors.tray import TRAY, Felt, PickedUp, TrayCalibration, TrayUse, Visit, reads
from companion.settings import Options
from firmware import tray
from firmware.readings import FieldRested

log = logging.getLogger(__name__)

TURNS = {1: [2], 4: [2], 6: [1, 1, 1], 13: [2], 16: [2]}
"""Counted row by row, these are likely to be the four outermost sections and an inner one."""
WALK = [Visit(section, quarters) for section in SECTIONS for quarters in (0, *TURNS.get(section, ()))]
RETAKES = 2
CLEAR = Message("walk_clear", "Put the magic crystal down far from the board. Then press any colour.")
FIRST = Message(
    "walk_first",
    "Count the sections row by row, as you read a page. "
    "Put the magic crystal on section 1, and press the colour that it shows.",
)
LOST = Message(
    "tray_lost", "The tray has lost track. Afterwards, lift the magic crystal well away for a moment."
)
CHECKING = Message("walk_checking", "One moment, I am checking.")


class Entry(NamedTuple):
    """A visit that has been made."""

    visit: Visit
    colour: str
    felt: FieldRested


def _say(*messages: Message, signal: str = "ok") -> Commands:
    return [Beep(signal), Say([Line(message) for message in messages], cuts=True)]


class TrayWalk(Task):
    """Takes a reading and a colour for each visit, in either order, and has the locator fitted to them."""

    name = "tray"

    def __init__(self, game: Game) -> None:
        self._game = game
        self._stage = "clear"
        """Then "empty" while the tray feels the empty board, "walking", and "checking"."""
        self._entries: list[Entry] = []
        self._second_looks: list[Visit] | None = None
        """Once the first fit is made: further visits to the sections of which it is not sure."""
        self._refused: Counter[int] = Counter()
        """How often each section has had to be taken again."""
        self._sensors: Sequence[Sequence[float]] = ()
        self._colour: str | None = None
        self._felt: FieldRested | None = None
        self._moved = False
        """Whether the magic crystal has been lifted since the last entry."""

    def begin(self, at: Situation) -> Commands:
        if not reads(at):
            raise Illegal("no_tray", "No working tray is connected. The doctor says why.")
        self._sensors = at.plan.tray_sensors
        return _say(CLEAR)

    def tag(self, uid: str, at: Situation) -> Commands:
        raise Illegal("walk_open", "The tray is learning the board. To stop that, hold “no”.")

    @property
    def wants(self) -> tuple[type[Gesture], ...]:
        return () if self._stage == "clear" else (PickedUp, Felt)

    @property
    def _visits(self) -> list[Visit]:
        return [*WALK, *(self._second_looks or ())]

    def _is_second_look(self, visit: Visit) -> bool:
        return visit in (self._second_looks or ())

    @property
    def _next(self) -> Visit | None:
        made = [entry.visit.section for entry in self._entries]
        for visit in self._visits:
            if visit.section not in made:
                return visit
            made.remove(visit.section)
        return None

    def _instruction(self) -> Message:
        if self._stage in ("clear", "empty"):
            return CLEAR if self._stage == "clear" else Message("walk_empty", "Wait a moment.")
        if not (visit := self._next):
            return CHECKING
        if self._is_second_look(visit):
            return Message(
                "walk_second_look",
                "To be sure, give section {section} a half turn, put the magic crystal on it, "
                "and press the colour.",
                section=visit.section,
            )
        if visit.quarters == 1:
            return Message(
                "walk_quarter", "Give this section a quarter turn, and put the magic crystal back."
            )
        if visit.quarters:
            return Message("walk_half", "Give this section a half turn, and put the magic crystal back.")
        if visit.section in self._refused:
            return Message(
                "walk_again",
                "Section {section} does not fit. Put the magic crystal on it, and press the colour it shows.",
                section=visit.section,
            )
        return Message("walk_next", "Section {section}.", section=visit.section) if self._entries else FIRST

    def handle(self, gesture: Gesture, at: Situation) -> Commands:
        match gesture, self._stage:
            case PickedUp(), "empty":
                self._stage, self._moved = "walking", True
                return _say(self._instruction())
            case PickedUp(), "walking":
                self._felt, self._moved = None, True
            case Felt(reading), "walking" if self._moved:
                self._felt = reading
                return self._enter() if self._colour else [Beep("show")]
        return super().handle(gesture, at)

    def press(self, button: str, at: Situation) -> Commands:
        if button not in COLOURS:
            return self.back(at)
        if self._stage == "clear":
            self._stage = "empty"
            return _say(self._instruction())
        if self._stage == "walking" and not self._next:  # the result could not be saved
            return self._go_on()
        if self._stage != "walking" or not self._moved or not (visit := self._next):
            raise Illegal("walk_not_yet", "Not yet. {instruction}", instruction=self._instruction())
        shown = [entry.colour for entry in self._entries if entry.visit.section == visit.section]
        if button in shown and not self._is_second_look(visit):
            raise Illegal(
                "walk_same_colour",
                "This section has shown {colour} before. Turn it further, or if that was wrong, press undo.",
                colour=button,
            )
        self._colour = button
        return self._enter() if self._felt else [Beep()]

    def _enter(self) -> Commands:
        visit = self._next
        assert visit and self._colour and self._felt
        self._entries.append(Entry(visit, self._colour, self._felt))
        self._colour, self._felt, self._moved = None, None, False
        return self._go_on()

    def _go_on(self) -> Commands:
        if self._next:
            return _say(self._instruction(), signal="right")
        self._stage = "checking"
        return [*_say(CHECKING), Compute(partial(_fit, self._sensors, tuple(self._entries)), self._fitted)]

    def back(self, at: Situation) -> Commands:
        """A section that was turned lies otherwise now, so it is begun anew."""
        if self._stage != "walking" or not (self._entries or self._colour):
            return super().back(at)
        if not self._colour:
            last = self._entries[-1].visit.section
            self._entries = [entry for entry in self._entries if entry.visit.section != last]
        self._colour, self._felt, self._moved = None, None, False
        lift = Message("walk_lift", "Lift the magic crystal.")
        return _say(lift, self._instruction(), signal="undone")

    def _fitted(self, result: "tray.Locator | set[int]", at: Situation) -> Commands:
        self._stage = "walking"
        if isinstance(result, set):
            return self._ask_again(result)
        if self._second_looks is None:
            sections = [visit.section for visit in WALK]
            self._second_looks = [
                Visit(section, 2) for section in result.doubts if sections.count(section) == 1
            ]
            if self._second_looks:
                return _say(self._instruction(), signal="question")
        found, game = TrayCalibration.of(self._game, result), self._game.id
        settings = at.settings.put(TRAY, found).with_board(game, _board(found))
        if last := settings.setups.get(game):  # the next game is played by tray, whatever the last one was
            settings = settings.with_options(game, {**last["options"], "mode": "tray"})
        done = Message("walk_done", "The tray is calibrated. Shuffle the sections before you play.")
        return [Save(settings), *finished(done)]

    def _ask_again(self, sections: set[int]) -> Commands:
        """A section that never fits is no slip of the player's."""
        self._refused.update(sections)
        if not sections or self._refused.most_common(1)[0][1] > RETAKES:
            failed = Message(
                "walk_failed",
                "The sensors’ readings do not fit together. Check that all lie the same way round, "
                "each on its own port. Keep magnets and loudspeakers away, and start again.",
            )
            return [Beep("refused"), Tell(failed, "refused"), EndTask()]
        self._entries = [entry for entry in self._entries if entry.visit.section not in sections]
        return _say(self._instruction(), signal="question")

    def view(self, at: Situation) -> dict[str, Any]:
        visit = self._next if self._stage == "walking" else None
        return {
            "game": self._game.id,
            "done": len(self._entries),
            "total": len(self._visits),
            "asks": ("colour" if self._felt else "crystal") if visit else self._stage,
            "section": visit and visit.section,
            "quarters": visit and visit.quarters,
            "say": self._instruction().json(),
        }


def _board(found: TrayCalibration) -> Options:
    return {"places": [list(place) for place in found.places], "corners": list(found.corners)}


def _fit(sensors: Any, entries: Sequence[Entry]) -> "tray.Locator | set[int]":
    """The locator, or the sections whose entries do not fit: none if it is the walk as a whole."""
    walk = [(entry.visit.section, entry.colour, entry.felt.field) for entry in entries]
    try:
        return tray.Locator.calibrate(sensors, walk, zero=entries[-1].felt.zero)
    except tray.WalkError as error:
        log.info("The tray's walk was refused: %s", error)
        return {misfit.section for misfit in error.misfits}
    except ValueError as error:
        log.warning("The tray's walk could not be fitted: %s", error)
        return set()


ON_TRAY = TrayUse(mode="tray", also=("quest",), dialogue=TrayWalk, walk=WALK, board=_board, lost=LOST)
