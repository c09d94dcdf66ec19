"""Pieces, their tags, and what their owner calls them."""

import re
from collections.abc import Mapping
from typing import Any

from companion.engine import Illegal, Malformed, Match, fields
from companion.engine.text import quote
from companion.games import GAMES
from companion.store import Store
from firmware.presence import is_random

MAX_TAGS = 2000


def of_game(game: str) -> dict[str, int]:
    """How many of each piece a game has, by their full names."""
    return {f"{game}/{name}": number for name, number in GAMES[game].pieces.items()}


def piece(name: str, value: Any) -> str:
    text = fields.string(name, value).strip().lower()
    game, _, rest = text.partition("/")
    if game not in GAMES or rest not in GAMES[game].pieces:
        example = next(iter(of_game(game if game in GAMES else next(iter(GAMES)))), "")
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


def enrol(store: Store, tags: Mapping[str, str]) -> None:
    if len(store.tags.keys() | set(map(check_lasting, tags))) > MAX_TAGS:
        raise too_many()
    store.save(tags=tags)


def too_many() -> Illegal:
    return Illegal("too_many_tags", "A table holds {most} tags at most.", most=MAX_TAGS)


def replace_tag(store: Store, old: str, new: str, piece: str) -> None:
    """The new tag takes the old one's place, in the game in play too."""
    tags = {old: None, new: piece}
    if store.game and any(action.get("tag") == old for action in store.game.match.record.actions):
        match = store.game.match
        actions = (
            action | {"tag": new} if action.get("tag") == old else action for action in match.record.actions
        )
        store.change(match.with_actions(actions), tags=tags)
    else:
        store.save(tags=tags)


def laid(match: Match | None) -> dict[str, int]:
    """The place of each tag that was tapped while laying."""
    lays = [action for action in match.record.actions if action["type"] == "lay"] if match else []
    return {action["tag"]: place for place, action in enumerate(lays, 1) if "tag" in action}
