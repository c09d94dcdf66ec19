"""Thinking that never holds up its caller: each question becomes a job, which a worker process answers."""

import logging
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, InvalidStateError
from contextlib import ExitStack, contextmanager, suppress
from threading import Lock, Thread
from time import monotonic
from typing import Any, Self, TypeVar

from companion.bots import thinking
from companion.bots.link import CANCELLED, Advise, Analyse, Inbox, Link, Reply, Request
from companion.engine import Record
from companion.engine.brain import Advice, Progress
from companion.games import replay

# The shares of a move's time after which the worker stops, and after which nobody waits for it any more.
THINK, WAIT = 0.85, 0.95
ANALYSIS_SECONDS = 7.0

T = TypeVar("T")
log = logging.getLogger(__name__)


class Thinker:
    """Starts its process when it is first needed, and again if that ends. Safe to share between threads.

    Jobs are futures. Cancelling one stops the work on it, and callbacks run in the job's own thread.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._starting = Lock()
        self._link: Link | None = None
        self._jobs: set[Future[Any]] = set()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Cancels all jobs, now and from now on."""
        with self._lock:
            self._closed, jobs = True, list(self._jobs)
        for job in jobs:
            job.cancel()
        with self._starting:
            if self._link:
                self._link.close()

    def advise(self, record: Record, level: str = "hard", ms: int = 200) -> Future[Advice]:
        """What a bot of that level would answer, and why, within `ms` of this call."""
        now, seconds = monotonic(), ms / 1000
        request = Advise(record, level, now + THINK * seconds)
        return self._start(lambda job: self._advise(job, request, now + seconds / 2, now + WAIT * seconds))

    def analyse(
        self, record: Record, progress: Progress | None = None, seconds: float = ANALYSIS_SECONDS
    ) -> Future[dict[str, Any]]:
        """The coach's look back at a game, as JSON. `progress` hears the steps done, and their total."""
        return self._start(lambda job: self._analyse(job, Analyse(record, seconds), progress))

    def _advise(self, job: Future[Advice], request: Advise, halfway: float, deadline: float) -> Advice:
        with self._asking(job, request) as inbox:
            advice = _latest(inbox.until(halfway))
            # A worker that is still starting, or starved, or dead, costs strength and not time.
            advice = advice or next(thinking.advise(replay(request.record), request.level, lambda: True))
            return _latest(inbox.until(deadline)) or advice

    def _analyse(self, job: Future[Any], request: Analyse, progress: Progress | None) -> dict[str, Any]:
        thinking.check_open(replay(request.record))
        for _attempt in range(2):
            with self._asking(job, request) as inbox:
                for kind, value in inbox.until(None):
                    if kind == "done":
                        return dict(value)
                    if kind == "so far" and progress:
                        progress(*value)
        raise RuntimeError(f"The analysis failed twice. {value}")

    @contextmanager
    def _asking(self, job: Future[Any], request: Request) -> Iterator[Inbox]:
        inbox = Inbox()
        job.add_done_callback(lambda _: inbox.put(CANCELLED))
        with ExitStack() as stack:
            try:
                stack.enter_context(self._living_link().asking(request, inbox))
            except OSError as error:
                inbox.put(Reply("failed", f"The thinking process cannot be started: {error}"))
            yield inbox

    def _living_link(self) -> Link:
        with self._starting:
            if self._closed:
                raise CancelledError
            if not (self._link and self._link.alive):
                self._link = Link()
            return self._link

    def _start(self, work: Callable[[Future[T]], T]) -> Future[T]:
        job: Future[T] = Future()
        with self._lock:
            if self._closed:
                job.cancel()
                return job
            self._jobs.add(job)
        Thread(target=self._run, args=[job, work], daemon=True).start()
        return job

    def _run(self, job: Future[T], work: Callable[[Future[T]], T]) -> None:
        # The future is never marked as running, because then it could not be cancelled.
        with suppress(InvalidStateError):
            try:
                job.set_result(work(job))
            except Exception as error:
                job.set_exception(error)
        with self._lock:
            self._jobs.discard(job)


def _latest(replies: Iterable[Reply]) -> Advice | None:
    advice = None
    for kind, value in replies:
        if kind == "failed":
            log.warning("A bot moves without thinking it through. %s", value)
        else:
            advice = value
    return advice
