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
    return {"backups": table().backups.listing()}


@routes.post("/backups")
def make() -> dict[str, Any]:
    return {"name": table().backups.make(), **listing()}


@routes.put("/backups")
@on_hub
def upload() -> dict[str, Any]:
    """The hub reads the socket, and threads wait for the disk."""
    request.max_content_length = backups.MAX_BYTES
    with explained(), TemporaryFile(dir=table().store.folder.path) as file:
        head = chunk = request.stream.read(1 << 16)
        while chunk:
            on_thread(partial(file.write, chunk))
            chunk = request.stream.read(1 << 16)
        file.seek(0)
        with file_kinds.expecting(file_kinds.BACKUP, head):
            return on_thread(lambda: {"name": table().backups.receive(file), **listing()})


@routes.get("/backups/<name>")
@needs_key
def fetch(name: str) -> Response:
    secrets = backups.secret_games(path := table().backups.path(name))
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
    table().history.note_download(name)
    response = send_file(path, "application/vnd.sqlite3", True, f"boardside-{name}", conditional=False)
    response.headers["Cache-Control"] = "no-store"
    return response


@routes.post("/backups/<name>/restore")
def restore(name: str) -> Response:
    with table().backups.preparing(table().backups.path(name)) as prepared:
        return change(table().history.restore, prepared)


@routes.delete("/backups/<name>")
def delete(name: str) -> dict[str, Any]:
    table().backups.delete(name)
    return listing()


@routes.delete("/rescue")
def decline() -> Response:
    return change_settings(lambda settings: replace(settings, rescue=None))
