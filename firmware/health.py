"""How each part is, so that only changes are told."""

from collections.abc import Callable
from threading import Lock
from typing import Literal

from firmware.readings import Fault, PartChanged, Reading

Part = Literal["reader", "pins", "pad", "tray"]


class Health:
    def __init__(self, emit: Callable[[Reading], object]) -> None:
        self._emit = emit
        self._lock = Lock()
        self._faults: dict[Part, Fault | None] = {}

    def report(self, part: Part, fault: Fault | None) -> None:
        with self._lock:
            if part not in self._faults or str(self._faults[part]) != str(fault):
                self._faults[part] = fault
                self._emit(PartChanged(part, fault))

    def forget(self, part: Part) -> None:
        with self._lock:
            self._faults.pop(part, None)

    def known(self) -> dict[Part, Fault | None]:
        """The parts that have been tried, each with its fault if it has one."""
        return self._faults.copy()

    def works(self, part: Part) -> bool:
        return self._faults.get(part, "untried") is None
