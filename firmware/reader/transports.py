"""Opens the wire to the reader, and starts Adafruit's driver for it."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from threading import Event, Lock
from typing import Any, Protocol

from firmware import faults, gpio, system
from firmware.libraries import DEVICES, load_blinka, load_library, open_i2c
from firmware.reader.links import I2CLink, LinkContext, ReaderLink, SerialLink, SPILink

BUSES = ("uart", "spi", "i2c")

Opened = tuple[ReaderLink, Callable[[], Any]]


class StandIn(Protocol):
    """An emulated reader, in place of the computer's port and buses."""

    def uart(self) -> Any: ...
    def spi(self) -> tuple[Any, Any]: ...
    def i2c(self) -> Any: ...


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


@dataclass(frozen=True)
class Connector:
    """Opens the transport, and again after each fault."""

    transport: Transport
    select_pin: int
    stand_in: StandIn | None
    root: Path
    spi_lock: Lock
    context: LinkContext
    bus_errors: Event = field(default_factory=Event)

    def open(self) -> Opened:
        """The link, and a function that starts a driver on it. Raises Fault."""
        driver = load_driver(self.transport.bus)
        return {"uart": self._uart, "spi": self._spi, "i2c": self._i2c}[self.transport.bus](driver)

    def _uart(self, driver: Any) -> Opened:
        port = self.stand_in.uart() if self.stand_in else _open_port(str(self.transport.device))
        link = SerialLink(self.context, port)
        return link, lambda: driver(link)

    def _spi(self, driver: Any) -> Opened:
        bus, select = self.stand_in.spi() if self.stand_in else (self._spi_bus, self._select_line())
        link = SPILink(self.context, bus, select, self.spi_lock)
        return link, lambda: driver(link, select)

    @cached_property
    def _spi_bus(self) -> Any:
        """Opened once: Blinka never closes the device, so each reconnection would leak a file."""
        board, busio, _ = load_blinka("spi", self.root)
        return busio.SPI(board.SCK, board.MOSI, board.MISO)

    def _select_line(self) -> Any:
        board, _, digitalio = load_blinka("spi", self.root)
        try:
            return digitalio.DigitalInOut(getattr(board, f"D{self.select_pin}"))
        except PermissionError as error:
            raise faults.no_access("/dev/gpiochip*", "gpio") from error
        except OSError as error:
            raise gpio.explain(error, self.select_pin) from error

    def _i2c(self, driver: Any) -> Opened:
        bus = self.stand_in.i2c() if self.stand_in else open_i2c(self.root)
        link = I2CLink(self.context, bus, self.bus_errors)
        return link, lambda: driver(link)


def load_driver(bus: str) -> Any:
    return getattr(load_library(f"adafruit_pn532.{bus}"), f"PN532_{bus.upper()}")


def _open_port(device: str) -> Any:
    import serial

    try:
        return serial.Serial(device, 115200, timeout=0, write_timeout=0.2, exclusive=True)
    except Exception as error:
        raise faults.port_unusable(device, error) from error
