"""Reading the history. Each page of it costs the same however long it is."""

from collections.abc import Callable, Iterator
from functools import cache
from sqlite3 import Connection
from typing import Any

from companion.store.games import find, seated
from companion.store.people import called

PAGE = 10
LONGEST_SITTING = 4 * 3600
"""Seconds. Of a game whose pauses are not known, a longer span says nothing about the time played."""
_COLUMNS = "id, game, mode, secret, started, ended, date_sure, seconds"

Names = Callable[[str], str | None]


def _names(db: Connection) -> Names:
    """Gives a person's name as it was first typed, so that exports do not come to call them another."""

    @cache
    def name_of(person: str) -> str | None:
        first = "SELECT player FROM seats WHERE person = nullif(?, '') ORDER BY game_id LIMIT 1"
        row = db.execute(first, (person,)).fetchone()
        return called(str(person), str(row[0])) if row else None

    return name_of


def summary(db: Connection, game_id: int) -> dict[str, Any]:
    return _summary(db, find(db, game_id, _COLUMNS), _names(db))


def _summary(db: Connection, row: tuple[Any, ...], name_of: Names) -> dict[str, Any]:
    game_id, game, mode, secret, started, ended, date_sure, seconds = row
    seats = db.execute(
        "SELECT player, bot, score, won, person FROM seats WHERE game_id = ? ORDER BY seat", (game_id,)
    )
    players, bots, scores, won, persons = zip(*seats, strict=True)
    (played,) = db.execute("SELECT max(number) FROM actions WHERE game_id = ?", (game_id,)).fetchone()
    if seconds is None and date_sure and ended is not None and 0 <= ended - started <= LONGEST_SITTING:
        seconds = ended - started
    return {
        "id": game_id,
        "game": game,
        "mode": mode,
        "players": players,
        "people": list(map(name_of, persons)),
        "bots": bots,
        "scores": scores,
        "winners": [seat for seat, winner in enumerate(won) if winner],
        "over": ended is not None,
        "secret": bool(secret),
        "played": played or 0,
        "started": started,
        "ended": ended,
        "date_sure": bool(date_sure),
        "minutes": None if seconds is None else round(seconds / 60),
    }


def page(db: Connection, before: int) -> dict[str, Any]:
    rows = db.execute(
        f"SELECT {_COLUMNS} FROM games WHERE id < ? ORDER BY id DESC LIMIT ?", (before, PAGE + 1)
    )
    name_of = _names(db)
    games = [_summary(db, row, name_of) for row in rows.fetchall()]
    return {"games": games[:PAGE], "more": len(games) > PAGE}


def finished(db: Connection) -> Iterator[dict[str, Any]]:
    name_of = _names(db)
    for row in db.execute(f"SELECT {_COLUMNS} FROM games WHERE ended IS NOT NULL ORDER BY id"):
        yield _summary(db, row, name_of)


def players(db: Connection) -> list[dict[str, Any]]:
    name_of, rows = _names(db), db.execute("SELECT * FROM figures ORDER BY plays DESC, person").fetchall()
    return [
        {"player": name_of(who), "game": game, "plays": plays, "wins": wins, "recent": _recent(db, who, game)}
        for who, game, plays, wins in rows
    ]


def _recent(db: Connection, person: str, game: str) -> list[dict[str, Any]]:
    rows = db.execute(
        "SELECT won, score, skill FROM seats INDEXED BY results_of_person"
        " WHERE person = ? AND game = ? AND won IS NOT NULL ORDER BY game_id DESC LIMIT ?",
        (person, game, PAGE),
    )
    return [{"won": bool(won), "score": score, "skill": skill} for won, score, skill in rows][::-1]


def secret_games(db: Connection) -> list[int]:
    return [game_id for (game_id,) in db.execute("SELECT id FROM games WHERE secret ORDER BY id DESC")]


def outline(db: Connection, game_id: int) -> dict[str, Any]:
    """Enough of a summary to tell which game is meant. Any backup can give it."""
    game, started, date_sure = find(db, game_id, "game, started, date_sure")
    players, _ = seated(db, game_id)
    return {"id": game_id, "game": game, "players": players, "started": started, "date_sure": bool(date_sure)}
