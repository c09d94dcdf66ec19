"""Backups, while the game goes on."""

from typing import Any

from flask import Blueprint, Response, g, send_file

from companion.store import history
from companion.store.database import untouched
from companion.web.context import Withheld, change, needs_key, table, takes_backup

routes = Blueprint("backups", __name__, url_prefix="/api")


@routes.get("/backups")
@needs_key
def listing() -> dict[str, Any]:
    return {"backups": table().ledger.backups.listing()}


@routes.post("/backups")
def make() -> dict[str, Any]:
    return {"name": table().ledger.back_up("manual"), **listing()}


@routes.put("/backups")
@takes_backup
def upload() -> dict[str, Any]:
    ledger = table().ledger
    return {"name": ledger.backups.receive(g.upload, ledger.seq), **listing()}


@routes.get("/backups/<name>")
@needs_key
def fetch(name: str) -> Response:
    path = table().ledger.backups.path(name)
    with untouched(path) as db:
        if history.holds_secret(db):
            raise Withheld(
                "secret_backup",
                "This backup holds an unfinished game with hidden pieces, so it stays on the table. "
                "Finish or delete that game, and make another.",
            )
    response = send_file(path, "application/vnd.sqlite3", True, f"boardside-{name}", conditional=False)
    response.headers["Cache-Control"] = "no-store"
    return response


@routes.post("/backups/<name>/restore")
def restore(name: str) -> Response:
    running = table()
    path = running.ledger.backups.path(name)
    return change(lambda: running.restore(path))


@routes.delete("/rescue")
def decline() -> Response:
    ledger = table().ledger
    return change(lambda: ledger.save({"rescue": None}))
