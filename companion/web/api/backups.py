"""Backups, while the game goes on."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, g, send_file

from companion.web.context import Withheld, change, needs_key, table, takes_backup

routes = Blueprint("backups", __name__, url_prefix="/api")


@routes.get("/backups")
@needs_key
def listing() -> dict[str, Any]:
    return {"backups": table().store.backups.listing()}


@routes.post("/backups")
def make() -> dict[str, Any]:
    return {"name": table().store.back_up("manual"), **listing()}


@routes.put("/backups")
@takes_backup
def upload() -> dict[str, Any]:
    return {"name": table().store.receive(g.upload), **listing()}


@routes.get("/backups/<name>")
@needs_key
def fetch(name: str) -> Response:
    path = table().store.backups.path(name)
    if table().store.is_secret(path):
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
    with running.store.preparing(running.store.backups.path(name)) as prepared:
        return change(lambda: running.restore(prepared))


@routes.delete("/backups/<name>")
def delete(name: str) -> dict[str, Any]:
    table().store.backups.delete(name)
    return listing()


@routes.delete("/rescue")
def decline() -> Response:
    store = table().store
    return change(lambda: store.save(replace(store.settings, rescue=None)))
