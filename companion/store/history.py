"""Reading the history, on any thread. Each page of it costs the same however long it is."""

import hashlib
import json
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from math import inf
from sqlite3 import Connection
from typing import Any, NamedTuple, TypedDict

from companion.engine import Message, Record, State
from companion.engine.record import Dates
from companion.games import GAMES
from companion.settings import Options
from companion.store import rows, titles
from companion.store.database import Database
from companion.store.errors import Unplayable
from companion.store.people import called, person_of
from companion.store.rows import Saved

PAGE = 10
_COLUMNS = "id, game, mode, secret, title_key, highest_wins, started, ended, date_sure, seconds"
_PLAYED = "coalesce((SELECT max(number) FROM actions WHERE game_id = id), 0)"
_LATEST = "ORDER BY sort_date DESC, id DESC"


class Title(TypedDict):
    game: str
    title: str
    titled: bool
    highest_wins: bool | None


class PlayedTitle(Title):
    options: Options


class Summary(Title):
    id: int
    mode: str
    players: Sequence[str]
    people: Sequence[str | None]
    bots: Sequence[str | None]
    teams: Sequence[int] | None
    scores: Sequence[float | None]
    winners: Sequence[int]
    winnable: bool
    over: bool
    secret: bool
    played: int
    started: int
    ended: int | None
    date_sure: bool
    minutes: int | None


class FullSummary(Summary):
    ranks: Sequence[int]
    unavailable: Mapping[str, object] | None


class Result(TypedDict):
    won: bool
    winnable: bool
    score: float | None
    skill: float | None


class Figures(Title):
    player: str | None
    plays: int
    wins: int
    winnable: int
    recent: list[Result]


class Duplicate(NamedTuple):
    """A stored game with the same actions. It is `certain` if the players, the title and the start agree."""

    id: int
    certain: bool


class History:
    def __init__(self, database: Database) -> None:
        self._reading = database.reading
        self._unavailable: dict[int, Message | None] = {}
        """For the games that were listed, why each cannot be replayed."""

    def load(self, game_id: int) -> Saved:
        """Raises `NotFound` or `Unplayable`."""
        with self._reading() as db:
            return rows.load(db, game_id)

    def record(self, game_id: int) -> Record | None:
        """Needs no rules, so an unavailable game has one too. None while the game is secret."""
        with self._reading() as db:
            return None if rows.find(db, game_id, "secret")[0] else rows.read(db, game_id)

    def dates(self, game_id: int) -> Dates | None:
        """None if the game was imported with none."""
        with self._reading() as db:
            return None if rows.find(db, game_id, "imported") == ("undated",) else rows.dates_of(db, game_id)

    def duplicate(self, record: Record, dates: Dates | None) -> Duplicate | None:
        """A secret game is never one: that would tell whether its secret was guessed."""
        started, sure = (dates.started, dates.sure) if dates else (None, False)
        wanted, likely = list(map(person_of, record.players)), None
        title = titles.key_in(GAMES[record.game], record.options, len(record.players))
        with self._reading() as db:
            found = db.execute(
                "SELECT id, started IS :started, title_key FROM games WHERE game = :game AND NOT secret"
                f" AND {_PLAYED} = :last"
                " AND (started IS :started OR NOT (date_sure AND :sure)) ORDER BY 2 DESC, id DESC",
                {"game": record.game, "last": len(record.actions), "started": started, "sure": sure},
            ).fetchall()
            for game_id, same_start, key in found:
                same_names = key == title and list(map(person_of, rows.seated(db, game_id)[0])) == wanted
                with suppress(Unplayable):
                    is_worth_reading = same_start or (same_names and not likely)
                    if is_worth_reading and rows.read(db, game_id).actions == record.actions:
                        if same_start and same_names:
                            return Duplicate(game_id, True)
                        likely = likely or Duplicate(game_id, False)
        return likely

    def sources(self) -> dict[int, str]:
        """By id, what their files know the imported games by."""
        with self._reading() as db:
            return dict(db.execute("SELECT id, source FROM games WHERE source IS NOT NULL"))

    def imports(self) -> list[dict[str, int]]:
        """Those that can be taken back, the latest first."""
        with self._reading() as db:
            counts = "SELECT batch, made, count(*) FROM imports JOIN games USING (batch) WHERE whole"
            found = db.execute(f"{counts} GROUP BY batch ORDER BY batch DESC")
            return [{"id": batch, "made": made, "games": games} for batch, made, games in found]

    def analysis(self, game_id: int, record: Record) -> dict[str, Any] | None:
        """The coach's first, since no two come out alike. None if the game has changed since."""
        with self._reading() as db, suppress(zlib.error, ValueError, TypeError):  # it can be made again
            query = "SELECT analysis FROM analyses WHERE game_id = ? AND record = ?"
            if row := db.execute(query, (game_id, _digest(record))).fetchone():
                return dict(json.loads(zlib.decompress(row[0])))
        return None

    def summary(self, game_id: int) -> FullSummary:
        """The first one of a game replays it."""
        with self._reading() as db:
            return self._completed(db, _Reader(db).summary(rows.find(db, game_id, _COLUMNS)))

    def page(
        self, before: int, game: str | None = None, title: str | None = None
    ) -> tuple[list[FullSummary], bool]:
        """The latest games `before` that one, and whether there are more. `game` and `title` narrow it."""
        with self._reading() as db:
            reader, is_narrowed = _Reader(db), game is not None or title is not None
            date = db.execute("SELECT sort_date FROM games WHERE id = ?", (before,)).fetchone()
            # If that game is gone, only its id is left to go by.
            older, bound = ("(sort_date, id) < (?, ?)", (*date, before)) if date else ("+id < ?", (before,))
            newest = f"SELECT sort_date, {_COLUMNS} FROM games WHERE {older} {{}} {_LATEST} LIMIT {PAGE + 1}"
            found = [] if is_narrowed else db.execute(newest.format(""), bound).fetchall()
            for *_, its_game, key in titles.played(db) if is_narrowed else ():
                is_called_so = title is None or person_of(title) == person_of(reader.name_of(its_game, key))
                if game in (None, its_game) and is_called_so:
                    found += db.execute(
                        newest.format("AND game = ? AND title_key = ?"), (*bound, its_game, key)
                    )
            found.sort(reverse=True)
            return [self._completed(db, reader.summary(row[1:])) for row in found[:PAGE]], len(found) > PAGE

    def finished(self) -> Iterator[Summary]:
        """Oldest first."""
        with self._reading() as db:
            found = db.execute(f"SELECT {_COLUMNS} FROM games WHERE ended IS NOT NULL ORDER BY sort_date, id")
            yield from map(_Reader(db).summary, found)

    def players(self) -> list[Figures]:
        with self._reading() as db:
            found = db.execute("SELECT * FROM figures ORDER BY plays DESC, person").fetchall()
            return list(map(_Reader(db).figures, found))

    def experience(self) -> list[tuple[str, str, str]]:
        """Each person, game and mode that have come together in a finished game."""
        query = "SELECT DISTINCT person, games.game, mode FROM seats JOIN games ON id = game_id"
        with self._reading() as db:
            return db.execute(f"{query} WHERE won IS NOT NULL").fetchall()

    def last_game(self, game: str, mode: str, player: str, person: str) -> tuple[State, int] | None:
        """The end of a player's last finished game, and their seat. Who is nobody goes by their very name."""
        query = (
            "SELECT id, seat FROM seats JOIN games ON id = game_id"
            " WHERE person = ? AND (person != '' OR player = ?) AND games.game = ? AND mode = ?"
            " AND won IS NOT NULL AND bot IS NULL ORDER BY game_id DESC LIMIT 1"
        )
        with self._reading() as db, suppress(Unplayable):
            for game_id, seat in db.execute(query, (person, player, game, mode)).fetchall():
                return rows.load(db, game_id).match.state, seat
        return None

    def titles(self, only: str | None = None) -> list[PlayedTitle]:
        """The latest first, each with the options of its latest game. `only` may name a game."""
        with self._reading() as db:
            reader = _Reader(db)
            return [
                {**reader.last_played(game, key), "options": _options(db, game_id)}
                for _, game_id, game, key in sorted(titles.played(db), reverse=True)
                if only in (None, game)
            ]

    def games_of(self, game: str, title_key: str) -> list[int]:
        with self._reading() as db:
            found = db.execute("SELECT id FROM games WHERE game = ? AND title_key = ?", (game, title_key))
            return [game_id for (game_id,) in found]

    def _completed(self, db: Connection, summary: Summary) -> FullSummary:
        if (game_id := summary["id"]) not in self._unavailable:
            try:
                rows.load(db, game_id)
                self._unavailable[game_id] = None
            except Unplayable as refusal:
                self._unavailable[game_id] = refusal.message
        why = self._unavailable[game_id]
        return {**summary, "ranks": _ranks(db, summary), "unavailable": why.json() if why else None}


class _Reader:
    """Of one snapshot. People and titles are called as they were first typed, so that exports stay alike."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self.name_of, self._person = cache(partial(titles.name_of, db)), cache(self._called)

    def _called(self, person: str) -> str | None:
        first = "SELECT player FROM seats WHERE person = nullif(?, '') ORDER BY game_id LIMIT 1"
        row = self._db.execute(first, (person,)).fetchone()
        return called(str(person), str(row[0])) if row else None

    def _title(self, game: str, key: str, highest_wins: int | None) -> Title:
        """A game of format 1 may not have stored `highest_wins`, and a missing package then leaves None."""
        if (rules := GAMES.get(game)) and (highest_wins is None or not rules.highest_wins_by):
            highest_wins = rules.highest_wins
        highest = None if highest_wins is None else bool(highest_wins)
        return Title(game=game, title=self.name_of(game, key), titled=key != titles.OWN, highest_wins=highest)

    def last_played(self, game: str, key: str) -> Title:
        latest = f"SELECT highest_wins FROM games WHERE game = ? AND title_key = ? {_LATEST} LIMIT 1"
        return self._title(game, key, *(self._db.execute(latest, (game, key)).fetchone() or (None,)))

    def summary(self, row: Sequence[Any]) -> Summary:
        (game_id, game, mode, secret, key, highest_wins), dates = row[:6], rows.dates_from(*row[6:])
        seats = "SELECT player, bot, score, won, person, team, winnable FROM seats WHERE game_id = ?"
        found = self._db.execute(f"{seats} ORDER BY seat", (game_id,))
        players, bots, scores, won, persons, teams, winnable = zip(*found, strict=True)
        return {
            "id": game_id,
            **self._title(game, key, highest_wins),
            "mode": mode,
            "players": players,
            "people": list(map(self._person, persons)),
            "bots": bots,
            "teams": None if None in teams else teams,
            "scores": scores,
            "winners": [seat for seat, winner in enumerate(won) if winner],
            "winnable": all(winnable),
            "over": dates.ended is not None,
            "secret": bool(secret),
            "played": rows.find(self._db, game_id, _PLAYED)[0],
            "started": dates.started,
            "ended": dates.ended,
            "date_sure": dates.sure,
            "minutes": dates.minutes,
        }

    def figures(self, row: Sequence[Any]) -> Figures:
        person, game, key, plays, wins, winnable = row
        latest = self._db.execute(
            "SELECT won, winnable, score, skill FROM seats INDEXED BY results_of_title WHERE person = ?"
            " AND game = ? AND title_key = ? AND won IS NOT NULL"
            " ORDER BY sort_date DESC, game_id DESC LIMIT ?",
            (person, game, key, PAGE),
        ).fetchall()
        recent = [
            Result(won=bool(won), winnable=bool(could), score=score, skill=skill)
            for won, could, score, skill in reversed(latest)
        ]
        name, title = self._person(person), self.last_played(game, key)
        return {"player": name, **title, "plays": plays, "wins": wins, "winnable": winnable, "recent": recent}


def _options(db: Connection, game_id: int) -> dict[str, Any]:
    with suppress(ValueError, TypeError):  # one damaged game must not hide the others
        return dict(json.loads(rows.find(db, game_id, "options")[0]))
    return {}


def _ranks(db: Connection, summary: Summary) -> list[int]:
    """By seat, from 1. Winners come first whatever their score, and those who are level share a place."""
    game, scores = GAMES.get(summary["game"]), summary["scores"]
    teams, totals = summary["teams"] or range(len(scores)), defaultdict[int, float](lambda: -inf)
    for team, score in zip(teams, scores, strict=True):
        if score is not None:
            merit = {True: 1, False: -1, None: 0}[summary["highest_wins"]] * score
            totals[team] = round(totals.get(team, 0) + merit, 2)
    merits = [totals[team] for team in teams]
    if game and game.merits:
        with suppress(Unplayable), rows.trying(game.id):
            own = game.merits(game.defaults(len(scores)) | _options(db, summary["id"]), scores)
            merits = [int(own[seat]) for seat in range(len(scores))]
    standing = [(seat in summary["winners"], merit) for seat, merit in enumerate(merits)]
    return [1 if each[0] else 1 + sum(other > each for other in standing) for each in standing]


def _digest(record: Record) -> bytes:
    return hashlib.sha256(json.dumps(record.json(), sort_keys=True).encode()).digest()


def write_analysis(game_id: int, record: Record, analysis: Mapping[str, object], db: Connection) -> None:
    """Nothing, if the game has been deleted meanwhile."""
    db.execute(
        "INSERT OR REPLACE INTO analyses SELECT id, ?, ? FROM games WHERE id = ?",
        (_digest(record), zlib.compress(json.dumps(analysis).encode()), game_id),
    )
