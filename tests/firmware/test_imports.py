"""Blinka decides what to load from the computer that it finds, so each case needs a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

TAP_ON_EVERY_BUS = """
from firmware.emulators import Bench
from firmware.rig import Rig
for reader in ("sim", "sim:spi", "sim:i2c"):
    bench = Bench()
    bench.patience, bench.first_look = 20, 0.02
    with Rig(bench.plan, print, reader=reader, pins="mock", bench=bench):
        bench.tap("04112233445566")
"""
PI = {"BLINKA_FORCECHIP": "BCM2XXX", "BLINKA_FORCEBOARD": "RASPBERRY_PI_4B"}


def output(program, **environment):
    return subprocess.run(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[2],
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout


@pytest.mark.skipif(sys.platform != "linux", reason="gpiod is for Linux")
@pytest.mark.parametrize("board", ["3B", "4B", "5", "ZERO_2_W"])
def test_the_transports_load_as_on_a_pi(board):
    assert (
        output(TAP_ON_EVERY_BUS, **PI | {"BLINKA_FORCEBOARD": f"RASPBERRY_PI_{board}"}).count("TagCame") == 3
    )


@pytest.mark.skipif(sys.platform != "linux", reason="gpiod is for Linux")
@pytest.mark.parametrize("board", ["4B", "5"])
@pytest.mark.parametrize(("bus", "device"), [("spi", "spidev0.0"), ("i2c", "i2c-1")])
def test_blinkas_own_buses_carry_a_tap_and_leak_no_device(root, board, bus, device):
    (root / "dev" / device).touch()
    program = f"from tests.firmware.blinka_wires import main; main({bus!r}, {str(root)!r})"
    printed = output(program, **PI | {"BLINKA_FORCEBOARD": f"RASPBERRY_PI_{board}"})
    assert printed.splitlines()[-1] == "1 tap, 0 leaked"


def test_a_pi_without_gpiod_is_a_fault_that_names_it():
    program = """
import queue, sys
sys.modules["gpiod"] = None
from firmware.rig import Rig
from wiring.plan import make_plan
readings = queue.Queue()
with Rig(make_plan(), readings.put, reader="sim", pins="none"):
    print(readings.get(timeout=30).fault.text)
"""
    assert "gpiod" in output(program, **PI)


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_the_bench_needs_neither_linux_nor_a_terminal(platform):
    disguise = f"""
import importlib.metadata, os, shutil, subprocess, sys, uuid
sys.platform = {platform!r}
sys.modules.update(dict.fromkeys(["fcntl", "gpiod", "pty", "termios", "tty"]))
del os.openpty
"""
    assert output(disguise + TAP_ON_EVERY_BUS).count("TagCame") == 3


def test_a_rig_with_no_parts_loads_no_driver():
    program = """
import sys
from firmware.pad.part import WatchPad
from firmware.signals import Beep
from firmware.rig import Rig
from wiring.plan import make_plan
with Rig(make_plan(), print, reader="none", pins="none") as rig:
    rig.send(Beep("ok")), rig.send(WatchPad(True)), rig.examine(False).findings, rig.examine(True).live
print(sorted({"adafruit_blinka", "gpiozero", "serial"} & set(sys.modules)))
"""
    assert output(program) == "[]\n"
