"""The rules that the modes with steps share: where the magic crystal may go, and what has been seen."""

from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

from companion.engine import COLOURS, Action, Illegal, Message, put
from companion.games.kobolde import board, directions, words
from companion.games.kobolde.board import CENTRE, SECTIONS
from companion.games.kobolde.finds import Finds, check_number

HIDDEN = ("goblin", "guess", "shown", "since")
"""The fields of actions that name a goblin."""


class Sighting(NamedTuple):
    """A step, as the whole table saw it."""

    seat: int
    section: int
    guess: str
    shown: str
    since: str | None = None
    """What the pendulum has shown there since, in a step that was taken back."""


class QuarterTurn(NamedTuple):
    """A section that was turned by the additional rule."""

    section: int
    clockwise: bool


@dataclass
class Steps(Finds):
    """A game whose every step is followed."""

    CARRIES: ClassVar = True

    goblins: tuple[str | None, ...] = ()
    """The secret, by section: section 1 is item 0. All else is what the players have seen."""
    at: int = CENTRE
    history: tuple[Sighting | QuarterTurn, ...] = ()
    overruled: tuple[int, ...] = ()
    """The section of each step at which the pendulum showed another goblin than the one expected."""

    def begin(self) -> None:
        super().begin()
        if sections := board.cut_off(self.options["paths"]):
            self.tell(
                Message("cut_off", "The paths do not join these to the rest: {sections}.", sections=sections)
            )

    @property
    def secret(self) -> bool:
        return not self.over

    @property
    def shuffle(self) -> object:
        """Something that chance has made different in each game, from which a bot takes its luck."""
        return ()

    def goal(self, seat: int) -> int | None:
        """The section that a player seeks, if the table knows it."""
        return None

    def next_sections(self) -> list[int]:
        """Where no way on was entered, any other section counts, so that the game cannot get stuck."""
        first = board.central(self.options["places"]) if self.at == CENTRE else []
        entered = board.neighbours(self.options["paths"], self.at) if self.options["paths"] else first
        return entered or board.neighbours((), self.at)

    def steps_to(self, section: int) -> list[Action]:
        steps = [{"type": "step", "to": section, "guess": guess} for guess in COLOURS]
        return (
            steps if self.goblins[section - 1] else [step | {"shown": c} for step in steps for c in COLOURS]
        )

    def check_step(self, to: int) -> None:
        if to == CENTRE:
            raise Illegal("centre_again", "The magic crystal never goes back to the centre.")
        if check_number(to) == self.at:
            raise Illegal("stands_there", "The magic crystal stands there already.")
        if to in self.next_sections():
            return
        if not self.options["paths"]:
            raise Illegal("not_central", "The first step goes to one of the four sections round the centre.")
        raise Illegal("no_path", "No path leads from the magic crystal to that section.", section=to)

    def judge(self, to: int | None, guess: str, shown: str | None, since: str | None) -> str:
        """Gives a step its verdict, and returns the goblin. One with no section stays out of the history."""
        if to is not None:
            self.check_step(to)
            shown = shown or self.goblins[to - 1]
        if not shown:
            raise Illegal("needs_shown", "Say which goblin the magic crystal shows there.")
        if to is not None:
            self.sight(Sighting(self.actor, to, guess, shown, since))
        self.tell_verdict(guess, shown)
        return shown

    def tell_verdict(self, guess: str, shown: str) -> None:
        if guess == shown:
            self.tell(Message("right", "Right, it is {colour}!", colour=shown, **self.who()))
        else:
            self.tell(Message("wrong", "No, it is {colour}.", colour=shown, **self.who()))

    def sight(self, step: Sighting) -> None:
        """What the pendulum shows is the truth from now on."""
        if step.since or self.goblins[step.section - 1] not in (None, step.shown):
            self.overruled += (step.section,)
        self.goblins = put(self.goblins, step.section - 1, step.since or step.shown)
        self.at, self.history = step.section, (*self.history, step)

    def remember(self, earlier: Self, actions: tuple[Action, ...]) -> tuple[Action, ...]:
        """What the pendulum showed goes to the section's last step, whose verdict stays, or to its laying."""
        lays = [index for index, action in enumerate(actions) if action["type"] == self.LAYING]
        for section in set(self.overruled[len(earlier.overruled) :]):
            steps = [index for index, action in enumerate(actions) if action.get("to") == section]
            learnt = {"since" if steps else "goblin": self._unturned(section, len(steps))}
            for index in steps[-1:] or lays[section - 1 : section]:
                actions = put(actions, index, actions[index] | learnt)
        return actions

    def _unturned(self, section: int, visits: int) -> str | None:
        """A section's goblin, less the quarter turns that it got after that many steps onto it."""
        goblin = self.goblins[section - 1]
        for event in (event for event in self.history if event.section == section):
            if isinstance(event, Sighting):
                visits -= 1
            elif visits <= 0:
                goblin = board.turned(self.options["corners"], goblin, not event.clockwise)
        return goblin

    def last_step(self) -> Action | None:
        """With the goblin that was shown."""
        if not (steps := self.sightings()):
            return None
        return {"type": "step", "to": self.at, "guess": steps[-1].guess, "shown": steps[-1].shown}

    def showing(self) -> str | None:
        """The goblin under the magic crystal."""
        return self.goblins[self.at - 1] if self.at in SECTIONS else None

    def seen(self) -> list[str | None]:
        """By section, what a perfect memory would know."""
        known: list[str | None] = [None] * len(self.goblins)
        for event in self.history:
            at = event.section - 1
            if isinstance(event, Sighting):
                known[at] = event.since or event.shown
            else:
                known[at] = board.turned(self.options["corners"], known[at], event.clockwise)
        return known

    def sightings(self) -> list[Sighting]:
        return [event for event in self.history if isinstance(event, Sighting)]

    def recalls(self) -> list[Sighting]:
        """The steps onto sections that had been shown before."""
        sightings = self.sightings()
        first = {sighting.section: index for index, sighting in reversed(list(enumerate(sightings)))}
        return [sighting for index, sighting in enumerate(sightings) if index > first[sighting.section]]

    def hits(self, *seats: int) -> list[bool]:
        """For each recall by these players, whether it was right."""
        return [step.guess == step.shown for step in self.recalls() if step.seat in seats]

    def carried(self, seat: int) -> dict[str, Any]:
        return {"best": max(self.options["best"][seat], sum(self.hits(seat)))}

    def skills(self) -> list[float | None]:
        return [sum(hits) / len(hits) if hits else None for hits in map(self.hits, self.seats)]

    def where(self, section: int) -> Message:
        """What follows "the section", for those who look at the real board."""
        return directions.place(self.options, section)

    def magic_back(self) -> Message:
        if self.at == CENTRE:
            return Message("back_centre", "Put the magic crystal back in the centre.")
        if self.at not in SECTIONS:
            return Message("back_before", "Put the magic crystal back where it stood before.")
        params = {"section": self.at, "where": self.where(self.at)}
        return Message("back_magic", "Put the magic crystal back on the section {where}.", **params)

    def question(self) -> Message:
        return Message("ask_step", "{player}, name a goblin and move on.", **self.who())

    def describe(self, action: Action) -> Message:
        return words.describe(self, action)

    def public(self, action: Action) -> Action:
        return {key: value for key, value in action.items() if key not in HIDDEN}

    def implied(self, action: Action) -> Action:
        known = action["type"] == "step" and "to" in action and self.goblins[action["to"] - 1]
        return {"shown": action.get("shown", known)} if known else {}

    def put_back_for(self, corrected: Self, dropped: list[Action]) -> list[Message]:
        moved = self.at != corrected.at and any(action["type"] == "step" for action in dropped)
        finds = [self.crystal_back(action["seat"], None) for action in dropped if action["type"] == "find"]
        return [corrected.magic_back()] * moved + finds

    def changes_from(self, before: Self) -> list[Message]:
        told = words.path_changes(before.options["paths"], self.options["paths"])
        if before.at != self.at == CENTRE:
            told.append(Message("change_centre", "The magic crystal stands in the centre."))
        elif before.at != self.at and self.at in SECTIONS:
            where = self.where(self.at)
            told.append(
                Message("change_magic", "The magic crystal stands on the section {where}.", where=where)
            )
        return told

    def details(self) -> dict[str, Any]:
        hints = self.options["hints"]
        seen = self.seen() if hints != "none" else []
        return super().details() | {
            "known": [goblin is not None for goblin in self.goblins],
            "at": self.at,
            "shown": self.showing(),
            "next": self.next_sections() if self.asks == "step" else [],
            "seen": [goblin is not None for goblin in seen] or None,
            "goblins": list(self.goblins) if self.over else seen if hints == "colours" else None,
        }
