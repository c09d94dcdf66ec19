"""The doctor's checks of the reader. None of them touches it."""

from pathlib import Path

from firmware import faults, system
from firmware.doctor import Finding, Remark
from firmware.reader.presence import is_random
from firmware.readings import Fault


def connection(bus: str, device: str, root: Path) -> Finding:
    fault = _connection_fault(bus, device, root)
    good = Remark("connection_ok", "{device} is there, and this user may open it.", device=device)
    return Finding("connection", "fault" if fault else "ok", fault or good)


def speed(selection: float | None) -> Remark:
    if selection is None:
        return Remark("reader_ok", "The reader answers.")
    return Remark(
        "reader_timed",
        "The reader answers, and selects a tag in {selection_ms} ms.",
        selection_ms=round(selection * 1000),
    )


def antenna(uid: str | None, present: tuple[str, ...]) -> Finding:
    """Only a real sticker's `uid` proves the antenna: some cloned boards see cards and phones, or nothing."""
    if uid:
        return Finding("tag", "ok", Remark("tag_read", "The reader has read the tag {uid}.", uid=uid))
    if any(map(is_random, present)):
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
