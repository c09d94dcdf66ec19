"""Requests give way to the writer, so that a tap never fights them for Python's one lock, the GIL.

The writer lets go of that lock at each call to SQLite and at each phone's socket, and would have to win it
back from every busy thread each time.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from contextvars import copy_context
from threading import Event
from typing import Any, TypeVar, cast

import gevent
from flask import current_app, request
from gevent.lock import Semaphore

T = TypeVar("T")

LIMIT_SECONDS = 0.25
"""A writer that is busy for longer is waiting for its disk, or hangs. Pages are then served beside it."""
_LOOK_SECONDS = 0.002


class Priority:
    """Holds its callers back while the writer has a job."""

    def __init__(self, idle: Event) -> None:
        self._idle = idle
        self._busy_since: float | None = None
        self.queues: dict[object, Semaphore] = {}

    def _patience(self) -> float:
        """The limit runs from when the writer was first found busy, so a hang costs it only once."""
        if self._idle.is_set():
            self._busy_since = None
            return 0
        now = time.monotonic()
        since = self._busy_since = self._busy_since or now
        return max(0, since + LIMIT_SECONDS - now)

    def give_way(self) -> None:
        """For a thread of the pool."""
        if (seconds := self._patience()) and self._idle.wait(seconds):
            self._busy_since = None

    def give_way_on_hub(self) -> None:
        """For a greenlet, which must let the hub go on."""
        pause = _LOOK_SECONDS
        while seconds := self._patience():
            gevent.sleep(min(pause, seconds))
            pause *= 1.5  # hundreds may be looking


def _priority() -> Priority:
    found: Priority = current_app.extensions["priority"]
    return found


def paced(items: Iterable[T]) -> Iterator[T]:
    """For a view's long loop: gives way before each item."""
    priority = _priority()
    for item in items:
        priority.give_way()
        yield item


def turns(at_once: int = 1, about: object = None) -> Semaphore:
    """The queue for this request's route and subject, on the hub. A crowd in one holds up no other."""
    # A test client has a hub for each thread, and a semaphore belongs to one.
    queue = (gevent.get_hub(), request.endpoint, at_once, about)
    return _priority().queues.setdefault(queue, Semaphore(at_once))


def on_thread(work: Callable[[], T]) -> T:
    """Does the work on a thread of the pool, while the hub goes on."""

    def attempt() -> tuple[Any, Exception | None]:
        # gevent would print an exception that leaves a thread, though a refusal is no fault.
        try:
            return work(), None
        except Exception as error:
            return None, error

    result, error = gevent.get_hub().threadpool.apply(copy_context().run, (attempt,))
    if error:
        raise error
    return cast(T, result)


def in_turn(work: Callable[[], T]) -> T:
    """As `on_thread`, for what is not play: a route takes one thread at most, and starts after the writer."""

    def after_writer() -> T:
        _priority().give_way()
        return work()

    with turns():
        return on_thread(after_writer)
