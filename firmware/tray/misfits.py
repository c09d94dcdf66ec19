"""Why a calibration walk is refused."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Reason = Literal["colour", "twice", "place", "field"]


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
