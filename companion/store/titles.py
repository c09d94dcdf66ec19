"""What was played, where one game's rules serve for many titles."""

import json
from collections.abc import Iterator, Sequence
from sqlite3 import Connection

from companion.engine import Game, Malformed
from companion.games import GAMES
from companion.settings import Options
from companion.store.people import person_of

OWN = ""
"""The key of a game that is played under its own name."""


def key_of(game: Game, title: str) -> str:
    """The same for titles that are spelt alike, by the rule for people's names."""
    key = person_of(title)
    return OWN if key == person_of(game.title) else key


def key_in(game: Game, options: Options, players: int) -> str:
    """That of a game with these options, which may leave the defaults out."""
    return key_of(game, game.title_of(game.defaults(players) | dict(options)))


def write(db: Connection, game_id: int, game: Game, options: Options) -> None:
    """Notes the title that the options give, so that the history needs no rules to tell it."""
    key = key_of(game, title := game.title_of(options))
    db.execute("UPDATE games SET title = ?, title_key = ? WHERE id = ?", (title, key, game_id))
    db.execute("UPDATE seats SET title_key = ? WHERE game_id = ?", (key, game_id))


def name_of(db: Connection, game_id: str, key: str) -> str:
    """A title as it was first typed, so that exports do not come to call it another."""
    if key == OWN and game_id in GAMES:
        return GAMES[game_id].title
    first = "SELECT title FROM games WHERE game = ? AND title_key = ? ORDER BY id LIMIT 1"
    (title,) = db.execute(first, (game_id, key)).fetchone() or (None,)
    return str(title or game_id)


def played(db: Connection) -> Iterator[tuple[int, int, str, str]]:
    """The date, id, `game` and key of each title's latest game. It leaps through the index."""
    last = "SELECT sort_date, id, game, title_key FROM games {} ORDER BY 3 DESC, 4 DESC, 1 DESC, 2 DESC"
    last += " LIMIT 1"
    row = db.execute(last.format("")).fetchone()
    while row:
        yield row
        row = (
            db.execute(last.format("WHERE game = ? AND title_key < ?"), row[2:]).fetchone()
            or db.execute(last.format("WHERE game < ?"), row[2:3]).fetchone()
        )


def option(game: Game, players: int, title: str) -> Options:
    """The option that gives a game this title, as its own check takes it."""
    if not game.title_option:
        raise Malformed("title_is_fixed", "The title of {game} cannot be changed.", game=game.title)
    return game.check_options(players, {game.title_option: title})


def change(db: Connection, game_ids: Sequence[int], game: Game, title: Options) -> None:
    """Taking back a correction must not bring the old title back either. Damaged options stay as they are."""
    patch = "SET options = json_patch(options, ?) WHERE json_valid(options)"
    for game_id in game_ids:
        db.execute(f"UPDATE games {patch} AND id = ?", (json.dumps(title), game_id))
        db.execute(f"UPDATE corrections {patch} AND game_id = ?", (json.dumps(title), game_id))
        write(db, game_id, game, title)
