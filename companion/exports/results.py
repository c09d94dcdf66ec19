"""The results as a CSV file, both ways."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import cache, partial
from itertools import islice
from typing import Any

from companion.engine import Malformed, Message
from companion.engine.record import Dates
from companion.exports.csv_file import DELIMITERS, date_reader, from_text, read_number, read_rows, write_csv
from companion.exports.plays import Entries, Play, Seat
from companion.games import GAMES
from companion.store.history import Summary
from companion.store.people import person_of

_NEEDED = ("id", "date_utc", "game", "seat", "player", "score", "won")
_RESULTS: dict[str, Callable[[Summary, int], object]] = {
    "id": lambda game, _: game["id"],
    "date_utc": lambda game, _: utc(game["started"]),
    "game": lambda game, _: game["game"],
    "mode": lambda game, _: game["mode"],
    "seat": lambda _, seat: seat,
    "player": lambda game, seat: game["players"][seat],
    "bot": lambda game, seat: game["bots"][seat],
    "score": lambda game, seat: game["scores"][seat],
    "won": lambda game, seat: int(seat in game["winners"]),
    "person": lambda game, seat: game["people"][seat],
    "minutes": lambda game, _: game["minutes"],
    "date_sure": lambda game, _: int(game["date_sure"]),
    "title": lambda game, _: game["title"],
    "team": lambda game, seat: game["teams"][seat] + 1 if game["teams"] else None,
}
"""The columns, each with a seat's cell in it."""


def write_results(summaries: Iterable[Summary]) -> bytes:
    seats = ((game, seat) for game in summaries for seat in range(len(game["players"])))
    return write_csv(list(_RESULTS), ([cell(*seat) for cell in _RESULTS.values()] for seat in seats))


def utc(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M:%S")


def read_results(text: str) -> Entries:
    """Also as a spreadsheet saves them, sorted anyhow. A game is the rows that share an id and a date."""
    for delimiter in DELIMITERS:
        rows = read_rows(text, delimiter)
        heading = next(
            (cells for _, cells in islice(rows, 20) if set(map(str.lower, cells)) >= set(_NEEDED)), []
        )
        if names := [name.lower() for name in heading]:
            break
    else:
        raise Malformed(
            "not_importable",
            "That is no export of BG Stats, no record, and no table of results with the columns {columns}.",
            columns=_NEEDED,
        )
    if any(names.count(name) > 1 for name in _RESULTS):
        raise Malformed("heading_twice", "Two columns have the same heading.")
    games: dict[tuple[str, str], dict[tuple[str, ...], int]] = defaultdict(dict)
    shared = cache(from_text)  # equal cells take the memory of one
    for line, cells in rows:
        row = defaultdict(str, zip(names, map(shared, cells), strict=False))
        if row["date_utc"].lower() != "date_utc":  # the heading again, where two files were joined
            games[row["id"], row["date_utc"]].setdefault(tuple(row[name] for name in _RESULTS), line)
    read_date = date_reader(date for _, date in games)
    for seats in games.values():
        yield Message("line", "Line {line}", line=min(seats.values())), partial(_play, seats, read_date)


def _play(lines: dict[tuple[str, ...], int], read_date: Callable[[str, int], int]) -> Play:
    rows: list[dict[str, Any]] = [dict(zip(_RESULTS, row, strict=True), line=at) for row, at in lines.items()]
    rows.sort(key=lambda row: _number(row, "seat") or 0)
    if [_number(row, "seat") for row in rows] != list(range(len(rows))):
        raise Malformed("odd_seats", "One of its seats is missing, or is there twice.")
    seats = []
    for row in rows:
        name = "" if row["bot"] else row["player"]
        seats.append(Seat(name, _number(row, "score"), bool(_number(row, "won")), row["team"]))
    if not all(row["won"] for row in rows):
        raise ValueError("a row is cut short")
    first, game = rows[0], GAMES.get(rows[0]["game"])
    started, minutes = read_date(first["date_utc"], first["line"]), _number(first, "minutes")
    length, sure = round(minutes or 0), _number(first, "date_sure") != 0
    dates = Dates(started, started + 60 * length, sure, None if minutes is None else length)
    title = first["title"] or (game.title if game else first["game"])
    # The file says neither which way the points count, nor whether a game alone had a win to give.
    won, lost = ([s.score for s in seats if s.won is side and s.score is not None] for side in (True, False))
    lowest_wins = max(won) < min(lost) if won and lost else bool(game and not game.highest_wins)
    winnable = not (len(seats) == 1 and lost and not seats[0].team)
    source = f"{first['id']} {started // 60} {person_of(title)}"
    return Play(source, title, dates, seats, lowest_wins, winnable, first["id"])


def _number(row: dict[str, Any], column: str) -> float | None:
    cell = {"true": "1", "false": "0"}.get(row[column].lower(), row[column])
    return read_number(cell, row["line"]) if cell else None
