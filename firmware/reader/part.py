"""The reader as a part: it looks for tags, has the pad read, and brings a failed reader back."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from threading import Event

from firmware.doctor import Finding, Remark
from firmware.pad.part import Pad
from firmware.part import Context, Part, Request
from firmware.reader import checks
from firmware.reader.adapters import Adapter
from firmware.reader.links import Silence
from firmware.reader.pn532 import TagReader
from firmware.reader.presence import FIRST_LOOK, Presence, is_random
from firmware.reader.traffic import TrafficLog
from firmware.reader.transports import Transport, load_driver, open_link
from firmware.readings import AWAY, Fault, TagAgain, TagCame, TagLeft, reason

_SLOWEST = 0.16  # a selection is given this long before any was timed
_LONGEST_TIMED = 0.35  # an answer that took longer had lost contact
_QUIET = 0.22  # with no answer for this long, the field is empty
_SHARED_QUIET = 0.4  # more, for tags that lie together
_HEARTBEAT, _HEARTBEAT_GRACE = 1.25, 0.75  # a reader that dies while it listens shows only when a look ends
_PACE = 0.03  # between looks at a tag that has lain there for a second, or on the pad
_REST_OFF, _REST_ON = 0.075, 0.04  # a tap of 150 ms holds the pause and two selections of 21 ms
_REST_ROUND = 12  # looks, of which one sets the chip up and one waits for the slowest selection
_RETRY, _IDLE = 0.25, 60.0


@dataclass(frozen=True)
class Rest(Request):
    """While on, the radio field is off for more than half of the time, and a tap must last 150 ms."""

    on: bool


@dataclass(frozen=True)
class Trace(Request):
    """While on, each change of the tag that answers is a reading: a TagCame, or else a TagAgain."""

    on: bool


@dataclass(frozen=True)
class UseAdapter(Request):
    """While the USB adapter of this identity is plugged in, it takes the place of the usual connection."""

    identity: str | None


class SelectionTimes:
    """How long the latest tags took to answer a poll that they were already there for."""

    def __init__(self) -> None:
        self._latest: deque[float] = deque(maxlen=32)
        self.usual: float | None = None
        self.slow = _SLOWEST

    def add(self, seconds: float) -> None:
        """Ranks, not means: a piece that lost contact for a moment gives too long a time."""
        self._latest.append(seconds)
        ranked = sorted(self._latest)
        self.usual, self.slow = ranked[(len(ranked) - 1) // 2], ranked[len(ranked) * 3 // 4]

    @property
    def look(self) -> float:
        """Long enough for most selections."""
        return 1.3 * self.slow + 0.015

    @property
    def quiet(self) -> float:
        """Long enough for any. Only a reader that takes no time at all, the bench's, gets less."""
        return max(self.look, min(_QUIET, 0.02 + 40 * (_SLOWEST if self.usual is None else self.usual)))


class Reader(Part):
    """Keeps a poll open whenever it can, so that the chip speaks the moment a tag is selected."""

    name = "reader"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.fitted = context.reader != "none" or not context.bench
        self.traffic = TrafficLog(self.clock)
        self._usual = None if context.reader == "none" else Transport.named(context.reader, context.root)
        self._transport = self._usual or Transport("uart", None)
        self._adapter: Adapter | None = None
        self._unplugged = False
        self._bus_errors = Event()
        self._reader: TagReader | None = None
        self._pad = context.part(Pad)
        self._presence = Presence()
        self._selection = SelectionTimes()
        self._last_sticker: str | None = None
        self._tracing = False
        self._last_uid: str | None = None
        self._awake = Event()
        self._awake.set()
        bench = None if self._transport.device else context.bench
        self._first_look = bench.first_look if bench else FIRST_LOOK
        self._starting, self._start_ends = True, math.inf
        self._listening_since: float | None = None  # with no tag heard
        self._came, self._seen = 0.0, -math.inf
        self._rest_looks = 0
        self._worked: float | None = None
        self._failures = 0

    def obey(self, request: Request) -> None:
        match request:
            case Rest(on):
                (self._awake.clear if on else self._awake.set)()
            case Trace(on):
                self._tracing = on
            case UseAdapter(identity) if self._adapter and self._adapter.identity == identity:
                self._adapter.opened = 0
            case UseAdapter(identity) if not self.context.bench:
                self._adapter = Adapter(identity) if identity else None
                self.wake.set()

    def step(self) -> float:
        if not (self._usual or self._adapter):
            return _IDLE
        try:
            if not self._reader:
                self._reader = self._connect(self._adapter)
                self._look_first(self._reader)
            elif self._presence.uids:
                self._follow(self._reader)
            elif self._may_rest():
                self._look_briefly(self._reader)
            else:
                self._await_tag(self._reader)
        except Exception as error:  # most are over at once, and no fault
            self.close()
            self._failed(error)
        return 0

    def _connect(self, adapter: Adapter | None) -> TagReader:
        port = adapter.port() if adapter else None
        self._unplugged = bool(adapter and not port)
        if not (transport := Transport("uart", port) if port else self._usual):
            raise OSError("the adapter is unplugged")
        self._transport = transport
        self._pad.tried.wait(2)  # it takes its first zero before the field comes on
        driver = load_driver(transport.bus)
        link = open_link(transport, self.context, self.traffic, self._bus_errors)
        self.opened.callback(link.close)
        if not (adapter and port):
            return TagReader(link, driver)
        adapter.opened += 1
        reader, adapter.answered = TagReader(link, driver), True
        return reader

    def close(self) -> None:
        self._reader = None
        super().close()

    def findings(self) -> Iterator[Finding]:
        if not (self._usual or self._adapter):
            yield Finding("reader", "absent", Remark("reader_none", "No reader is set up. Play by phone."))
            return
        if device := self._transport.device:
            yield checks.connection(self._transport.bus, device, self.context.root)
        yield self.health(checks.speed(self._selection.usual))
        if self.works:
            yield checks.antenna(self._last_sticker, self._presence.uids)
        if self._bus_errors.is_set():
            yield Finding("connection", "fault", checks.I2C_ERRORS)

    def live(self, secrets: bool) -> Mapping[str, object]:
        return {"tags": list(self._presence.uids)}

    def _look_first(self, reader: TagReader) -> None:
        """What answers in the first look of all lay there already. After a fault, tags come as usual."""
        reader.set_up()
        self._forget_silence()
        self._start_ends = min(self._start_ends, self.clock.now() + self._first_look)
        if (left := self._start_ends - self.clock.now()) > 0:
            found = self._look(reader, left, 0.05)
        else:  # so that a piece taken off during the fault counts as soon as the reader is said to be back
            found = self._look(
                reader, self._selection.quiet if self._presence.settled else AWAY + 0.05, _SLOWEST
            )
        while found and (left := self._start_ends - self.clock.now()) > 0:
            if self._presence.uids:
                self._follow(reader)
            else:
                found = self._look(reader, left, 0.05)
        self._end_start()

    def _end_start(self) -> None:
        self._starting = False
        self.report(None)

    def _await_tag(self, reader: TagReader) -> None:
        zero = None
        if not reader.listening:
            if self._pad.wants_zero:
                reader.field_off()
                zero = self._pad.measure()
            reader.set_up()
            self._found_none()
            self._listen(reader, _HEARTBEAT, _HEARTBEAT_GRACE)
        if not self._wait(reader, _QUIET) and zero:  # else the tag's disc may be in those counts
            self._pad.set_zero(zero)

    def _follow(self, reader: TagReader) -> None:
        """Asks for the tags again. If none answers, a second look makes sure that it is not the reader."""
        reader.field_off()
        self._pad.sample()
        if not self._awake.is_set() and not self._starting:
            self._pause(self._selection.look)
        elif self._pad.awaited or self._seen - self._came > 1:
            self.clock.sleep(_PACE - self._selection.slow)
        if self._look(reader, self._selection.look, self._selection.slow + 0.015):
            return
        reader.field_off()
        zero = self._pad.measure() if self._pad.watched else None
        reader.set_up()
        quiet = self._selection.quiet + _SHARED_QUIET * self._presence.shared
        if reader.holds_polls and not self._starting:  # an abort might cut the next piece's selection short
            self._listen(reader, _HEARTBEAT, _HEARTBEAT_GRACE)
            found = self._wait(reader, quiet)
        else:
            found = self._look(reader, quiet, _SLOWEST)
        if not found:
            if self._pad.awaited:  # a piece that has lost contact may lie on the pad all the same
                reader.field_off()
                self._pad.sample()
            self._tell(self._presence.clear())
            self._pad.zero_after_leaving(zero)

    def _may_rest(self) -> bool:
        """A slow reader's pauses would make a wobble look like an absence."""
        return not self._awake.is_set() and (self._presence.settled or self._selection.slow < 0.05)

    def _look_briefly(self, reader: TagReader) -> None:
        turn, self._rest_looks = self._rest_looks % _REST_ROUND, self._rest_looks + 1
        seconds = _REST_ON if self._selection.usual is None else max(_REST_ON, self._selection.look)
        if turn == 0:
            reader.set_up()
        self._listen(reader, _HEARTBEAT, _HEARTBEAT_GRACE)
        found = self._wait(reader, max(seconds, _SLOWEST + 0.03) if turn == _REST_ROUND // 2 else seconds)
        if not found and not self._awake.is_set():
            reader.field_off()
            self._found_none()
            self._pause(seconds)

    def _pause(self, look: float) -> None:
        """With the field off, for longer than a look has it on."""
        self.traffic.add("rest", b"\x01")
        self.clock.sleep(max(_REST_OFF, 1.25 * look + 0.02), self._awake)

    def _look(self, reader: TagReader, seconds: float, grace: float) -> bool:
        self._listen(reader, seconds, grace)
        return self._wait(reader, math.inf)

    def _listen(self, reader: TagReader, seconds: float, grace: float) -> None:
        if self._starting and self.clock.now() >= self._start_ends:
            self._end_start()
        reader.listen(seconds, grace)
        if self._listening_since is None:
            self._listening_since = self.clock.now()

    def _wait(self, reader: TagReader, seconds: float) -> bool:
        uid = reader.wait(seconds)
        if reader.link.lapsed:
            reader.link.lapsed = False
            self._forget_silence()
        if uid:
            self._found(uid, reader.took)
        elif not reader.listening and not reader.unsure:
            self._found_none()
        return uid is not None

    def _found(self, uid: str, took: float | None) -> None:
        now = self.clock.now()
        began = now if self._listening_since is None else self._listening_since
        if not self._starting:
            self.report(None)  # a reader that is back says so before it names a tag
        if took is not None and took < _LONGEST_TIMED and self._presence.holds(uid):
            self._selection.add(took)
        if now - began > 2 * self._selection.slow + 0.015:  # more than one selection cut short, and this one
            self._tell(self._presence.saw_none(began, now))
        readings, quiet = self._presence.saw(uid, began, now, at_start=self._starting), now - self._seen
        if readings and isinstance(came := readings[-1], TagCame):
            readings[-1] = replace(came, quiet=quiet, at=now)
        elif self._tracing and uid != self._last_uid and not is_random(uid):
            self.emit(TagAgain(uid, quiet, now))
        self._tell(readings)
        self._last_uid = uid
        self._listening_since, self._rest_looks = None, 0
        self._seen = self._worked = now
        self._failures = 0

    def _found_none(self) -> None:
        """Silence counts only once the chip has spoken again: until then it may be the chip's."""
        self._worked, self._failures = self.clock.now(), 0
        if self._listening_since is not None:
            self._tell(self._presence.saw_none(self._listening_since, self._worked))

    def _forget_silence(self) -> None:
        self._listening_since = None
        self._presence.resume()

    def _tell(self, readings: Iterable[TagCame | TagLeft]) -> None:
        for reading in readings:
            if isinstance(reading, TagCame):
                self._came = self.clock.now()
                self._last_sticker = self._last_sticker if is_random(reading.uid) else reading.uid
                self._pad.came(reading)
            else:
                self._pad.left(reading.uid)
            self.emit(reading)

    def _failed(self, error: Exception) -> None:
        """One bad frame is mended at once, and is not worth a word. Silence is, and so is a second."""
        if self.context.stop.is_set():
            return
        self.traffic.add("error", reason(error).encode())
        self._failures += 1
        if self._failures > 1 or isinstance(error, Silence):
            self._pad.finish()
            self.report(self.explain(error))
        if self._failures > 1:
            self.clock.sleep(_RETRY, self.context.stop)

    def explain(self, error: Exception) -> Fault:
        if self._unplugged:
            return checks.UNPLUGGED
        if isinstance(error, Fault):
            return error
        silent_for = None if self._worked is None else self.clock.now() - self._worked
        return checks.offline(self._transport.bus, error, silent_for)
