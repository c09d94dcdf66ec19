"""The program that `RigProcess` runs: a `Rig` between two pipes, for as long as they are open.

Pickles come in: the rig's arguments, then calls as (number, method, arguments), with the number None if no
answer is wanted. Pickles go out: readings, answers as (number, value), and None as a sign of life.
"""

import faulthandler
import os
import pickle
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any

from firmware.rig import Rig

GREETING = b"The rig speaks.\n"  # whatever Python's start printed before it is no pickle
BEATS = 5  # signs of life within the parent's patience


def main() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # systemd tells all at once; the server must stop first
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
            _obey(rig, calls, outbox)
    os._exit(0)  # a library's thread must not keep the pins from the next server


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """From here on a library's prints go to the log, and its questions get no answer."""
    calls, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    replies.write(GREETING)
    return calls, replies


def _obey(rig: Rig, calls: IO[bytes], outbox: SimpleQueue[object]) -> None:
    def answer(number: int, method: Callable[..., object], arguments: tuple[Any, ...]) -> None:
        outbox.put((number, method(*arguments)))

    while True:
        number, name, arguments = pickle.load(calls)
        if number is None:
            getattr(rig, name)(*arguments)
        else:  # it may wait for the pad's bus, and neither a beep nor the end should wait with it
            Thread(target=answer, args=(number, getattr(rig, name), arguments), daemon=True).start()


def _write(outbox: SimpleQueue[object], replies: IO[bytes]) -> None:
    with suppress(OSError):
        while True:
            replies.write(pickle.dumps(outbox.get()))
            replies.flush()


def _beat(outbox: SimpleQueue[object], patience: float) -> None:
    while True:
        # This timer needs no interpreter: it ends a process that hangs in C when no server is left to do so.
        faulthandler.dump_traceback_later(2 * patience, exit=True)
        outbox.put(None)
        time.sleep(patience / BEATS)


if __name__ == "__main__":
    main()
