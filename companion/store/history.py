"""Reading the history. Each page of it costs the same however long it is."""

from collections.abc import Iterator
from sqlite3 import Connection
from typing import Any

from companion.store.games import find

PAGE = 10
_COLUMNS = "id, game, mode, secret, started, ended, date_sure"


def summary(db: Connection, game_id: int) -> dict[str, Any]:
    return _summary(db, find(db, game_id, _COLUMNS))


def _summary(db: Connection, row: tuple[Any, ...]) -> dict[str, Any]:
    game_id, game, mode, secret, started, ended, date_sure = row
    seats = db.execute(
        "SELECT player, bot, score, won FROM seats WHERE game_id = ? ORDER BY seat", (game_id,)
    )
    players, bots, scores, won = zip(*seats, strict=True)
    (played,) = db.execute("SELECT max(number) FROM actions WHERE game_id = ?", (game_id,)).fetchone()
    return {
        "id": game_id,
        "game": game,
        "mode": mode,
        "players": players,
        "bots": bots,
        "scores": scores,
        "winners": [seat for seat, winner in enumerate(won) if winner],
        "over": ended is not None,
        "secret": bool(secret),
        "played": played or 0,
        "started": started,
        "ended": ended,
        "date_sure": bool(date_sure),
    }


def page(db: Connection, before: int) -> dict[str, Any]:
    rows = db.execute(
        f"SELECT {_COLUMNS} FROM games WHERE id < ? ORDER BY id DESC LIMIT ?", (before, PAGE + 1)
    )
    games = [_summary(db, row) for row in rows.fetchall()]
    return {"games": games[:PAGE], "more": len(games) > PAGE}


def finished(db: Connection) -> Iterator[dict[str, Any]]:
    for row in db.execute(f"SELECT {_COLUMNS} FROM games WHERE ended IS NOT NULL ORDER BY id"):
        yield _summary(db, row)


def players(db: Connection) -> list[dict[str, Any]]:
    return [
        {"player": player, "game": game, "plays": plays, "wins": wins, "recent": _recent(db, player, game)}
        for player, game, plays, wins in db.execute(
            "SELECT * FROM totals ORDER BY plays DESC, player"
        ).fetchall()
    ]


def _recent(db: Connection, player: str, game: str) -> list[dict[str, Any]]:
    rows = db.execute(
        "SELECT won, score, skill FROM seats WHERE player = ? AND game = ?"
        " AND won IS NOT NULL AND bot IS NULL ORDER BY game_id DESC LIMIT ?",
        (player, game, PAGE),
    )
    return [{"won": bool(won), "score": score, "skill": skill} for won, score, skill in rows][::-1]


def holds_secret(db: Connection) -> bool:
    return db.execute("SELECT 1 FROM games WHERE secret").fetchone() is not None
