"""Loads Adafruit's libraries when a part first needs them, and opens the header's buses with them."""

import importlib
import os
from pathlib import Path
from typing import Any

from firmware import system
from firmware.readings import Fault, reason

DEVICES = {"spi": "/dev/spidev0.0", "i2c": "/dev/i2c-1"}


def load_library(name: str) -> Any:
    """The module, or a Fault that names it."""
    os.environ.setdefault("BLINKA_SKIP_DEPENDENCY_CHECK", "1")  # or it may stop to ask a question
    try:
        return importlib.import_module(name)
    except Exception as error:
        raise Fault(
            "library_broken",
            "The library {name} does not load ({reason}). Run the installer again.",
            name=name,
            reason=reason(error),
        ) from error


def open_i2c(root: Path) -> Any:
    """The header's I2C bus. Raises Fault."""
    board, busio, _ = load_blinka("i2c", root)
    return busio.I2C(board.SCL, board.SDA)


def load_blinka(bus: str, root: Path) -> list[Any]:
    if fault := system.bus_fault(root, DEVICES[bus], bus):
        raise fault
    return [load_library(name) for name in ("board", "busio", "digitalio")]
