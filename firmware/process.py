"""The rig in a process of its own, where no page, request or bot can keep the reader waiting."""

import math
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from typing import IO, Any, Literal, Self

from firmware.child import BEATS, GREETING
from firmware.doctor import Examination, Finding
from firmware.reader.transports import Transport
from firmware.readings import AWAY, Fault, PartChanged, Reading, TagCame, TagLeft
from firmware.signals import TUNES, Signal
from wiring.plan import Plan

_SLOWLY = 6  # times the patience: a Pi Zero takes long to load Python, or to unpack the traffic
_CLOSING = 2.0  # seconds
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 10.0  # seconds before a new start


class RigProcess:
    """Used like a `Rig`. If the process dies, or is silent for `patience` seconds, that is a fault of its
    parts, and it is started anew. It ends when this process does, however that ends.
    """

    def __init__(
        self,
        plan: Plan,
        emit: Callable[[Reading], object],
        *,
        reader: str,
        pins: str,
        root: Path = Path("/"),
        patience: float = 5.0,
    ) -> None:
        if pins not in ("lgpio", "mock", "none"):
            raise ValueError(f"The pins must be lgpio, mock or none, not {pins!r}.")
        if reader != "none":
            Transport.named(reader, root)
        self.plan, self.reader, self.pins = plan, reader, pins
        self._emit, self._root, self._patience = emit, root, patience
        self._parts: list[Literal["reader", "pins", "tray"]] = []
        self._parts += ["reader"] if reader != "none" else []
        self._parts += ["pins"] if pins != "none" else []
        self._standing: dict[str, tuple[Any, ...]] = {}  # the calls that a new process must hear again
        self._tags = _TagMemory()
        self._child: _Child | None = None
        self._down = False
        self._lock, self._stop = Lock(), Event()
        self._supervisor = Thread(target=self._supervise, name="rig", daemon=True)

    def __enter__(self) -> Self:
        self._start()
        self._supervisor.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Silences the buzzer, releases the pins and the port, and ends the process."""
        with self._lock:
            self._stop.set()
        if child := self._child:
            child.close()
        if self._supervisor.is_alive():
            self._supervisor.join(_CLOSING)

    @property
    def pid(self) -> int | None:
        """The process's id, while there is one."""
        return child.process.pid if (child := self._child) else None

    def signal(self, name: Signal, count: int = 0) -> None:
        """Play a tune, and then `count` pips. Never blocks."""
        if name not in TUNES:
            raise KeyError(name)
        if child := self._child:
            child.send((None, "signal", (name, count)))

    def watch_pad(self, on: bool, sizes: Sequence[float] | None = None) -> None:
        self._set("watch_pad", on, None if sizes is None else tuple(sizes))

    def watch_tray(self, on: bool, calibration: Mapping[str, Any] | None = None) -> None:
        self._set("watch_tray", on, None if calibration is None else dict(calibration))

    def rest(self, on: bool) -> None:
        self._set("rest", on)

    def trace(self, on: bool) -> None:
        self._set("trace", on)

    def traffic(self) -> list[Any]:
        """The reader's raw traffic since the process last started; none while it is down."""
        return self._ask("traffic", (), _SLOWLY * self._patience)

    def examine(self, pad: bool) -> Examination:
        """The doctor's findings and the live readings, with those that tell a goblin only if `pad`."""
        if answer := self._ask("examine", (pad,), self._patience):
            return Examination(*answer)
        return Examination(
            [Finding(part, "fault", _stopped()) for part in self._parts],
            {"tags": [], "buttons": [], "pad": None},
        )

    def _set(self, method: str, *arguments: Any) -> None:
        with self._lock:
            self._standing[method] = arguments
            if child := self._child:
                child.send((None, method, arguments))

    def _ask(self, method: str, arguments: tuple[Any, ...], seconds: float) -> list[Any]:
        return child.ask(method, arguments, seconds) if (child := self._child) else []

    def _start(self) -> None:
        try:
            child = _Child(self._hear, self._patience)
        except OSError:  # no memory, for instance; it is tried again
            return
        options = {"reader": self.reader, "pins": self.pins, "root": self._root}
        with self._lock:
            child.send((self.plan, options, self._standing, self._patience))
            self._child = child
            if self._stop.is_set():
                child.process.kill()

    def _supervise(self) -> None:
        pause = _FIRST_PAUSE
        while True:
            began = time.monotonic()
            if child := self._child:
                child.watch()
            self._child = None
            if self._stop.is_set():
                return
            self._report_loss()
            pause = _FIRST_PAUSE if time.monotonic() - began > _LONGEST_PAUSE else pause
            if self._stop.wait(pause):
                return
            pause = min(2 * pause, _LONGEST_PAUSE)
            self._start()

    def _report_loss(self) -> None:
        if not self._down:
            self._down = True
            for part in self._parts:
                self._emit(PartChanged(part, _stopped()))
        for uid in self._tags.interrupt():
            self._emit(TagLeft(uid))

    def _hear(self, reading: Reading) -> None:
        self._down = False
        if isinstance(reading, PartChanged) and reading.part == "tray" and "tray" not in self._parts:
            self._parts.append("tray")
        self._emit(self._tags.correct(reading))


def _stopped() -> Fault:
    return Fault(
        "rig_stopped",
        "The program that reads the sensors has stopped, and is being started again. "
        "Play on by phone until it is back.",
    )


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


class _Child:
    """One run of `firmware.child`, with a thread for each of its pipes."""

    def __init__(self, hear: Callable[[Reading], None], patience: float) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "firmware.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if sys.__stderr__ else subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            # Ctrl-C is for the server, which then closes the pipe. Each system ignores the other's option.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._hear, self._patience = hear, patience
        self._beats_left = _SLOWLY * BEATS
        self._numbers = count()
        self._questions: dict[int, SimpleQueue[Any]] = {}
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._listener = Thread(target=self._read, args=[self.process.stdout], name="rig in", daemon=True)
        self._listener.start()
        Thread(target=self._write, args=[self.process.stdin], name="rig out", daemon=True).start()

    def send(self, message: object) -> None:
        self._outbox.put(pickle.dumps(message))

    def ask(self, method: str, arguments: tuple[Any, ...], seconds: float) -> list[Any]:
        """The items of the call's result, or none if they do not all come."""
        number = next(self._numbers)
        answer = self._questions[number] = SimpleQueue()
        self.send((number, method, arguments))
        items: list[Any] = []
        try:
            while more := answer.get(timeout=seconds if self._listener.is_alive() else 0):
                items += more
            return [] if more is None else items
        except Empty:
            return []
        finally:
            del self._questions[number]

    def watch(self) -> None:
        """Returns when the process has ended, or has been killed for its silence."""
        # Beats are counted, not seconds: the time for which the server itself stood still is no silence.
        while self._listener.is_alive() and self._beats_left > 0:
            self._beats_left -= 1
            self._listener.join(self._patience / BEATS)
        self.process.kill()
        self.close()

    def close(self) -> None:
        self._outbox.put(None)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(_CLOSING)
        self.process.kill()
        with suppress(subprocess.TimeoutExpired):  # not even a kill ends a wait in a broken driver
            self.process.wait(_CLOSING)
        self._listener.join(_CLOSING)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while data := self._outbox.get():
                pipe.write(data)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
            while (line := pipe.readline()) and not line.endswith(GREETING):
                pass
            while True:
                message = pickle.load(pipe)
                self._beats_left = BEATS
                if isinstance(message, tuple):
                    self._questions.get(message[0], SimpleQueue()).put(message[1])
                elif message is not None:
                    self._hear(message)
        for answer in list(self._questions.values()):
            answer.put(None)
