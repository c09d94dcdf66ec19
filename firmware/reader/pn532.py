"""The PN532, through Adafruit's driver. The driver has no lock, so one thread owns a TagReader.

Any command aborts a selection in progress, which may be 150 ms of a short tap. So a poll is given a number of
tries, and the chip ends it by itself, between two of them. Only a poll that is overdue is aborted.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from firmware.reader import frames
from firmware.reader.links import ReaderLink, Silence

_PATIENCE = 0.4  # for a command that the chip answers within milliseconds
_PACE = 0.012  # between the polls of a chip that says "no tag" at once
_FIELD_RESET = 0.006  # without power for this long, a tag forgets that it has answered
_FIRST_TRY, _SLOWEST_TRY = 0.005, 0.04  # the manual gives no time for one try, so it is learnt
_LONG_LOOK = 0.2  # a look this long shows how the chip counts its tries
_NEVER = 3600.0  # as the driver's timeout: the link keeps the time


class TagReader:
    """`listen` begins a look, which lasts while `listening`, and `wait` gives its tag.

    Raises Silence if the chip does not answer, and whatever the driver raises if it answers badly.
    """

    def __init__(self, link: ReaderLink, driver: Callable[..., Any]) -> None:
        self.link, self._clock = link, link.clock
        link.allow(_PATIENCE)
        self._driver = driver(*link.wires)
        self.listening = False
        self.took: float | None = None  # from the last poll's ACK to its tag
        self._off_since: float | None = None
        self._retries: int | None = None
        self._try = _FIRST_TRY
        self._ends_polls = False
        self._punctual = False  # the chip ended the last long look by itself
        self._aborts = 0  # of long looks, in a row
        self.unsure = True  # of the state that the chip and the tags are in
        self._seconds = self._ends = self._overdue = self._polled = 0.0

    @property
    def holds_polls(self) -> bool:
        """Whether this chip never ends a poll by itself, so that each look costs an abort."""
        return self._aborts >= (2 if self._ends_polls else 1)

    def set_up(self) -> None:
        """A chip that has browned out may accept polls and never see a tag, until it gets this."""
        if self.unsure:
            self.field_off()
            self._retries, self.unsure = None, False
        self._call(frames.SAM_CONFIGURATION, 0x01, 0x14, 0x01)

    def field_off(self) -> None:
        """Until the next look. A tag that has answered may stay mute until it has lost power."""
        if self._off_since is None:
            self._call(frames.RF_CONFIGURATION, frames.FIELD, 0)
            self._off_since = self._clock.now()

    def listen(self, seconds: float, grace: float) -> None:
        """Look for about this long. A selection that has begun by then has `grace` more to end."""
        self._set_tries(seconds)
        if self._off_since is not None:
            self._clock.sleep(self._off_since + _FIELD_RESET - self._clock.now())
            self._call(frames.RF_CONFIGURATION, frames.FIELD, 1)
            self._off_since = None
        self._poll()
        self._seconds, self._ends = seconds, self._polled + seconds
        self._overdue = self._ends + grace

    def wait(self, seconds: float = math.inf) -> str | None:
        """The UID of the first tag to answer. If `seconds` pass first, the look goes on undisturbed."""
        end, self.took = min(self._clock.now() + seconds, self._overdue), None
        while self.listening and not self.link.late_answer:
            try:
                answer = self._answer(frames.LIST_TARGETS, end - self._clock.now())
            except Silence:
                if self.link.stop.is_set():
                    raise
                if end == self._overdue:
                    self._give_up()
                break
            self.listening = False
            if uid := _uid(answer):
                self.took = self._clock.now() - self._polled
                return uid
            self._found_none()
            if self._clock.now() >= end:
                break
        late, self.link.late_answer = self.link.late_answer, None
        return _uid(late) if late else None

    def _found_none(self) -> None:
        """Tags that collide, and some chips, say "no tag" before the time is up. Then the look goes on."""
        now = self._clock.now()
        lasted, self._ends_polls = now - self._polled, True
        if self._seconds >= _LONG_LOOK:
            self._aborts, self._punctual = 0, lasted > self._seconds / 2
            if self._retries is not None and self._retries != frames.FOREVER:
                self._try = min(max(lasted / (self._retries + 1), self._try / 2), _SLOWEST_TRY)
        if self._ends - now > 0.1 * self._seconds and lasted < 3 * _LONG_LOOK:
            self._clock.sleep(_PACE - lasted)
            self._set_tries(self._seconds if lasted < _PACE else self._ends - now)
            self._poll()

    def _give_up(self) -> None:
        self._abort()
        self.unsure = True
        if self._retries != frames.FOREVER and self._punctual:
            self.link.lapsed = True  # it has forgotten the poll, so it was reset
        elif self._seconds >= _LONG_LOOK and self._retries != frames.FOREVER:
            self._try = min(2 * self._try, _SLOWEST_TRY)
        if self._seconds >= _LONG_LOOK:
            self._aborts, self._punctual = self._aborts + 1, False

    def _set_tries(self, seconds: float) -> None:
        tries = math.ceil(seconds / self._try)
        retries = frames.FOREVER if tries > 2 * frames.FOREVER else min(tries, frames.FOREVER) - 1
        if retries != self._retries:
            self._call(frames.RF_CONFIGURATION, frames.RETRIES, frames.FOREVER, 0x01, retries)
            self._retries = retries

    def _poll(self) -> None:
        self._send(frames.LIST_TARGETS, 1, 0)
        self.listening, self._polled = True, self._clock.now()

    def _abort(self) -> None:
        self.listening = False
        self._driver._write_data(frames.ACK)  # the driver has no call for this
        self._clock.sleep(0.001)  # the chip misses a command that follows at once

    def _call(self, command: int, *params: int) -> None:
        self._send(command, *params)
        self._answer(command, _PATIENCE)

    def _send(self, command: int, *params: int) -> None:
        if self.listening:
            self._abort()
        self.link.allow(_PATIENCE)
        with suppress(RuntimeError):  # a garbled ACK: the answer may well be sound
            if self.link.stop.is_set() or not self._driver.send_command(command, params, _NEVER):
                raise Silence

    def _answer(self, command: int, seconds: float) -> bytes:
        self.link.allow(seconds)
        return bytes(self._driver.process_response(command, 64, _NEVER))


def _uid(answer: bytes) -> str | None:
    """`get_passive_target` would take "no tag" for several, and a short frame for a short UID."""
    if answer[0] == 0:
        return None
    uid = answer[6 : 6 + answer[5]]
    if len(uid) != answer[5] or len(uid) not in (4, 7, 10):
        raise ValueError("the UID is cut short")
    return uid.hex().upper()
