"""The app factory."""

import gzip
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from threading import Lock

from flask import Flask, Response, abort, request
from flask.typing import ResponseReturnValue

from companion import pi
from companion.engine.text import MAX_BYTES
from companion.exports.timeline import Timelines
from companion.network.addresses import Addresses
from companion.table.table import Table
from companion.web import assets, errors, guards, pages, portal
from companion.web.api import advice, backups, history, joining, play, replays, simulated, workshop
from companion.web.api import pi as owning
from companion.web.context import marked
from companion.web.receipts import Receipts
from companion.web.stream import MAX_PHONES, Stream
from companion.web.threads import in_turn, on_thread


class App(Flask):
    """Guards and streams run on gevent's hub; views on threads, where they may wait for the disk."""

    def dispatch_request(self) -> ResponseReturnValue:
        view: Callable[[], ResponseReturnValue] = super().dispatch_request
        if request.endpoint is None:
            return view()
        only_looks = request.method in guards.READING or marked("keyless")
        if not marked("on_hub"):
            # Read on the hub, which owns the socket, and where a slow sender holds nobody up.
            if len(request.get_data()) > MAX_BYTES:
                abort(413)
            view = partial(in_turn if only_looks else on_thread, view)
        receipts: Receipts = self.extensions["receipts"]
        return view() if only_looks else receipts.once(view)


def create_app(
    table: Table, names: Iterable[str] = (), bound: str | None = None, simulation: object = None
) -> Flask:
    """`names` are further names or URLs that the table answers to, and `bound` is where it listens."""
    app = App("companion.web", static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BYTES + 1  # Werkzeug cuts a chunked body there without a word
    app.url_map.merge_slashes = False  # its redirect would know of no proxy
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.extensions |= {"table": table, "addresses": Addresses(names, bound), "stream": Stream(table.feed)}
    app.extensions |= {"queues": {}, "timelines": Timelines()}
    app.extensions |= {"simulation": simulation, "receipts": Receipts(), "brake": guards.Brake()}
    app.extensions |= {"importing": Lock(), "arrived": deque(maxlen=MAX_PHONES)}
    app.after_request(_compress)
    modules = [errors, guards, portal, play, replays, advice, history, workshop, backups, joining]
    for module in modules + ([simulated] if simulation else []) + ([owning] if pi.is_installed() else []):
        app.register_blueprint(module.routes)
    assets.register(app)
    pages.register(app)
    return app


def _compress(response: Response) -> Response:
    wordy = (response.mimetype or "").endswith(("html", "css", "javascript", "json", "xml", "csv"))
    if not (wordy and response.status_code == 200 and request.method == "GET") or response.content_encoding:
        return response
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"] and 500 < (response.content_length or 0) < 500_000:
        response.direct_passthrough = False
        response.set_data(gzip.compress(response.get_data(), 6, mtime=0))
        response.content_encoding = "gzip"
    return response
