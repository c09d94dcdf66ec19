"""The one thread that changes anything."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any, Self, TypeVar

from companion.store.errors import CannotSave

T = TypeVar("T")
Job = Callable[[], object]

log = logging.getLogger(__name__)


class Writer:
    """Runs jobs one at a time, in the order they came, and `settle` after each."""

    def __init__(self, settle: Job) -> None:
        self._settle = settle
        self._jobs: SimpleQueue[tuple[Job, Future[Any] | None] | None] = SimpleQueue()
        self._timers: dict[str, tuple[float, Job]] = {}
        self._thread = Thread(target=self._run, name="writer", daemon=True)
        self._closed = False
        self.idle = Event()
        """Set while there is no job, so that other threads can give way to one."""

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        self._jobs.put(None)
        self._thread.join(1)

    def post(self, job: Job) -> None:
        self._jobs.put((job, None))

    def submit(self, job: Callable[[], T]) -> Future[T]:
        if self._closed:
            raise CannotSave("stopping", "That was not saved: the table is shutting down.")
        future: Future[T] = Future()
        self._jobs.put((job, future))
        return future

    def later(self, name: str, seconds: float, job: Job) -> None:
        """For jobs only. Replaces the timer of that name."""
        self._timers[name] = (time.monotonic() + seconds, job)

    def cancel(self, name: str) -> None:
        self._timers.pop(name, None)

    def _run(self) -> None:
        while entry := self._next():
            self.idle.clear()
            job, future = entry
            try:
                try:
                    result = job()
                finally:
                    self._settle()
            except Exception as error:
                if future:
                    future.set_exception(error)
                else:
                    log.exception("The table could not handle an input")
            else:
                if future:
                    future.set_result(result)

    def _next(self) -> tuple[Job, Future[Any] | None] | None:
        if self._jobs.empty():
            self.idle.set()
        if not self._timers:
            return self._jobs.get()
        name = min(self._timers, key=lambda name: self._timers[name][0])
        try:
            return self._jobs.get(timeout=max(0, self._timers[name][0] - time.monotonic()))
        except Empty:
            return self._timers.pop(name)[1], None
