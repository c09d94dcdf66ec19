"""The games that Boardside knows: its own, and those of every installed plug-in."""

from companion.engine import Game, Match, Message, Record, fields
from companion.plugins import load_games

__all__ = ["FAILED", "GAMES", "replay"]

GAMES: dict[str, Game] = {}
"""By id, in the order in which they are offered."""
FAILED: list[Message] = []
"""For each plug-in that could not be loaded, its name and the cause."""


def replay(record: Record) -> Match:
    """Plays a record through. Raises `Malformed` or `Illegal`."""
    return Match.replay(GAMES[fields.one_of(GAMES)("game", record.game)], record)


# Last, so that a plug-in which imports this module finds all of its names.
load_games(__name__, GAMES, FAILED)
