"""How the reader got from one tag to the next: carried over the table, or lifted in between."""

import math
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from statistics import median

from companion.engine import Line, Message
from companion.table.commands import Commands, Say
from firmware.readings import TagAgain, TagCame

LIFT_SECONDS = 0.6
"""After so long a silence the wand may have come down anywhere."""
GLIDE_SECONDS = 0.4
"""Nobody who taps has the next piece ready after so short a silence."""
GUARD_SECONDS = 1.8
"""For which the reader must be clear after a sweep, before its pieces count again."""
_FORGOTTEN_SECONDS, _SHORTEST_HOLE = 10, 0.04


class Link(IntEnum):
    """What lay between two readings. The numbers are stored."""

    GLIDE = 0
    HOLE = 1
    """A silence in which a tag may have been passed unread."""
    LIFT = 2


@dataclass(frozen=True)
class Stride:
    """The way to a tag from the tag `start`: the `seconds` that it took, and how many were `quiet`."""

    link: Link = Link.LIFT
    seconds: float = math.inf
    quiet: float = math.inf
    start: str | None = None

    @property
    def glides(self) -> bool:
        return self.quiet < GLIDE_SECONDS


class Strides:
    """Measures each stride against the latest ones, since neither speeds nor sizes are known."""

    def __init__(self) -> None:
        self._latest: deque[Stride] = deque(maxlen=16)
        self._uid, self._at = "", -math.inf
        self._near: set[str] = set()

    def to(self, reading: TagCame | TagAgain) -> Stride:
        seconds, quiet, start = reading.at - self._at, reading.quiet, self._uid
        self._uid, self._at = reading.uid, reading.at
        self._near.add(reading.uid)
        if quiet > _FORGOTTEN_SECONDS:
            self._latest.clear()
        if start == reading.uid or quiet >= LIFT_SECONDS:
            return Stride(Link.LIFT, seconds, max(quiet, LIFT_SECONDS))
        stride = Stride(Link.HOLE if self._is_hole(quiet) else Link.GLIDE, seconds, quiet, start)
        self._latest.append(stride)
        return stride

    def clears(self, uid: str) -> bool:
        """Whether the reader is clear, now that this tag has left."""
        self._near.discard(uid)
        return not self._near

    def _is_hole(self, quiet: float) -> bool:
        """Longer than all but one of the latest, by a quarter of the time from one piece to the next."""
        if len(latest := self._latest) < 6:
            return False
        usual = sorted(each.quiet for each in latest)[-2]
        return quiet > usual + max(_SHORTEST_HOLE, median(each.seconds for each in latest) / 4)


class Guard:
    """The hand that has ended a sweep is still over the pieces, and must not play them."""

    def __init__(self) -> None:
        self.pieces: Collection[str] = ()

    def stops(self, piece: str | None, stride: Stride) -> bool:
        """Whether a tap is the sweep's, and means nothing."""
        if GUARD_SECONDS <= stride.quiet < math.inf:
            self.pieces = ()
        return piece in self.pieces and stride.quiet < math.inf

    def remark(self, stride: Stride) -> Commands:
        """For a tap that was stopped. A wand that has been left on the pieces would stop them all."""
        lift = Message("lift_wand", "Lift the wand away from the pieces, and wait two seconds.")
        return [Say([Line(lift)])] if stride.seconds > 2 * GUARD_SECONDS else []
