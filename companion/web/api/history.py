"""Past games, and the players' figures."""

import json
import re
from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, current_app, request

from companion.engine import Record, fields
from companion.engine.record import LAST_DATE, Dates
from companion.exports import bgstats, file_kinds, importing
from companion.exports.results import write_results
from companion.games import replay
from companion.voice.wording import Wording
from companion.web.context import Withheld, body, change, document, download, language, number, on_hub, table
from companion.web.threads import on_thread, turns

YEARS_2020_TO_2200 = fields.between(1_577_836_800, LAST_DATE)

routes = Blueprint("history", __name__, url_prefix="/api")


@routes.get("/history")
def listing() -> dict[str, Any]:
    before = number("before", 10**18, 0, 10**18)
    games, more = table().store.history.page(before, request.args.get("game"), request.args.get("title"))
    return {"games": games, "more": more}


@routes.get("/titles")
def titles() -> dict[str, Any]:
    return {"titles": table().store.history.titles(request.args.get("game"))}


@routes.post("/history")
def add() -> tuple[dict[str, Any], int]:
    with file_kinds.expecting(file_kinds.RECORD, request.get_data()):
        given = document()
        record, dates = Record.from_json(given), Dates.from_json(given)
    match, running = replay(record), table()
    with current_app.extensions["importing"]:  # or a file sent twice at once would pass for two games
        same = running.store.history.duplicate(match.record, dates)
        if number("again", int(not (same and same.certain)), 0, 1) or not same:
            game_id = running.ask(lambda: running.history.add(match, dates))
        else:
            game_id = same.id
    return summary(game_id) | ({"same_as": same.id} if same else {}), 201


@routes.get("/history/import")
def imports() -> dict[str, Any]:
    return {"imports": table().store.history.imports(), "most_bytes": importing.MAX_BYTES}


@routes.post("/history/import")
@on_hub
def import_file() -> dict[str, Any]:
    """The hub reads the socket, and one file at a time is in memory."""
    request.max_content_length, preview = importing.MAX_BYTES + 1, bool(number("preview", 0, 0, 1))
    with turns():
        data = request.get_data(cache=False)
        return on_thread(lambda: _alone(lambda importer: importer.run(data, preview)))


@routes.delete("/history/import/<int:batch>")
def take_back(batch: int) -> dict[str, Any]:
    return _alone(lambda importer: importer.take_back(batch))


def _alone(job: Callable[[importing.Importer], dict[str, Any]]) -> dict[str, Any]:
    with current_app.extensions["importing"]:
        return job(importing.Importer(table().store, table().ask))


@routes.get("/history/<int:game_id>")
def summary(game_id: int) -> dict[str, Any]:
    found = table().store.history.summary(game_id)
    return {**found, "bgstats": bgstats.link(found, Wording(language(), None, {}))}


@routes.get("/history/<int:game_id>/record")
def record(game_id: int) -> Response:
    if (found := table().store.history.record(game_id)) is None:
        raise Withheld("secret", "That would give away what is hidden in this game. Finish it first.")
    dates, whole = table().store.history.dates(game_id), found.json()
    if dates:
        whole |= dates.json()
    name = re.sub(r"[^\w-]", "_", found.game, flags=re.ASCII)  # an uploaded backup may call a game anything
    return download(json.dumps(whole).encode(), "application/json", f"{name}-{game_id}.json")


@routes.post("/history/<int:game_id>/resume")
def resume(game_id: int) -> Response:
    return change(table().history.resume, game_id)


@routes.put("/history/<int:game_id>/title")
def retitle(game_id: int) -> Response:
    given = body({"title": fields.string, "everywhere?": fields.boolean})
    return change(table().history.retitle, game_id, given["title"], given.get("everywhere", False))


@routes.put("/history/<int:game_id>/date")
def set_date(game_id: int) -> Response:
    started = body({"started": fields.between(0, LAST_DATE)})["started"]
    return change(table().history.set_date, game_id, started)


@routes.post("/history/<int:game_id>/corrections")
def correct(game_id: int) -> dict[str, Any]:
    given, running = body({"played": fields.integer, "change": fields.mapping}), table()
    return running.ask(lambda: running.history.correct(game_id, **given)).view | {"id": game_id}


@routes.delete("/history/<int:game_id>")
def delete(game_id: int) -> Response:
    return change(table().history.delete, game_id)


@routes.get("/players")
def players() -> dict[str, Any]:
    return {"players": table().store.history.players()}


@routes.post("/players/rename")
def rename() -> Response:
    names = body({"from": fields.label, "to": fields.label})
    return change(table().history.rename, names["from"], names["to"])


@routes.get("/results.csv")
def results() -> Response:
    sheet = write_results(table().store.history.finished())
    return download(sheet, "text/csv", "boardside-results.csv")


@routes.post("/clock")
def clock() -> Response:
    now = body({"now": _seconds})["now"]
    return change(table().history.hear_date, now)


def _seconds(name: str, value: Any) -> Any:
    return YEARS_2020_TO_2200(name, int(value) if isinstance(value, float) and abs(value) < 1e18 else value)
