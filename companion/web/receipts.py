"""A change whose reply was lost can be sent again. With the same `Idempotency-Key`, it is made once."""

from collections.abc import Callable

import gevent
from flask import Response, current_app, request
from flask.typing import ResponseReturnValue

from companion.web.context import Unavailable

KEPT = 100
"""Replies. A phone has one change on its way at a time, so this is many more than a table needs."""
LONGEST_KEY = 100
WAIT_SECONDS = 3
"""Less than a phone waits, which can then tell a slow change from a lost one."""


def request_key() -> str | None:
    """What the sender calls this request, and every repetition of it."""
    return request.headers.get("Idempotency-Key", "")[:LONGEST_KEY] or None


class Receipts:
    """The replies to the latest changes, in memory. For the hub alone."""

    def __init__(self) -> None:
        self._replies: dict[object, tuple[bytes, int, list[tuple[str, str]]]] = {}
        self._under_way: set[object] = set()

    def once(self, change: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
        """Makes the change, or repeats its reply. A refusal has changed nothing, and is forgotten."""
        if not (key := request_key()):
            return change()
        name = (request.method, request.path, key)
        with gevent.Timeout(
            WAIT_SECONDS, Unavailable("still_working", "The table is still working on that.")
        ):
            while name in self._under_way:
                gevent.sleep(0.02)
        if name not in self._replies:
            self._under_way.add(name)
            try:
                response = current_app.make_response(change())
                self._replies[name] = response.get_data(), response.status_code, list(response.headers)
            finally:
                self._under_way.discard(name)
            if len(self._replies) > KEPT:
                del self._replies[next(iter(self._replies))]
        return Response(*self._replies[name])
