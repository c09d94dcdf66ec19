"""Finding out that a record holds a game which the history has already."""

from sqlite3 import Connection
from typing import NamedTuple

from companion.engine import Record
from companion.engine.record import Dates
from companion.games import GAMES
from companion.store import rows, titles
from companion.store.errors import Unplayable
from companion.store.people import person_of


class Duplicate(NamedTuple):
    """A stored game with the same actions. It is `certain` if the players, the title and the start agree."""

    id: int
    certain: bool


def find(db: Connection, record: Record, dates: Dates | None) -> Duplicate | None:
    """A secret game is never one: that would tell whether its secret was guessed."""
    started, sure = (dates.started, dates.sure) if dates else (None, False)
    found = db.execute(
        "SELECT id, started IS :started, title_key FROM games WHERE game = :game AND NOT secret"
        " AND coalesce((SELECT max(number) FROM actions WHERE game_id = id), 0) = :last"
        " AND (started IS :started OR NOT (date_sure AND :sure)) ORDER BY 2 DESC, id DESC",
        {"game": record.game, "last": len(record.actions), "started": started, "sure": sure},
    ).fetchall()
    wanted, likely = list(map(person_of, record.players)), None
    title = titles.key_in(GAMES[record.game], record.options, len(record.players))
    for game_id, same_start, its_title in found:
        same_names = its_title == title and list(map(person_of, rows.seated(db, game_id)[0])) == wanted
        if (same_start or (same_names and not likely)) and _has_actions(db, game_id, record):
            if same_start and same_names:
                return Duplicate(game_id, True)
            likely = likely or Duplicate(game_id, False)
    return likely


def _has_actions(db: Connection, game_id: int, record: Record) -> bool:
    try:
        return rows.read(db, game_id).actions == record.actions
    except Unplayable:
        return False
