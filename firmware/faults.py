"""From a library's exception to one line that names the cause and the fix."""

import errno

from firmware.readings import Fault

NO_PAD = ("pad_missing", "bus_off")
"""The codes that the pad has on a table that was built without one."""


def reason(error: BaseException) -> str:
    """The libraries' own words, on one line."""
    return " ".join(str(error).split())[:200] or type(error).__name__


def part_failed(error: Exception) -> Fault:
    """By its kind alone: the error's words may hold what a game hides."""
    return Fault(
        "part_failed",
        "A sensor cannot be read ({kind}). Play on by hand, and send a report if it stays so.",
        kind=type(error).__name__,
    )


def part_stuck() -> Fault:
    return Fault("part_stuck", "A sensor is stuck. Play on by phone until it is back.")


def rig_stopped() -> Fault:
    return Fault(
        "rig_stopped",
        "The program that reads the sensors has stopped, and is being started again. "
        "Play on by phone until it is back.",
    )


def no_access(device: str, group: str) -> Fault:
    return Fault(
        "device_forbidden",
        "This user may not open {device}. Add the user to the group {group}, then restart.",
        device=device,
        group=group,
    )


def bus_off(bus: str) -> Fault:
    return Fault(
        "bus_off",
        "{bus} is turned off. Turn it on under Interface Options in raspi-config, then reboot.",
        bus=bus,
    )


def library_broken(name: str, error: BaseException) -> Fault:
    return Fault(
        "library_broken",
        "The library {name} does not load ({reason}). Run the installer again.",
        name=name,
        reason=reason(error),
    )


def port_missing(device: str) -> Fault:
    return Fault(
        "port_missing",
        "The reader is offline: there is no {device}. Plug in its adapter, or turn on the Pi's serial port.",
        device=device,
    )


def port_unusable(device: str, error: Exception) -> Fault:
    number = getattr(error, "errno", None)
    if number in (errno.EACCES, errno.EPERM):
        return no_access(device, "dialout")
    if number in (errno.EAGAIN, errno.EBUSY):
        return Fault(
            "port_busy",
            "Another program is using {device}. Stop it: it may be Boardside's own service.",
            device=device,
        )
    if number in (errno.ENOENT, errno.ENODEV, errno.ENXIO):
        return port_missing(device)
    return Fault(
        "port_unusable",
        "The reader is offline: {device} does not open as a serial port ({reason}). Check the name.",
        device=device,
        reason=reason(error),
    )


def adapter_missing() -> Fault:
    return Fault(
        "adapter_missing",
        "The reader is offline. Check its lead. If it is in another USB socket, look for it in the doctor.",
    )


def reader_silent(bus: str) -> Fault:
    """It has not answered since the start."""
    if bus == "uart":
        return Fault(
            "reader_silent",
            "The reader is offline. Set its mode switches to HSU (UART), check that TX and RX are not "
            "swapped (its TX goes to the Pi's RX), then power-cycle it. On a Grove hat, its lead belongs "
            "in the socket marked UART.",
        )
    return Fault(
        "reader_silent_on_bus",
        "The reader is offline. Set its mode switches to {bus}, check its wires, then power-cycle it.",
        bus=bus.upper(),
    )


def reader_offline() -> Fault:
    return Fault(
        "reader_offline", "The reader is offline. Check its lead, and play on by phone until it is back."
    )


def reader_dead() -> Fault:
    return Fault(
        "reader_dead", "The reader is still offline. Power-cycle it: unplug its power for five seconds."
    )


def reader_garbled() -> Fault:
    return Fault(
        "reader_garbled",
        "The reader is offline: its answers are garbled. Turn off the serial console, "
        "and check its ground wire.",
    )


def i2c_unreliable() -> Fault:
    return Fault(
        "i2c_unreliable",
        "The reader has had errors on I2C, which suits it badly on a Pi. Connect it by UART.",
    )


def pad_unreadable(error: Exception) -> Fault:
    if isinstance(error, Fault):
        return error
    return Fault(
        "pad_unreadable",
        "The pad cannot be read ({reason}). Check that SPI is on, and that nothing else uses its pins.",
        reason=reason(error),
    )


def tray_offline() -> Fault:
    return Fault("tray_offline", "The tray is offline. Check its lead, and play on by hand until it is back.")


def tray_blocked(port: int) -> Fault:
    return Fault(
        "tray_blocked",
        "The tray is offline: the cable of its sensor {port} seems to have a short. "
        "Unplug that cable, and then the tray's lead for a moment.",
        port=port,
    )


def tray_sensor_dead(ports: list[int]) -> Fault:
    """The tray still reads."""
    return Fault(
        "tray_sensor_dead",
        "The tray has no answer from sensor {ports}. Check the cable. The table may ask more often.",
        ports=[str(port) for port in ports],
    )


def tray_too_few(ports: list[int]) -> Fault:
    return Fault(
        "tray_too_few",
        "The tray is offline: it has no answer from sensor {ports}. Check the cables, and play on by hand.",
        ports=[str(port) for port in ports],
    )


def tray_uncalibrated() -> Fault:
    return Fault(
        "tray_uncalibrated", "The tray's calibration does not fit its sensors. Calibrate the tray again."
    )
