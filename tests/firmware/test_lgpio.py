"""gpiozero's real lgpio factory, on a stand-in for the kernel's pins."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from firmware import doctor
from firmware.pad.part import WatchPad
from firmware.signals import TUNES, Beep
from tests.firmware.harness import A, until


class Lgpio:
    BOTH_EDGES, RISING_EDGE, FALLING_EDGE = 3, 1, 2
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128

    class error(Exception):
        pass

    def __init__(self, adc):
        self.labels = {0: "raspberrypi-exp-gpio", 11: "pinctrl-rp1"}
        self.busy, self.open_chips, self.modes, self.pwm, self.callbacks = set(), [], {}, {}, {}
        self._adc = adc

    def gpiochip_open(self, number):
        if number not in self.labels:
            raise self.error("can not open gpiochip")
        self.open_chips.append(number)
        return number

    def gpiochip_close(self, handle):
        self.open_chips.remove(handle)

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.labels[handle]]

    def gpio_claim_input(self, handle, pin, flags=0):
        if pin in self.busy:
            raise self.error("GPIO busy")
        self.modes[pin] = flags

    def gpio_claim_output(self, handle, pin):
        self.modes[pin] = 2

    def gpio_get_mode(self, handle, pin):
        return self.modes[pin]

    def gpio_read(self, handle, pin):
        return self.modes[pin] == self.SET_PULL_UP

    def tx_pwm(self, handle, pin, frequency, duty):
        self.pwm.setdefault(pin, []).append((frequency, duty))

    def callback(self, handle, pin, edges, function):
        self.callbacks[pin] = function
        return SimpleNamespace(cancel=lambda: self.callbacks.pop(pin))

    def spi_open(self, port, device, *_):
        return device

    def spi_xfer(self, device, data):
        return len(data), self._adc.transfer(data) if device == 1 else bytes(len(data))

    gpio_free = gpio_write = gpio_claim_alert = spi_close = staticmethod(lambda *_: 0)


@pytest.fixture
def lgpio(monkeypatch, bench, root):
    for name in ("gpiochip0", "gpiochip11", "spidev0.1"):
        (root / "dev" / name).touch()
    monkeypatch.setitem(sys.modules, "lgpio", Lgpio(bench.adc))
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xD04170)  # a Pi 5
    yield sys.modules["lgpio"]
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.fixture
def install_lgpio(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "lgpio", raising=False)
    return (tmp_path / "lgpio.py").write_text


def test_all_parts_work_on_the_chip_with_the_headers_label_and_are_released(lgpio, start, bench, root):
    run = start(pins="lgpio", root=root)
    run.rig.send(WatchPad(True))
    bench.tap(A, 3)
    assert (lgpio.open_chips, run.channels) == ([11], [3])

    for level in (0, 1):
        lgpio.callbacks[17](11, 17, level, 0)
    until(lambda: run.presses == [("red", "down"), ("red", "up")])
    assert not lgpio.pwm
    run.rig.send(Beep("refused"))
    until(lambda: lgpio.pwm.get(12, [])[-2:] == [(TUNES["refused"][0][0], 50), (0, 0)])

    run.rig.close()
    assert (lgpio.open_chips, lgpio.callbacks, set(lgpio.modes.values())) == ([], {}, {lgpio.SET_PULL_NONE})


def test_a_busy_pin_is_named_and_claimed_once_it_is_free(lgpio, start, root):
    lgpio.busy.add(22)
    run = start("none", "lgpio", root=root)
    run.wait_for("pins", "pin_busy")
    assert run.fault("pins").text.startswith("GPIO 22 is in use. Stop")
    *_, pins, tray = run.rig.examine(False).findings
    assert (pins, tray.part) == (doctor.Finding("pins", "fault", run.fault("pins")), "tray")
    lgpio.busy.clear()
    run.wait_for("pins")


def test_with_spi_off_the_pad_is_absent_and_the_bus_is_left_alone(lgpio, start, root):
    (root / "dev/spidev0.1").unlink()
    run = start("none", "lgpio", root=root)
    run.wait_for("pad", "bus_off")
    assert (run.story("pins"), run.rig.examine(False).findings[-2].status) == (["ok"], "absent")
    assert not {7, 9, 10, 11} & set(lgpio.modes)


def test_a_computer_with_no_header_is_told_so(lgpio, start, root):
    lgpio.labels[11] = "INT34C5:00"
    run = start("none", "lgpio", root=root)
    run.wait_for("pins", "no_gpiochip")
    assert "--pins none" in run.fault("pins").text


def test_a_user_outside_the_gpio_group_is_told_the_group(lgpio, start, root, ordinary_user):
    del lgpio.labels[11]
    (root / "dev/gpiochip11").chmod(0)
    run = start("none", "lgpio", root=root)
    run.wait_for("pins", "device_forbidden")
    assert run.fault("pins").params["group"] == "gpio"


@pytest.mark.parametrize(
    ("source", "code", "fix"),
    [
        ("", "lgpio_missing", "python3-lgpio"),
        ("import _lgpio_that_is_not_there", "lgpio_missing", "python3-lgpio"),
        ("open('.lgd-nfy-3', 'rb')", "lgpio_directory", "LG_WD"),
        ("import os; os.chdir('/')", "lgpio_missing", "python3-lgpio"),
    ],
    ids=["empty", "half installed", "unwritable directory", "changes the directory"],
)
def test_an_lgpio_that_does_not_load_gets_one_line_with_the_fix(install_lgpio, start, source, code, fix):
    install_lgpio(source)
    directory = Path.cwd()
    run = start("none", "lgpio")
    run.wait_for("pins", code)
    run.rig.close()
    assert fix in run.fault("pins").text
    assert os.linesep not in run.fault("pins").text
    assert Path.cwd() == directory


def test_lgpio_is_not_even_loaded_where_it_may_not_write(
    install_lgpio, start, root, monkeypatch, ordinary_user
):
    root.chmod(0o555)
    monkeypatch.setenv("LG_WD", str(root))
    run = start("none", "lgpio")
    run.wait_for("pins", "lgpio_directory")
    assert run.fault("pins").params == {"directory": str(root)}
