"""Messages as they are said: in any of the table's languages, with the pieces by their names."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from babel import Locale
from babel.numbers import format_decimal

from companion import cards
from companion.catalogues import SHELL, SOURCE, for_browser
from companion.engine import Game, Message
from companion.engine.messages import Words
from companion.games import GAMES
from companion.plugins import folder_of
from firmware.speaker.text import speakable

SEAT_COLOURS = {
    "green": Message("colour_green", "green"),
    "red": Message("colour_red", "red"),
    "yellow": Message("colour_yellow", "yellow"),
    "blue": Message("colour_blue", "blue"),
    "violet": Message("colour_violet", "violet"),
    "white": Message("colour_white", "white"),
    "orange": Message("colour_orange", "orange"),
    "turquoise": Message("colour_turquoise", "turquoise"),
}
"""The buttons' colours, and then those of the further seats."""

BY_CARDS = Message(
    "by_cards",
    "hold “no” while > tap the Hold card before; hold “no” and > tap the Hold card and; "
    "hold “no” > tap the Hold card and then “no”; hold the green button > hold green; "
    "hold green > tap the Hold card and then the green card; “no” > the No card; "
    "press undo > tap the Undo card; press green > tap the green card; press red > tap the red card; "
    "press  > tap ",
)
"""How a line about the buttons becomes one about their cards: each language's phrases, replaced in turn."""


@cache
def _templates(language: str) -> dict[str, Any]:
    """By code. Messages bring their English along."""
    packages = () if language == SOURCE else (SHELL, *map(folder_of, GAMES.values()))
    return {code: entry for each in packages for code, entry in for_browser(each, language)["codes"].items()}


@cache
def _for_cards(template: str, language: str) -> str:
    text = f" {template}"
    for phrases in _templates(language).get(BY_CARDS.code, BY_CARDS.template).split("; "):
        old, new = phrases.split(" > ")
        text = text.replace(f" {old}", f" {new}")
        text = text.replace(f" {old[0].upper()}{old[1:]}", f" {new[0].upper()}{new[1:]}")
    return text


@dataclass(frozen=True)
class Wording(Words):
    """Words messages about one game. `names` are the owner's names and icons, by piece."""

    language: str
    game: Game | None
    names: Mapping[str, Mapping[str, Any]]
    by_cards: bool = field(default=False, kw_only=True)

    def __call__(self, message: Message) -> str:
        template = _templates(self.language).get(message.code, message.template)
        if not isinstance(template, str):
            template = template.get(Locale(self.language).plural_form(message.params["n"]), message.template)
        if self.by_cards:
            template = _for_cards(template, self.language)
        with suppress(LookupError, ValueError):  # a plug-in's translation may name a parameter wrongly
            return self.fill(template, message).strip()
        return message.text

    def series(self, name: str, items: Sequence[str]) -> str:
        if len(items) > 1 and name in ("players", "tiles"):
            return self(Message("say_and", "{first} and {last}", first=", ".join(items[:-1]), last=items[-1]))
        return super().series(name, items)

    def item(self, name: str, value: Any) -> str:
        if name == "colour" and value in SEAT_COLOURS:
            return self(SEAT_COLOURS[value])
        if isinstance(value, float):
            return format_decimal(value, locale=self.language, group_separator=False)
        if name == "piece":
            return self.piece(str(value))
        if self.game and value is not None and (form := self.game.narrator.PIECES.get(name)):
            return self.piece(f"{self.game.id}/{form.format(value)}")
        return str(value)

    def can_say(self, name: str) -> bool:
        return bool(name)

    def piece(self, piece: str) -> str:
        """What a piece is called, by its full id."""
        look, (owner, _, name) = self.names.get(piece, {}), piece.partition("/")
        if self.can_say(look.get("name") or ""):
            return str(look["name"])
        if owner == cards.OWNER:
            return self(cards.name_of(name))
        with suppress(Exception):  # a plug-in's fault must not silence the table
            if called := GAMES[owner].narrator().name(name, look.get("icon")):
                return replace(self, game=GAMES[owner])(called)
        return name or piece


def title_of(game: Game, language: str) -> str:
    return Wording(language, None, {})(game.called) if game.called else game.title


@dataclass(frozen=True)
class Spoken(Wording):
    """For the speaker. A name that cannot be said gives way to the seat's colour, or the piece's own name."""

    players: Sequence[str]

    def can_say(self, name: str) -> bool:
        return bool(speakable(name, self.language))

    def item(self, name: str, value: Any) -> str:
        if value in self.players and not self.can_say(value):
            return self(list(SEAT_COLOURS.values())[self.players.index(value) % len(SEAT_COLOURS)])
        return super().item(name, value)
