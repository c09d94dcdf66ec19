"""Opens the wire to the reader."""

import errno
import os
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Any

from firmware import system
from firmware.gpio import DEVICES, load_library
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


def open_link(transport: Transport, context: Context, traffic: TrafficLog, bus_errors: Event) -> ReaderLink:
    """Raises Fault."""
    wire = context.bench.wire(transport.bus) if context.bench and not transport.device else None
    if transport.bus == "uart":
        return SerialLink(context, traffic, wire or open_port(str(transport.device)))
    if transport.bus == "i2c":
        return I2CLink(context, traffic, wire or context.gpio.open_i2c(), bus_errors)
    bus = wire or context.gpio.spi
    select = wire.select if wire else context.gpio.select_line(context.plan.reader_select)
    return SPILink(context, traffic, bus, select)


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
