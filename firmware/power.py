"""The Pi's power. To switch it off, the service only creates a file, for which a unit of root's waits."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from firmware import system
from firmware.doctor import Finding, Remark
from firmware.readings import Fault, reason

_UNDER_VOLTAGE = 0x10001  # of the firmware's flags: now, and at some time since the start
_REQUEST = "BOARDSIDE_POWER_OFF"  # names that file; only the installed service's unit sets it


def check_supply(root: Path) -> Iterator[Finding]:
    """Whether it is too weak, or has been since the start. No finding if nothing measures it."""
    alarms = [
        system.read(sensor, "in0_lcrit_alarm") == "1"
        for sensor in root.glob("sys/class/hwmon/hwmon*")
        if system.read(sensor, "name") == "rpi_volt"
    ]
    for firmware in root.glob("sys/devices/platform/soc*/soc*:firmware"):
        with suppress(ValueError):
            alarms.append(bool(int(system.read(firmware, "get_throttled"), 16) & _UNDER_VOLTAGE))
    if any(alarms):
        message = Fault(
            "low_voltage",
            "The Pi has had too low a voltage, which resets the reader. Use the official power supply.",
        )
        yield Finding("power", "fault", message)
    elif alarms:
        yield Finding("power", "ok", Remark("power_ok", "The power supply is strong enough."))


def can_power_off() -> bool:
    """Whether this is the installed service."""
    return bool(os.environ.get(_REQUEST))


def check_power_off() -> None:
    """Raises Fault on any other computer."""
    if not can_power_off():
        raise Fault("stays_on", "This computer stays on: Boardside switches off only a Pi with its service.")


def request_power_off() -> None:
    """Returns at once. systemd then stops the table in good order, and the Pi."""
    check_power_off()
    try:
        Path(os.environ[_REQUEST]).touch()
    except OSError as error:
        raise Fault(
            "power_off_failed",
            "The Pi cannot be switched off ({reason}). Run the installer again.",
            reason=reason(error),
        ) from error
