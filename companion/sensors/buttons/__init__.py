"""The four colours, undo and "no". They make a `Press` or a `Hold`."""

from dataclasses import dataclass

from companion.engine import COLOURS, Gesture

BUTTONS = (*COLOURS, "undo", "no")


@dataclass(frozen=True)
class Admit(Gesture):
    """Green was held while a phone asked to join."""
