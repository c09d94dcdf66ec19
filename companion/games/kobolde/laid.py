"""Laid mode: the engine knows where everything lies, and keeps the goblins to itself."""

from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

from companion.engine import COLOURS, Action, Illegal, Message, Sound, fields, put
from companion.games.kobolde import board, words
from companion.games.kobolde.board import CENTRE, SECTIONS, colour
from companion.games.kobolde.finds import Finds, check_number


class Sighting(NamedTuple):
    seat: int
    section: int
    guess: str
    shown: str


class QuarterTurn(NamedTuple):
    section: int
    clockwise: bool


@dataclass
class Laid(Finds):
    ACTIONS: ClassVar = {
        "lay": {"crystal": fields.integer, "goblin?": colour, "tag?": fields.uid},
        "draw": {"token": fields.integer},
        "step": {"to": fields.integer, "guess": colour, "shown?": colour},
        "turn": {"section": fields.integer, "clockwise": fields.boolean},
        "pass": {},
    }
    ANSWERS: ClassVar = {"lay": ("lay",), "draw": ("draw",), "step": ("step",), "turn": ("turn", "pass")}
    CHANCE: ClassVar = ("lay", "draw")

    # These three run by section: section 1 is item 0.
    crystals: tuple[int, ...] = ()
    tags: tuple[str | None, ...] = ()
    goblins: tuple[str | None, ...] = ()
    """The secret. All else is what the players have seen."""

    at: int = CENTRE
    tokens: tuple[int | None, ...] = ()
    """By seat, the lucky crystal sought."""
    history: tuple[Sighting | QuarterTurn, ...] = ()

    def begin(self) -> None:
        super().begin()
        self.tokens = (None,) * len(self.players)
        self.ask("lay", None)
        if sections := board.cut_off(self.options["paths"]):
            self.tell(
                Message("cut_off", "The paths do not join these to the rest: {sections}.", sections=sections)
            )

    @property
    def secret(self) -> bool:
        return not self.over

    def section_of(self, crystal: int) -> int:
        return self.crystals.index(crystal) + 1

    def next_sections(self) -> list[int]:
        """Where no way on was entered, any other section counts, so that the game cannot get stuck."""
        return board.neighbours(self.options["paths"], self.at) or board.neighbours((), self.at)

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

    def steps_to(self, section: int) -> list[Action]:
        steps = [{"type": "step", "to": section, "guess": guess} for guess in COLOURS]
        return (
            steps if self.goblins[section - 1] else [step | {"shown": c} for step in steps for c in COLOURS]
        )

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

    def on_step(self, to: int, guess: str, shown: str | None = None) -> None:
        self.check_step(to)
        if not (shown := shown or self.goblins[to - 1]):
            raise Illegal("needs_shown", "Say which goblin the magic crystal shows there.")
        self.at, self.goblins = to, put(self.goblins, to - 1, shown)
        self.history += (Sighting(self.actor, to, guess, shown),)
        self.tell(words.verdict(self, guess == shown, shown))
        if self.is_at_own() and (guess == shown or self.options["lenient"]):
            self.take_crystal()
        elif guess != shown:
            self.pass_turn()

    def check_step(self, to: int) -> None:
        if to == CENTRE:
            raise Illegal("centre_again", "The magic crystal never goes back to the centre.")
        if check_number(to) == self.at:
            raise Illegal("stands_there", "The magic crystal stands there already.")
        if to not in self.next_sections():
            raise Illegal("no_path", "No path leads from the magic crystal to section {section}.", section=to)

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

    def seen(self) -> list[str | None]:
        """By section, what a perfect memory would know."""
        known: list[str | None] = [None] * len(self.crystals)
        for event in self.history:
            if isinstance(event, Sighting):
                known[event.section - 1] = event.shown
            else:
                known[event.section - 1] = board.turned(
                    self.options["corners"], known[event.section - 1], event.clockwise
                )
        return known

    def recalls(self) -> list[Sighting]:
        """The steps onto sections that had been shown before."""
        sightings = [event for event in self.history if isinstance(event, Sighting)]
        first = {sighting.section: index for index, sighting in reversed(list(enumerate(sightings)))}
        return [sighting for index, sighting in enumerate(sightings) if index > first[sighting.section]]

    def skills(self) -> list[float | None]:
        tries = [
            [step.guess == step.shown for step in self.recalls() if step.seat == seat] for seat in self.seats
        ]
        return [sum(hits) / len(hits) if hits else None for hits in tries]

    def discs(self) -> dict[str, str]:
        return {tag: goblin for tag, goblin in zip(self.tags, self.goblins, strict=True) if tag and goblin}

    def question(self) -> Message:
        return words.question(self, len(self.crystals))

    def describe(self, action: Action) -> Message:
        return words.describe(self, action)

    def public(self, action: Action) -> Action:
        return {key: value for key, value in action.items() if key not in ("goblin", "guess", "shown")}

    def sounds(self) -> list[Sound]:
        return [("question", self.actor + 1)] if self.asks == "turn" else super().sounds()

    def put_back(self, earlier: Self) -> list[Message]:
        steps = [
            words.section_back(section) for section in range(len(self.crystals), len(earlier.crystals), -1)
        ]
        steps += [
            words.token_back(self, seat, token)
            for seat, token in enumerate(self.tokens)
            if token and not earlier.is_drawn(token)
        ]
        turns = (event for event in self.history[len(earlier.history) :] if isinstance(event, QuarterTurn))
        steps += [words.turn_back(*turn) for turn in turns]
        return steps + [words.magic_back(earlier.at)] * (self.at != earlier.at) + super().put_back(earlier)

    def crystal_back(self, seat: int, crystal: int | None) -> Message:
        assert crystal
        section = self.section_of(crystal)
        return Message(
            "back_crystal", "Put {crystal} back beside section {section}.", crystal=crystal, section=section
        )

    def details(self) -> dict[str, Any]:
        hints = self.options["hints"]
        seen = self.seen() if hints != "none" else []
        return super().details() | {
            "crystals": list(self.crystals),
            "known": [goblin is not None for goblin in self.goblins],
            "at": self.at,
            "shown": self.goblins[self.at - 1] if self.at != CENTRE else None,
            "next": self.next_sections() if self.asks == "step" else [],
            "tokens": list(self.tokens),
            "seen": [goblin is not None for goblin in seen] or None,
            "goblins": list(self.goblins) if self.over else seen if hints == "colours" else None,
        }


def already_laid(position: int) -> Illegal:
    return Illegal("laid_already", "That piece is laid already, as number {position}.", position=position)
