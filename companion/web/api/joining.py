"""How a phone finds the table, and gets its key."""

import io
from functools import lru_cache, partial
from importlib.metadata import version
from typing import Any
from urllib.parse import urlencode

import segno
from flask import Blueprint, Response, current_app, g, jsonify, request

from companion.engine import fields
from companion.web.context import NoKey, body, change, keyless, minds_key, on_hub, table
from companion.web.guards import give_key, opens
from companion.web.receipts import request_key

VERSION = version("boardside")

routes = Blueprint("joining", __name__)


@routes.get("/api/access")
@minds_key
def access() -> dict[str, Any]:
    address = current_app.extensions["addresses"].for_phones(g.origin + "/", request.remote_addr or "")
    link = f"{address}?{urlencode({'key': table().key.text})}" if g.has_key else address
    return {"has_key": g.has_key, "address": address, "link": link, "version": VERSION}


@routes.get("/qr.svg")
@minds_key
def qr_code() -> Response:
    return Response(
        _drawn(access()["address" if "watch" in request.args else "link"]), mimetype="image/svg+xml"
    )


@lru_cache(maxsize=8)  # anybody may ask, and drawing takes as long as a tap
def _drawn(link: str) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", light="#fff", omitsize=True)
    return picture.getvalue()


def _with_key() -> Response:
    g.has_key = True
    return give_key(jsonify(access()))


@routes.post("/api/login")
@keyless
@on_hub
def login() -> Response:
    if not opens(body({"key": fields.string})["key"].strip()):
        raise NoKey("wrong_key", "That is not this table's key. It may be mistyped, or have been replaced.")
    return _with_key()


@routes.post("/api/join")
@keyless
def knock() -> dict[str, str]:
    made = table().ask(partial(table().knock, request_key()))
    return {"ticket": made.ticket, "code": made.code}


@routes.get("/api/join/<ticket>")
def wait(ticket: str) -> Response:
    status = table().ask(partial(table().inputs.joining.status, ticket))
    return give_key(jsonify(status=status)) if status == "granted" else jsonify(status=status)


@routes.post("/api/join/answer")
def answer() -> Response:
    return change(table().admit, **body({"allow": fields.boolean}))


@routes.post("/api/key")
def replace_key() -> Response:
    table().ask(table().replace_key)
    return _with_key()
