"""The thinking process, and the questions that it answers. It ends with its parent."""

import ctypes
import os
import signal
import sys
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import groupby
from threading import Event
from time import monotonic

from companion.bots import thinking
from companion.engine import Refusal
from companion.engine.brain import Stop
from companion.games import replay
from firmware.pipes import Parent, Reply

NICENESS = 5
SWITCH_SECONDS = 0.001

_SET_PARENT_DEATH_SIGNAL = 1


def answer(question: thinking.Advise | thinking.Analyse, reply: Reply, dropped: Event) -> None:
    """Replies with better and better advice, or with an analysis's progress and then its result."""

    def until(deadline: float) -> Stop:
        return lambda: monotonic() >= deadline or dropped.is_set()

    def progress(done: int, total: int) -> None:
        if dropped.is_set():
            raise CancelledError  # or the coach would still glance at each move that is left
        reply((done, total))

    with suppress(Refusal, CancelledError):  # the parent finds the same refusal, and raises it
        match = replay(question.record)
        if isinstance(question, thinking.Advise):
            for advice, _ in groupby(thinking.advise(match, question.level, until(question.deadline))):
                reply(advice)
        else:
            seconds = question.seconds
            reply(thinking.analyse(match, lambda share: until(monotonic() + share * seconds), progress))


def main() -> None:
    if sys.platform == "linux":  # a process that hangs would never notice its input close
        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, ctypes.c_ulong(signal.SIGKILL))
    with suppress(AttributeError, OSError):  # not every system lets a process step back
        os.nice(NICENESS)
    sys.setswitchinterval(SWITCH_SECONDS)
    next(Parent().messages(answer), None)  # only questions come, so this lasts until the end
    os._exit(0)  # without waiting for a thread that is writing


if __name__ == "__main__":
    main()
