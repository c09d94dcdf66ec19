"""Backups, while the game goes on."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from flask import Blueprint, Response, request, send_file

from companion.exports import file_kinds
from companion.store import backups
from companion.store.errors import explained
from companion.web.context import Withheld, change, change_settings, needs_key, number, on_hub, table
from companion.web.threads import on_thread

routes = Blueprint("backups", __name__, url_prefix="/api")


@routes.get("/backups")
@needs_key
def listing() -> dict[str, Any]:
    return {"backups": table().store.backups.listing()}


@routes.post("/backups")
def make() -> dict[str, Any]:
    return {"name": table().store.backups.make(), **listing()}


@routes.put("/backups")
@on_hub
def upload() -> dict[str, Any]:
    """The hub reads the socket, and threads wait for the disk."""
    store, request.max_content_length = table().store, backups.MAX_BYTES
    with explained(), TemporaryFile(dir=store.folder.path) as file:
        head = chunk = request.stream.read(1 << 16)
        while chunk:
            on_thread(partial(file.write, chunk))
            chunk = request.stream.read(1 << 16)
        file.seek(0)
        with file_kinds.expecting(file_kinds.BACKUP, head):
            return on_thread(lambda: {"name": store.backups.receive(file), **listing()})


@routes.get("/backups/<name>")
@needs_key
def fetch(name: str) -> Response:
    secrets = backups.secret_games(path := table().store.backups.path(name))
    if not secrets:
        return _file(path, name)
    if number("without_secrets", 0, 0, 1):
        with backups.without_secrets(path) as copy:
            return _file(copy, name)
    raise Withheld(
        "secret_backup",
        "This backup holds an unfinished game with hidden pieces (number {ids}), so it stays on the table. "
        "Finish or delete that game, and make another.",
        ids=[game["id"] for game in secrets],
        games=secrets,
    )


def _file(path: Path, name: str) -> Response:
    """The file is open from here on, so it may be deleted."""
    if name.startswith(f"{(store := table().store).seq:09}-"):
        store.folder.note_downloaded(store.size)
    response = send_file(path, "application/vnd.sqlite3", True, f"boardside-{name}", conditional=False)
    response.headers["Cache-Control"] = "no-store"
    return response


@routes.post("/backups/<name>/restore")
def restore(name: str) -> Response:
    running = table()
    with running.store.backups.preparing(running.store.backups.path(name)) as prepared:
        return change(lambda: running.history.restore(prepared))


@routes.delete("/backups/<name>")
def delete(name: str) -> dict[str, Any]:
    table().store.backups.delete(name)
    return listing()


@routes.delete("/rescue")
def decline() -> Response:
    return change_settings(lambda settings: replace(settings, rescue=None))
