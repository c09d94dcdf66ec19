"""The thinking process. It reads requests on standard input, and ends when that closes with its parent.

Each request has a thread, so that a long analysis makes a move weaker at worst, and never later.
"""

import ctypes
import os
import pickle
import signal
import sys
from concurrent.futures import CancelledError
from contextlib import suppress
from threading import Event, Lock, Thread
from time import monotonic
from traceback import format_exc
from typing import Any

from companion.bots import thinking
from companion.bots.pipes import Advise, Analyse, Request, WorkerReply
from companion.engine import Refusal
from companion.engine.brain import Stop
from companion.games import replay

NICENESS = 5
SWITCH_SECONDS = 0.001

_SET_PARENT_DEATH_SIGNAL = 1

_writing, _replies = Lock(), sys.stdout.buffer


class ThinkingThread(Thread):
    """Works on one request, and always ends with a last reply."""

    def __init__(self, number: int, request: Request) -> None:
        super().__init__(daemon=True)
        self.number, self.request = number, request
        self.dropped = Event()

    def run(self) -> None:
        try:
            done = (
                self.advise(self.request) if isinstance(self.request, Advise) else self.analyse(self.request)
            )
            self.send(WorkerReply("done", done))
        except Refusal:
            self.send(WorkerReply("done", None))  # the parent finds the same fault, and raises it
        except CancelledError:
            self.send(WorkerReply("done", None))
        except Exception:
            self.send(WorkerReply("failed", format_exc()))

    def advise(self, request: Advise) -> Any:
        latest = None
        for advice in thinking.advise(replay(request.record), request.level, self.until(request.deadline)):
            if advice != latest:
                self.send(WorkerReply("so far", latest := advice))
        return latest

    def analyse(self, request: Analyse) -> Any:
        return thinking.analyse(
            replay(request.record),
            lambda share: self.until(monotonic() + share * request.seconds),
            self.progress,
        )

    def progress(self, done: int, total: int) -> None:
        if self.dropped.is_set():
            raise CancelledError  # or the coach would still glance at each move that is left
        self.send(WorkerReply("so far", (done, total)))

    def until(self, deadline: float) -> Stop:
        return lambda: monotonic() >= deadline or self.dropped.is_set()

    def send(self, reply: WorkerReply) -> None:
        with _writing, suppress(OSError):
            _replies.write(pickle.dumps((self.number, reply)))
            _replies.flush()


def main() -> None:
    if sys.platform == "linux":  # a process that hangs would never notice its input close
        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, ctypes.c_ulong(signal.SIGKILL))
    sys.stdout = sys.stderr  # what a game's bot prints must not get among the replies
    with suppress(AttributeError, OSError):  # not every system lets a process step back
        os.nice(NICENESS)
    sys.setswitchinterval(SWITCH_SECONDS)
    tasks: dict[int, ThinkingThread] = {}
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            number, request = pickle.load(sys.stdin.buffer)
            if request is None:
                tasks.pop(number).dropped.set()
            else:
                tasks[number] = ThinkingThread(number, request)
                tasks[number].start()
    os._exit(0)  # without waiting for a task that is writing


if __name__ == "__main__":
    main()
