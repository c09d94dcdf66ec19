"""Opens the Pi's header, its pins with lgpio and its buses with Blinka, and explains why that failed."""

import importlib
import os
import sys
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import Any

from firmware import system
from firmware.readings import Fault, reason

DEVICES = {"spi": "/dev/spidev0.0", "i2c": "/dev/i2c-1"}
_HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


class Pins:
    """The Pi's own pins, unless a mock factory is given. What does not open raises Fault."""

    def __init__(self, root: Path, mock: Any | None) -> None:
        self.root, self.mock = root, mock
        self._factory, self._lock = mock, Lock()

    def factory(self) -> Any:
        """gpiozero's, asked for by name: left to itself, it falls back on others that half work."""
        with self._lock:
            if not self._factory:
                chip = _header_chip(_import_lgpio(), self.root)
                from gpiozero.pins.lgpio import LGPIOFactory

                self._factory = LGPIOFactory(chip)
            return self._factory

    def close(self) -> None:
        if not self.mock and (factory := self._factory):
            self._factory = None
            factory.close()

    def open_i2c(self) -> Any:
        board, busio, _ = self._blinka("i2c")
        return busio.I2C(board.SCL, board.SDA)

    @cached_property
    def spi(self) -> Any:
        """Opened once: Blinka never closes the device, so each reconnection would leak a file."""
        board, busio, _ = self._blinka("spi")
        return busio.SPI(board.SCK, board.MOSI, board.MISO)

    def select_line(self, pin: int) -> Any:
        board, _, digitalio = self._blinka("spi")
        try:
            return digitalio.DigitalInOut(getattr(board, f"D{pin}"))
        except PermissionError as error:
            raise system.no_access("/dev/gpiochip*", "gpio") from error
        except OSError as error:
            raise explain(error, pin) from error

    def _blinka(self, bus: str) -> list[Any]:
        if fault := system.bus_fault(self.root, DEVICES[bus], bus):
            raise fault
        return [load_library(name) for name in ("board", "busio", "digitalio")]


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


def _import_lgpio() -> Any:
    directory = Path.cwd()
    workplace = os.environ.get("LG_WD") or str(directory)
    try:
        if "lgpio" not in sys.modules and not os.access(workplace, os.W_OK):
            raise PermissionError  # before lgpio prints a complaint of its own, at every try
        import lgpio

        if not hasattr(lgpio, "gpiochip_open"):
            del sys.modules["lgpio"]  # so that the next try finds a mended one
            raise ImportError
    except ImportError as error:
        raise Fault(
            "lgpio_missing",
            "lgpio is missing, or is the empty version 0.0.0.2. Run the installer again, "
            "or install python3-lgpio with apt.",
        ) from error
    except OSError as error:
        raise Fault(
            "lgpio_directory",
            "lgpio cannot make its pipe in {directory}. Start in a directory that you may write to, "
            "or name one in LG_WD.",
            directory=workplace,
        ) from error
    finally:
        if Path.cwd() != directory:  # lgpio has moved the whole process to LG_WD
            os.chdir(directory)
    return lgpio


def _header_chip(lgpio: Any, root: Path) -> int:
    """Its number changes with the model and the kernel; its label does not."""
    devices = sorted((root / "dev").glob("gpiochip[0-9]*"))
    for device in devices:
        number = int(device.name.removeprefix("gpiochip"))
        with suppress(lgpio.error), ExitStack() as opened:
            opened.callback(lgpio.gpiochip_close, handle := lgpio.gpiochip_open(number))
            if lgpio.gpio_get_chip_info(handle)[3] in _HEADER_CHIPS:
                return number
    for device in devices:
        if not os.access(device, os.R_OK | os.W_OK):
            raise system.no_access(f"/dev/{device.name}", "gpio")
    raise Fault(
        "no_gpiochip", "No gpiochip belongs to a Raspberry Pi's header. On other computers, use --pins none."
    )


def explain(error: Exception, pin: int | None = None) -> Fault:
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
        reason=reason(error),
    )
