"""Tells a press of the table's buttons from a long press, and from a button held during a tap."""

from contextlib import suppress
from typing import TYPE_CHECKING

from companion.engine import Illegal

if TYPE_CHECKING:
    from companion.table.table import Table

OVERRULING_SECONDS = 1
"""A colour is held for this much longer than the others, so that a child's slow guess overrules nothing."""


class Buttons:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self.no_is_down = False
        self._unused: set[str] = set()
        """Down, and with nothing made of that yet but a colour's press."""

    def use_up(self) -> None:
        """A piece was tapped: what is held down was held for that."""
        self._unused.clear()

    def hear(self, name: str, change: str) -> None:
        if name == "no":
            self.no_is_down = change != "up"
        {"down": self._down, "held": self._held, "up": self._up}[change](name)

    def _take(self, name: str) -> bool:
        unused = name in self._unused
        self._unused.discard(name)
        return unused

    def _is_doorbell(self, name: str) -> bool:
        return name == "green" and self._table.door.code is not None

    def _down(self, name: str) -> None:
        self._unused.add(name)
        if self._is_doorbell(name):
            with suppress(Illegal):
                self._table.senses.press(name)
        elif name != "no":  # which counts when it is let go, since it may be held for a tap
            self._table.senses.press(name)

    def _held(self, name: str) -> None:
        if name == "no":
            self._hold(name)
        elif not self._is_doorbell(name):
            self._table.writer.later(name, OVERRULING_SECONDS, lambda: self._hold(name))
        elif self._take(name):
            self._table.door.answer(True)

    def _hold(self, name: str) -> None:
        if self._take(name):
            with self._table.refusing_aloud():
                self._table.senses.hold(name)

    def _up(self, name: str) -> None:
        self._table.writer.cancel(name)
        if self._take(name) and name == "no":
            self._table.senses.press(name)
