import json

import pytest

from firmware.emulators import Bench
from firmware.rig import Rig
from tests.firmware.harness import A, until
from wiring.plan import make_plan

MODEL = "sys/firmware/devicetree/base/model"
PI_4 = {MODEL: "Raspberry Pi 4 Model B Rev 1.5\0", "dev/ttyS0": "", "dev/serial0": "->ttyS0"}
PI_5 = {MODEL: "Raspberry Pi 5 Model B Rev 1.0\0", "dev/ttyAMA10": "", "dev/serial0": "->ttyAMA10"}
PI_5_READY = PI_5 | {"dev/ttyAMA0": "", "proc/cmdline": "console=ttyAMA10,115200 console=tty1"}
VOLTS = {"sys/class/hwmon/hwmon1/name": "rpi_volt\n"}
THROTTLED = "sys/devices/platform/soc/soc:firmware/get_throttled"


def plant(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        if content.startswith("->"):
            (root / name).symlink_to(content[2:])
        else:
            (root / name).write_text(content)


def findings(rig):
    return {each.part: each for each in rig.examine(False).findings}


def examine_tree(root, reader):
    """The rig is not entered, so nothing of this computer is opened."""
    return findings(Rig(make_plan(), print, reader=reader, pins="none", root=root))


@pytest.mark.parametrize(
    ("files", "reader", "status", "words"),
    [
        (PI_4 | {"proc/cmdline": "console=tty1 quiet"}, "uart", "ok", "/dev/serial0"),
        (PI_4 | {"proc/cmdline": "console=serial0,115200 console=tty1"}, "uart", "fault", "serial console"),
        (PI_4 | {"proc/cmdline": "quiet console=ttyS0,115200"}, "uart", "fault", "serial console"),
        (PI_4 | {"sys/class/tty/console/active": "tty1 ttyS0\n"}, "uart", "fault", "serial console"),
        (
            PI_4 | {"run/systemd/units/invocation:serial-getty@ttyS0.service": "->1f"},
            "uart",
            "fault",
            "console",
        ),
        (PI_4 | {"proc/cmdline": "console=ttyS0", "dev/ttyUSB0": ""}, "uart:/dev/ttyUSB0", "ok", "ttyUSB0"),
        ({MODEL: "Raspberry Pi Zero 2 W Rev 1.0"}, "uart", "fault", "enable_uart=1"),
        (PI_5, "uart", "fault", "dtoverlay=uart0-pi5"),
        (PI_5_READY, "uart", "ok", "/dev/ttyAMA0"),
        (PI_5_READY, "uart:/dev/serial0", "fault", "debug connector"),
        ({}, "uart:/dev/ttyUSB0", "fault", "Plug in"),
        (PI_4, "spi", "fault", "SPI is turned off"),
        (PI_4, "i2c", "fault", "I2C is turned off"),
        (PI_4 | {"dev/i2c-1": ""}, "i2c", "ok", "/dev/i2c-1"),
    ],
)
def test_the_connection(root, files, reader, status, words):
    plant(root, files)
    finding = examine_tree(root, reader)["connection"]
    assert finding.status == status
    assert words in finding.message.text


@pytest.mark.parametrize(
    ("reader", "device", "group"),
    [("uart", "serial0", "dialout"), ("spi", "spidev0.0", "spi"), ("i2c", "i2c-1", "i2c")],
)
def test_a_missing_group_is_named(root, ordinary_user, reader, device, group):
    (root / "dev" / device).touch(0)
    assert f"group {group}" in examine_tree(root, reader)["connection"].message.text


@pytest.mark.parametrize(
    ("files", "status"),
    [
        (VOLTS | {"sys/class/hwmon/hwmon1/in0_lcrit_alarm": "1\n"}, "fault"),
        (VOLTS | {"sys/class/hwmon/hwmon1/in0_lcrit_alarm": "0\n"}, "ok"),
        ({THROTTLED: "50000\n"}, "fault"),
        ({THROTTLED: "80008\n"}, "ok"),
        ({THROTTLED: "?"}, None),
        ({}, None),
    ],
)
def test_low_voltage(root, files, status):
    plant(root, files)
    assert getattr(examine_tree(root, "none").get("power"), "status", None) == status


@pytest.mark.parametrize("bus", ["spi", "i2c"])
def test_a_bus_that_is_off_is_the_readers_fault_too(start, root, bus):
    run = start(bus, "none", root=root)
    run.wait_for("reader", "bus_off")
    assert run.fault("reader").params == {"bus": bus.upper()}


def test_a_silent_reader_points_at_its_switches_and_at_tx_and_rx(start, bench):
    bench.reader.silent = True
    run = start("pty")
    run.wait_for("reader", "reader_silent")
    finding = findings(run.rig)["reader"]
    assert finding.status == "fault"
    assert "mode switches" in finding.message.text
    assert "TX and RX" in finding.message.text


def test_a_sound_rig_is_all_ok_once_a_tag_and_every_button_were_tried(start, bench, root):
    run = start(root=root)
    run.wait_for("reader")
    assert [part for part, each in findings(run.rig).items() if each.status != "ok"] == ["tag", "buttons"]
    bench.tap(A)
    for name in bench.plan.buttons:
        bench.click(name)
    assert {part: each.status for part, each in findings(run.rig).items()} == dict.fromkeys(
        ["reader", "tag", "pins", "buttons", "pad"], "ok"
    )


def test_a_phone_does_not_prove_the_antenna(run):
    run.bench.place(Bench.PHONE)
    until(lambda: run.came)
    assert findings(run.rig)["tag"].message.code == "tag_is_a_phone"


def test_parts_that_are_not_set_up_are_absent(root):
    assert [each.status for each in examine_tree(root, "none").values()] == ["absent", "absent"]


@pytest.mark.parametrize(("bias", "code"), [(0, "pad_no_magnet"), (600, "pad_sensor"), (-600, "pad_sensor")])
def test_a_bad_sensor_is_named_by_its_channel(start, bench, bias, code):
    bench.adc.bias[1] = bias
    run = start()
    run.wait_for("reader")
    message = findings(run.rig)["pad"].message
    assert (message.code, message.params) == (code, {"channel": 1})


def test_a_magnet_that_falls_off_or_is_put_back_is_noticed_with_no_restart(run):
    for bias, code in [(0, "pad_no_magnet"), (220, "pad_ok")]:
        run.bench.adc.bias[1] = bias
        run.rig.examine(True)  # the doctor asks again and again
        assert findings(run.rig)["pad"].message.code == code


def test_live_readings_hold_the_pads_counts_only_if_asked(start, bench, connection):
    run = start(connection)
    bench.press("blue")
    run.wait_for("reader")
    bench.place(A, 2)
    until(lambda: run.came)
    before = bench.adc.conversions
    assert json.dumps(run.rig.examine(False).live) == json.dumps(
        {"tags": [A], "buttons": ["blue"], "pad": None}
    )
    assert bench.adc.conversions == before
    assert run.rig.examine(True).live["pad"] == pytest.approx([512 + bias for bias in bench.adc.bias], abs=45)
    assert run.came == [A]
