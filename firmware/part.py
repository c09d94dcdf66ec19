"""The shape of every part. A new one is a `Part` in a folder of its own, and a line in `PARTS`."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Lock
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from firmware.clock import RigClock
from firmware.doctor import Finding, Remark
from firmware.gpio import Pins
from firmware.readings import Fault, PartChanged, Reading
from wiring.plan import Plan

if TYPE_CHECKING:
    from firmware.emulators.bench import Bench

# In the order in which the doctor names them. The first leads on a `SteppedClock`.
PARTS = (
    "firmware.reader.part:Reader",
    "firmware.buttons.part:Panel",
    "firmware.pad.part:Pad",
    "firmware.tray.part:Tray",
)
SLOWLY = 6  # times the patience for what is still starting: a Pi Zero takes long to load a library
STUCK = Fault("part_stuck", "A sensor is stuck. Play on by phone until it is back.")

P = TypeVar("P", bound="Part")


class Request:
    """What the server wants of a part, as a frozen dataclass. It is given to `rig.send`."""

    lasts: ClassVar[bool] = True
    """Whether it holds until the next of its kind, so that a rig that is started anew hears it again."""


@dataclass
class Context:
    """What the parts of one rig share. `reader` and `pins` are the choices that `Rig` describes."""

    plan: Plan
    emit: Callable[[Reading], object]
    reader: str
    pins: str
    bench: "Bench | None"
    root: Path

    def __post_init__(self) -> None:
        self.clock = self.bench.clock if self.bench else RigClock()
        self.gpio = Pins(self.root, self.bench.pins if self.bench and self.pins == "mock" else None)
        self.stop, self.spi_lock = Event(), Lock()
        self._parts: dict[type[Part], Any] = {}

    def part(self, kind: type[P]) -> P:
        """The rig's one part of this kind."""
        part: P = self._parts.get(kind) or self._parts.setdefault(kind, kind(self))
        return part


class Part:
    """A subclass has a `name`, a `step` and its `findings`. Its `__init__` touches no hardware."""

    name: ClassVar[str]

    def __init__(self, context: Context) -> None:
        self.context, self.emit, self.clock = context, context.emit, context.clock
        self.fitted = True
        """If not, it takes no steps."""
        self.wake = Event()
        """Set it to have the next step taken at once."""
        self.tried = Event()
        """Set after the first step."""
        self.opened = ExitStack()
        """What `close` lets go of."""
        self.reported, self.stuck = False, False
        self.fault: Fault | None = None
        self._due, self._telling = math.inf, Lock()

    def step(self) -> float:
        """Does what is due, in the part's own thread, and returns the seconds until the next step.

        It emits readings, and calls `report`. If it raises, the part is closed, and tried again in a second.
        If it takes over five seconds, the part is stuck.
        """
        raise NotImplementedError

    def findings(self) -> Iterator[Finding]:
        """The doctor's checks, from another thread. A game may be going on, so they disturb nothing."""
        raise NotImplementedError

    def live(self, secrets: bool) -> Mapping[str, object]:
        """What it senses now, as JSON for the doctor. Unless `secrets`, nothing that a game might hide."""
        return {}

    def obey(self, request: Request) -> None:
        """Hears every request, from another thread, and acts on its own kinds. It must not wait."""

    def explain(self, error: Exception) -> Fault:
        """The cause and the fix of what `step` raised. Here only its kind: its words may hold a secret."""
        return Fault(
            "part_failed",
            "A sensor cannot be read ({kind}). Play on by hand, and send a report if it stays so.",
            kind=type(error).__name__,
        )

    def close(self) -> None:
        """Lets go of the hardware."""
        with suppress(Exception):  # it may be what failed
            self.opened.close()

    # For a subclass to use

    @property
    def works(self) -> bool:
        return self.reported and not self.fault

    def report(self, fault: Fault | None) -> None:
        """None if it works. Only a change becomes a reading."""
        with self._telling:
            if self.stuck or not self.reported or str(fault) != str(self.fault):
                self.reported, self.stuck, self.fault = True, False, fault
                self.emit(PartChanged(self.name, fault))

    def health(self, good: Remark) -> Finding:
        """The finding for what it has reported, which is `good` if it works."""
        if not self.reported:
            return Finding(self.name, "waiting", Remark("part_starting", "It is starting."))
        return Finding(self.name, "fault" if self.fault else "ok", self.fault or good)

    # For the rig

    def take_step(self) -> float:
        self._due = self.clock.now()
        try:
            pause = self.step()
        except Exception as error:  # drivers and ports raise half a dozen unrelated kinds
            self.report(error if isinstance(error, Fault) else self.explain(error))
            self.close()
            pause = 1.0
        self._due = self.clock.now() + pause
        if self.stuck and self.reported:  # it goes on by itself
            self.report(self.fault)
        self.tried.set()
        return pause

    def is_stuck(self, patience: float) -> bool:
        """Whether its step is overdue. The first time, that becomes a reading."""
        with self._telling:
            if not self.stuck and self.clock.now() - self._due > patience * (1 if self.works else SLOWLY):
                self.stuck = True
                self.emit(PartChanged(self.name, STUCK))
            return self.stuck
