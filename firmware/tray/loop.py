"""The tray's thread: it finds the tray, feeds its samples to a `Follower`, and names what fails."""

import math
from collections.abc import Callable, Mapping, Sequence
from threading import Event, Lock
from typing import TYPE_CHECKING, Any

from firmware import faults
from firmware.clock import RigClock
from firmware.libraries import load_library
from firmware.readings import Fault, Reading
from firmware.tray.sensors import HERTZ, Sample, TraySensors, is_there
from wiring.tray import COUNTS, Place

if TYPE_CHECKING:
    from firmware.tray.follower import Follower
    from firmware.tray.locator import Locator

_CHECK = 1.5  # seconds between two looks at a tray that nobody watches, or for one that is not there
_PEEK = 3.0  # for which the doctor's question keeps it watched


class TrayLoop:
    """Says nothing until it finds a tray, or is asked to watch one. `open_bus` raises Fault."""

    def __init__(
        self,
        open_bus: Callable[[], Any],
        places: Sequence[Place],
        clock: RigClock,
        emit: Callable[[Reading], object],
        report: Callable[[Fault | None], None],
    ) -> None:
        self._open_bus, self._places, self._clock = open_bus, places, clock
        self._emit, self._report = emit, report
        self.wake = Event()
        self.missing: Fault | None = None
        """Why no tray is found, once one has been looked for."""
        self._bus: Any = None
        self._sensors: TraySensors | None = None
        self._found = False
        self._wanted: tuple[bool, Mapping[str, Any] | None] = (False, None)
        self._served: tuple[bool, Mapping[str, Any] | None] = self._wanted
        self._peek_ends = -math.inf
        self._lock = Lock()  # the doctor asks the follower from another thread
        self._follower: Follower | None = None
        self._locator: Locator | None = None

    def watch(self, on: bool, calibration: Mapping[str, Any] | None) -> None:
        """Each call starts afresh, with a new follower."""
        self._wanted = (on, calibration)
        self.wake.set()

    def live(self, exact: bool) -> dict[str, Any] | None:
        """For the doctor. The magnet's place tells which way it swings, so it is None unless `exact`."""
        if not (sensors := self._sensors):
            return None
        now = self._clock.now()
        peeking, self._peek_ends = now < self._peek_ends, now + _PEEK
        if not peeking:
            self.wake.set()
        with self._lock:
            follower, locator = self._follower, self._locator
            place = follower.place if follower and exact else None
            verdict = follower.verdict if follower else None
        sections = locator.places if follower and locator else {}
        return {
            "sensors": [[x, y] for x, y, _ in self._places],
            "dead": sensors.dead(now),
            "sections": [[number, round(x), round(y)] for number, (x, y) in sections.items()],
            "section": verdict.section if verdict else None,
            "crystal": [round(place[0]), round(place[1])] if place else None,
        }

    def step(self) -> float:
        """Does what is due, and returns the seconds from its start until the next step."""
        now, wanted = self._clock.now(), self._wanted
        watched = wanted[0] or now < self._peek_ends
        if wanted is not self._served or not watched:
            self._served, self._follower = wanted, None
        try:
            sensors = self._sensors = self._sensors or self._connect()
            sample = self._read(sensors, now)
            readings = self._follow(now, sample) if watched and sample else []
        except Exception as error:  # whatever a driver or the arithmetic raises, the tray is tried again
            self._fail(error if isinstance(error, Fault) else faults.tray_failed(error), wanted[0])
            return _CHECK
        if not sensors.unsure:
            self._report(self._judge(sensors.dead(now)))
        if wanted[0] and wanted is self._wanted:
            for reading in readings:
                self._emit(reading)
        return 1 / HERTZ if watched or sensors.unsure else _CHECK

    def _connect(self) -> TraySensors:
        self._bus = self._bus or self._open_bus()  # once: Blinka never closes the device
        if not is_there(self._bus):
            known = self.missing if self._found else None  # a blocked bus looks like no tray at all
            raise (known or faults.tray_offline()).with_traceback(None)
        self._found = True
        load_library("firmware.tray.follower")  # now, so that numpy does not hold up a game's first step
        return TraySensors(self._bus, len(self._places))

    def _read(self, sensors: TraySensors, now: float) -> Sample | None:
        try:
            return sensors.read(now)
        except Exception:
            self._sensors = None
            raise

    def _follow(self, now: float, sample: Sample) -> list[Reading]:
        with self._lock:
            follower = self._follower or self._new_follower(self._served[1])
            self._follower = None  # one that raises is not used again
            readings = follower.feed(now, sample)
            self._follower = follower
        return readings

    def _new_follower(self, calibration: Mapping[str, Any] | None) -> "Follower":
        from firmware.tray.follower import Follower
        from firmware.tray.locator import Locator

        try:
            self._locator = None if calibration is None else Locator.from_json(calibration)
            return Follower(self._places, self._locator)
        except ValueError as error:
            raise faults.tray_uncalibrated() from error

    def _judge(self, dead: list[int]) -> Fault | None:
        if not dead:
            return None
        enough = len(self._places) - len(dead) >= COUNTS[0]
        return faults.tray_sensor_dead(dead) if enough else faults.tray_too_few(dead)

    def _fail(self, fault: Fault, wanted: bool) -> None:
        self.missing = None if self._sensors else fault
        if self._found or wanted:
            self._report(fault)
