"""Past games, and the players' figures."""

import json
from typing import Any

from flask import Blueprint, Response

from companion.engine import Match, Record, fields
from companion.games import replay
from companion.store import games, history
from companion.table import bgstats, sheets
from companion.web.context import (
    body,
    change,
    document,
    download,
    number,
    revealed,
    table,
)

YEARS_2020_TO_2200 = fields.between(1_577_836_800, 7_258_118_400)

routes = Blueprint("history", __name__, url_prefix="/api")


@routes.get("/history")
def listing() -> dict[str, Any]:
    before = number("before", 10**18, 0, 10**18)
    with table().ledger.database.reading() as db:
        return history.page(db, before)


@routes.post("/history")
def add() -> tuple[dict[str, Any], int]:
    match, ledger = replay(Record.from_json(document())), table().ledger
    return summary(table().ask(lambda: ledger.keep(match))), 201


@routes.get("/history/<int:game_id>")
def summary(game_id: int) -> dict[str, Any]:
    with table().ledger.database.reading() as db:
        found = history.summary(db, game_id)
    return found | {"bgstats": bgstats.link(found) if found["over"] else None}


def _match(game_id: int) -> Match:
    with table().ledger.database.reading() as db:
        return revealed(games.load(db, game_id).match)


@routes.get("/history/<int:game_id>/record")
def record(game_id: int) -> Response:
    found = _match(game_id).record
    return download(json.dumps(found.json()).encode(), "application/json", f"{found.game}-{game_id}.json")


@routes.post("/history/<int:game_id>/resume")
def resume(game_id: int) -> Response:
    running = table()
    return change(lambda: running.resume(game_id))


@routes.delete("/history/<int:game_id>")
def delete(game_id: int) -> Response:
    ledger = table().ledger
    return change(lambda: ledger.delete(game_id))


@routes.get("/players")
def players() -> dict[str, Any]:
    with table().ledger.database.reading() as db:
        return {"players": history.players(db)}


@routes.post("/players/rename")
def rename() -> Response:
    names, ledger = body({"from": fields.label, "to": fields.label}), table().ledger
    return change(lambda: ledger.rename(names["from"], names["to"]))


@routes.get("/results.csv")
def results() -> Response:
    with table().ledger.database.reading() as db:
        return download(sheets.write_results(history.finished(db)), "text/csv", "boardside-results.csv")


@routes.post("/clock")
def clock() -> Response:
    now, running = body({"now": _seconds})["now"], table()
    return change(lambda: running.set_date(now))


def _seconds(name: str, value: Any) -> Any:
    return YEARS_2020_TO_2200(name, int(value) if isinstance(value, float) and abs(value) < 1e18 else value)
