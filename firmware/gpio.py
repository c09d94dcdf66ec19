"""Opens the Pi's pins with lgpio, and explains why that failed."""

import os
import sys
from contextlib import chdir, suppress
from pathlib import Path
from typing import Any

from firmware import faults
from firmware.readings import Fault

_HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def open_lgpio(root: Path) -> Any:
    """The pin factory, asked for by name: left to itself, gpiozero falls back on others that half work."""
    chip = _header_chip(_import_lgpio(), root)
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip)


def _import_lgpio() -> Any:
    try:
        with chdir(Path.cwd()):  # LG_WD makes lgpio change the directory: this changes it back
            import lgpio
    except ImportError as error:
        raise _no_lgpio() from error
    except OSError as error:
        raise Fault(
            "lgpio_directory",
            "lgpio cannot make its pipe in {directory}. Start in a directory that you may write to, "
            "or name one in LG_WD.",
            directory=os.environ.get("LG_WD") or str(Path.cwd()),
        ) from error
    if not hasattr(lgpio, "gpiochip_open"):
        del sys.modules["lgpio"]  # so that the next try finds a mended one
        raise _no_lgpio()
    return lgpio


def _no_lgpio() -> Fault:
    return Fault(
        "lgpio_missing",
        "lgpio is missing, or is the empty version 0.0.0.2. Run the installer again, "
        "or install python3-lgpio with apt.",
    )


def _header_chip(lgpio: Any, root: Path) -> int:
    """Its number changes with the model and the kernel; its label does not."""
    devices = sorted((root / "dev").glob("gpiochip[0-9]*"))
    for device in devices:
        number = int(device.name.removeprefix("gpiochip"))
        with suppress(lgpio.error):
            if _label(lgpio, number) in _HEADER_CHIPS:
                return number
    for device in devices:
        if not os.access(device, os.R_OK | os.W_OK):
            raise faults.no_access(f"/dev/{device.name}", "gpio")
    raise Fault(
        "no_gpiochip", "No gpiochip belongs to a Raspberry Pi's header. On other computers, use --pins none."
    )


def _label(lgpio: Any, number: int) -> str:
    handle = lgpio.gpiochip_open(number)
    try:
        return str(lgpio.gpio_get_chip_info(handle)[3])
    finally:
        lgpio.gpiochip_close(handle)


def explain(error: Exception, pin: int | None = None) -> Fault:
    if isinstance(error, Fault):
        return error
    if pin is not None and any(words in str(error) for words in ("busy", "in use")):
        return Fault(
            "pin_busy",
            "GPIO {pin} is in use. Stop the program or overlay that holds it (gpioinfo names it), "
            "or choose another pin.",
            pin=pin,
        )
    return Fault(
        "pins_failed",
        "The buttons, buzzer and LED do not work ({reason}). Check the pin settings, then reboot.",
        reason=faults.reason(error),
    )
