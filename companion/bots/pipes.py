"""The parent's end of the pipes to the thinking process, and what travels through them."""

import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from itertools import count
from queue import Empty, Queue
from threading import Event, Thread
from time import monotonic
from typing import IO, Any, Literal, NamedTuple

from companion.engine import Record

log = logging.getLogger(__name__)


class Advise(NamedTuple):
    record: Record
    level: str
    deadline: float
    """By `time.monotonic`, which all processes share."""


class Analyse(NamedTuple):
    record: Record
    seconds: float


class WorkerReply(NamedTuple):
    kind: Literal["so far", "done", "failed", "cancelled"]
    value: Any


Request = Advise | Analyse
LOST = WorkerReply("failed", "The thinking process has ended.")
CANCELLED = WorkerReply("cancelled", None)


class Inbox(Queue[WorkerReply]):
    """The replies to one request."""

    _ended = False

    def until(self, deadline: Callable[[], float]) -> Iterator[WorkerReply]:
        """Each reply that comes before the deadline, up to the last. Raises `CancelledError`."""
        with suppress(Empty):
            while not self._ended:
                reply = self.get(timeout=max(deadline() - monotonic(), 0))
                if reply is CANCELLED:
                    raise CancelledError
                self._ended = reply.kind != "so far"
                yield reply


class WorkerProcess:
    """One thinking process. No method but `close` waits for it.

    It is ended if it goes on with a request for `patience` seconds after that was dropped.
    """

    def __init__(self, patience: float) -> None:
        self.alive, self._patience = True, patience
        self._numbers = count()
        self._inboxes: dict[int, Inbox] = {}
        self._finished: dict[int, Event] = {}
        self._outbox: Queue[bytes | None] = Queue()
        started: Future[subprocess.Popen[bytes]] = Future()
        Thread(target=self._run, args=[started], daemon=True).start()
        self._process = started.result()
        Thread(target=self._write, args=[self._process.stdin], daemon=True).start()

    @contextmanager
    def asking(self, request: Request, inbox: Inbox) -> Iterator[None]:
        """Has the process work on a request, and reply to the inbox, while the block lasts."""
        number = next(self._numbers)
        self._inboxes[number] = inbox
        finished = self._finished[number] = Event()
        self._outbox.put(pickle.dumps((number, request)))
        if not self.alive:
            inbox.put(LOST)
        try:
            yield
        finally:
            del self._inboxes[number]
            self._outbox.put(pickle.dumps((number, None)))
            if self.alive and not finished.is_set():
                Thread(target=self._await, args=[finished], daemon=True).start()

    def _await(self, finished: Event) -> None:
        if not finished.wait(self._patience):
            self.give_up()

    def give_up(self) -> None:
        if self.alive:
            log.warning("The thinking process hangs, and is replaced.")
            self.close()

    def close(self) -> None:
        self.alive = False
        self._process.kill()
        self._process.wait()

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while data := self._outbox.get():
                pipe.write(data)
                pipe.flush()

    def _run(self, started: Future[subprocess.Popen[bytes]]) -> None:
        # Linux ends the worker with the thread that started it, so that is the one that reads to its end.
        try:
            process = _start_worker()
        except OSError as error:
            return started.set_exception(error)
        started.set_result(process)
        assert process.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError), process.stdout as pipe:
            while True:
                self._deliver(*pickle.load(pipe))
        self.alive = False
        self._outbox.put(None)
        for number in list(self._finished):
            self._deliver(number, LOST)
        process.kill()
        process.wait()
        return None

    def _deliver(self, number: int, reply: WorkerReply) -> None:
        if reply.kind != "so far":
            self._finished.pop(number).set()
        if inbox := self._inboxes.get(number):
            inbox.put(reply)


def _start_worker() -> subprocess.Popen[bytes]:
    # In a group of its own: Ctrl-C is for the parent, which then ends the worker.
    apart: dict[str, Any] = {"process_group": 0}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "companion.bots.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        **apart,
    )
