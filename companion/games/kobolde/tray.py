"""Tray mode: nothing is laid or drawn. The pendulum tells each goblin, and the players their finds."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

from companion.engine import COLOURS, Action, Illegal, Message, fields, put
from companion.games.kobolde.board import CENTRE, SECTIONS, colour
from companion.games.kobolde.finds import check_number, counted_already
from companion.games.kobolde.steps import Steps

SOMEWHERE = -1
"""Where the magic crystal is after a step whose section nobody entered."""


@dataclass
class Tray(Steps):
    """The people's tokens are not known. A bot has none, and seeks sections that the table draws."""

    ACTIONS: ClassVar = {
        "seek": {"section": fields.integer},
        "step": {"to?": fields.integer, "guess": colour, "shown?": colour, "since?": colour},
        "find": {"seat": fields.integer},
    }
    ANSWERS: ClassVar = {"seek": ("seek",), "step": ("step", "find")}
    CHANCE: ClassVar = ("seek",)
    DEALT: ClassVar = ("seek",)

    piles: tuple[tuple[int, ...], ...] = ()
    """By seat, the sections that a bot will seek, in their order."""
    guess: str | None = None
    shown: str | None = None
    """Both of the last step, which is in the history only if its section is known."""
    stepped: int = 0
    """How many steps have been made, placed or not."""
    forgiven: int | None = None
    """With gentle finds, whoever has just guessed wrong. The turn has passed, but a find still counts."""
    emptied: bool = False
    """Whether a real lucky crystal has been taken since the last step."""

    def begin(self) -> None:
        super().begin()
        self.goblins = (None,) * len(SECTIONS)
        self.piles = ((),) * len(self.players)
        self.deal_on()

    def deal_on(self) -> None:
        """All piles are drawn before the first step, so that no undo or correction draws anew."""
        short = [seat for seat in self.bot_seats if len(self.piles[seat]) < self.needs(seat)]
        self.ask("seek" if short else "step", short[0] if short else 0)

    @property
    def shuffle(self) -> object:
        return self.piles

    def goal(self, seat: int) -> int | None:
        return next(iter(self.piles[seat][self.scores[seat] :]), None)

    def is_drawn(self, section: int) -> bool:
        return any(section in pile for pile in self.piles)

    def is_bare(self) -> bool:
        """Whether the lucky crystal has been taken from where the magic crystal stands."""
        return self.emptied or (self.at != SOMEWHERE and self.at in self.taken)

    def finders(self) -> list[int]:
        """Who may say now that their lucky crystal lies where the magic crystal stands."""
        if self.asks != "step" or self.at == CENTRE or self.is_bare():
            return []
        return [seat for seat in self.seats if seat in (self.actor, self.forgiven) and not self.piles[seat]]

    def legal(self) -> list[Action]:
        if self.asks == "seek":
            return [{"type": "seek", "section": number} for number in SECTIONS if not self.is_drawn(number)]
        if self.over:
            return []
        return [
            *({"type": "find", "seat": seat} for seat in self.finders()),
            *(step for section in self.next_sections() for step in self.steps_to(section)),
            *({"type": "step", "guess": guess, "shown": shown} for guess in COLOURS for shown in COLOURS),
        ]

    def assume(self) -> Action | None:
        return self.legal()[0] if self.asks == "seek" else None

    def on_seek(self, section: int) -> None:
        if self.is_drawn(check_number(section)):
            raise Illegal("sought_already", "That section has been drawn already.")
        self.piles = put(self.piles, self.actor, (*self.piles[self.actor], section))
        self.deal_on()

    def on_step(
        self, guess: str, to: int | None = None, shown: str | None = None, since: str | None = None
    ) -> None:
        shown = self.judge(to, guess, shown, since)
        self.stepped += 1
        gentle = guess != shown and self.options["lenient"]
        self.at, self.guess, self.shown, self.emptied = to or SOMEWHERE, guess, shown, False
        self.forgiven = self.actor if gentle else None
        if self.at == self.goal(self.actor) and (guess == shown or gentle):
            self.find(self.actor, None)
            self.pass_turn()
        elif guess != shown:
            self.pass_turn()

    def on_find(self, seat: int) -> None:
        self.check_find(self.check_seat(seat))
        self.emptied, self.taken = True, (*self.taken, self.at)
        self.find(seat, None)
        if seat == self.to_act:
            self.pass_turn()

    def check_new(self, action: Action) -> None:
        if action["type"] == "find" and self.is_bare():
            raise counted_already()

    def check_find(self, seat: int) -> None:
        if self.piles[seat]:
            raise Illegal("bots_find", "The table counts a bot's finds by itself.")
        if self.at == CENTRE:
            raise Illegal("nothing_in_centre", "No lucky crystal lies in the centre. Make a step first.")
        if self.emptied:
            raise counted_already()
        if seat not in (self.actor, self.forgiven):
            raise Illegal(
                "not_finders_turn",
                "{other} cannot find one now: it is the turn of {player}.",
                other=self.players[seat],
                **self.who(),
            )

    def pass_turn(self) -> None:
        if self.over:
            return
        self.ask("step", (self.actor + 1) % len(self.players))
        if self.at == self.goal(self.actor):
            self.find(self.actor, None)
            self.pass_turn()

    # What the players see and hear

    def last_step(self) -> Action | None:
        if self.at != SOMEWHERE:
            return super().last_step()
        return {"type": "step", "guess": self.guess, "shown": self.shown}

    def showing(self) -> str | None:
        return self.shown

    def question(self) -> Message:
        return self.describe({"type": "seek"}) if self.asks == "seek" else super().question()

    def describe(self, action: Action) -> Message:
        return self.finding(action["seat"], None) if action["type"] == "find" else super().describe(action)

    def public(self, action: Action) -> Action:
        return {"type": "seek"} if action["type"] == "seek" else super().public(action)

    def put_back(self, earlier: Self) -> list[Message]:
        moved = self.stepped != earlier.stepped and (self.at != earlier.at or self.at == SOMEWHERE)
        real = [step for step in super().put_back(earlier) if not self.piles[step.params["seat"]]]
        return [earlier.magic_back()] * moved + real

    def details(self) -> dict[str, Any]:
        own = {
            "at": None if self.at == SOMEWHERE else self.at,
            "sought": [None if self.over else self.goal(seat) for seat in self.seats],
            "finders": self.finders(),
            "taken": [section for section in SECTIONS if section in self.taken],
        }
        # A quarter turn needs no gesture, so any goblin may have changed since it was shown.
        unsure = {"known": [False] * len(SECTIONS)} if self.options["quarter_turn"] else {}
        return super().details() | own | unsure
