"""A change whose reply was lost can be sent again. With the same `Idempotency-Key`, it is made once."""

from collections.abc import Callable
from threading import Event

import gevent
from flask import Response, current_app, request
from flask.typing import ResponseReturnValue

from companion.web.context import Unavailable

KEPT = 100
"""Replies. A phone has one touch on its way at a time, so this is many more than a table needs."""
LONGEST_KEY = 100
_LOOK_SECONDS, _LOOKS = 0.02, 150


def request_key() -> str | None:
    """What the sender calls this request, and every repetition of it."""
    return request.headers.get("Idempotency-Key", "")[:LONGEST_KEY] or None


class _Receipt:
    def __init__(self) -> None:
        self.settled = Event()
        self.reply: tuple[bytes, int, list[tuple[str, str]]] | None = None


class Receipts:
    """The replies to the latest changes, in memory. For the hub alone."""

    def __init__(self) -> None:
        self._receipts: dict[tuple[str, str, str], _Receipt] = {}

    def once(self, change: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
        """Makes the change, or repeats its reply. A refusal has changed nothing, and is forgotten."""
        if not (key := request_key()):
            return change()
        name = (request.method, request.path, key)
        while earlier := self._receipts.get(name):
            _wait_for(earlier)
            if earlier.reply:
                return Response(*earlier.reply)
        receipt = self._receipts[name] = _Receipt()
        if len(self._receipts) > KEPT:
            del self._receipts[next(iter(self._receipts))]
        try:
            response = current_app.make_response(change())
            receipt.reply = (response.get_data(), response.status_code, list(response.headers))
            return response
        finally:
            if not receipt.reply:
                self._receipts.pop(name, None)
            receipt.settled.set()


def _wait_for(receipt: _Receipt) -> None:
    """Answers before a phone stops waiting, which can then tell a slow change from a lost one."""
    for _ in range(_LOOKS):
        if receipt.settled.is_set():
            return
        gevent.sleep(_LOOK_SECONDS)
    raise Unavailable("still_working", "The table is still working on that.")
