"""How the reader got from one tag to the next: carried over the table, or lifted in between."""

import math
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import IntEnum
from statistics import median

from companion.engine import Gesture, Line, Message, Tap
from companion.sensors.commands import Commands, Say
from firmware.readings import TagAgain, TagCame

LIFT_SECONDS = 0.6
"""After so long a silence the wand may have come down anywhere."""
GLIDE_SECONDS = 0.4
"""Nobody who taps has the next piece ready after so short a silence."""
GUARD_SECONDS = 1.8
"""For which the reader must be clear after a sweep, before its pieces count again."""
DOUBT_SECONDS = 4
"""A lone piece that is read so shortly before or after a sweep may be a part of it."""
RESTING_SECONDS = 3
"""After so long on one piece, the wand has stopped."""
FASTEST, SLOWEST = 0.08, 1.0
"""Seconds from piece to piece in a sweep. What is quicker is a program's taps, and no hand."""
BRUSHES, LINGERS = 0.06, 0.15
"""Seconds over one piece: for any hand, and for one so slow that the reader is clear before the next."""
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
    sweeps: bool = False
    """Whether only a sweep could have done this."""
    vague: bool = False
    """Whether it is too odd to show that the two tags are neighbours."""

    @property
    def contact(self) -> float:
        """For how long the tag before was read."""
        return self.seconds - self.quiet

    @property
    def glides(self) -> bool:
        return self.quiet < GLIDE_SECONDS


@dataclass(frozen=True)
class WandTap(Tap):
    """A tap on the table's own reader, which knows how it got there."""

    stride: Stride = Stride()


@dataclass(frozen=True)
class Revisit(Gesture):
    """In a sweep, the wand has come back to a tag. That is no tap, but it tells where the wand is."""

    tag: str
    stride: Stride


@dataclass(frozen=True)
class WandLifted(Gesture):
    """In a sweep, the reader has become clear."""


def stride_of(gesture: Gesture) -> Stride:
    return gesture.stride if isinstance(gesture, WandTap | Revisit) else Stride()


class Strides:
    """Measures each stride against the latest ones, since neither speeds nor sizes are known."""

    def __init__(self) -> None:
        self._latest: deque[Stride] = deque(maxlen=16)
        self._uid, self._at = "", -math.inf
        self._near: set[str] = set()

    def to(self, reading: TagCame | TagAgain) -> Stride:
        seconds, quiet, start = reading.at - self._at, reading.quiet, self._uid
        if reading.uid != start or quiet >= LIFT_SECONDS:  # a piece that wobbles has been there all along
            self._uid, self._at = reading.uid, reading.at
        near, self._near = self._near, self._near | {reading.uid}
        if quiet > _FORGOTTEN_SECONDS:
            self._latest.clear()
        if start == reading.uid or quiet >= LIFT_SECONDS:
            return Stride(Link.LIFT, seconds, max(quiet, LIFT_SECONDS))
        stride = Stride(Link.HOLE if self._is_hole(quiet) else Link.GLIDE, seconds, quiet, start)
        # A piece that rests on the reader leaves no silence between two taps either.
        carried = near <= {start} and stride.contact >= (BRUSHES if near else LINGERS)
        sweeps = carried and stride.glides and FASTEST <= seconds < SLOWEST
        self._latest.append(replace(stride, sweeps=sweeps, vague=self._is_vague(stride)))
        return self._latest[-1]

    def clears(self, uid: str) -> bool:
        """Whether the reader is clear, now that this tag has left."""
        self._near.discard(uid)
        return not self._near

    def _is_hole(self, quiet: float) -> bool:
        """Longer than all but one of the latest, by a quarter of the time from one piece to the next."""
        if len(latest := self._latest) < 6:
            return False
        usual = sorted(each.quiet for each in latest)[-2]
        return quiet > usual + max(_SHORTEST_HOLE, self._pace / 4)

    def _is_vague(self, stride: Stride) -> bool:
        """A silence in which the hand may have leapt, or a tag that was passed and then answered late."""
        if len(latest := self._latest) < 6:
            return False
        hurried = latest[-1].link == Link.HOLE and stride.seconds < 0.5 * self._pace
        between_holes = latest[-2].link == stride.link == Link.HOLE
        return stride.quiet > max(GLIDE_SECONDS, 2 * self._pace) or hurried or between_holes

    @property
    def _pace(self) -> float:
        return median(each.seconds for each in self._latest)


class Guard:
    """The hand that has ended a sweep is still over the pieces, and must not play them."""

    def __init__(self) -> None:
        self.pieces: Collection[str] = ()
        self.just_ended = False
        """Whether the last tap was only just too late to be stopped."""

    def stops(self, piece: str | None, stride: Stride) -> bool:
        """Whether a tap is the sweep's, and means nothing."""
        self.just_ended = piece in self.pieces and stride.quiet < DOUBT_SECONDS
        if GUARD_SECONDS <= stride.quiet < math.inf:
            self.pieces = ()
        return piece in self.pieces and stride.quiet < math.inf

    def remark(self, stride: Stride) -> Commands:
        """For a tap that was stopped. It may have been meant, if it came after a silence or a rest."""
        lift = Message("lift_wand", "That did not count. Lift the reader away, and wait two seconds.")
        return [] if stride.glides and stride.seconds < RESTING_SECONDS else [Say([Line(lift)])]
