"""Games in the database: writing them, and reading one back."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Any, cast

from companion.engine import Match, Record, Refusal, State
from companion.engine.record import Dates
from companion.games import GAMES, replay
from companion.store import people, titles
from companion.store.dates import TOLERANCE
from companion.store.errors import NotFound, Unplayable

Pace = Callable[[Iterable[Any]], Iterator[Any]]
"""Hands out the items of a long loop, and may wait before each."""


@dataclass(frozen=True)
class Saved:
    """A game with its number in the history."""

    id: int
    match: Match
    joined: frozenset[int] = frozenset()
    """The numbers of the actions that were saved together with the one before."""

    def changed_to(self, match: Match, together: bool) -> "Saved":
        same = _shared(self.match, match)
        new = range(same + 2, len(match.record.actions) + 1) if together else ()
        return Saved(self.id, match, frozenset(number for number in self.joined if number <= same).union(new))

    def renamed(self, old: str, new: str) -> "Saved":
        """Itself, if that player has no seat in it."""
        record = self.match.record
        players = people.renamed(record.players, record.bots, old, new)
        if players == record.players:
            return self
        return replayed(self.id, replace(record, players=players), self.joined)

    def with_options(self, options: Mapping[str, Any]) -> "Saved":
        record = self.match.record
        return replayed(self.id, replace(record, options={**record.options, **options}), self.joined)


def _shared(one: Match, other: Match) -> int:
    """How many actions two games begin with alike."""
    old, new = one.record.actions, other.record.actions
    if old[: len(new)] == new[: len(old)]:  # a move or an undo, found out at C's speed
        return min(len(old), len(new))
    return next(n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)


def add(db: Connection, match: Match, now: int, date_sure: bool, game_id: int | None = None) -> int:
    """A game with no actions or result yet. Returns its id."""
    record, mode = match.record, match.state.options["mode"]
    game_id = db.execute(
        "INSERT INTO games (id, game, mode, options, started, date_sure, seconds)"
        " VALUES (?, ?, ?, ?, ?, ?, 0)",
        (game_id, record.game, mode, json.dumps(record.options), now, date_sure),
    ).lastrowid
    assert game_id
    persons = people.people(record.players, record.bots)
    db.executemany(
        "INSERT INTO seats (game_id, seat, game, player, bot, person) VALUES (?, ?, ?, ?, ?, ?)",
        [
            (game_id, seat, record.game, player, record.bots[seat] if record.bots else None, persons[seat])
            for seat, player in enumerate(record.players)
        ],
    )
    titles.write(db, game_id, match.game, match.state.options)
    return game_id


def bring_in(db: Connection, match: Match, dates: Dates | None, now: int) -> int:
    """Adds a whole game that was played elsewhere, and returns its id. Undated, it is dated in doubt."""
    when = dates or Dates(now, sure=False)
    saved = Saved(add(db, match, when.started, when.sure), match)
    seconds = None if when.minutes is None else 60 * when.minutes
    db.execute(
        "UPDATE games SET ended = ?, seconds = ?, imported = ? WHERE id = ?",
        (when.ended or when.started, seconds, "dated" if dates else "undated", saved.id),
    )
    write_actions(db, saved)
    write_result(db, saved)
    return saved.id


def add_time(db: Connection, game_id: int, seconds: int) -> None:
    db.execute("UPDATE games SET seconds = seconds + ? WHERE id = ?", (seconds, game_id))


def seated(db: Connection, game_id: int) -> tuple[list[str], list[str | None]]:
    """A game's players and bots."""
    seats = db.execute("SELECT player, bot FROM seats WHERE game_id = ? ORDER BY seat", (game_id,)).fetchall()
    return [str(player) for player, _ in seats], [bot for _, bot in seats]


def find_persons(db: Connection, game_id: int) -> None:
    """Works out who sits in each of a game's seats."""
    numbers = db.execute("SELECT seat FROM seats WHERE game_id = ? ORDER BY seat", (game_id,)).fetchall()
    persons = people.people(*seated(db, game_id))
    db.executemany(
        "UPDATE seats SET person = ? WHERE game_id = ? AND seat = ?",
        [(person, game_id, seat) for person, (seat,) in zip(persons, numbers, strict=True)],
    )


def write_actions(db: Connection, saved: Saved, before: Saved | None = None) -> None:
    """Writes those that `before` did not have."""
    same = _shared(before.match, saved.match) if before else 0
    if before and same < len(before.match.record.actions):
        db.execute("DELETE FROM actions WHERE game_id = ? AND number > ?", (saved.id, same))
    db.executemany(
        "INSERT INTO actions VALUES (?, ?, ?, ?)",
        [
            (saved.id, number, number in saved.joined, json.dumps(action, separators=(",", ":")))
            for number, action in enumerate(saved.match.record.actions[same:], same + 1)
        ],
    )


def write_options(db: Connection, saved: Saved) -> None:
    """After a correction of the board or the rules."""
    db.execute(
        "UPDATE games SET options = ? WHERE id = ?", (json.dumps(saved.match.record.options), saved.id)
    )
    titles.write(db, saved.id, saved.match.game, saved.match.state.options)


def standing(state: State) -> tuple[object, ...]:
    """What the history shows of a game that is not over."""
    return tuple(state.scores), state.secret, state.over


def results(state: State) -> list[tuple[int, bool | None, float | None, bool]]:
    """By seat: the score, and once the game is over whether it won, its skill, and whether it could win."""
    if not state.over:
        return [(state.scores[seat], None, None, True) for seat in state.seats]
    skills, winnable = state.skills(), bool(state.winnable)
    return [(state.scores[seat], seat in state.winners, skills[seat], winnable) for seat in state.seats]


def has_result(db: Connection, saved: Saved) -> bool:
    """Whether the history shows the game as it stands."""
    secret, ended = find(db, saved.id, "secret, ended")
    seats = db.execute("SELECT score FROM seats WHERE game_id = ? ORDER BY seat", (saved.id,))
    return standing(saved.match.state) == (tuple(score for (score,) in seats), secret, ended is not None)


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


def read(db: Connection, game_id: int) -> tuple[Record, frozenset[int]]:
    """A game's record and its joined actions, with no help from its rules."""
    game, options = find(db, game_id, "game, options")
    seats = db.execute("SELECT player, bot FROM seats WHERE game_id = ? ORDER BY seat", (game_id,)).fetchall()
    rows = db.execute(
        "SELECT number, joined, action FROM actions WHERE game_id = ? ORDER BY number", (game_id,)
    ).fetchall()
    with trying(game):
        actions = tuple(json.loads(action) for _, _, action in rows)
        players, bots = zip(*seats, strict=True)
        record = Record(game, players, dict(json.loads(options)), actions, bots if any(bots) else ())
    return record, frozenset(number for number, joined, _ in rows if joined)


def replayed(game_id: int, record: Record, joined: frozenset[int], pace: Pace = iter) -> Saved:
    """Raises `Unplayable` unless the game can be played through, shown and given a result."""
    if record.game not in GAMES:
        raise Unplayable(
            "game_missing",
            "The game {game} is not installed. What was played is kept, and goes on when it is back.",
            game=str(record.game),
        )
    with trying(record.game):
        match = replay(replace(record, actions=cast(Any, pace(record.actions))))
        json.dumps((match.view(), standing(match.state), results(match.state)))
    return Saved(game_id, match, joined)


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


def load(db: Connection, game_id: int) -> Saved:
    return replayed(game_id, *read(db, game_id))


def find(db: Connection, game_id: int, columns: str) -> Any:
    row = game_id < 2**63 and db.execute(f"SELECT {columns} FROM games WHERE id = ?", (game_id,)).fetchone()
    if not row:
        raise NotFound("no_such_game", "That game is not in the history.")
    return row


def delete(db: Connection, game_id: int) -> None:
    find(db, game_id, "id")
    db.execute("UPDATE seats SET won = NULL WHERE game_id = ?", (game_id,))  # takes it out of the totals
    for table in "seats", "actions", "analyses":
        db.execute(f"DELETE FROM {table} WHERE game_id = ?", (game_id,))
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))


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
    """New games get higher ids than that, so that a link or an export never comes to mean another game."""
    if highest > highest_id(db):
        db.execute("DELETE FROM sqlite_sequence WHERE name = 'games'")
        db.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (highest,))


def end(db: Connection, game_id: int, now: int, sure: bool) -> bool:
    """No game ends before it began: if the clock says so, its dates are doubtful.

    Returns whether they were sure until now, and will be again once the end is mended.
    """
    started, was_sure = find(db, game_id, "started, date_sure")
    db.execute(
        "UPDATE games SET ended = ?, date_sure = ? WHERE id = ?",
        (max(started, now), was_sure and sure and started <= now + TOLERANCE, game_id),
    )
    return bool(was_sure and not sure)


_MENDING = {
    "started": "UPDATE games SET started = :date, date_sure = 1 WHERE id = :id",
    "ended": "UPDATE games SET ended = :date WHERE id = :id AND ended IS NOT NULL",
    "date_sure": "UPDATE games SET date_sure = 1 WHERE id = :id",
}


def redate(db: Connection, dates: Mapping[tuple[int, str], int]) -> None:
    """Replaces dates that were given while the clock was wrong."""
    for (game_id, column), date in dates.items():
        db.execute(_MENDING[column], {"id": game_id, "date": date})
    for game_id, _ in dates:
        db.execute(
            "UPDATE games SET date_sure = date_sure AND started <= ended + ?, ended = started"
            " WHERE id = ? AND ended < started",
            (TOLERANCE, game_id),
        )


def last_date(db: Connection, sure: bool, knows_imports: bool) -> int:
    """That of the last game played here, or of the last with a sure date."""
    here = "AND imported IS NULL" if knows_imports else ""
    (date,) = db.execute(
        "SELECT max(max(started, coalesce(ended, 0)))"
        f" FROM (SELECT * FROM games WHERE date_sure >= ? {here} ORDER BY id DESC LIMIT 1)",
        (sure,),
    ).fetchone()
    return date if isinstance(date, int) else 0
