"""Thinking that never holds up its caller: each question becomes a job, which a worker process answers."""

import logging
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, InvalidStateError
from contextlib import suppress
from threading import Lock, Thread
from time import monotonic
from typing import Any, Self, TypeVar

from companion.bots import thinking
from companion.bots.thinking import Advise, Analyse
from companion.engine import Match, Record
from companion.engine.brain import Advice, Progress
from companion.games import replay
from firmware.pipes import Answer, Child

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
        self._worker: Child | None = None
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
            with self._living_worker().asking(request) as answer:
                job.add_done_callback(lambda _: answer.put(CancelledError()))
                if not (advice := _latest(answer, now + seconds / 2)):
                    # A worker that is still starting, or starved, or dead, costs strength and not time.
                    match = record if isinstance(record, Match) else replay(record)
                    advice = next(thinking.advise(match, level, lambda: True))
                return _latest(answer, now + WAIT * seconds) or advice

        return self._start(work)

    def analyse(
        self, record: Record, progress: Progress | None = None, seconds: float = ANALYSIS_SECONDS
    ) -> Future[dict[str, Any]]:
        """The coach's look back at a game, as JSON. `progress` hears the steps done, and their total."""
        return self._start(lambda job: self._analyse(job, Analyse(record, seconds), progress))

    def _analyse(self, job: Future[Any], request: Analyse, progress: Progress | None) -> dict[str, Any]:
        why = ""
        for _attempt in range(2):
            with (worker := self._living_worker()).asking(request) as answer:
                job.add_done_callback(lambda _: answer.put(CancelledError()))
                try:
                    for reply in answer.until(lambda: monotonic() + request.seconds + self._patience):
                        if isinstance(reply, dict):
                            return reply
                        if progress:
                            progress(*reply)
                except TimeoutError as error:
                    why = str(error)
                    worker.give_up()
                except ChildProcessError as error:
                    why = str(error)
            thinking.check_open(replay(request.record))  # raises the refusal, if that was the cause
        raise RuntimeError(f"The analysis failed twice. {why}")

    def _living_worker(self) -> Child:
        with self._starting:
            if self._closed:
                raise CancelledError
            if not self._worker or self._worker.ended.is_set():
                self._worker = Child("companion.bots.worker", "thinking process", self._patience)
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


def _latest(answer: Answer, deadline: float) -> Advice | None:
    advice = None
    try:
        with suppress(TimeoutError):
            for reply in answer.until(lambda: deadline):
                advice = reply
    except ChildProcessError as error:
        log.warning("A bot moves without thinking it through. %s", error)
    return advice
