"""The tray: magnetometers under the board, which follow the magic crystal's magnet.

The magnet is one dipole, at a section's centre plus a swing towards a corner. `calibration` fits that to a
walk. In a game, `follower` averages the swing away, takes off the `zero`, and has `matching` name the rest.

Its names are loaded when they are first used, so a table with no tray never imports numpy.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from firmware.tray.follower import Follower
    from firmware.tray.inputs import Misfit, WalkError
    from firmware.tray.locator import Locator

__all__ = ["Follower", "Locator", "Misfit", "WalkError"]

# The matrices are small: further threads would only spin, and take memory. numpy reads this as it loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = name.lower() if name in ("Follower", "Locator") else "inputs"
    return getattr(import_module(f"{__name__}.{module}"), name)
