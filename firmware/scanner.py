"""The reader's thread: it looks for tags, has the pad read, and brings a failed reader back."""

import time
from collections.abc import Callable
from contextlib import closing

from firmware import faults
from firmware.corners import Corners
from firmware.links import Silence
from firmware.presence import LOOK, Presence, is_random
from firmware.reader import TagReader
from firmware.readings import Fault, Reading, TagCame
from firmware.transports import Connector

_HEARTBEAT = 1.0  # a reader that dies while it listens shows only at the next command
_RETRY = 0.25
_DEAD_AFTER = 10.0
_REST = 0.015  # between looks at a resting tag: short enough for the quickest tap of another
_REST_AT_FIRST = 0.003  # in a tag's first second, when the next is likely to follow


class Scanner:
    def __init__(
        self,
        connector: Connector,
        corners: Corners,
        emit: Callable[[Reading], object],
        report: Callable[[Fault | None], None],
    ) -> None:
        self._connector, self._corners, self._emit, self._report = connector, corners, emit, report
        self._stop = connector.stop
        self.transport = connector.transport
        self.presence = Presence()
        self.last_sticker: str | None = None
        self.bus_errors = connector.bus_errors
        self.resting = False
        self._came = 0.0
        self._worked: float | None = None
        self._failures = 0

    def run(self) -> None:
        while not self._stop.is_set():
            try:
                self._connect_and_scan()
            except Exception as error:  # the driver and the ports raise half a dozen unrelated kinds
                self._failed(error)

    def _connect_and_scan(self) -> None:
        link, start_driver = self._connector.open()
        with closing(link):
            reader = TagReader(link, start_driver)
            reader.configure()
            self.presence.resume(time.monotonic())
            self._look(reader, LOOK)
            self.presence.starting = False
            while not self._stop.is_set():
                if self.presence.uids:
                    self._follow(reader)
                else:
                    self._await_tag(reader)

    def _await_tag(self, reader: TagReader) -> None:
        if self._corners.wants_zero:
            reader.field_off()
            zero = self._corners.measure()
            if self._look(reader, LOOK):
                return  # its disc may be in those counts
            self._corners.set_zero(zero)
        reader.configure()
        if not self._look(reader, _HEARTBEAT):
            self._look(reader, LOOK)  # with no wake-up before it, so that a chip that fell asleep is noticed

    def _follow(self, reader: TagReader) -> None:
        """A tag that is missed may answer only once a power-up, or the reader may have gone deaf.

        The remedies come one to a miss, since the reader is blind while it takes them.
        """
        for remedy in (reader.field_off, reader.wake, None, None):
            if self._look(reader, LOOK) or not self.presence.uids:
                return
            if remedy:
                remedy()

    def _look(self, reader: TagReader, seconds: float) -> bool:
        uid = reader.look(seconds)
        if self._stop.is_set():
            return False
        self._worked, self._failures = time.monotonic(), 0
        self._report(None)
        self._announce(uid)
        if uid:
            if self._corners.awaits(uid):
                reader.field_off()
                self._corners.sample()
            self._stop.wait(_REST if time.monotonic() - self._came > 1 else _REST_AT_FIRST)
        return uid is not None

    def _announce(self, uid: str | None) -> None:
        for reading in self.presence.update(uid, time.monotonic()):
            if isinstance(reading, TagCame):
                self._came = time.monotonic()
                self.last_sticker = self.last_sticker if is_random(reading.uid) else reading.uid
                self._corners.came(reading.uid)
            else:
                self._corners.left(reading.uid)
            self._emit(reading)

    def _failed(self, error: Exception) -> None:
        """One bad frame is mended at once, and is not worth a word. Silence is, and so is a second."""
        if self._stop.is_set():
            return
        self._failures += 1
        if self._failures > 1 or isinstance(error, Silence):
            self._corners.give_up()
            self._report(self._explain(error))
        if self._failures > 1:
            self._stop.wait(_RETRY)

    def _explain(self, error: Exception) -> Fault:
        if isinstance(error, Fault):
            return error
        if self.transport.bus == "uart" and not isinstance(error, Silence | OSError):
            return faults.reader_garbled()
        if self._worked is None:
            return faults.reader_silent(self.transport.bus)
        return (
            faults.reader_dead() if time.monotonic() - self._worked > _DEAD_AFTER else faults.reader_offline()
        )
