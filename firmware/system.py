"""What the operating system's files say about this computer. `root` is "/", but for tests."""

import os
import re
from pathlib import Path

from firmware.readings import Fault


def read(root: Path, name: str) -> str:
    """A system file's text, or nothing if it cannot be had."""
    try:
        return (root / name.lstrip("/")).read_text("utf-8", "replace").strip("\0\n ")
    except OSError:
        return ""


def pi_model(root: Path) -> str | None:
    model = read(root, "/sys/firmware/devicetree/base/model")
    return model if model.startswith("Raspberry Pi") else None


def is_pi_5(root: Path) -> bool:
    """Or a Pi 500 or Compute Module 5."""
    return bool(re.match(r"Raspberry Pi (Compute Module )?5", pi_model(root) or ""))


def header_uart(root: Path) -> str:
    """On a Pi 5, serial0 is the debug connector."""
    return "/dev/ttyAMA0" if is_pi_5(root) else "/dev/serial0"


def has_console(root: Path, device: str) -> bool:
    """Whether the kernel or a login prompt talks on this serial port."""
    name = Path(os.path.realpath(root / device.lstrip("/"))).name
    consoles = read(root, "/sys/class/tty/console/active").split()
    consoles += re.findall(r"(?:^|\s)console=(\w+)", read(root, "/proc/cmdline"))
    names = {Path(os.path.realpath(root / "dev" / console)).name for console in consoles}
    return name in names or os.path.lexists(
        root / f"run/systemd/units/invocation:serial-getty@{name}.service"
    )


def device_fault(root: Path, device: str, group: str, missing: Fault) -> Fault | None:
    path = root / device.lstrip("/")
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises in a directory that is closed to us)
        return missing
    return None if os.access(path, os.R_OK | os.W_OK) else no_access(device, group)


def bus_fault(root: Path, device: str, bus: str) -> Fault | None:
    off = Fault(
        "bus_off",
        "{bus} is turned off. Turn it on under Interface Options in raspi-config, then reboot.",
        bus=bus.upper(),
    )
    return device_fault(root, device, bus, off)


def no_access(device: str, group: str) -> Fault:
    return Fault(
        "device_forbidden",
        "This user may not open {device}. Add the user to the group {group}, then restart.",
        device=device,
        group=group,
    )
