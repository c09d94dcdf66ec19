"""The program that `RigProcess` runs: a `Rig` between two pipes, for as long as they are open.

Pickles come in: the rig's arguments, then calls as (number, method, arguments), with the number None if no
answer is wanted. Pickles go out: readings, None as a sign of life, and answers as (number, items), in slices,
of which the last is empty.
"""

import faulthandler
import os
import pickle
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import BufferedWriter
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any

from firmware.rig import Rig

GREETING = b"The rig speaks.\n"  # whatever Python's start printed before it is no pickle
BEATS = 5  # signs of life within the parent's patience
_SLICE = 500  # items of an answer; a tap waits for one slice at most


def main() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # systemd tells all at once; the server must stop first
    sys.setswitchinterval(0.0005)  # a report's work must not hold up the reader for Python's usual 5 ms
    calls, replies = _take_pipes()
    outbox: SimpleQueue[object] = SimpleQueue()
    Thread(target=_write, args=(outbox, replies), daemon=True).start()
    with suppress(EOFError, pickle.UnpicklingError):
        plan, options, standing, patience = pickle.load(calls)
        Thread(target=_beat, args=(outbox, patience), daemon=True).start()
        rig = Rig(plan, outbox.put, **options)
        for method, arguments in standing.items():
            getattr(rig, method)(*arguments)
        with rig:
            _obey(rig, calls, replies)
    os._exit(0)  # a library's thread must not keep the pins from the next server


def _take_pipes() -> tuple[IO[bytes], BufferedWriter]:
    """From here on a library's prints go to the log, and its questions get no answer."""
    calls, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    replies.write(GREETING)
    return calls, replies


def _obey(rig: Rig, calls: IO[bytes], replies: BufferedWriter) -> None:
    def answer(number: int, method: Callable[..., Sequence[object]], arguments: tuple[Any, ...]) -> None:
        items = method(*arguments)
        for start in range(0, len(items) + _SLICE, _SLICE):
            _send((number, items[start : start + _SLICE]), replies)

    while True:
        number, name, arguments = pickle.load(calls)
        if number is None:
            getattr(rig, name)(*arguments)
        else:  # it may wait for the pad's bus, and neither a beep nor the end should wait with it
            Thread(target=answer, args=(number, getattr(rig, name), arguments), daemon=True).start()


def _write(outbox: SimpleQueue[object], replies: BufferedWriter) -> None:
    while True:
        _send(outbox.get(), replies)


def _send(message: object, replies: BufferedWriter) -> None:
    with suppress(OSError):  # the server is gone, as the main thread is about to learn
        replies.write(pickle.dumps(message))  # whole: a BufferedWriter takes one thread at a time
        replies.flush()


def _beat(outbox: SimpleQueue[object], patience: float) -> None:
    while True:
        # This timer needs no interpreter: it ends a process that hangs in C when no server is left to do so.
        faulthandler.dump_traceback_later(2 * patience, exit=True)
        outbox.put(None)
        time.sleep(patience / BEATS)


if __name__ == "__main__":
    main()
