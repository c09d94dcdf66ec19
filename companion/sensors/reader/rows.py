"""Enrolling by sweeping, a row for each kind. A missed tag must not shift the others to a wrong kind."""

from collections import Counter
from collections.abc import Mapping
from statistics import median
from typing import NamedTuple

from companion.sensors.reader.strokes import FASTEST, Link, Stride


class Met(NamedTuple):
    """A tag that the wand has come to, and whether it was `new` then."""

    uid: str
    new: bool
    stride: Stride


class Rows:
    """The strokes since the wand was last put aside."""

    def __init__(self) -> None:
        self.strokes: list[list[Met]] = []

    def add(self, met: Met) -> None:
        if met.stride.link == Link.LIFT or not self.strokes:
            self.strokes.append([])
        self.strokes[-1].append(met)

    def swept(self, tags: Mapping[str, str]) -> set[str]:
        """The pieces of the last stroke, if that was a sweep."""
        last = self.strokes[-1] if self.strokes else []
        return {tags[met.uid] for met in last if met.uid in tags} if _is_sweep(last) else set()

    def mistaken(self, tags: Mapping[str, str], wanted: Mapping[str, int]) -> list[str]:
        """The new tags from the first sweep on that ran into the next kind, and did not come out even."""
        for number, stroke in enumerate(self.strokes):
            kinds = Counter(tags[uid] for uid in {met.uid for met in stroke} if uid in tags)
            new = {tags[met.uid] for met in stroke if met.new and met.uid in tags}
            even = all(kinds[piece] == wanted[piece] for piece in new)
            gapless = all(met.stride.link != Link.HOLE for met in stroke)
            if _is_sweep(stroke) and len(new) > 1 and not (even and gapless):
                return [met.uid for later in self.strokes[number:] for met in later if met.new]
        return []


def _is_sweep(stroke: list[Met]) -> bool:
    glides = [met.stride.seconds for met in stroke[1:] if met.stride.glides]
    return 2 * len(glides) >= len(stroke) > 1 and median(glides) >= FASTEST
