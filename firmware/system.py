"""What the operating system's files say about this computer. `root` is "/", but for tests."""

import os
from pathlib import Path

from firmware import faults
from firmware.readings import Fault


def read(root: Path, name: str) -> str:
    """A system file's text, or nothing if it cannot be had."""
    try:
        return (root / name.lstrip("/")).read_text("utf-8", "replace").strip("\0\n ")
    except OSError:
        return ""


def pi_model(root: Path) -> str | None:
    model = read(root, "/proc/device-tree/model")
    return model if model.startswith("Raspberry Pi") else None


def header_uart(root: Path) -> str:
    """On a Pi 5, 500 or Compute Module 5, serial0 is the debug connector."""
    is_five = "bcm2712" in read(root, "/proc/device-tree/compatible") or " 5" in (pi_model(root) or "")
    return "/dev/ttyAMA0" if is_five else "/dev/serial0"


def device_fault(root: Path, device: str, group: str, missing: Fault) -> Fault | None:
    path = root / device.lstrip("/")
    if not path.exists():
        return missing
    return None if os.access(path, os.R_OK | os.W_OK) else faults.no_access(device, group)
