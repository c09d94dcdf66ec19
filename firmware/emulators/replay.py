"""Feeds a report's traffic back through the firmware.

The recorded answers come at their recorded times, to whichever poll is open then. So a recording that begins
in the middle, or was made by a firmware that asked differently, still plays.
"""

import math
from bisect import bisect_right
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from firmware.emulators.bench import Bench
from firmware.emulators.clock import SteppedClock
from firmware.emulators.pn532 import EmulatedPN532
from firmware.reader import frames
from firmware.reader.part import Rest
from firmware.reader.traffic import WORDED
from firmware.reader.transports import BUSES
from firmware.readings import Reading
from firmware.rig import Rig

_EARLY = 0.02  # the replay's commands may come this much before the recorded ones
_STALE = 0.3  # or this much after
_RESTING = 0.6  # the longest time between two pauses of a resting reader
_LONGEST = 3600.0

Entry = tuple[float, str, bytes]


@dataclass
class _Exchange:
    """A command, and all that came until the next. A failure to open the port is one with no command."""

    began: float
    command: int | None
    received: bytes = b""
    ended: float = 0.0

    def split(self) -> tuple[bytes, bytes, bytes]:
        """What came before the ACK, in its place, and after it."""
        before, ack, after = self.received.partition(frames.ACK)
        return (before, ack, after) if ack else (b"", before[: len(frames.ACK)], before[len(frames.ACK) :])

    @property
    def failed(self) -> bool:
        _, ack, after = self.split()
        answered = self.command == frames.LIST_TARGETS or frames.unwrap(frames.take(bytearray(after)) or b"")
        return ack != frames.ACK or not answered


class _RecordedChip(EmulatedPN532):
    """Acknowledges commands as a sound chip does, but for the times at which the recorded one did not."""

    def __init__(self, exchanges: list[_Exchange], clock: SteppedClock) -> None:
        self._answers: deque[tuple[float, bytes]] = deque()
        super().__init__(clock=clock)
        self._exchanges, self._times = exchanges, [each.began for each in exchanges]
        self._failures = deque(each for each in exchanges if each.failed)
        for exchange in exchanges:
            before, _, after = exchange.split()
            if any(before):
                self._answers.append((exchange.began, before))
            if exchange.command == frames.LIST_TARGETS and any(after):
                self._answers.append((exchange.ended, after))

    def _command(self, command: int, params: bytes) -> None:
        failure = self._failure()
        if failure is None:
            super()._command(command, params)
        elif failure.command == frames.LIST_TARGETS and failure.received:  # only its ACK was garbled
            self.garbled_acks = int(command == frames.LIST_TARGETS)
            super()._command(command, params)
        else:
            for data in filter(None, failure.split()):
                self._say(data)

    def _failure(self) -> _Exchange | None:
        """Each recorded failure happens at least once, and lasts until the next recorded command."""
        now, due = self.clock.now(), None
        while self._failures and self._failures[0].began <= now + _EARLY:
            due = self._failures.popleft()
        if due and due.began > now - _STALE:
            return due
        current = self._exchanges[max(0, bisect_right(self._times, now) - 1)]
        return current if current.failed else None

    def _begin_poll(self) -> None:
        self._poll_ends = math.inf
        while self._answers and self._answers[0][0] < self.clock.now() - _STALE:
            self._answers.popleft()

    def _next_change(self) -> float:
        return min(
            super()._next_change(), self._answers[0][0] if self.listening and self._answers else math.inf
        )

    def _work_until(self, time: float) -> None:
        if self.listening and self._answers and self._answers[0][0] <= time:
            self._poll_ends = None
            self._say(self._answers.popleft()[1])


def replay_traffic(report: Mapping[str, Any]) -> list[Reading]:
    """The readings that the firmware makes of a report's "traffic" on its "bus". Raises ValueError."""
    entries = _entries(report)
    if not (exchanges := _exchanges(entries)):
        return []
    if report.get("bus") not in BUSES:
        raise ValueError(f"The report's bus must be uart, spi or i2c, not {report.get('bus')!r}.")
    readings: list[Reading] = []
    bench = Bench(clock=(clock := SteppedClock()))
    bench.reader = _RecordedChip(exchanges, clock)
    with Rig(bench.plan, readings.append, reader=f"sim:{report['bus']}", pins="none", bench=bench) as rig:
        for time, resting in _rests(entries):
            clock.run(max(0, time - clock.now()))
            rig.send(Rest(resting))
        clock.run(max(0, entries[-1][0] + _EARLY - clock.now()))
        return readings.copy()


def _entries(report: Mapping[str, Any]) -> list[Entry]:
    """With times from the first."""
    try:
        traffic = report["traffic"]
        entries = [
            (float(time - traffic[0][0]), kind, b"" if kind in WORDED else bytes.fromhex(data))
            for time, kind, data in traffic
        ]
    except (KeyError, TypeError, ValueError) as error:
        raise ValueError(
            f"The report's traffic must be a list of [seconds, kind, hex]: {error!r}."
        ) from error
    if not all(0 <= time <= _LONGEST for time, _, _ in entries):
        raise ValueError("The report's traffic must begin with its oldest entry, and span an hour at most.")
    return entries


def _exchanges(entries: list[Entry]) -> list[_Exchange]:
    found: list[_Exchange] = []
    last_kind = ""
    for time, kind, data in entries:
        command = frames.unwrap(frames.take(bytearray(data)) or b"") if kind == "sent" else None
        if command and len(command) > 1:
            found.append(_Exchange(time, command[1]))
        elif kind == "received" and found:
            found[-1].received, found[-1].ended = found[-1].received + data, time
        elif (
            kind == "error"
            and last_kind != "received"
            and not (found and found[-1].command and found[-1].failed)
        ):
            found.append(_Exchange(time, None))
        last_kind = kind
    # The last command may have been cut off by the saving of the report.
    return found[:-1] if len(found) > 1 and found[-1].command and found[-1].failed else found


def _rests(entries: list[Entry]) -> list[tuple[float, bool]]:
    """When the reader began and ceased to rest."""
    changes: list[tuple[float, bool]] = []
    for time in (time for time, kind, _ in entries if kind == "rest"):
        if changes and changes[-1][0] >= time:
            changes.pop()
        else:
            changes.append((time - _EARLY, True))
        changes.append((min(time + _RESTING, entries[-1][0]), False))
    return changes
