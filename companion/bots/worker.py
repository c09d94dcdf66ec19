"""The thinking process. It reads requests on standard input, and ends when that closes with its parent.

Each request has a thread, so that a long analysis makes a move weaker at worst, and never later.
"""

import os
import pickle
import sys
from contextlib import suppress
from threading import Event, Lock, Thread
from time import monotonic
from traceback import format_exc
from typing import Any

from companion.bots import thinking
from companion.bots.link import Advise, Analyse, Reply, Request
from companion.engine import Refusal
from companion.engine.brain import Stop
from companion.games import replay

NICENESS = 5
SWITCH_SECONDS = 0.001

_writing = Lock()


class Task(Thread):
    def __init__(self, number: int, request: Request) -> None:
        super().__init__(daemon=True)
        self.number, self.request = number, request
        self.dropped = Event()

    def run(self) -> None:
        try:
            done = (
                self.advise(self.request) if isinstance(self.request, Advise) else self.analyse(self.request)
            )
            self.send(Reply("done", done))
        except Refusal:
            self.send(Reply("done", None))  # the parent finds the same fault, and raises it
        except Exception:
            self.send(Reply("failed", format_exc()))

    def advise(self, request: Advise) -> Any:
        latest = None
        for advice in thinking.advise(replay(request.record), request.level, self.until(request.deadline)):
            if advice != latest:
                self.send(Reply("so far", latest := advice))
        return latest

    def analyse(self, request: Analyse) -> Any:
        return thinking.analyse(
            replay(request.record),
            lambda share: self.until(monotonic() + share * request.seconds),
            lambda *steps: self.send(Reply("so far", steps)),
        )

    def until(self, deadline: float) -> Stop:
        return lambda: monotonic() >= deadline or self.dropped.is_set()

    def send(self, reply: Reply) -> None:
        with _writing, suppress(BrokenPipeError):
            sys.stdout.buffer.write(pickle.dumps((self.number, reply)))
            sys.stdout.buffer.flush()


def main() -> None:
    with suppress(AttributeError, OSError):  # not every system lets a process step back
        os.nice(NICENESS)
    sys.setswitchinterval(SWITCH_SECONDS)
    tasks: dict[int, Task] = {}
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            number, request = pickle.load(sys.stdin.buffer)
            if request is None:
                tasks.pop(number).dropped.set()
            else:
                tasks[number] = Task(number, request)
                tasks[number].start()
    os._exit(0)  # without waiting for a task that is writing


if __name__ == "__main__":
    main()
