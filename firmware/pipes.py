"""A Python process of our own, with pickles on its standard input and output: the rig's, and the bots'.

Down go (None, a message), (number, a question), and (number, None) once nobody waits for that answer.
Up come (None, a message) and (number, a reply). A question's last reply is None, or an error.
"""

import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from queue import Empty, SimpleQueue
from threading import Event, Thread
from time import monotonic
from traceback import format_exc
from typing import IO, Any

log = logging.getLogger(__name__)

Reply = Callable[[object], None]

_GREETING = b"Pickles follow.\n"  # whatever Python's start printed before it is none
_DYING = 2.0  # seconds: not even a kill ends a wait in a broken driver


class Answer:
    """The replies to one question."""

    def __init__(self) -> None:
        self._replies: SimpleQueue[Any] = SimpleQueue()
        self._read, self.finished = False, Event()

    def put(self, reply: object) -> None:
        """An exception is raised to whoever reads."""
        self._replies.put(reply)

    def until(self, deadline: Callable[[], float]) -> Iterator[Any]:
        """Each reply up to the last. Raises TimeoutError, or ChildProcessError if the process fails."""
        while not self._read:
            try:
                reply = self._replies.get(timeout=max(deadline() - monotonic(), 0))
            except Empty:
                raise TimeoutError("No answer came in time.") from None
            self._read = reply is None or isinstance(reply, Exception)
            if isinstance(reply, Exception):
                raise reply
            if reply is not None:
                yield reply


class Child:
    """One run of a module that makes a `Parent`. `hear` gets its messages. No method but `close` waits.

    It is killed if it has not finished a question `patience` seconds after that was dropped.
    """

    def __init__(self, module: str, name: str, patience: float, hear: Callable[[Any], object] = bool) -> None:
        self._name, self._patience, self._hear = name, patience, hear
        self.process: subprocess.Popen[bytes] | None = None
        self.ended, self._why = Event(), f"The {name} has ended."
        self._numbers, self._started = count(), Event()
        self._answers: dict[int, Answer] = {}
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._listener = Thread(target=self._run, args=[module], name=name, daemon=True)
        self._listener.start()
        self._started.wait()

    def tell(self, message: object) -> None:
        self._outbox.put(pickle.dumps((None, message)))

    @contextmanager
    def asking(self, question: object) -> Iterator[Answer]:
        """Has the process work on it while the block lasts."""
        number = next(self._numbers)
        answer = self._answers[number] = Answer()
        self._outbox.put(pickle.dumps((number, question)))
        if self.ended.is_set():
            self._deliver(number, ChildProcessError(self._why))
        try:
            yield answer
        finally:
            if not answer.finished.is_set():
                self._outbox.put(pickle.dumps((number, None)))
                Thread(target=self._await, args=[answer], daemon=True).start()

    def give_up(self) -> None:
        if not self.ended.is_set():
            log.warning("The %s hangs, and is replaced.", self._name)
            self.close()

    def close(self, grace: float = 0) -> None:
        """Closes its input, and kills it after `grace` seconds."""
        self.ended.set()
        self._outbox.put(None)
        self._listener.join(grace)
        self._kill()
        self._listener.join(_DYING)

    def _await(self, answer: Answer) -> None:
        if not answer.finished.wait(self._patience):
            self.give_up()

    def _run(self, module: str) -> None:
        # Linux can end a process with the thread that started it, so that is the one that reads to its end.
        try:
            self.process = process = subprocess.Popen(
                [sys.executable, "-P", "-m", module],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=None if sys.__stderr__ else subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
                # Ctrl-C is for the parent, which closes the pipe. Each system ignores the other's option.
                process_group=0,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            self._started.set()
            Thread(target=self._write, args=[process.stdin], daemon=True).start()
            self._read(process.stdout)
        except OSError as error:
            self._why = f"The {self._name} cannot be started: {error}"
        finally:
            self.ended.set()
            self._started.set()
            self._outbox.put(None)
            for number in list(self._answers):
                self._deliver(number, ChildProcessError(self._why))
            self._kill()

    def _kill(self) -> None:
        if self.process:
            self.process.kill()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(_DYING)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while data := self._outbox.get():
                pipe.write(data)
                pipe.flush()

    def _read(self, pipe: Any) -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
            while (line := pipe.readline()) and not line.endswith(_GREETING):
                pass
            while True:
                number, message = pickle.load(pipe)
                if number is None:
                    self._hear(message)
                else:
                    self._deliver(number, message)

    def _deliver(self, number: int, reply: object) -> None:
        if answer := self._answers.get(number):
            if reply is None or isinstance(reply, Exception):
                self._answers.pop(number, None)
                answer.finished.set()
            answer.put(reply)


class Parent:
    """The other end. Once it is made, a library's prints go to the log, and its questions get no answer."""

    def __init__(self) -> None:
        self._down, self._up = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        self._up.write(_GREETING)
        self._dropped: dict[int, Event] = {}

    def tell(self, message: object) -> None:
        self._send(None, message)

    def messages(self, answer: Callable[[Any, Reply, Event], None]) -> Iterator[Any]:
        """Until the parent closes the pipe, or ends. Each question has a thread, so none delays another.

        `answer` gets the question, a function for each reply, and an event that is set if it is dropped.
        """
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                number, message = pickle.load(self._down)
                if number is None:
                    yield message
                elif message is None:
                    self._dropped.get(number, Event()).set()
                else:
                    dropped = self._dropped[number] = Event()
                    work = partial(answer, message, partial(self._send, number), dropped)
                    Thread(target=self._work, args=[number, work], daemon=True).start()

    def _work(self, number: int, work: Callable[[], None]) -> None:
        try:
            work()
            self._send(number, None)
        except Exception:
            self._send(number, ChildProcessError(format_exc()))
        del self._dropped[number]

    def _send(self, number: int | None, message: object) -> None:
        with suppress(OSError):  # the parent is gone, as the main thread is about to learn
            self._up.write(pickle.dumps((number, message)))  # whole: it takes one thread at a time
            self._up.flush()
