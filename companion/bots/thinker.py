"""Thinking that never holds up its caller: each question becomes a job, which a worker process answers."""

import logging
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, InvalidStateError
from contextlib import ExitStack, contextmanager, suppress
from threading import Lock, Thread
from time import monotonic
from typing import Any, Self, TypeVar

from companion.bots import thinking
from companion.bots.pipes import CANCELLED, Advise, Analyse, Inbox, Request, WorkerProcess, WorkerReply
from companion.engine import Match, Record
from companion.engine.brain import Advice, Progress
from companion.games import replay

# The shares of a move's time after which the worker stops, and after which nobody waits for it any more.
THINK, WAIT = 0.85, 0.95
ANALYSIS_SECONDS = 7.0
PATIENCE_SECONDS = 15.0
"""How long the worker may overrun before it counts as hung. A small Pi needs some of that to start it."""

T = TypeVar("T")
log = logging.getLogger(__name__)


class Thinker:
    """Starts its process when it is first needed, and again if that ends or hangs. Threads may share it.

    Jobs are futures. Cancelling one stops the work on it, and callbacks run in the job's own thread.
    """

    def __init__(self, patience: float = PATIENCE_SECONDS) -> None:
        self._patience = patience
        self._lock = Lock()
        self._starting = Lock()
        self._worker: WorkerProcess | None = None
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
            if self._worker:
                self._worker.close()

    def advise(self, record: Record | Match, level: str = "hard", ms: int = 200) -> Future[Advice]:
        """What a bot of that level would answer, and why, within `ms` of this call.

        Given a match in place of its record, the caller's process never has to replay the game.
        """
        now, seconds = monotonic(), ms / 1000
        request = Advise(record.record if isinstance(record, Match) else record, level, now + THINK * seconds)

        def work(job: Future[Advice]) -> Advice:
            with self._asking(job, request) as (_, inbox):
                if not (advice := _latest(inbox.until(lambda: now + seconds / 2))):
                    # A worker that is still starting, or starved, or dead, costs strength and not time.
                    match = record if isinstance(record, Match) else replay(record)
                    advice = next(thinking.advise(match, level, lambda: True))
                return _latest(inbox.until(lambda: now + WAIT * seconds)) or advice

        return self._start(work)

    def analyse(
        self, record: Record, progress: Progress | None = None, seconds: float = ANALYSIS_SECONDS
    ) -> Future[dict[str, Any]]:
        """The coach's look back at a game, as JSON. `progress` hears the steps done, and their total."""
        return self._start(lambda job: self._analyse(job, Analyse(record, seconds), progress))

    def _analyse(self, job: Future[Any], request: Analyse, progress: Progress | None) -> dict[str, Any]:
        for _attempt in range(2):
            with self._asking(job, request) as (worker, inbox):
                for kind, value in inbox.until(lambda: monotonic() + request.seconds + self._patience):
                    if kind == "done" and value:
                        return dict(value)
                    if kind != "so far":
                        break
                    if progress:
                        progress(*value)
                else:
                    assert worker
                    worker.give_up()
                    value = "The thinking process hangs."
            thinking.check_open(replay(request.record))  # raises the refusal, if that was the cause
        raise RuntimeError(f"The analysis failed twice. {value}")

    @contextmanager
    def _asking(self, job: Future[Any], request: Request) -> Iterator[tuple[WorkerProcess | None, Inbox]]:
        worker, inbox = None, Inbox()
        job.add_done_callback(lambda _: inbox.put(CANCELLED))
        with ExitStack() as stack:
            try:
                worker = self._living_worker()
                stack.enter_context(worker.asking(request, inbox))
            except OSError as error:
                inbox.put(WorkerReply("failed", f"The thinking process cannot be started: {error}"))
            yield worker, inbox

    def _living_worker(self) -> WorkerProcess:
        with self._starting:
            if self._closed:
                raise CancelledError
            if not (self._worker and self._worker.alive):
                self._worker = WorkerProcess(self._patience)
            return self._worker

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


def _latest(replies: Iterable[WorkerReply]) -> Advice | None:
    advice = None
    for kind, value in replies:
        if kind == "failed":
            log.warning("A bot moves without thinking it through. %s", value)
        else:
            advice = value
    return advice
