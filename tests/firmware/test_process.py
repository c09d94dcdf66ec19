"""The rig in a process of its own, with the emulated reader on a pseudo-terminal."""

import math
import os
import pickle
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
import serial

from firmware.doctor import Remark
from firmware.emulators import replay_traffic
from firmware.process import RigProcess
from firmware.reader.part import Rest
from firmware.readings import AWAY, Fault, TagCame, TagLeft
from firmware.signals import Beep
from tests.firmware.harness import A, B, Running, until
from wiring.plan import make_plan

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminal")

SERVER = """
import signal, sys
from firmware.process import RigProcess
from wiring.plan import make_plan
def hear(reading):
    print(rig.pid, reading, flush=True)
signal.signal(signal.SIGTERM, signal.default_int_handler)
signal.signal(signal.SIGINT, signal.default_int_handler)
rig = RigProcess(make_plan(), hear, reader="uart:" + sys.argv[1], pins="none")
try:
    with rig:
        sys.stdin.read()
except KeyboardInterrupt:
    pass
"""


@contextmanager
def apart(bench, **options):
    run = Running(bench)
    run.rig = RigProcess(
        bench.plan, run.readings.append, reader=f"uart:{bench.serial_port()}", pins="none", **options
    )
    with run.rig:
        run.wait_for("reader")
        yield run


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_taps_and_findings_come_through_whatever_libraries_print(bench, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\n"
        "os.write(1, b'at the start')\n"
        "sys.addaudithook(lambda event, what: what[:1] == ('serial',) and os.write(1, b'later'))\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    with apart(bench) as run:
        run.rig.send(Beep("ok"))
        bench.place(A)
        until(lambda: run.came)
        found = run.rig.examine(secrets=False)
        assert found.live["tags"] == [A]
        codes = {finding.message.code for finding in found.findings}
        assert "tag_read" in codes and codes & {"reader_ok", "reader_timed"}  # timed from the second look on
        bench.remove(A)
        until(lambda: run.tags == [TagCame(A), TagLeft(A)])
        pid = run.rig.pid
    assert (run.story("reader"), has_ended(pid)) == (["ok"], True)


@pytest.mark.parametrize(("after", "away"), [(A, 0), (B, math.inf)], ids=["the same piece", "another"])
def test_after_a_death_only_a_piece_that_was_seen_before_is_no_tap(bench, after, away):
    bench.place(A)
    with apart(bench) as run:
        until(lambda: run.came)
        os.kill(pid := run.rig.pid, signal.SIGSTOP)
        until(lambda: psutil.Process(pid).status() == psutil.STATUS_STOPPED)
        bench.remove(A)
        bench.place(after)
        os.kill(pid, signal.SIGKILL)
        until(lambda: len(run.came) == 2)
        run.wait_for("reader")
    assert run.tags == [TagCame(A), TagLeft(A), TagCame(after)]
    first, second = run.of(TagCame)
    assert (first.away < AWAY, second.away < AWAY) == (True, away < AWAY)
    assert run.story("reader") == ["ok", "rig_stopped", "ok"]


def test_a_long_traffic_comes_whole_and_in_order(bench):
    bench.place(A)
    with apart(bench) as run:
        until(lambda: run.came)
        traffic = until(lambda: time.sleep(0.5) or (len(found := run.rig.traffic()) > 600 and found), 60)
    times = [entry[0] for entry in traffic]
    assert times == sorted(times)
    assert TagCame(A) in replay_traffic({"bus": "uart", "traffic": traffic})


def test_a_new_process_is_told_to_rest_as_the_old_one_was(bench):
    with apart(bench) as run:
        run.rig.send(Rest(True))
        os.kill(run.rig.pid, signal.SIGKILL)
        until(lambda: run.story("reader") == ["ok", "rig_stopped", "ok"])
        until(lambda: "rest" in {kind for _, kind, _ in run.rig.traffic()})


def test_a_process_that_hangs_blocks_nobody_and_is_replaced(bench):
    with apart(bench, patience=1) as run:
        os.kill(pid := run.rig.pid, signal.SIGSTOP)
        for _ in range(5000):  # more than a pipe holds
            run.rig.send(Beep("ok"))
        assert [each.message.code for each in run.rig.examine(secrets=True).findings] == ["rig_stopped"]
        until(lambda: run.story("reader")[:3] == ["ok", "rig_stopped", "ok"])
        assert has_ended(pid)
        bench.place(A)
        until(lambda: run.came == [A])


@pytest.mark.parametrize("end", ["kill", "ctrl-c", "systemd"])
def test_it_ends_with_its_server_quietly_and_frees_the_port(bench, end):
    with subprocess.Popen(
        [sys.executable, "-c", SERVER, bench.serial_port()],
        cwd=Path(__file__).parents[2],
        **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
        text=True,
        process_group=0,
    ) as server:
        pid = int(server.stdout.readline().split()[0])
        with pytest.raises(serial.SerialException):
            serial.Serial(bench.serial_port(), exclusive=True)
        if end == "systemd":
            os.kill(pid, signal.SIGTERM)
            bench.place(A)
            assert server.stdout.readline().startswith(f"{pid} TagCame")
        os.killpg(server.pid, {"kill": signal.SIGKILL, "ctrl-c": signal.SIGINT}.get(end, signal.SIGTERM))
        until(lambda: has_ended(pid))
        assert server.communicate() == ("", "")
    serial.Serial(bench.serial_port(), exclusive=True).close()


def test_a_process_that_cannot_start_is_one_fault_and_is_tried_again(bench, monkeypatch):
    run = Running(bench)
    with monkeypatch.context() as broken:
        broken.setattr(sys, "executable", "/nowhere/python")
        with RigProcess(bench.plan, run.readings.append, reader="sim", pins="none") as rig:
            run.wait_for("reader", "rig_stopped")
            assert rig.traffic() == []
            broken.undo()
            run.wait_for("reader")
    assert run.story("reader") == ["rig_stopped", "ok"]


def test_it_loads_neither_the_server_nor_a_game():
    program = "import sys, firmware.process; print({'flask', 'gevent', 'companion'} & set(sys.modules))"
    assert (
        subprocess.check_output([sys.executable, "-c", program], cwd=Path(__file__).parents[2]) == b"set()\n"
    )


@pytest.mark.parametrize(("reader", "pins"), [("usb", "none"), ("none", "pigpio")])
def test_unknown_parts_are_refused_at_once(reader, pins):
    with pytest.raises(ValueError, match="must be"):
        RigProcess(make_plan(), print, reader=reader, pins=pins)


@pytest.mark.parametrize("kind", [Fault, Remark])
def test_a_fault_keeps_its_kind_and_words_in_a_pickle(kind):
    fault = kind("odd", "{device} and {buttons}", device="/dev/{x}", buttons=["red", "no"])
    copy = pickle.loads(pickle.dumps(fault))
    assert (type(copy), vars(copy), str(copy)) == (kind, vars(fault), "/dev/{x} and red, no")
