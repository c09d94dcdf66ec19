"""The one thread that changes anything."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, Self, TypeVar

from companion.sensors.timers import Alarm, Timers
from companion.store.errors import CannotSave

T = TypeVar("T")
Job = Callable[[], object]

log = logging.getLogger(__name__)


class Writer:
    """Runs jobs one at a time, in the order they came, and `announce` after each. `ring` runs an alarm."""

    def __init__(self, timers: Timers, ring: Callable[[Alarm], None], announce: Callable[[], bytes]) -> None:
        self._timers, self._ring, self._announce = timers, ring, announce
        self._jobs: SimpleQueue[tuple[Job, Future[Any] | None] | None] = SimpleQueue()
        self._thread = Thread(target=self._run, name="writer", daemon=True)
        self._closed = False

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        self._jobs.put(None)
        self._thread.join(1)

    def post(self, job: Job) -> None:
        """Queues a job whose outcome nobody waits for."""
        self._jobs.put((job, None))

    def submit(self, job: Callable[[], T]) -> Future[tuple[T, bytes]]:
        """Queues a job. The future gets its result, and the state that was announced after it."""
        if self._closed:
            raise CannotSave("stopping", "That was not saved: the table is shutting down.")
        future: Future[tuple[T, bytes]] = Future()
        self._jobs.put((job, future))
        return future

    def _run(self) -> None:
        while True:
            entry: tuple[Job, Future[Any] | None] | None = (lambda: None, None)
            with suppress(Empty):
                entry = self._jobs.get(timeout=self._timers.seconds_to_next())
            if entry is None:
                return
            while alarm := self._timers.take_due():
                self._do(partial(self._ring, alarm), None)
            self._do(*entry)

    def _do(self, job: Job, future: Future[Any] | None) -> None:
        try:
            try:
                result = job()
            finally:
                state = self._announce()
        except Exception as error:
            if future:
                future.set_exception(error)
            else:
                log.exception("The table could not handle an input")
        else:
            if future:
                future.set_result((result, state))
