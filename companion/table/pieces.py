"""The pieces of all games, and what their owner calls them."""

import re
from typing import Any

from companion import cards
from companion.engine import Malformed, Match, fields
from companion.engine.text import quote
from companion.games import GAMES
from companion.sensors.situation import Pieces, check_piece


def of_game(game: str) -> dict[str, int]:
    """How many of each piece a game has, or of each card the table, by their full names."""
    own = cards.all_cards() if game == cards.OWNER else GAMES[game].pieces
    return {f"{game}/{name}": number for name, number in own.items()}


def of_all() -> Pieces:
    return {owner: of_game(owner) for owner in (*GAMES, cards.OWNER)}


def piece(name: str, value: Any) -> str:
    """Checks a piece's full name."""
    return check_piece(of_all(), name, value)


def icon(name: str, value: Any) -> str:
    if not re.fullmatch(r"[a-z0-9_-]{1,40}", text := fields.string(name, value)):
        raise Malformed("bad_icon", "{value} is not the name of an icon.", value=quote(value))
    return text


def retagged(match: Match, old: str, new: str) -> Match | None:
    """The match with a new tag in an old one's place, or None if it never used the old one."""
    actions = tuple(
        action | {"tag": new} if action.get("tag") == old else action for action in match.record.actions
    )
    return None if actions == match.record.actions else match.with_actions(actions)
