"""The program that `RigProcess` runs: a `Rig`, for as long as the server keeps its pipes open."""

import faulthandler
import os
import signal
import sys
import time
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from threading import Event, Thread

from firmware.pipes import Parent, Reply
from firmware.readings import Reading
from firmware.rig import PATIENCE, Rig

_SLICE = 500  # items of an answer; a tap waits for one slice at most


def main() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # systemd tells all at once; the server must stop first
    sys.setswitchinterval(0.0005)  # a report's work must not hold up the reader for Python's usual 5 ms
    parent = Parent()
    readings: SimpleQueue[Reading] = SimpleQueue()

    def answer(question: Callable[[Rig], Sequence[object]], reply: Reply, _dropped: Event) -> None:
        items = question(rig)
        for start in range(0, len(items), _SLICE):
            reply(items[start : start + _SLICE])

    def forward() -> None:
        while True:
            parent.tell(readings.get())

    messages = parent.messages(answer)
    if first := next(messages, None):
        make_rig, lasting = first
        rig = make_rig(readings.put)
        for request in lasting:
            rig.send(request)
        for job in (forward, _exit_if_hung):
            Thread(target=job, daemon=True).start()
        with rig:
            for request in messages:
                rig.send(request)
    os._exit(0)  # a library's thread must not keep the pins from the next server


def _exit_if_hung() -> None:
    """This timer needs no interpreter: it ends a process that hangs in C when no server is left to do so."""
    while True:
        faulthandler.dump_traceback_later(2 * PATIENCE, exit=True)
        time.sleep(1)


if __name__ == "__main__":
    main()
