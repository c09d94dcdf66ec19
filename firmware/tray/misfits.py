"""Why a calibration walk is refused."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Reason = Literal["colour", "twice", "place", "field"]
WORDS: dict[Reason, str] = {
    "colour": "showed another colour than was named",
    "twice": "lies where another section lies",
    "place": "was not where that section lies",
    "field": "was held in a hand, or disturbed",
}


class Misfit(NamedTuple):
    """An entry of the walk that has to be taken again. `entry` is its index, from 0."""

    entry: int
    section: int
    reason: Reason


class WalkError(ValueError):
    """The walk gives no calibration. With no `misfits`, no single entries are to blame."""

    def __init__(self, text: str, misfits: Iterable[Misfit] = ()) -> None:
        super().__init__(text)
        self.misfits = tuple(misfits)

    @classmethod
    def naming(cls, misfits: Iterable[Misfit]) -> "WalkError":
        """The refusal of a walk that would fit but for these entries."""
        misfits = sorted(misfits)
        named = (f"entry {entry} (section {section}) {WORDS[reason]}" for entry, section, reason in misfits)
        return cls(f"The walk does not fit: {'; '.join(named)}.", misfits)
