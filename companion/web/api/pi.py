"""Owning a Pi with no terminal: its first phone, its Wi-Fi, its USB stick and its upgrades.

Only an installed table has these routes.
"""

from typing import Any

from flask import Blueprint, Response, current_app, jsonify

from companion import pi
from companion.engine import fields
from companion.table.key import same
from companion.web.context import body, keyless, needs_key, table
from companion.web.guards import give_key
from companion.web.receipts import request_key

REMINDER = 10
"""With no stick, the page asks for a download after this many new tags and games."""

routes = Blueprint("pi", __name__, url_prefix="/api/pi")


@routes.post("/claim")
@keyless
def claim() -> Response:
    """Root grants it once. If the reply is lost, the same request gets it again."""
    asker, owner = request_key(), current_app.config.get("OWNER")
    is_repeat = bool(asker and owner and same(asker, owner))
    if table().store.seq > 0 or not (is_repeat or pi.ask("claim")["granted"]):
        return jsonify(granted=False)
    current_app.config["OWNER"] = asker
    return give_key(jsonify(granted=True))


@routes.get("")
@needs_key
def status() -> dict[str, Any]:
    found, store = pi.ask("status"), table().store
    has_stick = None in found["sticks"]  # which lists the problem of each
    return found | {
        "offers_restore": store.size == 0 and any(not backup["own"] for backup in found["backups"]),
        "wants_download": not has_stick and store.size - store.folder.downloaded() >= REMINDER,
    }


@routes.post("/backups")
def bring_backup() -> dict[str, str]:
    """From a stick into the table's own list, where it is checked like any upload."""
    with pi.asking("backup", **body({"id": fields.string})) as (_, file):
        return {"name": table().backups.receive(file)}


@routes.post("/upgrade")
def upgrade() -> dict[str, Any]:
    pi.ask("upgrade", **body({"digest": fields.string}))
    return status()


@routes.get("/wifi")
@needs_key
def wifi() -> dict[str, Any]:
    return pi.ask("wifi") | {"key": table().key.text}


@routes.get("/networks")
@needs_key
def networks() -> dict[str, Any]:
    return pi.ask("scan")


@routes.post("/wifi")
def join() -> dict[str, Any]:
    pi.ask("join", **body({"name": fields.string, "password": fields.string}))
    return wifi()
