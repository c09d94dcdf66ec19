"""A PN532 that speaks the chip's frames, and fails in the ways that real ones do."""

import random
import time
from collections import Counter, deque
from collections.abc import Callable
from threading import Condition

from firmware import frames
from firmware.emulators.wires import I2CWire, SelectLine, SerialWire, SPIWire

_BYTE = 10 / 115200  # seconds on the wire, with its start and stop bits
_ACTIVATION = 0.005  # seconds to power a tag up and select it; also one try that finds none
_GARBLED_ACK = bytes.fromhex("00 3F DF FF E9 AF")
_SYNTAX_ERROR = frames.wrap(b"\x7f")


class EmulatedPN532:
    """Set an attribute to inject a fault. It has no thread: whoever waits for its output moves it on."""

    def __init__(
        self, seed: int = 0, *, wire_time: bool = False, selection: float | tuple[float, float] | None = None
    ) -> None:
        self.selection = (0.021 if wire_time else 0.0) if selection is None else selection
        self.silent = False  # says nothing at all
        self.blind = False  # answers commands, and never sees a tag
        self.impatient = False  # says "no tag" at once, whatever the retries
        self.skips_resting = False  # a tag that has answered misses the next poll, unless the field is cycled
        self.garbled_acks = 0  # so many of the next polls get noise for an ACK
        self.cut_answers = 0  # so many of the next answers stop half-way
        self.i2c_errors = 0  # so many of the next reads on I2C raise OSError 5
        self.script: deque[bytes] = deque()  # raw answers to the next polls
        self.late_answers: deque[bytes] = deque()  # raw answers, each sent just as the host gives a poll up

        self.commands: Counter[int] = Counter()
        self.sightings: Counter[str] = Counter()  # of each tag in the field, since it came
        self.setups = 0  # times that the retries were set
        self.field_on = False
        self.changed = Condition()

        self._random = random.Random(seed)
        self._byte = _BYTE if wire_time else 0.0
        self._heard = bytearray()
        self._output: deque[tuple[float, bytes]] = deque()  # each with the time at which it has arrived
        self._now = 0.0  # the chip's own clock, which runs ahead by the wire time
        self._turn = 0
        self._answered: str | None = None
        self.brown_out()

    def uart(self) -> SerialWire:
        return SerialWire(self)

    def spi(self) -> tuple[SPIWire, SelectLine]:
        select = SelectLine()
        return SPIWire(self, select), select

    def i2c(self) -> I2CWire:
        return I2CWire(self)

    def brown_out(self, *, asleep: bool = True) -> None:
        """Forget the set-up. Asleep it ignores all until it is woken; awake it accepts polls in vain."""
        with self.changed:
            self._asleep, self._configured, self.field_on = asleep, False, False
            self._retries = frames.FOREVER
            self._poll_ends: float | None = None
            self._output.clear()

    def place(self, uid: str) -> None:
        with self.changed:
            self.sightings[uid] += 0
            self._now = max(self._now, time.monotonic())
            if self._poll_ends is not None:
                self._offer_tag()
            self.changed.notify_all()

    def remove(self, uid: str) -> None:
        with self.changed:
            del self.sightings[uid]
            self.changed.notify_all()

    def wait(self, condition: Callable[[], object], seconds: float) -> bool:
        with self.changed:
            return bool(self.changed.wait_for(condition, seconds))

    def hear(self, data: bytes, *, wakes: bool = False) -> None:
        """Bytes from the host. On SPI and I2C any traffic wakes the chip; on UART it takes 0x55."""
        with self.changed:
            self._now = max(self._now, time.monotonic()) + len(data) * self._byte
            self._asleep = self._asleep and (self.silent or not (wakes or 0x55 in data))
            if self.silent or self._asleep:
                return
            self._heard += data
            while frame := frames.take(self._heard):
                self._obey(frame)
            del self._heard[:-300]
            self.changed.notify_all()

    def speak(self, seconds: float = 0) -> bytes:
        """The next frame for the host, or nothing if none comes in time."""
        deadline = time.monotonic() + seconds
        with self.changed:
            while not self.ready:
                if (now := time.monotonic()) >= deadline:
                    return b""
                due = self._output[0][0] if self._output else self._poll_ends or deadline
                self.changed.wait(min(due, deadline) - now)
            return self._output.popleft()[1]

    @property
    def ready(self) -> bool:
        with self.changed:
            now = time.monotonic()
            if self._poll_ends is not None and now >= self._poll_ends:
                self._end_poll(b"\x00")
            if self.silent:
                self._output.clear()
            return bool(self._output) and self._output[0][0] <= now

    @property
    def listening(self) -> bool:
        """Whether a poll is open."""
        return self._poll_ends is not None

    def drop_output(self) -> None:
        """SPI and I2C have no buffer: what the host has not fetched is gone when it writes."""
        with self.changed:
            self._output.clear()

    def _obey(self, frame: bytes) -> None:
        data = frames.unwrap(frame)
        if frame == frames.ACK:
            self._poll_ends = None
            if self.late_answers:
                self._say(self.late_answers.popleft())
        elif data and len(data) > 1 and data[0] == frames.FROM_HOST:
            self._poll_ends = None
            self.commands[data[1]] += 1
            garble = data[1] == frames.LIST_TARGETS and self.garbled_acks > 0
            self.garbled_acks -= garble
            self._say(_GARBLED_ACK if garble else frames.ACK)
            self._run(data[1], data[2:])

    def _run(self, command: int, params: bytes) -> None:
        match command, list(params):
            case frames.GET_FIRMWARE_VERSION, []:
                self._reply(command, bytes([0x32, 1, 6, 7]))
            case frames.SAM_CONFIGURATION, [_, *_]:
                self._configured = True
                self._reply(command)
            case frames.RF_CONFIGURATION, [item, *values] if values:
                self._configure_rf(item, values)
                self._reply(command)
            case frames.LIST_TARGETS, [1 | 2, 0]:
                self._begin_poll()
            case _:
                self._say(_SYNTAX_ERROR)

    def _configure_rf(self, item: int, values: list[int]) -> None:
        if item == frames.FIELD:
            self.field_on = bool(values[0] & 1)
            self._answered = self._answered if self.field_on else None
        elif item == frames.RETRIES:
            self._retries = values[-1]
            self.setups += 1

    def _begin_poll(self) -> None:
        self.field_on = True
        if self.script:
            self._say(self.script.popleft())
            return
        tries = float("inf") if self._retries == frames.FOREVER else self._retries + 1
        self._poll_ends = self._now + (0 if self.impatient else tries * _ACTIVATION)
        if self.skips_resting and self._answered in self.sightings:
            self._answered = None
            self._end_poll(b"\x00")
        else:
            self._offer_tag()

    def _offer_tag(self) -> None:
        if self.blind or self.silent or not self._configured or not self.sightings:
            return
        self._turn += 1
        uids = list(self.sightings)
        if len(uids) > 1 and self._turn % (2 * len(uids) + 1) == 0:  # their answers collided
            self._end_poll(b"\x00")
            return
        self._answered = uids[self._turn % len(uids)]
        self.sightings[self._answered] += not self.cut_answers
        self._now += self._random.uniform(*each) if isinstance(each := self.selection, tuple) else each
        self._end_poll(self._target(bytes.fromhex(self._answered)))

    def _target(self, uid: bytes) -> bytes:
        if uid == b"\x08":  # a phone or a bank card: a new UID each time that it is powered
            return bytes([1, 1, 0x00, 0x04, 0x20, 4, 0x08]) + self._random.randbytes(3)
        return bytes([1, 1, 0x00, 0x44, 0x00, len(uid)]) + uid

    def _end_poll(self, answer: bytes) -> None:
        self._poll_ends = None
        self._reply(frames.LIST_TARGETS, answer)

    def _reply(self, command: int, answer: bytes = b"") -> None:
        frame = frames.wrap(bytes([frames.FROM_CHIP, command + 1]) + answer)
        if self.cut_answers > 0:
            self.cut_answers -= 1
            frame = frame[: len(frame) // 2 + 1]
        self._say(frame)

    def _say(self, data: bytes) -> None:
        self._now += len(data) * self._byte
        self._output.append((self._now, data))
