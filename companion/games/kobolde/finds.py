"""Finding lucky crystals, and winning: the rules that all modes share, and all that quick mode has."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

from companion.engine import Action, Illegal, Malformed, Message, Sound, State, fields, put
from companion.games.kobolde.board import SECTIONS


@dataclass
class Finds(State):
    found: tuple[tuple[int | None, ...], ...] = ()
    """By seat, the lucky crystals found; None for one whose symbol nobody entered."""
    taken: tuple[int, ...] = ()
    """The sections at which people have found theirs, as far as the tray has told them."""

    def begin(self) -> None:
        if min(map(self.needs, self.seats)) < 1:
            raise Malformed("head_start", "A head start must leave at least one lucky crystal to find.")
        self.found = tuple(() for _ in self.seats)
        self.scores = (0,) * len(self.players)

    def needs(self, seat: int) -> int:
        return int(self.options["crystals_to_win"] - self.options["head_start"][seat])

    def to_find(self, seat: int) -> int:
        return self.needs(seat) - self.scores[seat]

    def is_found(self, crystal: int) -> bool:
        return any(crystal in finds for finds in self.found)

    def count_find(self, seat: int, crystal: int | None) -> None:
        self.found = put(self.found, seat, (*self.found[seat], crystal))
        self.scores = tuple(map(len, self.found))
        self.tell(self.finding(seat, crystal))

    def find(self, seat: int, crystal: int | None) -> None:
        self.count_find(seat, crystal)
        if not self.to_find(seat):
            self.end([seat])

    def finding(self, seat: int, crystal: int | None) -> Message:
        return Message("found", "{player} finds a lucky crystal!", crystal=crystal, **self.who(seat))

    def sounds(self) -> list[Sound]:
        told = [(event.code, 0) for event in self.events if event.code in ("right", "wrong", "found", "won")]
        return told or super().sounds()

    def put_back(self, earlier: Self) -> list[Message]:
        return [
            self.crystal_back(seat, crystal)
            for seat in self.seats
            for crystal in self.found[seat][len(earlier.found[seat]) :]
        ]

    def crystal_back(self, seat: int, crystal: int | None) -> Message:
        return Message("back_find", "{player} puts the last lucky crystal back.", **self.who(seat))

    def details(self) -> dict[str, Any]:
        return {"found": [list(finds) for finds in self.found], "needs": list(map(self.needs, self.seats))}


@dataclass
class Quick(Finds):
    """The engine only hears who found which lucky crystal."""

    ACTIONS: ClassVar = {
        "find": {"seat": fields.integer, "crystal?": fields.integer, "section?": fields.integer}
    }
    ANSWERS: ClassVar = {"find": ("find",)}
    BOTS: ClassVar = False

    def begin(self) -> None:
        super().begin()
        self.ask("find", None)

    def legal(self) -> list[Action]:
        return [] if self.over else [{"type": "find", "seat": seat} for seat in self.seats]

    def on_find(self, seat: int, crystal: int | None = None, section: int | None = None) -> None:
        if crystal is not None and self.is_found(check_number(crystal)):
            raise Illegal("found_already", "That lucky crystal has been found already.")
        if section is not None:
            if check_number(section) in self.taken:
                raise counted_already()
            self.taken += (section,)
        self.find(self.check_seat(seat), crystal)

    def question(self) -> Message:
        return Message("ask_find", "Who found a lucky crystal?")

    def describe(self, action: Action) -> Message:
        return self.finding(action["seat"], action.get("crystal"))


def counted_already() -> Illegal:
    return Illegal("counted_already", "The lucky crystal that lay here is counted already.")


def check_number(number: int) -> int:
    if number not in SECTIONS:
        raise Illegal("one_to_sixteen", "Sections, lucky crystals and tokens are numbered from 1 to 16.")
    return number
