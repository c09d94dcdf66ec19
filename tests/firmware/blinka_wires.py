"""Puts the emulated reader where Blinka expects the kernel's SPI and I2C devices and its pins."""

from pathlib import Path

import digitalio
from Adafruit_PureIO import smbus, spi

from firmware.emulators import Bench
from tests.firmware.harness import A, running, until

bench = Bench()
spi_wire = bench.wire("spi")
select_line = spi_wire.select
i2c_wire = bench.wire("i2c")
spi_devices = []


class SPIDevice:
    def __init__(self, device):
        spi_devices.append(device)  # the real one has no way to be closed

    def transfer(self, sent):
        received = bytearray(len(sent))
        spi_wire.write_readinto(bytes(sent), received)
        return received

    writebytes = transfer


class I2CDevice:
    def __init__(self, number):
        assert number == 1

    write_bytes = i2c_wire.writeto

    def read_bytes(self, address, count):
        received = bytearray(count)
        i2c_wire.readfrom_into(address, received)
        return received


class Pin(digitalio.Pin):
    def init(self, **_):
        assert self.id == bench.plan.reader_select

    def value(self, level):
        select_line.value = bool(level)


def main(bus, root):
    spi.SPI, smbus.SMBus, digitalio.Pin = SPIDevice, I2CDevice, Pin
    bench.patience, bench.reader.silent = 20, True
    with running(bench, bus, "none", root=Path(root)) as run:
        until(lambda: run.story("reader"))
        bench.reader.silent = False
        bench.tap(A)
    print(f"{len(run.came)} tap, {len(spi_devices[1:])} leaked")
