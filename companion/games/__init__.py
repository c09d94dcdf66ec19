"""The games that Boardside knows."""

from importlib import import_module

from companion.engine import Game, Match, Record, fields

__all__ = ["GAMES", "replay"]

_PACKAGES = ("companion.games.tutankhamun", "companion.games.kobolde")

GAMES: dict[str, Game] = {game.id: game for game in (import_module(name).GAME for name in _PACKAGES)}


def replay(record: Record) -> Match:
    """Plays a record through. Raises `Malformed` or `Illegal`."""
    return Match.replay(GAMES[fields.one_of(GAMES)("game", record.game)], record)
