"""The tray from the wire up: Adafruit's drivers on the emulated chips, in a rig on a stepped clock."""

import json
import os
import signal
from contextlib import contextmanager
from functools import cache

import numpy as np
import pytest
from adafruit_mmc56x3 import MMC5603
from adafruit_tca9548a import TCA9548A

from firmware.emulators import Bench, SteppedClock
from firmware.emulators.field import TrayField
from firmware.process import RigProcess
from firmware.readings import CrystalLifted, CrystalRested, FieldRested, PartChanged
from firmware.report import make_report
from firmware.rig import Rig
from firmware.tray import Locator
from firmware.tray.part import WatchTray
from tests.firmware.harness import until
from tests.firmware.test_imports import PI, output
from wiring.plan import PlanError, make_plan

SEED = 3


@cache
def calibration():
    field, second = TrayField(SEED), np.arange(100) / 50
    zero, walk = field.samples(second).mean(0), []
    for n, section in enumerate([*range(1, 17), 6, 6, 6], start=1):
        field.turn(section, n > 16)
        landed = field.set_down(section, 6 * n)
        walk.append(
            (section, field.shows(section), (field.samples(landed + 2 + second).mean(0) - zero).tolist())
        )
    return Locator.calibrate(field.sensors, walk, zero=zero.tolist()).json()


class Run:
    def __init__(self, rig, bench, readings):
        self.rig, self.tray, self.wait, self.readings = rig, bench.tray, bench.clock.run, readings

    @property
    def story(self):
        changes = [each for each in self.readings if isinstance(each, PartChanged) and each.part == "tray"]
        return [each.fault and each.fault.code for each in changes]

    @property
    def finding(self):
        return self.rig.examine(True).findings[-1]

    def step(self, section):
        """What is read within three seconds of setting the crystal down."""
        before = len(self.readings)
        self.wait(self.tray.set_down(section) + 3)
        return [each for each in self.readings[before:] if isinstance(each, CrystalRested | FieldRested)]

    def reads(self, section):
        return self.step(section) == [CrystalRested(section, self.tray.shows(section))]


@contextmanager
def running(*watch, plugged=True):
    bench, readings = Bench(seed=SEED, clock=SteppedClock(), tray=True), []
    bench.tray.multiplexer.connected = plugged
    with Rig(bench.plan, readings.append, reader="sim", pins="none", bench=bench) as rig:
        if watch:
            rig.send(WatchTray(*watch))
        bench.clock.run(2.5)
        yield Run(rig, bench, readings)


@pytest.mark.parametrize(("plugged", "code"), [(True, "tray_ok"), (False, "tray_none")])
def test_a_grove_hats_own_chip_is_left_alone_and_is_no_tray(plugged, code):
    bench, called = Bench(seed=SEED, clock=SteppedClock(), tray=True), set()
    multiplexer = bench.tray.multiplexer
    multiplexer.connected, to_the_tray = plugged, multiplexer.transfer

    def on_the_hat(address, sent, count):
        called.add(address)
        return bytes(count) if address in (0x04, 0x08) else to_the_tray(address, sent, count)

    multiplexer.transfer = on_the_hat
    with Rig(bench.plan, lambda reading: None, reader="sim", pins="none", bench=bench) as rig:
        bench.clock.run(2.5)
        assert rig.examine(True).findings[-1].message.code == code
    assert called == ({0x70, 0x30} if plugged else {0x70})


def test_the_crystal_is_followed_through_warmth_glitches_and_a_dead_sensor():
    with running(True, calibration()) as run:
        assert run.reads(7)
        for sensor in run.tray.sensors:
            sensor.celsius += 15
        run.tray.multiplexer.glitches = run.tray.sensors[1].glitches = 2
        assert run.reads(16)
        assert run.story == [None]
        run.tray.sensors[5].connected = False
        assert run.reads(1)
        assert "no answer from sensor 5." in run.finding.message.text
        run.tray.sensors[5].connected = True
        assert run.reads(12)
        assert run.story == [None, "tray_sensor_dead", None]


def test_with_no_calibration_it_gives_the_field():
    with running(True, None) as run:
        assert CrystalLifted() in run.readings
        (rested,) = run.step(6)
    assert np.abs(rested.field).max() > 2
    assert np.mean(rested.zero, 0)[2] == pytest.approx(-45, abs=8)  # the Earth's, the right way up


def test_each_fault_is_named_and_mends_itself_though_nobody_watches():
    with running() as run:
        multiplexer, sensors = run.tray.multiplexer, run.tray.sensors

        def then(seconds=3.5):
            run.wait(seconds)
            return run.finding.message.code, run.finding.message.params

        sensors[2].frozen = True
        assert then() == ("tray_sensor_dead", {"ports": ["2"]})
        sensors[0].connected = sensors[1].connected = False
        assert then(2) == ("tray_too_few", {"ports": ["0", "1", "2"]})
        multiplexer.connected = False
        assert then(2) == ("tray_offline", {})
        sensors[2].frozen, sensors[4].shorted = False, True
        multiplexer.connected = sensors[0].connected = sensors[1].connected = True
        assert then() == ("tray_blocked", {"port": 4})
        sensors[4].shorted = False
        multiplexer.brown_out()
        assert then(2) == ("tray_ok", {})


def test_a_loose_plug_is_named_a_few_times_and_not_at_every_wobble():
    with running(True, None) as run:
        for _ in range(8):
            run.tray.sensors[3].brown_out()
            run.wait(1.5)
        assert run.story == [None, "tray_sensor_dead", None, "tray_sensor_dead"]


def test_a_tray_is_found_when_it_is_plugged_in_and_is_then_left_nearly_alone():
    with running(plugged=False) as run:
        assert (run.story, run.finding.status) == ([], "absent")
        run.tray.multiplexer.connected = True
        run.wait(2)
        before = run.tray.multiplexer.transfers
        assert (run.story, run.step(3)) == ([None], [])
        assert run.tray.multiplexer.transfers - before <= 3 * 18


def test_a_game_that_needs_the_tray_hears_why_it_cannot_have_it():
    with running(True, calibration(), plugged=False) as run:
        run.rig.send(WatchTray(True, {"damaged": True}))
        run.tray.multiplexer.connected = True
        run.wait(4)
        assert run.story == ["tray_offline", "tray_uncalibrated"]


def test_the_doctor_sees_the_crystal_but_nothing_that_tells_its_goblin():
    with running(False, calibration()) as run:
        run.tray.set_down(10)
        for _ in range(4):
            run.rig.examine(True)
            run.wait(1)
        shown, hidden = (run.rig.examine(exact).live["tray"] for exact in (True, False))
        report = make_report(run.rig, [])
        assert not [each for each in run.readings if not isinstance(each, PartChanged)]
    assert shown["crystal"] == pytest.approx(run.tray.places[10], abs=20)
    assert (shown["section"], hidden) == (10, shown | {"crystal": None})
    assert run.tray.shows(10) not in json.dumps(shown)
    assert b"crystal" not in report


def test_the_drivers_alone_fall_into_their_traps():
    tray = Bench(tray=True).tray
    bus = tray.multiplexer
    sensor = MMC5603(TCA9548A(bus)[2])
    cold = np.array(sensor.magnetic)
    tray.sensors[2].celsius += 15
    assert np.abs(sensor.magnetic - cold).max() > 3
    tray.multiplexer.glitches = 1
    with pytest.raises(OSError):
        sensor.set_reset()
    assert not bus.try_lock()


def test_the_plan_places_the_sensors_and_gives_way_on_the_bus():
    plan = make_plan({"tray": {"sensors": 8, "spread": "450 mm"}})
    assert (len(plan.tray_sensors), plan.seeks_tray) == (8, True)
    assert max(plan.tray_sensors) > max(make_plan().tray_sensors)
    for other in (
        {"tray": {"connection": "none"}},
        {"reader": {"connection": "i2c"}},
        {"signals": {"led": 2}},
    ):
        assert not make_plan(other).seeks_tray
    for key, value in [("sensors", 3), ("sensors", 6.5), ("spread", 33), ("connection", "usb")]:
        with pytest.raises(PlanError, match=f"tray.{key}: "):
            make_plan({"tray": {key: value}})


@pytest.mark.slow
@pytest.mark.parametrize(("plugged", "said"), [(True, "tray_ok True"), (False, "tray_none False")])
def test_on_blinkas_own_bus_a_pi_finds_its_tray_and_loads_numpy_only_then(root, plugged, said):
    pytest.importorskip("gpiod")
    (root / "dev/i2c-1").touch()
    program = f"from tests.firmware.blinka_tray import main; main({plugged}, {str(root)!r})"
    assert output(program, **PI).splitlines()[-1] == said


@pytest.mark.slow
def test_in_the_rigs_own_process_it_reads_and_reads_again_after_a_death(root, tmp_path, monkeypatch):
    pytest.importorskip("gpiod")
    (root / "dev/i2c-1").touch()
    (tmp_path / "sitecustomize.py").write_text(
        f"from tests.firmware.blinka_tray import plug_in; plug_in({SEED}, 7)"
    )
    monkeypatch.syspath_prepend(tmp_path)
    for name, value in PI.items():
        monkeypatch.setenv(name, value)
    readings, read = [], CrystalRested(7, TrayField(SEED).shows(7))
    with RigProcess(make_plan(), readings.append, reader="none", pins="lgpio", root=root) as rig:
        rig.send(WatchTray(True, calibration()))
        until(lambda: read in readings)
        os.kill(rig.pid, signal.SIGKILL)
        until(lambda: readings.count(read) == 2)
    changes = [each.fault for each in readings if isinstance(each, PartChanged) and each.part == "tray"]
    codes = [fault and fault.code for fault in changes]
    assert (codes[0], "rig_stopped" in codes, codes[-1]) == (None, True, None)
