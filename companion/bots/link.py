"""The parent's end of the pipes to the thinking process, and what travels through them."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from itertools import count
from queue import Empty, Queue
from threading import Thread
from time import monotonic
from typing import IO, Any, Literal, NamedTuple

from companion.engine import Record


class Advise(NamedTuple):
    record: Record
    level: str
    deadline: float
    """By `time.monotonic`, which all processes share."""


class Analyse(NamedTuple):
    record: Record
    seconds: float


class Reply(NamedTuple):
    kind: Literal["so far", "done", "failed", "cancelled"]
    value: Any


Request = Advise | Analyse
LOST = Reply("failed", "The thinking process has ended.")
CANCELLED = Reply("cancelled", None)


class Inbox(Queue[Reply]):
    """The replies to one request."""

    _ended = False

    def until(self, deadline: float | None) -> Iterator[Reply]:
        """The replies that come before the deadline, up to the last. Raises `CancelledError`."""
        with suppress(Empty):
            while not self._ended:
                reply = self.get(timeout=None if deadline is None else max(deadline - monotonic(), 0))
                if reply is CANCELLED:
                    raise CancelledError
                self._ended = reply.kind != "so far"
                yield reply


class Link:
    """One thinking process. No method but `close` waits for it."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "companion.bots.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            process_group=0,  # Ctrl-C is for the parent, which then closes the link
        )
        self.alive = True
        self._numbers = count()
        self._inboxes: dict[int, Inbox] = {}
        self._outbox: Queue[bytes | None] = Queue()
        Thread(target=self._write, args=[self._process.stdin], daemon=True).start()
        Thread(target=self._read, args=[self._process.stdout], daemon=True).start()

    @contextmanager
    def asking(self, request: Request, inbox: Inbox) -> Iterator[None]:
        """Has the process work on a request, and reply to the inbox, while the block lasts."""
        number = next(self._numbers)
        self._inboxes[number] = inbox
        self._outbox.put(pickle.dumps((number, request)))
        if not self.alive:
            inbox.put(LOST)
        try:
            yield
        finally:
            del self._inboxes[number]
            self._outbox.put(pickle.dumps((number, None)))

    def close(self) -> None:
        self._process.kill()
        self._process.wait()

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while data := self._outbox.get():
                pipe.write(data)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
            while True:
                number, reply = pickle.load(pipe)
                if inbox := self._inboxes.get(number):
                    inbox.put(reply)
        self.alive = False
        self._outbox.put(None)
        for inbox in list(self._inboxes.values()):
            inbox.put(LOST)
        self.close()
