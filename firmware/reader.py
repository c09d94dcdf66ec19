"""The PN532, through Adafruit's driver. The driver has no lock, so one thread owns a TagReader."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from firmware import frames
from firmware.links import Link, Silence

_PATIENCE = 0.4  # for a command that the chip answers within milliseconds
_PACE = 0.02  # between the polls of a chip that says "no tag" at once
_FIELD_RESET = 0.005  # without power for this long, a tag forgets that it has answered
_GLANCE = 0.005  # makes the driver look once, and come back


class TagReader:
    """Raises Silence if the chip does not answer, and whatever the driver raises if it answers badly."""

    def __init__(self, link: Link, start_driver: Callable[[], Any]) -> None:
        self._link = link
        link.allow(_PATIENCE)
        self._driver = start_driver()
        self._field_on = False

    def wake(self) -> None:
        """A chip that has browned out may accept polls and never see a tag, until it gets this."""
        self._link.allow(_PATIENCE)
        self._driver.reset()

    def configure(self) -> None:
        """Have the chip hold a poll open, so that it speaks the moment a tag comes."""
        self.wake()
        self._field_on = False
        self._call(frames.RF_CONFIGURATION, frames.RETRIES, frames.FOREVER, 0x01, frames.FOREVER)

    def field_off(self) -> None:
        """Until the next look."""
        self._switch_field(on=False)
        time.sleep(_FIELD_RESET)

    def look(self, seconds: float) -> str | None:
        """The UID of the first tag to answer within this time."""
        if not self._field_on:
            self._switch_field(on=True)
        end = time.monotonic() + seconds
        while True:
            began = time.monotonic()
            if uid := self._late_uid() or self._poll(max(end - began, _PACE)):
                return uid
            time.sleep(max(0, min(began + _PACE, end) - time.monotonic()))
            if time.monotonic() >= end or self._link.stop.is_set():
                return self._late_uid()

    def _poll(self, seconds: float) -> str | None:
        self._send(self._driver.listen_for_passive_target)
        try:
            return _uid(self._answer(frames.LIST_TARGETS, seconds))
        except Silence:
            self._driver._write_data(frames.ACK)  # gives the poll up; the driver has no call for this
            time.sleep(0.001)  # the chip misses a command that follows at once
            return None

    def _late_uid(self) -> str | None:
        answer, self._link.late_answer = self._link.late_answer, None
        return _uid(answer) if answer else None

    def _switch_field(self, *, on: bool) -> None:
        self._call(frames.RF_CONFIGURATION, frames.FIELD, on)
        self._field_on = on

    def _call(self, command: int, *params: int) -> None:
        self._send(lambda: self._driver.send_command(command, params))
        self._answer(command, _PATIENCE)

    def _send(self, send: Callable[[], bool]) -> None:
        self._link.allow(_PATIENCE)
        with suppress(RuntimeError):  # a garbled ACK: the answer may well be sound
            if not send():
                raise Silence

    def _answer(self, command: int, seconds: float) -> bytes:
        self._link.allow(seconds)
        while (answer := self._driver.process_response(command, 64, timeout=_GLANCE)) is None:
            time.sleep(0.001)  # lets the pad have the SPI bus
        return bytes(answer)


def _uid(answer: bytes) -> str | None:
    """`get_passive_target` would take "no tag" for several, and a short frame for a short UID."""
    if answer[0] == 0:
        return None
    uid = answer[6 : 6 + answer[5]]
    if len(uid) != answer[5] or len(uid) not in (4, 7, 10):
        raise ValueError("the UID is cut short")
    return uid.hex().upper()
