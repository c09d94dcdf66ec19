"""Laid mode: the engine knows where everything lies, and keeps the goblins to itself."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from companion.engine import Action, Illegal, Message, Sound, fields, put
from companion.games.kobolde import board, words
from companion.games.kobolde.board import CENTRE, SECTIONS, colour
from companion.games.kobolde.finds import check_number
from companion.games.kobolde.steps import QuarterTurn, Steps


@dataclass
class Laid(Steps):
    ACTIONS: ClassVar = {
        "lay": {"crystal": fields.integer, "goblin?": colour, "tag?": fields.uid},
        "draw": {"token": fields.integer},
        "step": {"to": fields.integer, "guess": colour, "shown?": colour, "since?": colour},
        "turn": {"section": fields.integer, "clockwise": fields.boolean},
        "pass": {},
    }
    ANSWERS: ClassVar = {"lay": ("lay",), "draw": ("draw",), "step": ("step",), "turn": ("turn", "pass")}
    CHANCE: ClassVar = ("lay", "draw")
    FOLLOW_UPS: ClassVar = ("draw", "turn")
    SWAPS: ClassVar = ("crystal",)

    # These two run by section: section 1 is item 0.
    crystals: tuple[int, ...] = ()
    tags: tuple[str | None, ...] = ()
    tokens: tuple[int | None, ...] = ()
    """By seat, the lucky crystal sought."""

    def begin(self) -> None:
        super().begin()
        self.tokens = (None,) * len(self.players)
        self.ask("lay", None)

    @property
    def shuffle(self) -> object:
        return self.crystals

    def section_of(self, crystal: int) -> int:
        return self.crystals.index(crystal) + 1

    def goal(self, seat: int) -> int | None:
        return (token := self.tokens[seat]) and self.section_of(token)

    def is_drawn(self, token: int) -> bool:
        return token in self.tokens or self.is_found(token)

    def legal(self) -> list[Action]:
        match self.asks:
            case "lay":
                return [
                    {"type": "lay", "crystal": number} for number in SECTIONS if number not in self.crystals
                ]
            case "draw":
                return [{"type": "draw", "token": number} for number in SECTIONS if not self.is_drawn(number)]
            case "step":
                return [step for section in self.next_sections() for step in self.steps_to(section)]
            case "turn":
                others = [section for section in SECTIONS if section != self.at]
                turns = [
                    {"type": "turn", "section": n, "clockwise": way} for n in others for way in (True, False)
                ]
                return [*turns, {"type": "pass"}]
        return []

    def on_lay(self, crystal: int, goblin: str | None = None, tag: str | None = None) -> None:
        if check_number(crystal) in self.crystals:
            raise already_laid(self.section_of(crystal))
        self.check_new_section(tag)
        self.crystals += (crystal,)
        self.goblins += (goblin,)
        self.tags += (tag,)
        if len(self.crystals) == len(SECTIONS):
            self.ask("draw", 0)

    def check_new_section(self, tag: str | None) -> None:
        if tag and tag in self.tags:
            raise already_laid(self.tags.index(tag) + 1)

    def on_draw(self, token: int) -> None:
        if self.is_drawn(check_number(token)):
            raise Illegal("drawn_already", "That token has been drawn already.")
        self.tell(self.describe({"type": "draw", "token": token}))
        self.tokens = put(self.tokens, self.actor, token)
        if None in self.tokens:
            self.ask("draw", self.actor + 1)
        elif self.at != CENTRE and self.options["quarter_turn"]:
            self.ask("turn", self.actor)
        else:
            self.pass_turn()

    def on_step(self, to: int, guess: str, shown: str | None = None, since: str | None = None) -> None:
        shown = self.judge(to, guess, shown, since)
        if self.is_at_own() and (guess == shown or self.options["lenient"]):
            self.take_crystal()
        elif guess != shown:
            self.pass_turn()

    def on_turn(self, section: int, clockwise: bool) -> None:
        self.check_turn(section)
        self.tell(self.describe({"type": "turn", "section": section, "clockwise": clockwise}))
        goblin = board.turned(self.options["corners"], self.goblins[section - 1], clockwise)
        self.goblins = put(self.goblins, section - 1, goblin)
        self.history += (QuarterTurn(section, clockwise),)
        self.pass_turn()

    def check_turn(self, section: int) -> None:
        if check_number(section) == self.at:
            raise Illegal("under_crystal", "The section under the magic crystal cannot be turned.")

    def on_pass(self) -> None:
        self.pass_turn()

    def is_at_own(self) -> bool:
        return self.at != CENTRE and self.crystals[self.at - 1] == self.tokens[self.actor]

    def take_crystal(self) -> None:
        seat = self.actor
        self.find(seat, self.tokens[seat])
        self.tokens = put(self.tokens, seat, None)
        if not self.over:
            self.ask("draw", seat)

    def pass_turn(self) -> None:
        self.ask("step", (self.actor + 1) % len(self.players))
        if self.is_at_own():
            self.take_crystal()

    # What the players see and hear

    def where(self, section: int) -> Message:
        if self.is_found(crystal := self.crystals[section - 1]):
            return Message("place_empty", "where the {crystal} lay", crystal=crystal)
        return Message("place_beside", "beside the {crystal}", crystal=crystal)

    def question(self) -> Message:
        match self.asks:
            case "lay":
                count = len(SECTIONS) - len(self.crystals)
                return Message(
                    "ask_lay_section",
                    "Lay the sections and their lucky crystals: {count} to go.",
                    count=count,
                )
            case "draw":
                return Message("ask_draw", "{player}, draw a token.", **self.who())
            case "turn":
                return Message("ask_turn", "{player}, give a section a quarter turn?", **self.who())
        return super().question()

    def sounds(self) -> list[Sound]:
        return [("question", self.actor + 1)] if self.asks == "turn" else super().sounds()

    def put_back(self, earlier: Self) -> list[Message]:
        steps = [
            Message("back_section", "Take the {crystal} and its section off the board.", crystal=crystal)
            for crystal in self.crystals[len(earlier.crystals) :][::-1]
        ]
        steps += [
            words.token_back(self, seat, token)
            for seat, token in enumerate(self.tokens)
            if token and not earlier.is_drawn(token)
        ]
        turns = (event for event in self.history[len(earlier.history) :] if isinstance(event, QuarterTurn))
        steps += [words.turn_back(at, self.where(at), clockwise) for at, clockwise in turns]
        return steps + [earlier.magic_back()] * (self.at != earlier.at) + super().put_back(earlier)

    def put_back_for(self, corrected: Self, dropped: list[Action]) -> list[Message]:
        tokens = [each["token"] for each in dropped if "token" in each]
        steps = [
            words.token_back(self, seat, token)
            for seat in self.seats
            for token in tokens
            if token in (self.tokens[seat], *self.found[seat]) and not corrected.is_drawn(token)
        ]
        goblins = list(self.goblins)
        for turn in (each for each in reversed(dropped) if each["type"] == "turn"):
            # A section stays turned if a later step has shown its goblin, which the game then goes by.
            at = turn["section"] - 1
            if goblins[at] is None or goblins[at] != corrected.goblins[at]:
                goblins[at] = board.turned(self.options["corners"], goblins[at], not turn["clockwise"])
                steps.append(words.turn_back(at + 1, self.where(at + 1), turn["clockwise"]))
        lost = [each for finds in self.found for each in finds if each and not corrected.is_found(each)]
        return steps + super().put_back_for(corrected, dropped) + list(map(corrected.lay_back, lost))

    def quarter_turns(self) -> Counter[QuarterTurn]:
        return Counter(event for event in self.history if isinstance(event, QuarterTurn))

    def changes_from(self, before: Self) -> list[Message]:
        was = dict(enumerate(before.crystals, 1))
        told = [
            words.beside(n, crystal) for n, crystal in enumerate(self.crystals, 1) if was.get(n) != crystal
        ]
        for seat in self.seats:
            had, has = before.found[seat], self.found[seat]
            told += [words.not_found(self, seat, crystal) for crystal in had if crystal not in has]
            told += [words.has_found(self, seat, crystal) for crystal in has if crystal not in had]
            if (token := self.tokens[seat]) not in (None, before.tokens[seat]):
                told.append(words.seeking(self, seat, token))
        if (turns := self.quarter_turns()) > (earlier := before.quarter_turns()):
            told += [words.turned(self.where(at), way) for at, way in turns - earlier]
        return told + super().changes_from(before)

    def crystal_back(self, seat: int, crystal: int | None) -> Message:
        assert crystal
        return self.lay_back(crystal)

    def lay_back(self, crystal: int) -> Message:
        params = {"crystal": crystal, "section": self.section_of(crystal)}
        return Message("back_crystal", "Put the {crystal} back where it lay.", **params)

    def details(self) -> dict[str, Any]:
        return super().details() | {"crystals": list(self.crystals), "tokens": list(self.tokens)}


def already_laid(position: int) -> Illegal:
    return Illegal("laid_already", "That piece is laid already.", position=position)
