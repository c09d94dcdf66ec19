"""Puts the tray's chips where Blinka expects the kernel's I2C device, with the whole server imported."""

import sys
from pathlib import Path
from random import Random

from Adafruit_PureIO import smbus

from firmware.clock import RigClock
from firmware.emulators import Bench
from firmware.emulators.tray_chips import EmulatedMMC5603, EmulatedTCA9548A
from firmware.rig import Rig
from tests.firmware.harness import until
from wiring.plan import make_plan

lot = Random(0)
chips = [EmulatedMMC5603(lambda _: (19, lot.random(), -45), RigClock(), lot) for _ in range(6)]
multiplexer = EmulatedTCA9548A(chips)


class I2CDevice:
    def __init__(self, number):
        assert number == 1

    def write_bytes(self, address, data):
        multiplexer.transfer(address, bytes(data), 0)

    def read_bytes(self, address, count):
        return multiplexer.transfer(address, b"", count)

    def read_i2c_block_data(self, address, command, count):
        return multiplexer.transfer(address, bytes(command), count)


def plug_in(seed, section):
    """A whole tray instead, on which the magic crystal stands."""
    global multiplexer
    tray = Bench(seed=seed, tray=True).tray
    tray.set_down(section)
    smbus.SMBus, multiplexer = I2CDevice, tray.multiplexer


def main(plugged, root):
    import companion.cli.serve
    import companion.web.app  # noqa: F401

    smbus.SMBus, multiplexer.connected = I2CDevice, plugged
    with Rig(make_plan(), lambda _: None, reader="none", pins="lgpio", root=Path(root)) as rig:
        until(lambda: rig.examine(True).findings[-1].status != "waiting")
        print(rig.examine(True).findings[-1].message.code, "numpy" in sys.modules)
