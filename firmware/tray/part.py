"""The tray as a part: it finds the tray, feeds its samples to a `Follower`, and names what fails."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from threading import Lock
from typing import TYPE_CHECKING, Any

from firmware.doctor import Finding, Remark
from firmware.gpio import load_library
from firmware.part import Context, Part, Request
from firmware.readings import Fault, Reading
from firmware.tray.sensors import HERTZ, MULTIPLEXER, Sample, TraySensors, offline
from wiring.tray import COUNTS

if TYPE_CHECKING:
    from firmware.tray.follower import Follower
    from firmware.tray.locator import Locator

_CHECK = 1.5  # seconds between two looks at a tray that nobody watches, or for one that is not there
_PEEK = 3.0  # for which the doctor's question keeps it watched


@dataclass(frozen=True)
class WatchTray(Request):
    """While on, the magnet is followed, afresh. `calibration` is `Locator.json()`; None for the walk."""

    on: bool
    calibration: Mapping[str, Any] | None = None


class Tray(Part):
    """The bench's, or one on the Pi's I2C bus. Says nothing until it finds one, or is asked to watch."""

    name = "tray"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._places, self._emulated = context.plan.tray_sensors, context.bench and context.bench.tray
        on_a_free_bus = context.pins == "lgpio" and context.reader != "i2c" and context.plan.seeks_tray
        self.fitted = bool(self._emulated) or on_a_free_bus
        self.missing: Fault | None = None
        """Why no tray is found, once one has been looked for."""
        self._bus: Any = None
        self._sensors: TraySensors | None = None
        self._found = False
        self._wanted = self._served = WatchTray(False)
        self._peek_ends = -math.inf
        self._lock = Lock()  # the doctor asks the follower from another thread
        self._follower: Follower | None = None
        self._locator: Locator | None = None

    def obey(self, request: Request) -> None:
        if isinstance(request, WatchTray):
            self._wanted = request
            self.wake.set()

    def findings(self) -> Iterator[Finding]:
        if missing := None if self.reported else self.missing:
            none = Remark(
                "tray_none",
                "No tray answers. If you have built one, check its lead's four wires. "
                "On a Grove hat, it belongs in a socket marked I2C.",
            )
            yield Finding("tray", "absent", none if missing.code == "tray_offline" else missing)
        elif self.fitted:
            yield self.health(Remark("tray_ok", "All of the tray's sensors answer."))

    def live(self, secrets: bool) -> Mapping[str, object]:
        """The magnet's place is a secret, since it tells which way it swings."""
        if not (sensors := self._sensors):
            return {}
        now = self.clock.now()
        peeking, self._peek_ends = now < self._peek_ends, now + _PEEK
        if not peeking:
            self.wake.set()
        with self._lock:
            follower, locator = self._follower, self._locator
            place = follower.place if follower and secrets else None
            verdict = follower.verdict if follower else None
        sections = locator.places if follower and locator else {}
        tray = {
            "sensors": [[x, y] for x, y, _ in self._places],
            "dead": sensors.dead(now),
            "sections": [[number, round(x), round(y)] for number, (x, y) in sections.items()],
            "section": verdict.section if verdict else None,
            "crystal": [round(place[0]), round(place[1])] if place else None,
        }
        return {"tray": tray}

    def step(self) -> float:
        now, wanted = self.clock.now(), self._wanted
        watched = wanted.on or now < self._peek_ends
        if wanted is not self._served or not watched:
            self._served, self._follower = wanted, None
        try:
            sensors = self._sensors = self._sensors or self._connect()
            sample = self._read(sensors, now)
            readings = self._follow(now, sample) if watched and sample else []
        except Exception as error:  # whatever a driver or the arithmetic raises, the tray is tried again
            fault = error if isinstance(error, Fault) else self.explain(error)
            self.missing = None if self._sensors else fault
            if self._found or wanted.on:
                self.report(fault)
            return _CHECK
        if not sensors.unsure:
            self.report(self._judge(sensors.dead(now)))
        if wanted.on and wanted is self._wanted:
            for reading in readings:
                self.emit(reading)
        return 1 / HERTZ if watched or sensors.unsure else _CHECK

    def _connect(self) -> TraySensors:
        if not self._bus:  # once: Blinka never closes the device
            self._bus = self._emulated.multiplexer if self._emulated else self.context.gpio.open_i2c()
        try:
            self._bus.readfrom_into(MULTIPLEXER, bytearray(1))  # only a read: it may be another chip
        except OSError:
            known = self.missing if self._found else None  # a blocked bus looks like no tray at all
            raise (known or offline()).with_traceback(None) from None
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
            follower = self._follower or self._new_follower(self._served.calibration)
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
            raise Fault(
                "tray_uncalibrated",
                "The tray's calibration does not fit its sensors. Calibrate the tray again.",
            ) from error

    def _judge(self, dead: list[int]) -> Fault | None:
        if not dead:
            return None
        if len(self._places) - len(dead) >= COUNTS[0]:  # the tray still reads
            return Fault(
                "tray_sensor_dead",
                "The tray has no answer from sensor {ports}. Check the cable. The table may ask more often.",
                ports=[str(port) for port in dead],
            )
        return Fault(
            "tray_too_few",
            "The tray is offline: it has no answer from sensor {ports}. Check the cables, "
            "and play on by hand.",
            ports=[str(port) for port in dead],
        )
