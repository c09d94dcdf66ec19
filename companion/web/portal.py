"""What leads a phone to the table when it has asked for something else: the internet, or an unknown name.

A new phone's probe is sent to /welcome, which the phone shows as its sign-in sheet. A phone leaves a network
whose sign-in never ends, so once it has found the table, its probes get what they hope for.
"""

import secrets
from typing import Any

from flask import Blueprint, Response, current_app, redirect, render_template, request
from werkzeug import Response as BaseResponse

from companion.network import probes
from companion.network.addresses import is_for_links, is_loopback, url
from companion.network.names import plain
from companion.web.context import on_hub

routes = Blueprint("portal", __name__)


@routes.before_app_request
def _note_arrival() -> None:
    phone, arrived = _phone(), current_app.extensions["arrived"]
    stays = request.endpoint == "portal.welcome" and "stay" in request.args
    plays = request.path.startswith("/api/") and not is_loopback(phone)  # which is a command, or a proxy
    if (stays or plays) and phone not in arrived:
        arrived.append(phone)


def _phone() -> str:
    return plain(request.remote_addr or "")


def _reached() -> tuple[str, int]:
    """The table's end of the connection."""
    if connection := request.environ.get("boardside.socket"):
        host, port = connection.getsockname()[:2]
        return plain(host), port
    return "", int(request.environ["SERVER_PORT"])


def _address() -> str:
    return str(current_app.extensions["addresses"].direct(_reached()[1], peer=_phone())[0])


@routes.get("/welcome")
@on_hub
def welcome() -> Response:
    return _page("welcome.html", 200, address=_address(), stays="stay" in request.args)


def for_stranger(host: str) -> BaseResponse:
    """The answer under a name that is not the table's. A page of another site may be reading it."""
    if request.method in ("GET", "HEAD") and probes.is_probe(host, request.path):
        body = probes.hoped_for(host, request.path)
        if body is None or _phone() not in current_app.extensions["arrived"]:
            return redirect(_address() + "welcome")
        return Response(body, 200 if body else 204, mimetype="text/html" if "<" in body else "text/plain")
    # Whoever pointed the name here knows this one address already, and learns no other.
    reached, port = _reached()
    return _page("unknown.html", 400, name=host, address=is_for_links(reached) and url(reached, port))


def _page(template: str, status: int, **more: Any) -> Response:
    """It loads nothing, since the table's files are refused under an unknown name too."""
    nonce = secrets.token_urlsafe()
    page = render_template(f"portal/{template}", nonce=nonce, **more)
    policy = (
        f"default-src 'none'; style-src 'nonce-{nonce}'; script-src 'nonce-{nonce}'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return Response(page, status, {"Content-Security-Policy": policy})
