"""What the rig does for every part alike, also for one that it has never heard of."""

import os
import signal
import sys
import time
from threading import Event

import pytest

from firmware.emulators import Bench, SteppedClock
from firmware.part import PARTS
from firmware.process import RigProcess
from firmware.signals import Beep
from tests.firmware.die import DieRolled, EmulatedDie, WatchDie
from tests.firmware.harness import A, B, Running, running, until
from tests.firmware.test_process import apart
from wiring.plan import make_plan

WITH_DIE = (*PARTS, "tests.firmware.die:Die")
on_unix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminal")


def found(rig, part):
    return [(each.status, each.message.code) for each in rig.examine(False).findings if each.part == part]


def test_a_new_part_is_steered_heard_examined_and_tried_again_after_an_error():
    bench = Bench(clock=SteppedClock(), tray=True)
    die = bench.emulator(EmulatedDie)
    with running(bench, "sim", "none", parts=WITH_DIE) as run:
        bench.clock.run(1)
        die.face = 4
        run.rig.send(WatchDie(True))
        bench.clock.run(1)
        assert (run.of(DieRolled), found(run.rig, "die")) == ([DieRolled(4)], [("ok", "die_ok")])
        assert [run.rig.examine(secrets).live["die"] for secrets in (True, False)] == [4, None]
        die.read = lambda: 1 / 0
        assert bench.tap(A)
        assert found(run.rig, "die") == [("fault", "part_failed")]
        die.read = lambda: 6
        bench.clock.run(2)
        assert (run.story("die"), run.of(DieRolled)[1:]) == (["ok", "part_failed", "ok"], [DieRolled(6)])


@pytest.mark.slow
@on_unix
def test_a_new_part_works_across_the_pipe_and_again_after_a_death():
    run = Running(Bench())
    with RigProcess(make_plan(), run.readings.append, reader="sim", pins="none", parts=WITH_DIE) as rig:
        rig.send(WatchDie(True))
        until(lambda: run.of(DieRolled))
        assert found(rig, "die") == [("ok", "die_ok")]
        os.kill(rig.pid, signal.SIGKILL)
        until(lambda: run.of(DieRolled) == [DieRolled(1)] * 2)
    assert run.story("die") == ["ok", "rig_stopped", "ok"]


WIRES = {
    "reader": lambda bench: (bench.reader, "speak"),
    "pins": lambda bench: (bench.pins.pin(bench.plan.buzzer), "_set_state"),
    "tray": lambda bench: (bench.tray.sensors[0], "read"),
}


@pytest.mark.slow
@pytest.mark.parametrize("part", WIRES)
def test_a_thread_that_hangs_on_its_wire_is_a_fault_until_it_goes_on(part, monkeypatch):
    bench, thaw = Bench(tray=True), Event()
    wire, call = WIRES[part](bench)
    passes = getattr(wire, call)
    with running(bench, "sim", "mock", patience=2) as run:
        run.wait_for(part)
        monkeypatch.setattr(wire, call, lambda *given: thaw.wait(30) and passes(*given))
        run.rig.send(Beep("ok"))
        run.wait_for(part, "part_stuck")
        assert found(run.rig, part) == [("fault", "part_stuck")]
        thaw.set()
        run.wait_for(part)
        assert found(run.rig, part)[0][0] == "ok"
        assert bench.tap(A)


@pytest.mark.slow
@on_unix
def test_a_reader_that_hangs_for_good_gets_a_new_process_and_the_next_tap_counts(
    bench, tmp_path, monkeypatch
):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, serial, time\n"
        "read = serial.Serial.read\n"
        f"hangs = lambda: os.path.exists({str(tmp_path)!r} + f'/{{os.getpid()}}')\n"
        "serial.Serial.read = lambda *given: time.sleep(3600) if hangs() else read(*given)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    with apart(bench, patience=2) as run:
        bench.place(A)
        until(lambda: run.came)
        (tmp_path / str(run.rig.pid)).touch()
        until(lambda: "part_stuck" in run.story("reader"))
        assert found(run.rig, "reader")[0][0] == "fault"
        until(lambda: run.story("reader") == ["ok", "part_stuck", "rig_stopped", "ok"])
        before = run.taps
        bench.remove(A)
        assert bench.tap(B)
        until(lambda: run.taps == [*before, B])
    assert run.came.count(A) == 2 and run.taps.count(A) == before.count(A)  # it lay there all the time


@pytest.mark.slow
@on_unix
def test_a_part_that_sticks_at_every_start_leaves_the_others_longer_at_work(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import time\n"
        "from tests.firmware.die import EmulatedDie\n"
        "faces = iter([1])\n"
        "EmulatedDie.read = lambda _: next(faces, None) or time.sleep(3600)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    run = Running(Bench())
    with RigProcess(make_plan(), run.readings.append, reader="sim", pins="none", parts=WITH_DIE, patience=2):
        until(lambda: "rig_stopped" in run.story("die"))
        lost = time.monotonic()
        until(lambda: run.story("die") == ["ok", "part_stuck", "rig_stopped"] * 2)
    assert time.monotonic() - lost > 5.5  # a restart as soon as it sticks would come after about 4 s
