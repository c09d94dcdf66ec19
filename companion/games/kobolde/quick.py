"""Quick mode: the engine only hears who found which lucky crystal."""

from dataclasses import dataclass
from typing import ClassVar

from companion.engine import Action, Illegal, Message, fields
from companion.games.kobolde.finds import Finds, check_number, counted_already


@dataclass
class Quick(Finds):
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
