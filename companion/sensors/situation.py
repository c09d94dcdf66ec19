"""All that an input may know of the table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from companion.engine import Action, Game, Gesture, Illegal, Malformed, Match, Message, Tap, fields
from companion.engine.text import quote
from companion.sensors import uids
from companion.settings import Settings, Stored
from firmware.readings import Fault
from wiring.plan import Plan

T = TypeVar("T")
Pieces = Mapping[str, Mapping[str, int]]
"""By game, and for the table's own cards: how many of each piece carry a tag, by their full names."""


@dataclass(frozen=True)
class Presets:
    """What a simulated table brings along, so that it needs no workshop. It is never stored."""

    tags: Mapping[str, str] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)


@dataclass(frozen=True, kw_only=True)
class Situation:
    """The table at one moment, to read."""

    games: Mapping[str, Game]
    pieces: Pieces
    plan: Plan
    presets: Presets
    settings: Settings
    tags: Mapping[str, str]
    """The enrolled pieces, by UID."""
    parts: Mapping[str, Message | None]
    """The fault of each part that has been tried; None if it works."""
    seq: int
    """The revision that the players have been told."""
    game_id: int | None
    match: Match | None
    """The game as the players have been told it."""
    suspense: bool
    """Whether a verdict is waiting to be told."""
    bots_move: Action | None
    in_task: bool
    """Whether a guided task has the sensors."""
    wants: tuple[type[Gesture], ...]
    """The kinds of gesture that could mean something now."""

    def require_match(self) -> Match:
        if not self.match:
            raise no_game()
        return self.match

    def works(self, part: str) -> bool:
        return part in self.parts and self.parts[part] is None

    def stored(self, key: Stored[T]) -> T:
        """A sensor's setting, or else its preset."""
        return self.settings.get(key) or self.presets.settings.get(key)

    def tap(self, uid: str) -> Tap:
        """Of that tag, spelled as it is enrolled, which may be from another tool's list."""
        uid = uids.enrolled_as(uid, self.tags)
        game, _, piece = (self.tags.get(uid) or self.presets.tags.get(uid, "")).partition("/")
        return Tap(piece, uid, game=game)


def check_piece(pieces: Pieces, name: str, value: Any) -> str:
    """Checks a piece's full name."""
    text = fields.string(name, value).strip().lower()
    known = pieces.get(text.partition("/")[0], next(iter(pieces.values())))
    if text not in known:
        raise Malformed(
            "unknown_piece",
            "{value} is not a piece. One is called {example}.",
            value=quote(value),
            example=next(iter(known), ""),
        )
    return text


def no_game() -> Illegal:
    return Illegal("no_game", "No game is running. To start, tap a game's card, or use a phone.")


def refusal_of(fault: Fault) -> Illegal:
    """A fault of the firmware, with the message that the phones word."""
    return Illegal(fault.code, fault.text.replace("{", "{{").replace("}", "}}"), **fault.params)
