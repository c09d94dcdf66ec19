"""Finds a reader on a USB serial adapter. Any other may be a 3D printer, which restarts if it is opened."""

from dataclasses import dataclass
from typing import Any

from firmware.reader.transports import open_port
from firmware.readings import Fault

_WAKE_UP = bytes.fromhex("5555" + "00" * 14 + "0000ff03fdd414011700")  # and SAMConfiguration
_ANSWER = bytes.fromhex("00ff02fed51516")
_PATIENCE, _TRIES = 0.4, 3


@dataclass
class Adapter:
    """The one on which a reader was found. A printer can take its identity, so it is soon left alone
    unless a reader has `answered` on it since it was plugged in."""

    identity: str
    opened: int = 0
    answered: bool = False

    def port(self) -> str | None:
        """Its name, if it may be opened."""
        if not (port := _ports().get(self.identity)):
            self.opened, self.answered = 0, False
        return port if self.answered or self.opened < _TRIES else None


def _ports() -> dict[str, str]:
    """The names of the USB ports that are plugged in, by their adapter's identity. It opens none."""
    from serial.tools.list_ports import comports

    return {_identity(port): port.device for port in sorted(comports()) if port.vid is not None}


def _identity(port: Any) -> str:
    """Cheap chips have no serial number, or all have the same, and 3D printers use them too. Such a one is
    known by its socket."""
    number, (socket, _, channel) = port.serial_number or "", (port.location or port.device).partition(":")
    is_own = len(number.strip("0")) > 3 and number != "A50285BI"  # that of all copied FT232s
    return f"{port.vid:04x}:{port.pid:04x} {number if is_own else socket} {channel}".strip()


def find_adapter() -> str:
    """The identity of the first adapter on which a PN532 answers. Raises Fault."""
    fault = Fault(
        "no_adapter",
        "No reader answers on USB. Check that both of its switches are off, and that its TXD goes to the "
        "adapter's RXD.",
    )
    for identity, device in _ports().items():
        try:
            with open_port(device, _PATIENCE) as port:
                if any(port.write(_WAKE_UP) and _ANSWER in port.read_until(_ANSWER) for _ in range(_TRIES)):
                    return identity
        except (Fault, OSError) as error:
            fault = error if isinstance(error, Fault) and error.code == "device_forbidden" else fault
    raise fault
