"""The four colours, undo and "no", or the cards that stand in for them. They make a `Press` or a `Hold`."""

from dataclasses import dataclass

from companion.engine import COLOURS, Gesture
from companion.sensors.situation import Situation
from companion.settings import Stored

BUTTONS = (*COLOURS, "undo", "no")
CARDS = {f"table/button/{button}": button for button in BUTTONS}
PRESSED = Stored("buttons", bool, False)
"""Whether a table with the cards has real buttons too. Only a press tells a button from an empty pin."""


@dataclass(frozen=True)
class Admit(Gesture):
    """Green was held while a phone asked to join."""


def by_cards(at: Situation) -> bool:
    """Whether the players have cards in place of buttons."""
    if "pins" not in at.parts and "reader" in at.parts:
        return True
    return not at.settings.get(PRESSED) and "table/button/no" in at.tags.values()
