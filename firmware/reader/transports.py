"""Opens the wire to the reader, and loads Adafruit's driver for it."""

import errno
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import Any

from firmware import gpio, system
from firmware.libraries import DEVICES, load_blinka, load_library, open_i2c
from firmware.part import Context
from firmware.reader.links import I2CLink, ReaderLink, SerialLink, SPILink
from firmware.reader.traffic import TrafficLog
from firmware.readings import Fault, reason

BUSES = ("uart", "spi", "i2c")


@dataclass(frozen=True)
class Transport:
    """Where the reader is. `device` is None for the bench's."""

    bus: str
    device: str | None

    @classmethod
    def named(cls, name: str, root: Path = Path("/")) -> "Transport":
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
    """Opens a transport, and again after each fault."""

    def __init__(self, context: Context, traffic: TrafficLog) -> None:
        self._context, self._traffic, self.bus_errors = context, traffic, Event()

    def open(self, transport: Transport) -> ReaderLink:
        """Raises Fault."""
        context, traffic = self._context, self._traffic
        wire = context.bench.wire(transport.bus) if context.bench and not transport.device else None
        if transport.bus == "uart":
            return SerialLink(context, traffic, wire or open_port(str(transport.device)))
        if transport.bus == "i2c":
            return I2CLink(context, traffic, wire or open_i2c(context.root), self.bus_errors)
        return SPILink(context, traffic, wire or self._spi_bus, wire.select if wire else self._select_line())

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
            raise system.no_access("/dev/gpiochip*", "gpio") from error
        except OSError as error:
            raise gpio.explain(error, pin) from error


def load_driver(bus: str) -> Any:
    return getattr(load_library(f"adafruit_pn532.{bus}"), f"PN532_{bus.upper()}")


def open_port(device: str, timeout: float = 0) -> Any:
    import serial

    try:
        return serial.Serial(device, 115200, timeout=timeout, write_timeout=0.2, exclusive=True)
    except Exception as error:
        number = getattr(error, "errno", None)
        if number in (errno.EACCES, errno.EPERM):
            raise system.no_access(device, "dialout") from error
        if number in (errno.EAGAIN, errno.EBUSY):
            raise Fault(
                "port_busy",
                "Another program is using {device}. Stop it: it may be Boardside's own service.",
                device=device,
            ) from error
        if number in (errno.ENOENT, errno.ENODEV, errno.ENXIO):
            raise port_missing(device) from error
        raise Fault(
            "port_unusable",
            "The reader is offline: {device} does not open as a serial port ({reason}). Check the name.",
            device=device,
            reason=reason(error),
        ) from error


def port_missing(device: str) -> Fault:
    return Fault(
        "port_missing",
        "The reader is offline: there is no {device}. Plug in its adapter, or turn on the Pi's serial port.",
        device=device,
    )
