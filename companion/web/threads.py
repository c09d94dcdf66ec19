"""Views run on threads of a pool, and those that only look take turns."""

from collections.abc import Callable
from contextvars import copy_context
from typing import Any, TypeVar, cast

import gevent
from flask import current_app, request
from gevent.lock import Semaphore

T = TypeVar("T")


def turns(at_once: int = 1, about: object = None) -> Semaphore:
    """The queue for this request's route and subject, on the hub. A crowd in one holds up no other."""
    # A test client has a hub for each thread, and a semaphore belongs to one.
    queue = (gevent.get_hub(), request.endpoint, at_once, about)
    queues: dict[object, Semaphore] = current_app.extensions["queues"]
    return queues.setdefault(queue, Semaphore(at_once))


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
    """As `on_thread`, for what is not play: a route takes one thread at most."""
    with turns():
        return on_thread(work)
