"""The rows that hold a game: writing them, and reading them back."""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import zip_longest
from sqlite3 import Connection
from typing import Any

from companion.engine import Match, Record, Refusal, State
from companion.engine.record import Dates
from companion.games import GAMES, replay
from companion.store import people, titles
from companion.store.dates import TOLERANCE
from companion.store.errors import NotFound, Unplayable

LONGEST_SITTING = 4 * 3600
"""Seconds. Of a game whose pauses are not known, a longer span says nothing about the time played."""
GAME_TABLES = ("games", "seats", "actions", "corrections", "analyses", "imports")


@dataclass(frozen=True)
class Saved:
    """A game with its number in the history."""

    id: int
    match: Match
    dates: Dates
    """As they were last read, for a database that has to be started anew."""
    joined: frozenset[int] = frozenset()
    """The numbers of the actions that were saved together with the one before."""
    before_correction: Record | None = None
    """If its last change was a correction."""

    def changed_to(self, match: Match, together: bool) -> "Saved":
        same = _shared(self.match, match)
        new = range(same + 2, len(match.record.actions) + 1) if together else ()
        return replace(self, match=match, joined=frozenset(n for n in self.joined if n <= same).union(new))


def _shared(one: Match, other: Match) -> int:
    """How many actions two games begin with alike."""
    old, new = one.record.actions, other.record.actions
    if old[: len(new)] == new[: len(old)]:  # a move or an undo, found out at C's speed
        return min(len(old), len(new))
    return next(n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)


def checksum(action: object) -> int:
    return zlib.crc32(str(action).encode())


def insert(db: Connection, saved: Saved, imported: str | None = None) -> None:
    """A whole game, but for its result."""
    record, dates, mode = saved.match.record, saved.dates, saved.match.state.options["mode"]
    place = dates.started if imported else _last_place(db, dates)
    seconds = None if dates.minutes is None else 60 * dates.minutes
    db.execute(
        "INSERT INTO games (id, game, mode, options, started, ended, date_sure, seconds, imported, sort_date)"
        " VALUES (?, ?, ?, '', ?, ?, ?, ?, ?, ?)",
        (saved.id, record.game, mode, dates.started, dates.ended, dates.sure, seconds, imported, place),
    )
    write_changes(db, saved)


def _last_place(db: Connection, dates: Dates) -> int:
    """A game that begins now is the latest, whichever clock was wrong."""
    if dates.sure:
        db.execute("UPDATE games SET sort_date = :now WHERE sort_date > :now", {"now": dates.started})
    return max(dates.started, int(db.execute("SELECT max(sort_date) FROM games").fetchone()[0] or 0))


def _write_seats(db: Connection, saved: Saved) -> None:
    """Only the last seats can come or go."""
    record, state = saved.match.record, saved.match.state
    teams = saved.match.game.teams_by(state.options, len(record.players)) or ()
    persons = people.people(record.players, record.bots)
    db.execute("DELETE FROM seats WHERE game_id = ? AND seat >= ?", (saved.id, len(record.players)))
    db.executemany(
        "INSERT INTO seats (seat, player, bot, person, team, game_id, game, sort_date)"
        " SELECT ?, ?, ?, ?, ?, id, game, sort_date FROM games WHERE id = ?"
        " ON CONFLICT (game_id, seat) DO UPDATE SET team = excluded.team",
        [(*seat, saved.id) for seat in zip_longest(state.seats, record.players, record.bots, persons, teams)],
    )


def write_changes(db: Connection, saved: Saved, before: Saved | None = None) -> None:
    """Writes the actions, the seats, the options and the correction that `before` did not have."""
    record, same = saved.match.record, _shared(before.match, saved.match) if before else 0
    if before and same < len(before.match.record.actions):
        db.execute("DELETE FROM actions WHERE game_id = ? AND number > ?", (saved.id, same))
    texts = enumerate(
        (json.dumps(action, separators=(",", ":")) for action in record.actions[same:]), same + 1
    )
    db.executemany(
        "INSERT INTO actions VALUES (?, ?, ?, ?, ?)",
        [(saved.id, number, number in saved.joined, text, checksum(text)) for number, text in texts],
    )
    if not before or replace(before.match.record, actions=()) != replace(record, actions=()):
        _write_seats(db, saved)
        game, options = saved.match.game, saved.match.state.options
        db.execute(
            "UPDATE games SET options = ?, highest_wins = ? WHERE id = ?",
            (json.dumps(record.options), game.highest_wins_with(options), saved.id),
        )
        titles.write(db, saved.id, game, options)
    if old := saved.before_correction:
        values = saved.id, json.dumps(old.options), json.dumps(old.actions), len(old.players)
        db.execute("INSERT OR REPLACE INTO corrections VALUES (?, ?, ?, ?)", values)
    elif before and before.before_correction:
        db.execute("DELETE FROM corrections WHERE game_id = ?", (saved.id,))


def seated(db: Connection, game_id: int) -> tuple[tuple[str, ...], tuple[str | None, ...]]:
    """A game's players and bots."""
    seats = db.execute("SELECT player, bot FROM seats WHERE game_id = ? ORDER BY seat", (game_id,)).fetchall()
    return tuple(str(player) for player, _ in seats), tuple(bot for _, bot in seats)


def find_persons(db: Connection, game_id: int) -> None:
    """Works out who sits in each of a game's seats."""
    db.executemany(
        "UPDATE seats SET person = ? WHERE game_id = ? AND seat = ?",
        [(person, game_id, seat) for seat, person in enumerate(people.people(*seated(db, game_id)))],
    )


def standing(state: State) -> tuple[object, ...]:
    """What the history shows of a game that is not over."""
    return tuple(state.result()), state.secret, state.over


def results(state: State) -> list[tuple[float | None, bool | None, float | None, bool]]:
    """By seat: the score, and once the game is over whether it won, its skill, and whether it could win."""
    if not state.over:
        return [(score, None, None, True) for score in state.result()]
    scores, skills, winnable = state.result(), state.skills(), bool(state.winnable)
    return [(scores[seat], seat in state.winners, skills[seat], winnable) for seat in state.seats]


def write_result(db: Connection, saved: Saved) -> bool:
    """Writes the result so far. Returns whether the game has just ended, and so needs a date."""
    state = saved.match.state
    db.execute(
        "UPDATE games SET secret = ?, ended = CASE WHEN ? THEN ended END WHERE id = ?",
        (state.secret, state.over, saved.id),
    )
    db.executemany(
        "UPDATE seats SET score = ?, won = ?, skill = ?, winnable = ? WHERE game_id = ? AND seat = ?",
        [(*result, saved.id, seat) for seat, result in enumerate(results(state))],
    )
    return state.over and find(db, saved.id, "ended") == (None,)


def read(db: Connection, game_id: int) -> Record:
    """With no help from the game's rules."""
    (game, options), (players, bots) = find(db, game_id, "game, options"), seated(db, game_id)
    texts = db.execute(
        "SELECT action, checksum FROM actions WHERE game_id = ? ORDER BY number", (game_id,)
    ).fetchall()
    with trying(game):
        if any(checksum(text) != stored for text, stored in texts):
            raise ValueError("an action is damaged")
        actions = tuple(json.loads(text) for text, _ in texts)
        return Record(game, players, dict(json.loads(options)), actions, bots if any(bots) else ())


def load(db: Connection, game_id: int) -> Saved:
    """Raises `Unplayable` unless the game can be played through, shown and given a result."""
    if (record := read(db, game_id)).game not in GAMES:
        raise Unplayable(
            "game_missing",
            "The game {game} is not installed. What was played is kept, and goes on when it is back.",
            game=str(record.game),
        )
    with trying(record.game):
        match = replay(record)
        json.dumps((match.view(), standing(match.state), results(match.state)))
    joined = db.execute("SELECT number FROM actions WHERE game_id = ? AND joined", (game_id,))
    saved = Saved(game_id, match, dates_of(db, game_id), frozenset(number for (number,) in joined))
    corrected = db.execute("SELECT options, actions, players FROM corrections WHERE game_id = ?", (game_id,))
    if old := corrected.fetchone():
        with suppress(ValueError, TypeError):  # the game itself is sound
            record = replace(record, options=dict(json.loads(old[0])), actions=tuple(json.loads(old[1])))
            return replace(saved, before_correction=replace(record, players=record.players[: old[2]]))
    return saved


@contextmanager
def trying(game: str) -> Iterator[None]:
    """Turns whatever a game's package raises over a stored game into `Unplayable`."""
    try:
        yield
    except (Exception, SystemExit) as error:
        # The error's own words could quote what is hidden in the game.
        raise Unplayable(
            "game_unplayable",
            "This game of {game} cannot be replayed ({detail}). What was played is kept.",
            game=str(game),
            detail=type(error).__name__,
        ) from error


def exists(db: Connection, game_id: int | None) -> bool:
    return bool(db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone())


def find(db: Connection, game_id: int, columns: str) -> Any:
    row = game_id < 2**63 and db.execute(f"SELECT {columns} FROM games WHERE id = ?", (game_id,)).fetchone()
    if not row:
        raise NotFound("no_such_game", "That game is not in the history.")
    return row


def delete(db: Connection, game_id: int) -> None:
    find(db, game_id, "id")
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))


def copy(source: Connection, target: Connection, *tables: str) -> None:
    for table in tables:
        found = source.execute(f"SELECT * FROM {table}")
        names = ['"{}"'.format(name.replace('"', '""')) for name, *_ in found.description]
        marks = ", ".join("?" * len(names))
        target.executemany(f"INSERT INTO {table} ({', '.join(names)}) VALUES ({marks})", found)


def rename(db: Connection, old: str, new: str) -> None:
    """Renames a person, however their name was typed; or a bot or an unnamed seat, by its very name."""
    given = {"old": old, "new": new, "was": people.person_of(old), "rival": people.person_of(new)}
    theirs = "(person = nullif(:was, '') OR (person = '' AND player = :old))"
    their_games = f"SELECT game_id FROM seats WHERE {theirs}"
    rivals = "SELECT game_id FROM seats WHERE person = nullif(:rival, '') OR (person = '' AND player = :new)"
    if given["was"] != given["rival"] and db.execute(f"{their_games} INTERSECT {rivals}", given).fetchone():
        raise Refusal(
            "same_table",
            "{player} and {rival} played in one game, so they need two names.",
            player=old,
            rival=new,
        )
    with_namesakes = db.execute(
        f"SELECT game_id FROM seats WHERE person GLOB '* (*)' INTERSECT {their_games}"
        f" UNION {their_games} GROUP BY game_id HAVING count(*) > 1",
        given,
    ).fetchall()
    db.execute(f"DELETE FROM analyses WHERE game_id IN ({their_games})", given)  # they hold the old name
    renaming = f"UPDATE seats SET player = :new, person = iif(bot IS NULL, :person, '') WHERE {theirs}"
    if not db.execute(renaming, given | {"person": people.people([new], ())[0]}).rowcount:
        raise NotFound("no_such_player", "Nobody called {player} has played.", player=old)
    for (game_id,) in with_namesakes:
        find_persons(db, game_id)


def highest_id(db: Connection) -> int:
    """Of all games that there have been, deleted ones too."""
    return int(db.execute("SELECT total(seq) FROM sqlite_sequence WHERE name = 'games'").fetchone()[0])


def skip_ids(db: Connection, highest: int) -> None:
    """New games get higher ids than that."""
    if highest > highest_id(db):
        db.execute("DELETE FROM sqlite_sequence WHERE name = 'games'")
        db.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (highest,))


def dates_of(db: Connection, game_id: int) -> Dates:
    return dates_from(*find(db, game_id, "started, ended, date_sure, seconds"))


def dates_from(started: int, ended: int | None, sure: int, seconds: int | None) -> Dates:
    if seconds is None and sure and ended is not None and 0 < ended - started <= LONGEST_SITTING:
        seconds = ended - started
    return Dates(started, ended, bool(sure), None if seconds is None else round(seconds / 60))


def end(db: Connection, game_id: int, now: int, sure: bool) -> bool:
    """No game ends before it began: if the clock says so, its dates are doubtful.

    Returns whether they were sure until now, and will be again once the end is corrected.
    """
    started, was_sure, settled = find(db, game_id, "started, date_sure, settled_end")
    if settled is not None:
        now, sure = settled, True
    db.execute(
        "UPDATE games SET ended = ?, date_sure = ? WHERE id = ?",
        (max(started, now), was_sure and sure and started <= now + TOLERANCE, game_id),
    )
    return bool(was_sure and not sure)


_REDATING = {
    "started": "UPDATE games SET started = :date, sort_date = :date, date_sure = 1 WHERE id = :id",
    "ended": "UPDATE games SET ended = coalesce(settled_end, :date) WHERE id = :id AND ended IS NOT NULL",
    "date_sure": "UPDATE games SET date_sure = 1 WHERE id = :id",
}


def redate(db: Connection, dates: Mapping[tuple[int, str], int]) -> None:
    """Replaces dates that were given while the clock was wrong."""
    for (game_id, column), date in dates.items():
        db.execute(_REDATING[column], {"id": game_id, "date": date})
    for game_id, _ in dates:
        db.execute(
            "UPDATE games SET date_sure = date_sure AND started <= ended + ?, ended = started"
            " WHERE id = ? AND ended < started",
            (TOLERANCE, game_id),
        )


def set_date(db: Connection, game_id: int, started: int) -> None:
    """A finished game keeps its length. That of a game which is still being entered is not known."""
    find(db, game_id, "id")
    db.execute(
        "UPDATE games SET started = :date, sort_date = :date, date_sure = 1,"
        " imported = iif(imported IS NULL, NULL, 'dated'), seconds = iif(ended IS NULL, NULL, seconds),"
        " ended = :date + ended - started, settled_end = :date + coalesce(ended - started, 0) WHERE id = :id",
        {"id": game_id, "date": started},
    )


def last_date(db: Connection, sure: bool) -> int:
    """That of the last game played here, or of the last with a sure date."""
    (date,) = db.execute(
        "SELECT max(max(started, coalesce(ended, 0)))"
        " FROM (SELECT * FROM games WHERE date_sure >= ? AND imported IS NULL AND settled_end IS NULL"
        " ORDER BY id DESC LIMIT 1)",
        (sure,),
    ).fetchone()
    return date if isinstance(date, int) else 0
