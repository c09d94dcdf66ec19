"""The quest's rules. Each turn is a look at new sections, and then two questions."""

from dataclasses import dataclass
from statistics import mean
from typing import Any, ClassVar, Self

from companion.engine import COLOURS, Action, Illegal, Message, Sound, fields
from companion.games.kobolde import words
from companion.games.kobolde.board import SECTIONS, colour
from companion.games.kobolde.finds import Finds, check_number
from companion.games.kobolde.narrator import GOBLINS
from companion.games.kobolde.steps import Sighting, Steps

NAME = Message("card_quest", "The goblins' quest")
GOAL, QUESTIONS = 14, 2
FIRST_LEVEL, TOP_LEVEL = 4, 18
TUNES = {"green": "giggle", "red": "song", "yellow": "hiccup", "blue": "snore"}


def span(level: int) -> int:
    """How many goblins a child must keep in mind at once."""
    return 2 + level // 3


def daylight(level: int) -> int:
    """The wrong answer that brings the night."""
    return 11 - level // 2


@dataclass
class Quest(Steps):
    """A sighting's `guess` is the goblin that was wanted, and is empty for a look."""

    ACTIONS: ClassVar = {"visit": {"to": fields.integer, "shown": colour}}
    ANSWERS: ClassVar = {"visit": ("visit",)}
    BOTS: ClassVar = False
    REFITS: ClassVar = False
    FEWEST: ClassVar = 1

    wanted: str | None = None
    night: int = 0
    sun: int = 0
    """The steps of the sun to the night, at first and now."""

    def begin(self) -> None:
        self.found, self.scores = ((),) * len(self.players), (0,) * len(self.players)
        self.goblins = (None,) * len(SECTIONS)
        self.night = self.sun = round(mean(map(daylight, self.options["level"])))
        self.ask("visit", 0)

    def recalls(self) -> list[Sighting]:
        return [each for each in self.sightings() if each.guess]

    def unseen(self) -> list[int]:
        return [section for section in SECTIONS if not self.goblins[section - 1]]

    def next_sections(self) -> list[int]:
        return [n for n in SECTIONS if n != self.at and n not in self.taken] if self.wanted else self.unseen()

    def legal(self) -> list[Action]:
        sections = [] if self.over else self.next_sections()
        return [{"type": "visit", "to": to, "shown": shown} for to in sections for shown in COLOURS]

    def on_visit(self, to: int, shown: str) -> None:
        if check_number(to) not in self.next_sections():
            raise Illegal("not_open", "Choose another section. {question}", question=self.question())
        # Whoever remembered a section that has been turned since is not wrong.
        wanted = None if self.goblins[to - 1] == self.wanted != shown else self.wanted
        self.sight(Sighting(self.actor, to, wanted or "", shown))
        if wanted:
            self.tell_verdict(wanted, shown)
        if shown == wanted:
            self.taken += (to,)
            self.count_find(self.actor, None)
        elif wanted:
            self.sun -= 1
        if len(self.taken) == GOAL or not self.sun:
            self.wanted = None
            self.end(self.seats if self.sun else ())
        else:
            self.go_on()

    def go_on(self) -> None:
        """Of the goblins that this child is to keep in mind, wants the one that has waited longest."""
        turn, answered = divmod(len(asked := [each.guess for each in self.recalls()]), QUESTIONS)
        self.ask("visit", turn % len(self.players))
        latest = dict.fromkeys(each.section for each in reversed(self.sightings()))
        met = [self.goblins[section - 1] for section in latest if section not in self.taken]
        kept = span(self.options["level"][self.actor])
        choices = set(met[:kept]) - {self.showing()}
        looks_on = not answered and (len(met) < kept or self.sightings()[-1].guess)
        if self.unseen() and (looks_on or not choices):
            self.wanted = None
        else:
            choices = choices or set(met) - {self.showing()} or set(met)
            waiting = dict.fromkeys([*reversed(asked), *COLOURS])
            self.wanted = [goblin for goblin in waiting if goblin in choices][-1]

    def carried(self, seat: int) -> dict[str, Any]:
        """A level rises less by a win than it falls by a loss, so about three quests in four are won."""
        level = self.options["level"][seat]
        misses = [not hit for hit in self.hits(seat)]
        share = mean(misses or [0]) * (GOAL + daylight(level)) / daylight(level)  # of what would lose alone
        if self.winners:
            level += 2 if share < 0.5 else 1 if share < 1 else 0
        else:
            level -= 4 if share >= 1 else 1
        return super().carried(seat) | {"level": min(max(level, 0), TOP_LEVEL)}

    # What the players see and hear

    def question(self) -> Message:
        if self.wanted:
            return Message(
                "ask_where", "{player}, where was {goblin}?", goblin=GOBLINS[self.wanted], **self.who()
            )
        return Message("ask_look", "{player}, visit a new section.", **self.who())

    def describe(self, action: Action) -> Message:
        return words.describe(self, {"type": "step", "to": action["to"]})

    def who_won(self) -> Message:
        if self.winners:
            return Message("quest_won", "All the goblins dance: you have won the quest!")
        return Message("quest_lost", "Night has come, and the goblins go to bed. Try again!")

    def sounds(self) -> list[Sound]:
        tune = [(TUNES[shown], 0)] if (shown := self.showing()) else []
        verdict = [(event.code, 0) for event in self.events if event.code in ("found", "wrong")]
        return tune + ([("won", 0)] if self.winners else verdict)

    def last_step(self) -> Action | None:
        return {"type": "visit", "to": self.at, "shown": self.showing()} if self.history else None

    def remember(self, earlier: Self, actions: tuple[Action, ...]) -> tuple[Action, ...]:
        return actions

    def put_back_for(self, corrected: Self, dropped: list[Action]) -> list[Message]:
        return Finds.put_back(self, corrected)

    def details(self) -> dict[str, Any]:
        own = {"wanted": self.wanted, "next": [] if self.over else self.next_sections()}
        progress = {"taken": sorted(self.taken), "goal": GOAL, "sun": self.sun, "night": self.night}
        return super().details() | own | progress
