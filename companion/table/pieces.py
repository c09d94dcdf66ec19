"""The pieces of all games, and what their owner calls them."""

import re
from typing import Any

from companion import cards
from companion.engine import Malformed, fields
from companion.engine.text import quote
from companion.games import GAMES
from companion.sensors.situation import Pieces, check_piece


def of_all() -> Pieces:
    owners = {game.id: game.pieces for game in GAMES.values()} | {cards.OWNER: cards.all_cards()}
    return {
        owner: {f"{owner}/{name}": number for name, number in own.items()} for owner, own in owners.items()
    }


def piece(name: str, value: Any) -> str:
    """Checks a piece's full name."""
    return check_piece(of_all(), name, value)


def icon(name: str, value: Any) -> str:
    if not re.fullmatch(r"[a-z0-9_-]{1,40}", text := fields.string(name, value)):
        raise Malformed("bad_icon", "{value} is not the name of an icon.", value=quote(value))
    return text
