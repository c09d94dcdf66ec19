"""What is wrong with the reader, and the doctor's checks of it. None of them touches it."""

from pathlib import Path

from firmware import system
from firmware.doctor import Finding, Remark
from firmware.reader.links import Silence
from firmware.reader.presence import is_random
from firmware.reader.transports import port_missing
from firmware.readings import Fault

_DEAD_AFTER = 10.0  # seconds
UNPLUGGED = Fault("adapter_missing", "The reader is offline. Check its lead, and look for it in the doctor.")
I2C_ERRORS = Fault(
    "i2c_unreliable",
    "The reader has had errors on I2C, which suits it badly on a Pi. Connect it by UART.",
)


def offline(bus: str, error: Exception, silent_for: float | None) -> Fault:
    """`silent_for` is the seconds since it last worked, or None if it never has."""
    if bus == "uart" and not isinstance(error, Silence | OSError):
        return Fault(
            "reader_garbled",
            "The reader is offline: its answers are garbled. Turn off the serial console, "
            "and check its ground wire.",
        )
    if silent_for is None and bus == "uart":
        return Fault(
            "reader_silent",
            "The reader is offline. Set its mode switches to HSU (UART), check that TX and RX are not "
            "swapped (its TX goes to the Pi's RX), then power-cycle it. On a Grove hat, its lead belongs "
            "in the socket marked UART.",
        )
    if silent_for is None:
        return Fault(
            "reader_silent_on_bus",
            "The reader is offline. Set its mode switches to {bus}, check its wires, then power-cycle it.",
            bus=bus.upper(),
        )
    if silent_for > _DEAD_AFTER:
        return Fault(
            "reader_dead", "The reader is still offline. Power-cycle it: unplug its power for five seconds."
        )
    return Fault(
        "reader_offline", "The reader is offline. Check its lead, and play on by phone until it is back."
    )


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


def connection(bus: str, device: str, root: Path) -> Finding:
    if bus != "uart":
        fault = system.bus_fault(root, device, bus)
    elif not device.startswith("/"):  # COM3 is no file
        fault = None
    elif device == "/dev/serial0" and system.is_pi_5(root):
        fault = Fault(
            "debug_uart", "On a Pi 5, /dev/serial0 is the debug connector. Set the reader to plain uart."
        )
    elif system.has_console(root, device):
        fault = Fault(
            "serial_console",
            "The serial console is still on, and talks over the reader. In raspi-config, under Interface "
            "Options and Serial Port, turn the login shell off and the hardware on, then reboot.",
        )
    elif system.pi_model(root) and device == system.header_uart(root):
        off = Fault(
            "uart_off",
            "The Pi's serial port is off. Add {line} to /boot/firmware/config.txt, then reboot.",
            line="dtoverlay=uart0-pi5" if system.is_pi_5(root) else "enable_uart=1",
        )
        fault = system.device_fault(root, device, "dialout", off)
    else:
        fault = system.device_fault(root, device, "dialout", port_missing(device))
    good = Remark("connection_ok", "{device} is there, and this user may open it.", device=device)
    return Finding("connection", "fault" if fault else "ok", fault or good)
