"""Checks each part in turn, and names the likely cause of each fault and its fix.

It asks the running rig and reads system files; it never touches the reader, so a game can go on meanwhile.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from firmware import faults, system
from firmware.buttons.panel import Panel
from firmware.health import Health
from firmware.pad.corners import Corners
from firmware.pad.sensor import MIDDLE
from firmware.reader.loop import ReaderLoop
from firmware.reader.presence import is_random
from firmware.readings import Fault
from firmware.tray.loop import TrayLoop

_JAMMED = 30.0  # seconds
_NO_MAGNET = 50  # counts from the middle; a magnet in its place gives over 200


class Remark(Fault):
    """Worded like a fault, but need not be one."""


@dataclass(frozen=True)
class Finding:
    """`part` is power, connection, reader, tag, pins, buttons, pad, tray or speaker.

    "waiting" may need a hand.
    """

    part: str
    status: Literal["ok", "fault", "waiting", "absent"]
    message: Fault


class Examination(NamedTuple):
    """What `examine` and `live` give."""

    findings: list[Finding]
    live: dict[str, Any]


class _Parts(Protocol):
    """What the doctor looks at in a `Rig`."""

    root: Path
    health: Health
    corners: Corners
    scanner: ReaderLoop | None
    panel: Panel | None
    tray: TrayLoop | None


def examine(rig: _Parts) -> list[Finding]:
    """In the order in which to mend them: an earlier fault may be the cause of a later one."""
    return [*_power(rig.root), *_reader(rig), *_pins(rig), *_tray(rig)]


def live(rig: _Parts, pad: bool) -> dict[str, Any]:
    """The pad's counts and the magnet's place give away what a section hides: they are None unless `pad`."""
    counts = None
    if pad and (sensor := rig.corners.sensor):
        with suppress(Exception):  # `examine` says why a pad cannot be read
            counts = [round(count) for count in sensor.counts(8)]
    tray = rig.tray.live(exact=pad) if rig.tray else None
    return {
        "tags": list(rig.scanner.presence.uids) if rig.scanner else [],
        "buttons": list(rig.panel.buttons.down()) if rig.panel else [],
        "pad": counts,
        **({"tray": tray} if tray else {}),
    }


def _power(root: Path) -> Iterator[Finding]:
    low = system.low_voltage(root)
    if low:
        message = Fault(
            "low_voltage",
            "The Pi has had too low a voltage, which resets the reader. Use the official power supply.",
        )
        yield Finding("power", "fault", message)
    elif low is not None:
        yield Finding("power", "ok", Remark("power_ok", "The power supply is strong enough."))


def _reader(rig: _Parts) -> Iterator[Finding]:
    if rig.scanner is None:
        yield Finding("reader", "absent", Remark("reader_none", "No reader is set up. Play by phone."))
        return
    transport, known = rig.scanner.transport, rig.health.known()
    if transport.device:
        fault = _connection_fault(transport.bus, transport.device, rig.root)
        good = Remark(
            "connection_ok", "{device} is there, and this user may open it.", device=transport.device
        )
        yield Finding("connection", "fault" if fault else "ok", fault or good)
    if "reader" not in known:
        yield Finding("reader", "waiting", Remark("reader_starting", "Calling the reader."))
    elif fault := known["reader"]:
        yield Finding("reader", "fault", fault)
    else:
        yield Finding("reader", "ok", _speed(rig.scanner.selection.usual))
        yield _tag(rig.scanner)
    if rig.scanner.bus_errors.is_set():
        yield Finding("connection", "fault", faults.i2c_unreliable())


def _speed(selection: float | None) -> Remark:
    if selection is None:
        return Remark("reader_ok", "The reader answers.")
    return Remark(
        "reader_timed",
        "The reader answers, and selects a tag in {selection_ms} ms.",
        selection_ms=round(selection * 1000),
    )


def _connection_fault(bus: str, device: str, root: Path) -> Fault | None:
    if bus != "uart":
        return system.device_fault(root, device, bus, faults.bus_off(bus.upper()))
    if not device.startswith("/"):  # COM3 is no file
        return None
    if device == "/dev/serial0" and system.is_pi_5(root):
        return Fault(
            "debug_uart", "On a Pi 5, /dev/serial0 is the debug connector. Set the reader to plain uart."
        )
    if system.has_console(root, device):
        return Fault(
            "serial_console",
            "The serial console is still on, and talks over the reader. In raspi-config, under Interface "
            "Options and Serial Port, turn the login shell off and the hardware on, then reboot.",
        )
    return system.device_fault(root, device, "dialout", _no_port(device, root))


def _no_port(device: str, root: Path) -> Fault:
    if not system.pi_model(root) or device != system.header_uart(root):
        return faults.port_missing(device)
    return Fault(
        "uart_off",
        "The Pi's serial port is off. Add {line} to /boot/firmware/config.txt, then reboot.",
        line="dtoverlay=uart0-pi5" if system.is_pi_5(root) else "enable_uart=1",
    )


def _tag(scanner: ReaderLoop) -> Finding:
    """Only a real sticker proves the antenna: some cloned boards see cards and phones, or nothing."""
    if uid := scanner.last_sticker:
        return Finding("tag", "ok", Remark("tag_read", "The reader has read the tag {uid}.", uid=uid))
    if any(map(is_random, scanner.presence.uids)):
        message = Remark(
            "tag_is_a_phone", "That is a phone or a bank card, whose number changes each time. Try a sticker."
        )
    else:
        message = Remark(
            "tag_wanted",
            "Hold one of your stickers on the reader, away from metal. If it is never read, the board is "
            "probably a clone with a weak antenna: replace it.",
        )
    return Finding("tag", "waiting", message)


def _pins(rig: _Parts) -> Iterator[Finding]:
    known = rig.health.known()
    if rig.panel is None:
        yield Finding("pins", "absent", Remark("pins_none", "No buttons, buzzer, LED or pad are set up."))
    elif "pins" not in known:
        yield Finding("pins", "waiting", Remark("pins_starting", "Claiming the pins."))
    elif fault := known["pins"]:
        yield Finding("pins", "fault", fault)
    else:
        yield Finding(
            "pins", "ok", Remark("pins_ok", "The pins for the buttons, buzzer and LED are claimed.")
        )
        yield _buttons(rig.panel.buttons.down(), rig.panel.buttons.untried)
        if "pad" in known:
            yield _pad(known["pad"], rig.corners.zero or ())


def _buttons(down: dict[str, float], untried: tuple[str, ...]) -> Finding:
    if jammed := [name for name, seconds in down.items() if seconds > _JAMMED]:
        message = Fault(
            "button_jammed",
            "Always down: {buttons}. On an arcade button with three tabs, use COM and NO. "
            "On a small button with four legs, use two that lie diagonally opposite.",
            buttons=jammed,
        )
        return Finding("buttons", "fault", message)
    if untried:
        message = Remark(
            "buttons_untried",
            "Not yet pressed: {buttons}. If a press does not show, check that button's pin and ground.",
            buttons=list(untried),
        )
        return Finding("buttons", "waiting", message)
    return Finding("buttons", "ok", Remark("buttons_ok", "Every button has been pressed."))


def _pad(fault: Fault | None, zero: tuple[float, ...]) -> Finding:
    """Judged by the counts of the empty pad, which tell nothing of any section."""
    if fault:
        return Finding("pad", "absent" if fault.code in faults.NO_PAD else "fault", fault)
    for channel, count in enumerate(zero):
        if abs(count - MIDDLE) < _NO_MAGNET:
            message = Fault(
                "pad_no_magnet",
                "The pad's sensor on CH{channel} feels no magnet. Check the magnet under it, and its spacer.",
                channel=channel,
            )
            return Finding("pad", "fault", message)
    return Finding("pad", "ok", Remark("pad_ok", "The pad's four sensors answer."))


def _tray(rig: _Parts) -> Iterator[Finding]:
    if rig.tray is None:
        return
    known, missing = rig.health.known(), rig.tray.missing
    if "tray" in known:
        good = Remark("tray_ok", "All of the tray's sensors answer.")
        yield Finding("tray", "fault" if known["tray"] else "ok", known["tray"] or good)
    elif missing is None:
        yield Finding("tray", "waiting", Remark("tray_starting", "Looking for a tray."))
    elif missing.code == "tray_offline":
        message = Remark(
            "tray_none",
            "No tray answers. If you have built one, check its lead's four wires. "
            "On a Grove hat, it belongs in a socket marked I2C.",
        )
        yield Finding("tray", "absent", message)
    else:
        yield Finding("tray", "absent", missing)
