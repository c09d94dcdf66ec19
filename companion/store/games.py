"""Games in the database: writing them, and reading one back."""

import json
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from companion.engine import Match, Record, Refusal, State
from companion.games import replay
from companion.store.errors import NotFound, damaged


@dataclass(frozen=True)
class Saved:
    id: int
    match: Match
    joined: frozenset[int] = frozenset()
    """The numbers of the actions that were saved together with the one before."""


def add(db: Connection, match: Match, now: int, date_sure: bool, was: Saved | None = None) -> Saved:
    """`was` is the same game in a database that is lost. It keeps its number."""
    record, mode = match.record, match.state.options["mode"]
    game_id = db.execute(
        "INSERT INTO games (id, game, mode, options, started, date_sure) VALUES (?, ?, ?, ?, ?, ?)",
        (was and was.id, record.game, mode, json.dumps(record.options), now, date_sure),
    ).lastrowid
    assert game_id
    db.executemany(
        "INSERT INTO seats (game_id, seat, game, player, bot) VALUES (?, ?, ?, ?, ?)",
        [
            (game_id, seat, record.game, player, record.bots[seat] if record.bots else None)
            for seat, player in enumerate(record.players)
        ],
    )
    saved = was or Saved(game_id, match)
    update(db, saved, 0, now)
    return saved


def update(db: Connection, saved: Saved, unchanged: int, now: int, before: Match | None = None) -> None:
    """Writes all but the first `unchanged` actions, and the result so far if `before` had another."""
    state, actions = saved.match.state, saved.match.record.actions
    if before and unchanged < len(before.record.actions):
        db.execute("DELETE FROM actions WHERE game_id = ? AND number > ?", (saved.id, unchanged))
    db.executemany(
        "INSERT INTO actions VALUES (?, ?, ?, ?)",
        [
            (saved.id, number, number in saved.joined, json.dumps(action, separators=(",", ":")))
            for number, action in enumerate(actions[unchanged:], unchanged + 1)
        ],
    )
    if before is None or state.over or _standing(state) != _standing(before.state):
        _write_result(db, saved, now)


def _standing(state: State) -> tuple[object, ...]:
    return state.scores, state.secret, state.over


def _write_result(db: Connection, saved: Saved, now: int) -> None:
    state = saved.match.state
    db.execute(
        "UPDATE games SET secret = ?, ended = CASE WHEN ? THEN coalesce(ended, ?) END WHERE id = ?",
        (state.secret, state.over, now, saved.id),
    )
    results = (
        [(seat in state.winners, skill) for seat, skill in enumerate(state.skills())] if state.over else []
    )
    db.executemany(
        "UPDATE seats SET score = ?, won = ?, skill = ? WHERE game_id = ? AND seat = ?",
        [
            (state.scores[seat], *(results[seat] if results else (None, None)), saved.id, seat)
            for seat in state.seats
        ],
    )


def load(db: Connection, game_id: int) -> Saved:
    game, options = find(db, game_id, "game, options")
    seats = db.execute("SELECT player, bot FROM seats WHERE game_id = ? ORDER BY seat", (game_id,)).fetchall()
    rows = db.execute(
        "SELECT number, joined, action FROM actions WHERE game_id = ? ORDER BY number", (game_id,)
    ).fetchall()
    try:
        actions = tuple(json.loads(action) for _, _, action in rows)
        players, bots = zip(*seats, strict=True)
        match = replay(Record(game, players, json.loads(options), actions, bots))
    except (Refusal, ValueError, TypeError) as error:
        raise damaged(f"game {game_id} cannot be replayed") from error
    return Saved(game_id, match, frozenset(number for number, joined, _ in rows if joined))


def find(db: Connection, game_id: int, columns: str) -> Any:
    row = game_id < 2**63 and db.execute(f"SELECT {columns} FROM games WHERE id = ?", (game_id,)).fetchone()
    if not row:
        raise NotFound("no_such_game", "That game is not in the history.")
    return row


def delete(db: Connection, game_id: int) -> None:
    find(db, game_id, "id")
    db.execute("UPDATE seats SET won = NULL WHERE game_id = ?", (game_id,))  # takes it out of the totals
    for table, column in ("seats", "game_id"), ("actions", "game_id"), ("games", "id"):
        db.execute(f"DELETE FROM {table} WHERE {column} = ?", (game_id,))


def rename(db: Connection, old: str, new: str) -> None:
    met = "SELECT 1 FROM seats a JOIN seats b USING (game_id) WHERE a.player = ? AND b.player = ?"
    if old != new and db.execute(met, (old, new)).fetchone():
        raise Refusal(
            "same_table",
            "{player} and {rival} played in one game, so they need two names.",
            player=old,
            rival=new,
        )
    if not db.execute("UPDATE seats SET player = ? WHERE player = ?", (new, old)).rowcount:
        raise NotFound("no_such_player", "Nobody called {player} has played.", player=old)


def redate(db: Connection, game_id: int, column: str, date: int) -> None:
    """Replaces a date, `started` or `ended`, that was taken while the clock was wrong."""
    sure = ", date_sure = 1" if column == "started" else ""
    db.execute(f"UPDATE games SET {column} = ?{sure} WHERE id = ? AND {column} IS NOT NULL", (date, game_id))
