"""Opens the wire to the reader, and starts Adafruit's driver for it."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import Any

from firmware import faults, gpio, system
from firmware.libraries import DEVICES, load_blinka, load_library, open_i2c
from firmware.part import Context
from firmware.reader.links import I2CLink, ReaderLink, SerialLink, SPILink
from firmware.reader.traffic import TrafficLog

BUSES = ("uart", "spi", "i2c")

Opened = tuple[ReaderLink, Callable[[], Any]]


@dataclass(frozen=True)
class Transport:
    """Where the reader is. `device` is None for the bench's."""

    bus: str
    device: str | None

    @classmethod
    def named(cls, name: str, root: Path) -> "Transport":
        kind, colon, rest = name.partition(":")
        if kind == "sim" and (rest in BUSES or not colon):
            return cls(rest or "uart", None)
        if kind == "uart" and rest:
            # lgpio may change the working directory. A link stays a link: its target can change.
            return cls("uart", rest if os.name == "nt" else str(Path(rest).absolute()))
        if name in BUSES:
            return cls(name, DEVICES.get(name) or system.header_uart(root))
        raise ValueError(f"The reader must be uart, uart:PATH, spi, i2c, sim or none, not {name!r}.")


class Connector:
    """Opens the transport, and again after each fault."""

    def __init__(self, transport: Transport, context: Context, traffic: TrafficLog) -> None:
        self.transport, self.bus_errors = transport, Event()
        self._context, self._traffic = context, traffic
        self._chip = context.bench.reader if context.bench and not transport.device else None

    def open(self) -> Opened:
        """The link, and a function that starts a driver on it. Raises Fault."""
        driver = load_driver(self.transport.bus)
        return {"uart": self._uart, "spi": self._spi, "i2c": self._i2c}[self.transport.bus](driver)

    def _uart(self, driver: Any) -> Opened:
        port = self._chip.uart() if self._chip else open_port(str(self.transport.device))
        link = SerialLink(self._context, self._traffic, port)
        return link, lambda: driver(link)

    def _spi(self, driver: Any) -> Opened:
        bus, select = self._chip.spi() if self._chip else (self._spi_bus, self._select_line())
        link = SPILink(self._context, self._traffic, bus, select)
        return link, lambda: driver(link, select)

    @cached_property
    def _spi_bus(self) -> Any:
        """Opened once: Blinka never closes the device, so each reconnection would leak a file."""
        board, busio, _ = load_blinka("spi", self._context.root)
        return busio.SPI(board.SCK, board.MOSI, board.MISO)

    def _select_line(self) -> Any:
        pin = self._context.plan.reader_select
        board, _, digitalio = load_blinka("spi", self._context.root)
        try:
            return digitalio.DigitalInOut(getattr(board, f"D{pin}"))
        except PermissionError as error:
            raise faults.no_access("/dev/gpiochip*", "gpio") from error
        except OSError as error:
            raise gpio.explain(error, pin) from error

    def _i2c(self, driver: Any) -> Opened:
        bus = self._chip.i2c() if self._chip else open_i2c(self._context.root)
        link = I2CLink(self._context, self._traffic, bus, self.bus_errors)
        return link, lambda: driver(link)


def load_driver(bus: str) -> Any:
    return getattr(load_library(f"adafruit_pn532.{bus}"), f"PN532_{bus.upper()}")


def open_port(device: str, timeout: float = 0) -> Any:
    import serial

    try:
        return serial.Serial(device, 115200, timeout=timeout, write_timeout=0.2, exclusive=True)
    except Exception as error:
        raise faults.port_unusable(device, error) from error
