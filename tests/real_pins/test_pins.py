"""The real gpiozero on the real lgpio C library, with only the kernel's calls faked."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest

from firmware.emulators import Bench
from firmware.pad.part import WatchPad
from firmware.process import RigProcess
from firmware.readings import Corner
from firmware.signals import TUNES, Beep
from tests.firmware.harness import A, Running, until
from tests.real_pins.kernel import FALLING, MODELS, OUTPUT, PULL_UP, RISING, Kernel
from tests.store.conftest import need
from tests.support.served import Served
from wiring.plan import make_plan

PLAN = make_plan()
every_model = pytest.mark.parametrize("pi", MODELS, indirect=True)


@pytest.fixture(scope="session")
def shim(tmp_path_factory):
    need(sys.platform == "linux" and shutil.which("cc") and find_spec("lgpio"), "it takes cc and lgpio")
    library = tmp_path_factory.mktemp("pins") / "shim.so"
    source = Path(__file__).with_name("shim.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
    return library


@pytest.fixture
def pi(request, shim, monkeypatch):
    """Each process that the test starts finds itself on this Pi."""
    model = MODELS[getattr(request, "param", "4")]
    with (
        tempfile.TemporaryDirectory() as root,
        Kernel(Path(root), model) as kernel,
    ):  # a socket's path is short
        blinka = {"BLINKA_FORCECHIP": "BCM2XXX", "BLINKA_FORCEBOARD": f"RASPBERRY_PI_{model.blinka}"}
        for name, value in {"LD_PRELOAD": shim, "PI_ROOT": root, "LG_WD": root, **blinka}.items():
            monkeypatch.setenv(name, str(value))
        yield kernel


@pytest.fixture
def bench():
    with Bench() as bench:
        yield bench


@contextmanager
def on_the_pi(bench, reader=False):
    run = Running(bench)
    port = f"uart:{bench.serial_port()}" if reader else "none"
    with RigProcess(PLAN, run.readings.append, reader=port, pins="lgpio") as run.rig:
        yield run


def click(pi, run, name):
    before = len(run.presses)
    for closed in (True, False):
        pi.ground(PLAN.buttons[name], closed)
        until(lambda closed=closed: (name, "down" if closed else "up") in run.presses[before:])


def is_silent(pi):
    return not pi.levels[PLAN.buzzer] and not pi.levels[PLAN.led]


@every_model
def test_the_buttons_buzzer_and_led_work_on_the_headers_chip_and_are_released(pi, bench):
    with on_the_pi(bench) as run:
        run.wait_for("pad")
        listening = PULL_UP | RISING | FALLING
        assert {pin: line.flags & (listening | OUTPUT) for pin, line in pi.claimed().items()} == {
            **dict.fromkeys(PLAN.buttons.values(), listening),
            **dict.fromkeys((PLAN.buzzer, PLAN.led), OUTPUT),
        }
        assert {file.chip for file in pi.open_files() if not file.spi} == {pi.model.header}
        for name in PLAN.buttons:
            click(pi, run, name)
        assert [name for name, change in run.presses if change == "down"] == list(PLAN.buttons)
        assert not pi.rises.total()
        run.rig.send(Beep("wrong"))
        until(lambda: pi.rises[PLAN.led] == len(TUNES["wrong"]) and is_silent(pi))
        assert pi.rises[PLAN.buzzer] > 10 * pi.rises[PLAN.led]
    assert (run.story("pins"), pi.open_files()) == (["ok"], [])


@every_model
def test_the_pad_names_the_corner_over_spidev(pi, bench):
    with on_the_pi(bench, reader=True) as run:
        run.rig.send(WatchPad(True))
        run.wait_for("pad")
        run.wait_for("reader")
        counts = run.rig.examine(secrets=True).live["pad"]
        assert counts == pytest.approx([512 + bias for bias in pi.adc.bias], abs=8)
        bench.place(A)
        until(lambda: run.came)
        pi.adc.disc = 2
        assert until(lambda: run.of(Corner))[0].channel == 2


@pytest.mark.parametrize("pin", [PLAN.buzzer, PLAN.buttons["no"]], ids=["the first", "the last"])
def test_a_busy_pin_is_named_and_claimed_once_it_is_free(pi, bench, pin):
    pi.busy.add(pin)
    with on_the_pi(bench) as run:
        run.wait_for("pins", "pin_busy")
        assert run.fault("pins").params == {"pin": pin}
        pi.busy.remove(pin)
        run.wait_for("pins")
        click(pi, run, "red")
    assert run.presses == [("red", "down"), ("red", "up")]


def test_with_spi_off_the_bus_is_left_alone_until_it_is_on(pi, bench):
    (pi.root / "dev/spidev0.1").unlink()
    with on_the_pi(bench) as run:
        run.wait_for("pad", "bus_off")
        assert not {7, 8, 9, 10, 11} & pi.claimed().keys()
        (pi.root / "dev/spidev0.1").touch()
        run.wait_for("pad")


def test_a_new_process_takes_over_the_pins_and_the_pads_watch(pi, bench):
    with on_the_pi(bench, reader=True) as run:
        run.rig.send(WatchPad(True))
        run.wait_for("pins")
        run.wait_for("reader")
        os.kill(run.rig.pid, signal.SIGKILL)
        until(lambda: run.story("pins") == run.story("reader") == ["ok", "rig_stopped", "ok"])
        click(pi, run, "red")
        bench.place(A)
        until(lambda: run.came)
        pi.adc.disc = 1
        assert until(lambda: run.of(Corner))[0].channel == 1


def test_a_server_that_is_killed_in_a_tune_leaves_the_buzzer_silent_and_the_pins_free(pi):
    server = """
import sys
from firmware.process import RigProcess
from firmware.signals import Beep
from wiring.plan import make_plan
with RigProcess(make_plan(), lambda _: rig.send(Beep("won", 99)), reader="none", pins="lgpio") as rig:
    sys.stdin.read()
"""
    with subprocess.Popen(
        [sys.executable, "-c", server], stdin=subprocess.PIPE, cwd=Path(__file__).parents[2]
    ) as process:
        until(lambda: pi.levels[PLAN.led] and pi.levels[PLAN.buzzer])
        process.kill()
    until(lambda: not pi.open_files())
    assert is_silent(pi)


@pytest.mark.parametrize("pi", ["5"], indirect=True)
def test_the_installed_server_plays_on_the_real_libraries(pi, bench, tmp_path):
    with Served(tmp_path / "data", "--reader", f"uart:{bench.serial_port()}", "--pins", "lgpio") as table:
        working = dict.fromkeys(("reader", "pins", "pad"))
        table.wait(lambda state: working.items() <= state["parts"].items())
        table.new_game("tutankhamun", mode="quick")
        table.put(f"/api/tags/{A}", {"piece": "tutankhamun/6a"})
        before = pi.rises[PLAN.buzzer]
        bench.place(A)
        table.wait(lambda state: state["played"] == 1)
        until(lambda: pi.rises[PLAN.buzzer] > before)
        pi.ground(PLAN.buttons["undo"], True)
        until(lambda: table.get("/api/doctor")["live"]["buttons"] == ["undo"])
        pi.ground(PLAN.buttons["undo"], False)
        table.wait(lambda state: state["played"] == 0)
    assert (pi.open_files(), is_silent(pi)) == ([], True)
