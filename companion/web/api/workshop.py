"""Tags, names, the board and the guided tasks."""

from typing import Any

from flask import Blueprint, Response, request

from companion.engine import fields
from companion.games import GAMES
from companion.store.errors import NotFound
from companion.table import pieces, sheets, workshop
from companion.web.context import body, change, document, download, table

routes = Blueprint("workshop", __name__, url_prefix="/api")


@routes.get("/tags")
def tags() -> dict[str, Any]:
    known = table().ledger.contents
    laid = pieces.laid(known.game.match if known.game else None)
    return {
        "tags": [
            {"uid": uid, "piece": piece, "laid": laid.get(uid)} for uid, piece in sorted(known.tags.items())
        ]
    }


@routes.put("/tags/<uid>")
def enrol(uid: str) -> Response:
    tag, ledger = {fields.uid("uid", uid): body({"piece": pieces.piece})["piece"]}, table().ledger
    return change(lambda: pieces.enrol(ledger, tag))


@routes.delete("/tags/<uid>")
def forget(uid: str) -> Response:
    uid, ledger = fields.uid("uid", uid), table().ledger
    if uid not in ledger.contents.tags:
        raise NotFound("no_such_tag", "That tag is not enrolled.")
    return change(lambda: ledger.save(tags={uid: None}))


@routes.get("/tags.csv")
def export_tags() -> Response:
    return download(sheets.write_tags(table().ledger.contents.tags), "text/csv", "boardside-tags.csv")


@routes.post("/tags.csv")
def import_tags() -> dict[str, Any]:
    found, ledger = sheets.read_tags(request.get_data()), table().ledger
    table().ask(lambda: pieces.enrol(ledger, found))
    return {"imported": len(found)}


@routes.put("/names/<path:piece>")
def name(piece: str) -> Response:
    piece, ledger = pieces.piece("piece", piece), table().ledger
    look = body({"name?": fields.label, "icon?": pieces.icon})
    return change(lambda: ledger.save({"names": ledger.setting_with("names", piece, look)}))


@routes.put("/boards/<game_id>")
def board(game_id: str) -> Response:
    game, ledger = GAMES[fields.one_of(GAMES)("game", game_id)], table().ledger
    options = game.check_options(game.players[0], document())
    return change(lambda: workshop.save_board(ledger, game.id, options))


@routes.put("/settings")
def settings() -> Response:
    found, ledger = body({"verdict_delay_ms": fields.between(0, 10_000)}), table().ledger
    return change(lambda: ledger.save(found))


@routes.post("/workshop")
def begin() -> Response:
    given, running = document(), table()
    return change(lambda: workshop.begin(running, given))


@routes.post("/workshop/<any(back, skip, stop):step>")
def steer(step: str) -> Response:
    senses = table().senses
    return change(lambda: getattr(senses.workshop, step)() if senses.workshop else None)
