"""Switching the Pi off. The service only creates a file, for which a unit of root's is waiting."""

import os
from pathlib import Path

from firmware.readings import Fault, reason

_REQUEST = "BOARDSIDE_POWER_OFF"  # names that file; only the installed service's unit sets it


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
