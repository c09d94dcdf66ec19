"""A PN532 that speaks the chip's frames, takes its time, and fails in the ways that real ones do."""

import heapq
import math
import random
from collections import Counter, deque
from collections.abc import Callable
from itertools import count
from threading import Condition, Event
from typing import Literal

from firmware.clock import RigClock
from firmware.reader import frames

Selection = float | tuple[float, float]

_BYTE = 10 / 115200  # seconds on the wire, with its start and stop bits
_SELECTION = 0.021  # seconds, in the one timed log of a real chip
_TRY = 0.005  # seconds for one try that finds no tag: an estimate
_GARBLED_ACK = bytes.fromhex("00 3F DF FF E9 AF")
_SYNTAX_ERROR = frames.wrap(b"\x7f")

# What other hosts send, and the firmware does not.
_DIAGNOSE, _READ_REGISTER, _WRITE_REGISTER, _SET_PARAMETERS, _POWER_DOWN = 0x00, 0x06, 0x08, 0x12, 0x16
_COMMUNICATE_THROUGH, _DESELECT, _RELEASE = 0x42, 0x44, 0x52


def _rank(uid: str) -> bytes:
    """A UID is sent lowest bit first, and where two collide, a reader goes on with the 1 (ISO 14443-3)."""
    return bytes.fromhex(uid).translate(frames.MIRRORED)


class EmulatedPN532:
    """Set an attribute to inject a fault. It has no thread: whoever touches it moves it on to the present."""

    def __init__(
        self,
        seed: int = 0,
        *,
        wire_time: bool = False,
        selection: Selection | None = None,
        clock: RigClock | None = None,
    ) -> None:
        self.selection = _SELECTION * wire_time if selection is None else selection
        self.silent = False  # says nothing at all
        self.blind = False  # answers commands, and never sees a tag
        self.impatient = False  # says "no tag" at once, whatever the retries
        self.endless = False  # never says "no tag", whatever the retries
        self.skips_resting = False  # a tag that has answered misses the next poll, unless the field is cycled
        self.mutes_resting = False  # it misses every poll until then
        self.loudest: Literal["first", "last"] | None = None  # which tag hides the others; None: take turns
        self.garbled_acks = 0  # so many of the next polls get noise for an ACK
        self.cut_answers = 0  # so many of the next answers stop half-way
        self.i2c_errors = 0  # so many of the next reads on I2C raise OSError 5
        self.script: deque[bytes] = deque()  # raw answers to the next polls
        self.late_answers: deque[bytes] = deque()  # raw answers, each sent just as the host gives a poll up

        self.commands: Counter[int] = Counter()
        self.sightings: Counter[str] = Counter()  # answers that the host took, of each tag since it came
        self.answers = 0  # the same, of all tags ever
        self.field_on = False
        self.changed = Condition()
        self.on_command: Callable[[int], object] = int  # called with each command's code, before it runs

        self.clock = clock or RigClock()
        self._random = random.Random(seed)
        self._byte = _BYTE * wire_time
        self._heard = bytearray()
        self._output: deque[tuple[float, bytes, str | None]] = deque()  # when it has arrived, and its tag
        self._stirred = Event()
        self._now = 0.0  # the chip's own clock, which runs ahead by the wire time
        self._turn = 0
        self._lost: set[str] = set()  # tags that lie there, out of contact
        self._wobbles: dict[str, tuple[float, float, float]] = {}  # the next change, seconds lost and held
        self._schedule: list[tuple[float, int, str, bool]] = []  # a heap of the wand's comings and goings
        self._numbers = count()
        self._under_wand: set[str] = set()
        self._halted: set[str] = set()
        self._answered: str | None = None
        self._registers: dict[bytes, int] = {}
        self.brown_out()

    @property
    def selection(self) -> Selection:
        """Seconds for which a tag must stay in the field to answer, or the least and the most."""
        return self._selection

    @selection.setter
    def selection(self, seconds: Selection) -> None:
        least, most = (seconds, seconds) if isinstance(seconds, int | float) else seconds
        if not 0 <= least <= most < math.inf:
            raise ValueError(f"The selection must be seconds, or the least and the most, not {seconds!r}.")
        self._selection, self._selection_range = seconds, (least, most)

    def brown_out(self, *, asleep: bool = True) -> None:
        """Forget the set-up. Asleep it ignores all until it is woken; awake it accepts polls in vain."""
        with self.changed:
            self._asleep, self._configured = asleep, False
            self._retries = frames.FOREVER
            self._poll_ends: float | None = None
            self._selecting: tuple[str, float] | None = None  # the tag, and when it will have answered
            self._switch_field(on=False)
            self._output.clear()

    def place(self, uid: str) -> None:
        with self.changed:
            self._catch_up()
            self.sightings[uid] += 0
            self._wobbles.pop(uid, None)
            self.contact(uid, True)

    def remove(self, uid: str) -> None:
        with self.changed:
            self.contact(uid, False)
            del self.sightings[uid]
            self._lost.discard(uid)
            self._wobbles.pop(uid, None)

    def contact(self, uid: str, held: bool) -> None:
        """Take a tag that lies on the reader out of the field, or bring it back."""
        with self.changed:
            self._catch_up()
            self._touch(uid, held, self.clock.now())
            self._stir()

    def wobble(self, uid: str, lost: float, every: float) -> None:
        with self.changed:
            self.place(uid)
            self._wobbles[uid] = (self.clock.now() + every - lost, lost, every - lost)

    def schedule(self, time: float, uid: str, in_field: bool) -> None:
        """A tag on the table enters or leaves the moving field at that time of the clock."""
        with self.changed:
            heapq.heappush(self._schedule, (time, next(self._numbers), uid, in_field))
            self._stir()

    def wait(self, condition: Callable[[], object], seconds: float) -> bool:
        return self.clock.until(condition, seconds, self.changed)

    def hear(self, data: bytes, *, on_a_bus: bool = False) -> None:
        """Bytes from the host. On SPI and I2C any traffic wakes the chip; on UART it takes 0x55."""
        with self.changed:
            self._catch_up()
            if on_a_bus:  # there is no buffer: what the host has not fetched is gone when it writes
                self._output.clear()
            self._now = max(self._now, self.clock.now()) + len(data) * self._byte
            self._work_until(self._now)
            self._asleep = self._asleep and (self.silent or not (on_a_bus or 0x55 in data))
            if self.silent or self._asleep:
                return
            self._heard += data
            while frame := frames.take(self._heard):
                self._obey(frame)
            del self._heard[:-300]
            self._stir()

    def speak(self, seconds: float = 0) -> bytes:
        """The next frame for the host, or nothing if none comes in time."""
        deadline = self.clock.now() + seconds
        while True:
            with self.changed:
                if self.ready:
                    _, data, uid = self._output.popleft()
                    if uid and uid in self.sightings:
                        self.sightings[uid] += 1
                    self.answers += uid is not None
                    self.changed.notify_all()
                    return data
                if (now := self.clock.now()) >= deadline:
                    return b""
                self._stirred.clear()
                due = min(deadline, self._next_change())
            self.clock.sleep(max(due - now, 1e-6), self._stirred)

    @property
    def ready(self) -> bool:
        with self.changed:
            self._catch_up()
            if self.silent:
                self._output.clear()
            return bool(self._output) and self._output[0][0] <= self.clock.now()

    @property
    def listening(self) -> bool:
        """Whether a poll is open."""
        return self._poll_ends is not None

    def _stir(self) -> None:
        self._stirred.set()
        self.changed.notify_all()

    def _next_change(self) -> float:
        if self._output:
            return self._output[0][0]
        poll = self._selecting[1] if self._selecting else self._poll_ends
        changes = [each[0] for each in self._wobbles.values()] + [each[0] for each in self._schedule[:1]]
        return min([math.inf if poll is None else poll, *changes])

    def _catch_up(self) -> None:
        now = self.clock.now()
        while self._schedule and (time := self._schedule[0][0]) <= now:
            self._wobble_until(time)
            while self._schedule and self._schedule[0][0] == time:
                *_, uid, in_field = heapq.heappop(self._schedule)
                if in_field:
                    self._under_wand.add(uid)
                else:
                    self._under_wand.discard(uid)
                    self._lose(uid, time + _TRY)  # the chip waits in vain for its answer
            self._work_until(time)
        self._wobble_until(now)

    def _wobble_until(self, now: float) -> None:
        while self._wobbles:
            uid = min(self._wobbles, key=self._wobbles.__getitem__)
            change, lost, held = self._wobbles[uid]
            if change > now:
                break
            self._work_until(change)
            self._wobbles[uid] = (change + (held if uid in self._lost else lost), lost, held)
            self._touch(uid, uid in self._lost, change)
        self._work_until(now)

    def _touch(self, uid: str, held: bool, time: float) -> None:
        if held:
            self._lost.discard(uid)
        else:
            self._lost.add(uid)
            self._lose(uid, time)
        self._work_until(time)

    def _lose(self, uid: str, time: float) -> None:
        self._halted.discard(uid)
        self._answered = None if self._answered == uid else self._answered
        if self._selecting and self._selecting[0] == uid:
            self._selecting = None
            self._now = max(self._now, time)

    def _work_until(self, time: float) -> None:
        """A selection that has begun is finished, even if the tries have run out meanwhile."""
        if self._poll_ends is not None and not self._selecting and time <= self._poll_ends:
            self._select(max(time, self._now))
        if self._selecting:
            uid, done = self._selecting
            if done <= time:
                self._now, self._answered = max(self._now, done), uid
                if self.mutes_resting:
                    self._halted.add(uid)
                self._end_poll(self._target(bytes.fromhex(uid)), uid)
        elif self._poll_ends is not None and self.late_answers:
            self._poll_ends = math.inf  # so that the host does give it up
        elif self._poll_ends is not None and self._poll_ends <= time:
            self._now = max(self._now, self._poll_ends)
            self._end_poll(b"\x00")

    def _select(self, time: float) -> None:
        uids = [uid for uid in self.sightings if uid not in self._lost and uid not in self._halted]
        if awake := self._under_wand - self._halted:
            uids.append(max(awake, key=_rank))
        if self.blind or self.silent or not self._configured or not uids:
            return
        if self.loudest:
            uids = [uids[0 if self.loudest == "first" else -1]]
        self._turn += 1
        if len(uids) > 1 and self._turn % (2 * len(uids) + 1) == 0:  # their answers collided
            self._poll_ends = time
        else:
            seconds = self._random.uniform(*self._selection_range)
            self._selecting = uids[self._turn % len(uids)], time + seconds

    def _obey(self, frame: bytes) -> None:
        """An ACK or a command aborts the poll, and the selection in progress: no answer follows."""
        data = frames.unwrap(frame)
        if frame == frames.ACK:
            self._poll_ends = self._selecting = None
            if self.late_answers:
                self._say(self.late_answers.popleft())
        elif data and len(data) > 1 and data[0] == frames.FROM_HOST:
            self._poll_ends = self._selecting = None
            self.commands[data[1]] += 1
            self.on_command(data[1])
            self._command(data[1], data[2:])

    def _command(self, command: int, params: bytes) -> None:
        garble = command == frames.LIST_TARGETS and self.garbled_acks > 0
        self.garbled_acks -= garble
        self._say(_GARBLED_ACK if garble else frames.ACK)
        if command == frames.LIST_TARGETS and params[:2] in (b"\x01\x00", b"\x02\x00"):
            self._begin_poll()
        elif command == frames.LIST_TARGETS and len(params) > 1:  # for another kind of tag than ours
            self._switch_field(on=True)
            self._poll_ends = None
            if self._retries != frames.FOREVER:
                self._now += (self._retries + 1) * _TRY
                self._reply(command, b"\x00")
        elif (answer := self._run(command, params)) is None:
            self._say(_SYNTAX_ERROR)
        else:
            self._reply(command, answer)

    def _run(self, command: int, params: bytes) -> bytes | None:
        """The answer, or None for a command that the chip does not understand."""
        if command == frames.GET_FIRMWARE_VERSION and not params:
            return bytes([0x32, 1, 6, 7])
        if not params:
            return None
        if command == frames.SAM_CONFIGURATION:
            self._configured = True
        elif command == frames.RF_CONFIGURATION and len(params) > 1:
            if params[0] == frames.FIELD:
                self._switch_field(on=bool(params[1] & 1))
            elif params[0] == frames.RETRIES:
                self._retries = params[-1]
        elif command == _DIAGNOSE and params[0] == 0:  # the test of the line: an echo
            return params
        elif command == _READ_REGISTER:
            return bytes(self._registers.get(params[at : at + 2], 0) for at in range(0, len(params), 2))
        elif command == _WRITE_REGISTER and len(params) % 3 == 0:
            self._registers.update((params[at : at + 2], params[at + 2]) for at in range(0, len(params), 3))
        elif command in (_DESELECT, _RELEASE):
            self._halted.update([self._answered] if self._answered else [])
            return b"\x00"
        elif command == _POWER_DOWN:
            self._switch_field(on=False)
            self._asleep = True
            return b"\x00"
        elif command == _COMMUNICATE_THROUGH:
            return b"\x01"  # a timeout: the tags here know nothing but how to be selected
        elif command != _SET_PARAMETERS:
            return None
        return b""

    def _switch_field(self, *, on: bool) -> None:
        self.field_on = on
        if not on:
            self._answered = None
            self._halted.clear()

    def _begin_poll(self) -> None:
        self._switch_field(on=True)
        if self.script:
            self._say(self.script.popleft())
        elif self.skips_resting and self._answered:
            self._answered = None
            self._end_poll(b"\x00")
        else:
            tries = math.inf if self._retries == frames.FOREVER or self.endless else self._retries + 1
            self._poll_ends = self._now + (0 if self.impatient else tries * _TRY)
            self._work_until(self._now)

    def _target(self, uid: bytes) -> bytes:
        if uid == b"\x08":  # a phone or a bank card: a new UID each time that it is powered
            return bytes([1, 1, 0x00, 0x04, 0x20, 4, 0x08]) + self._random.randbytes(3)
        return bytes([1, 1, 0x00, 0x44, 0x00, len(uid)]) + uid

    def _end_poll(self, answer: bytes, uid: str | None = None) -> None:
        self._poll_ends = self._selecting = None
        self._reply(frames.LIST_TARGETS, answer, uid)

    def _reply(self, command: int, answer: bytes, uid: str | None = None) -> None:
        frame = frames.wrap(bytes([frames.FROM_CHIP, command + 1]) + answer)
        if self.cut_answers > 0:
            self.cut_answers -= 1
            frame, uid = frame[: len(frame) // 2 + 1], None
        self._say(frame, uid)

    def _say(self, data: bytes, uid: str | None = None) -> None:
        self._now += len(data) * self._byte
        self._output.append((self._now, data, uid))
