"""The rig in a process of its own, where no page, request or bot can keep the reader waiting."""

import faulthandler
import logging
import math
import os
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from operator import methodcaller
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import Any, Self

from firmware.doctor import Examination, Finding
from firmware.part import SLOWLY, Request
from firmware.pipes import Child, Parent, Reply
from firmware.readings import AWAY, Fault, PartChanged, Reading, TagCame, TagLeft
from firmware.rig import CHECKS, PATIENCE, Rig, check_choices
from wiring.plan import Plan

log = logging.getLogger(__name__)

_SLICE = 500  # items of an answer; a tap waits for one slice at most
_CLOSING = 2.0  # seconds
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 10.0  # seconds before a new start
_LONGEST_LIFE = 600.0  # seconds for which a process goes on with a part that sticks at every start
_STOPPED = Fault(
    "rig_stopped",
    "The program that reads the sensors has stopped, and is being started again. "
    "Play on by phone until it is back.",
)


class RigProcess:
    """Used like a `Rig`. If the process dies or hangs, or a part is stuck, it is started anew: only that
    frees what a stuck thread holds. It ends when this process does, however that ends.
    """

    def __init__(
        self, plan: Plan, emit: Callable[[Reading], object], *, reader: str, pins: str, **options: Any
    ) -> None:
        check_choices(reader, pins)
        self.plan, self.reader, self.pins, self._emit = plan, reader, pins, emit
        self._patience: float = options.get("patience", PATIENCE)
        self._make_rig = partial(Rig, plan, reader=reader, pins=pins, **options)
        # The parts that are missed when the process is lost: those that were chosen, and any that worked.
        self._parts = [name for name, choice in (("reader", reader), ("pins", pins)) if choice != "none"]
        self._lasting: dict[type[Request], Request] = {}
        self._tags = _TagMemory()
        self._down, self._least_life = False, 0.0
        self._child: Child | None = None
        self._lock, self._stop = Lock(), Event()
        self._supervisor = Thread(target=self._supervise, name="rig", daemon=True)

    def __enter__(self) -> Self:
        self._start()
        self._supervisor.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._stop.set()
        if self._child:
            self._child.close(_CLOSING)
        self._supervisor.join(_CLOSING)

    @property
    def pid(self) -> int | None:
        """The latest process's id."""
        return child.process.pid if (child := self._child) and child.process else None

    def send(self, request: Request) -> None:
        with self._lock:
            if request.lasts:
                self._lasting[type(request)] = request
            if self._child:
                self._child.tell(request)

    def traffic(self) -> list[Any]:
        """The reader's raw traffic since the process last started; none while it is down."""
        return self._ask(SLOWLY * self._patience, "traffic")

    def examine(self, secrets: bool) -> Examination:
        if answer := self._ask(self._patience, "examine", secrets):
            return Examination(*answer)
        return Examination([Finding(part, "fault", _STOPPED) for part in self._parts], {})

    def _ask(self, seconds: float, method: str, *arguments: object) -> list[Any]:
        """The items that the rig's method returns, or none if they do not all come."""
        if child := self._child:
            with suppress(OSError), child.asking(methodcaller(method, *arguments)) as answer:
                return [item for items in answer.until(lambda: time.monotonic() + seconds) for item in items]
        return []

    def _start(self) -> None:
        child = Child(__name__, "rig's process", self._patience, self._hear)
        with self._lock:
            child.tell((self._make_rig, list(self._lasting.values())))
            self._child = child

    def _supervise(self) -> None:
        pause = _FIRST_PAUSE
        while self._child:
            began = time.monotonic()
            self._watch(self._child, began)
            self._child.close(_CLOSING)
            if self._stop.is_set():
                return
            self._report_loss()
            pause = _FIRST_PAUSE if time.monotonic() - began > _LONGEST_PAUSE else pause
            if self._stop.wait(pause):
                return
            pause = min(2 * pause, _LONGEST_PAUSE)
            self._start()

    def _watch(self, child: Child, began: float) -> None:
        """Returns when the process has ended, or should. One that leaves a question unanswered is killed."""
        seconds, pace = SLOWLY * self._patience, self._patience / CHECKS
        while not self._stop.is_set():
            if (stuck := self._ask(seconds, "stuck")) and time.monotonic() - began > self._least_life:
                log.warning("The rig is started anew, since this is stuck: %s.", ", ".join(stuck))
                # Ever later, so that a part that always sticks does not keep the others from working.
                self._least_life = min(2 * self._least_life + 3 * self._patience, _LONGEST_LIFE)
                return
            if child.ended.wait(seconds := pace):
                return

    def _report_loss(self) -> None:
        if not self._down:
            self._down = True
            for part in self._parts:
                self._emit(PartChanged(part, _STOPPED))
        for uid in self._tags.interrupt():
            self._emit(TagLeft(uid))

    def _hear(self, reading: Reading) -> None:
        self._down = False
        if isinstance(reading, PartChanged) and not reading.fault and reading.part not in self._parts:
            self._parts.append(reading.part)
        self._emit(self._tags.correct(reading))


Hardware = Rig | RigProcess
"""In this process or in another. Of their methods, only `traffic` and `examine` wait."""


class _TagMemory:
    """What a new process cannot know: which of the tags that it finds lay there before it."""

    def __init__(self) -> None:
        self._seen: dict[str, float] = {}  # by this process: when each tag left, or inf while it is there
        self._before: set[str] | None = None  # None until a process that had a working reader is lost
        self._working_since: float | None = None

    def correct(self, reading: Reading) -> Reading:
        now = time.monotonic()
        match reading:
            case PartChanged("reader", None) if self._working_since is None:
                self._working_since = now
            case TagLeft(uid):
                self._seen[uid] = now
            case TagCame(uid):
                if self._before is not None and uid not in self._seen:
                    away = now - (self._working_since or now) if reading.away else 0.0
                    reading = replace(reading, away=away if uid in self._before else math.inf)
                self._seen[uid] = math.inf
        return reading

    def interrupt(self) -> list[str]:
        """The process is lost. Returns the tags that it never saw leave."""
        seen, lately = self._seen, time.monotonic() - AWAY
        if self._working_since is not None:
            unsettled = self._before if self._before and self._working_since > lately else set()
            self._before = unsettled | {uid for uid, left in seen.items() if left > lately}
        self._seen, self._working_since = {}, None
        return [uid for uid, left in seen.items() if left == math.inf]


def main() -> None:
    """The process itself: a `Rig`, for as long as the server keeps its pipes open."""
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
