"""The options that describe the owner's copy of a game, such as its paths, and so hold for every play."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.engine import Game, Malformed, Match, Refusal
from companion.store import Settings


def with_board(settings: Settings, game: Game, given: Any) -> Settings:
    """The settings with these options added to the game's board. They must suit any number of players."""
    options = game.check_options(game.players[0], given)
    for name, value in options.items():
        try:
            for players in game.players:
                game.start([str(seat) for seat in range(players)], {name: value})
        except Malformed:
            raise Malformed(
                "not_of_board",
                "{name} does not suit every number of players. Choose it when you set up a game.",
                name=name,
            ) from None
    return replace(
        settings, boards={**settings.boards, game.id: {**settings.boards.get(game.id, {}), **options}}
    )


def again(match: Match, settings: Settings) -> Match:
    """A new game with the same players and rules, on the board as it is now, as far as that suits them."""
    fresh = match.with_actions(())
    for name, value in settings.boards.get(match.game.id, {}).items():
        with suppress(Refusal):
            fresh = Match.replay(
                match.game, replace(fresh.record, options={**fresh.record.options, name: value})
            )
    return fresh
