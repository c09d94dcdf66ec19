"""What every request passes first, in this order: its host, its origin and its key."""

import time
from typing import TypeVar

import gevent
from flask import Blueprint, Response, current_app, g, redirect, request
from werkzeug import Response as BaseResponse

from companion.engine import Malformed
from companion.network.names import read_host
from companion.web import portal
from companion.web.context import NoKey, Withheld, marked, table

R = TypeVar("R", bound=BaseResponse)

_POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
_HEADERS = {
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
READING = ("GET", "HEAD", "OPTIONS")
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow

routes = Blueprint("guards", __name__)


class Brake:
    """Each wrong key waits longer than the last, up to two seconds. The right key never waits,
    since many phones can share one address."""

    def __init__(self) -> None:
        self._delay, self._last = 0.0, 0.0

    def apply(self) -> None:
        quiet = time.monotonic() - self._last > 60
        self._delay, self._last = 0.1 if quiet else min(2.0, max(0.1, self._delay * 1.5)), time.monotonic()
        gevent.sleep(self._delay)


def _host() -> str:
    # Werkzeug's own reading drops a name with an underscore, and an address with a zone.
    return request.headers.get("Host", request.host)


@routes.before_app_request
def _check_host() -> BaseResponse | None:
    asked = read_host(_host())
    if asked and current_app.extensions["addresses"].admits(asked.host):
        return None
    if not request.path.startswith("/api/"):
        return portal.for_stranger(asked.host if asked else "")
    raise Malformed(
        "unknown_host",
        "This table does not answer to that name. Use its address, or start it with --name.",
    )


def _forwarded(what: str) -> str:
    """As the proxy that is nearest to the phone saw it."""
    return request.headers.get(f"X-Forwarded-{what}", "").partition(",")[0].strip().lower()


@routes.before_app_request
def _check_origin() -> None:
    """Leaves in `g.origin` where the phone sees the table."""
    addresses, port = current_app.extensions["addresses"], int(request.environ["SERVER_PORT"])
    own = addresses.origins(_host(), port, _forwarded("Host"), _forwarded("Proto"))
    site, origin = request.headers.get("Sec-Fetch-Site"), request.origin
    g.origin = own[0] if origin is None else origin.lower()
    embedded = site in ("cross-site", "same-site")
    if g.origin not in own or (embedded and request.path.startswith(("/api/", "/qr."))):
        raise Withheld("other_site", "A page of another site cannot use this table.")


def _cookie_name(secure: bool) -> str:
    # Browsers share cookies between the ports of a host, and each table has its own key.
    # Nor do they let plain HTTP set a cookie that has the name of a secure one.
    return f"boardside-{request.environ['SERVER_PORT']}" + ("-secure" if secure else "")


def opens(key: str, *others: str) -> bool:
    """On the hub only."""
    if any(map(table().key.matches, (key, *others))):
        return True
    current_app.extensions["brake"].apply()
    return False


def give_key(response: R) -> R:
    secure = g.origin.startswith("https:")
    name, key = _cookie_name(secure), table().key.text
    response.set_cookie(name, key, _COOKIE_SECONDS, secure=secure, httponly=True, samesite="Strict")
    return response


@routes.before_app_request
def _take_key_from_link() -> BaseResponse | None:
    is_page = request.method == "GET" and request.endpoint and not request.path.startswith("/api/")
    if not (is_page and "key" in request.args):
        return None
    # Away from the link at once, so that the key stays out of the address bar.
    page = "/" + request.path.lstrip("/")
    return give_key(redirect(page)) if opens(request.args["key"]) else redirect(f"{page}?old-link")


@routes.before_app_request
def _check_key() -> None:
    needed = marked("needs_key") or (request.method not in READING and not marked("keyless"))
    if request.endpoint is None or not (needed or marked("minds_key")):
        return
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    keys = [request.cookies.get(_cookie_name(secure), "") for secure in (False, True)]
    if scheme.lower() == "bearer" and given.strip():
        keys = [given.strip().encode("latin-1", "replace").decode("utf-8", "replace")]
    g.has_key = any(keys) and opens(*filter(None, keys))
    if needed and not g.has_key:
        raise NoKey("no_key", "That takes the table's key. Join the table first.")


@routes.after_app_request
def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Content-Security-Policy", _POLICY)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
