import time
from contextlib import contextmanager
from dataclasses import dataclass, field

from firmware.emulators import Bench, SteppedClock
from firmware.reader import frames
from firmware.readings import AWAY, ButtonChanged, Corner, PartChanged, TagCame, TagLeft
from firmware.rig import Rig

A, B, C = "04A1A2A3A4A5A6", "04B1B2B3B4B5B6", "04C1C2C3C4C5C6"


def until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result


@dataclass
class Running:
    bench: Bench
    rig: Rig | None = None
    readings: list = field(default_factory=list)

    def of(self, *kinds):
        return [reading for reading in self.readings if isinstance(reading, kinds)]

    @property
    def tags(self):
        return self.of(TagCame, TagLeft)

    @property
    def came(self):
        return [reading.uid for reading in self.of(TagCame)]

    @property
    def channels(self):
        return [reading.channel for reading in self.of(Corner)]

    @property
    def presses(self):
        return [(reading.name, reading.change) for reading in self.of(ButtonChanged)]

    def story(self, part):
        """The part's faults by code, with "ok" wherever it began to work."""
        return [each.fault.code if each.fault else "ok" for each in self.of(PartChanged) if each.part == part]

    def fault(self, part):
        return [each.fault for each in self.of(PartChanged) if each.part == part and each.fault][-1]

    @property
    def taps(self):
        """The comings that a table would count."""
        return [reading.uid for reading in self.of(TagCame) if reading.away >= AWAY]

    def until(self, condition, seconds=20):
        """For what the reader's thread does, on whichever clock it has."""
        if not isinstance(self.bench.clock, SteppedClock):
            return until(condition)
        assert self.bench.clock.run(seconds, condition), "it never happened"
        return condition()

    def wait_for(self, part, code="ok"):
        (self.until if part == "reader" else until)(lambda: self.story(part)[-1:] == [code])

    def polls_pass(self, count):
        goal = self.bench.reader.commands[frames.LIST_TARGETS] + count
        self.until(lambda: self.bench.reader.commands[frames.LIST_TARGETS] >= goal)


@contextmanager
def running(bench, reader, pins, **options):
    """`reader` may also be "pty": the bench's reader, behind pyserial and a pseudo-terminal."""
    run = Running(bench)
    reader = f"uart:{bench.serial_port()}" if reader == "pty" else reader
    with Rig(bench.plan, run.readings.append, reader=reader, pins=pins, bench=bench, **options) as run.rig:
        yield run
