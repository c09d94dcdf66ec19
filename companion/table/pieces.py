"""Pieces, their tags, and what their owner calls them."""

import re
from collections.abc import Mapping
from typing import Any

from companion import cards
from companion.engine import Illegal, Malformed, Match, fields
from companion.engine.text import quote
from companion.games import GAMES
from companion.table import uids
from firmware.reader.presence import is_random

MAX_TAGS = 2000


def of_game(game: str) -> dict[str, int]:
    """How many of each piece a game has, or of each card the table, by their full names."""
    own = cards.all_cards() if game == cards.OWNER else GAMES[game].pieces
    return {f"{game}/{name}": number for name, number in own.items()}


def owner(name: str, value: Any) -> str:
    """Checks the id of a game, or the word that stands for the table's own cards."""
    return str(fields.one_of([*GAMES, cards.OWNER])(name, value))


def piece(name: str, value: Any) -> str:
    """Checks a piece's full name."""
    text = fields.string(name, value).strip().lower()
    game = text.partition("/")[0]
    known = of_game(game if game in GAMES or game == cards.OWNER else next(iter(GAMES)))
    if text not in known:
        example = next(iter(known), "")
        raise Malformed(
            "unknown_piece",
            "{value} is not a piece. One is called {example}.",
            value=quote(value),
            example=example,
        )
    return text


def icon(name: str, value: Any) -> str:
    if not re.fullmatch(r"[a-z0-9_-]{1,40}", text := fields.string(name, value)):
        raise Malformed("bad_icon", "{value} is not the name of an icon.", value=quote(value))
    return text


def check_lasting(uid: str) -> str:
    if is_random(uid):
        raise Illegal(
            "random_tag",
            "That is a phone or a bank card. It shows a new number each time, so it cannot be a tag.",
        )
    return uid


def check_room(known: Mapping[str, str], new: Mapping[str, str]) -> Mapping[str, str]:
    """The new tags, if they can all be enrolled."""
    if len(known.keys() | set(map(check_lasting, new))) > MAX_TAGS:
        raise too_many()
    return new


def to_enrol(known: Mapping[str, str], given: Mapping[str, str]) -> Mapping[str, str]:
    """Tags that were given as text. One that is known in another spelling stays one tag."""
    others = known.keys() - given.keys()
    return check_room(known, {uids.enrolled_as(uid, others): piece for uid, piece in given.items()})


def unsure(known: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    return [uid for uid in new if uid not in known and not uids.is_sure(uid)]


def too_many() -> Illegal:
    return Illegal("too_many_tags", "A table holds {most} tags at most.", most=MAX_TAGS)


def retagged(match: Match, old: str, new: str) -> Match | None:
    """The match with a new tag in an old one's place, or None if it never used the old one."""
    actions = tuple(
        action | {"tag": new} if action.get("tag") == old else action for action in match.record.actions
    )
    return None if actions == match.record.actions else match.with_actions(actions)
