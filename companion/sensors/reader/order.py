"""The order of a row of pieces, worked out from all the ways that the wand has gone over it.

Each order explains the readings at a cost: for pieces that were passed unread, for turning round, and for
jumps. The cheapest is taken, and it is sure only if every order near it costs `SURE` more. No single reading
is trusted, so passes may be partial or go backwards, and a later one mends an earlier one.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from companion.sensors.reader.strokes import Link

SKIP = TURN = 2
SURE = SKIP + TURN
"""What it would have taken to read the last two pieces of one clean pass the wrong way round."""
JUMPS = {Link.GLIDE: 2 * SURE, Link.HOLE: SURE + SKIP}
LIFT = SURE - 1
"""That a lifted wand came down on the next piece is likely, but by itself not sure."""
PART = 7
"""So many pieces that were read together are a part of the row. Fewer may be some that were missed."""
NEAR = 4
"""A wand that is next read more places away than this has not just missed those between."""
FORWARD = 12
"""The first so many pieces to be read tell which way the row runs."""
MOST_STEPS = 1200
MOST_JUMPS = 7
"""More of them, and the pieces have been moved."""
MOST_WORK, WORK_A_STEP = 180_000, 1000
"""Ways that may be costed at a stretch, and for each reading. Unlike time, it is the same on a Pi."""

Step = tuple[str, Link]
Row = list[str]


class Senseless(Exception):
    """No order explains the readings."""


class _Way(NamedTuple):
    """From one piece to another. `came` is the piece before both, and None if the wand had been lifted."""

    came: str | None
    start: str
    end: str
    link: Link
    jump: int
    empty: int = 0
    """The cost of a hole with no piece in it."""

    def jumps(self, place: dict[str, int]) -> bool:
        return self.link != Link.LIFT and abs(place[self.end] - place[self.start]) > NEAR

    def cost(self, place: dict[str, int]) -> int:
        distance = place[self.end] - place[self.start]
        if self.link == Link.LIFT:
            return 0 if distance == 1 else self.jump
        turned = self.came is not None and (place[self.start] - place[self.came]) * distance < 0
        skipped = abs(distance) - 1 - (self.link == Link.HOLE)
        return min(self.jump, (self.empty if skipped < 0 else SKIP * skipped) + TURN * turned)


class Order:
    """`row` is the best order so far, and `steps` are the readings behind it."""

    def __init__(self, row: Iterable[str] = (), steps: Iterable[Step] | None = None) -> None:
        """A row that comes with no steps is taken as read."""
        self.row = list(row)
        self.steps = _stroke(self.row) if steps is None else list(steps)
        self._work_left = MOST_WORK
        self._doubts: list[int] | None = None

    @property
    def last(self) -> str | None:
        """The piece that was read last."""
        return self.steps[-1][0] if self.steps else None

    def add(self, piece: str, link: Link) -> None:
        """Notes a reading, and leaves the order as it is. A new piece goes to the end."""
        if piece not in self.row:
            self.row.append(piece)
        self.steps.append((piece, link))
        self._doubts, self._work_left = None, min(MOST_WORK, self._work_left + WORK_A_STEP)
        if len(self.steps) > MOST_STEPS:  # somebody plays with the wand: the first and the latest count
            cut = MOST_STEPS // 3
            self.steps[cut : 2 * cut + 1] = [(self.steps[2 * cut][0], Link.LIFT)]

    def mend(self) -> bool:
        """Makes the order fit the last reading. Returns whether that told anything but where the wand is."""
        if len(self.steps) < 2:
            return False
        (before, _), (piece, _) = self.steps[-2:]
        if abs(self.row.index(piece) - self.row.index(before)) <= 1:
            return False
        ways = self._ways()
        last = [way for way in ways if (way.start, way.end) == (before, piece)]
        while self._improve(ways, self._joining(ways, last))[0]:
            pass
        place = _places(self.row)
        if sum(times for way, times in ways.items() if way.jumps(place)) > MOST_JUMPS:
            raise Senseless
        return True

    def doubts(self) -> list[int]:
        """Finds the best order, and the cuts in it that are not sure. Cut n lies behind the nth piece."""
        if self._doubts is not None:
            return self._doubts
        ways, better = self._ways(), True
        while better:
            better, close = self._improve(ways, [*self._joining(ways, ways), *self._rearranged(ways)])
        cuts = {*self.joins(), *self._moved()}
        for other in close:
            kept = set(pairwise(other))
            cuts.update(cut for cut, pair in enumerate(pairwise(self.row), 1) if pair not in kept)
        self._doubts = sorted(cuts)
        return self._doubts

    def joins(self) -> list[int]:
        """The cuts that the wand has never crossed as this order has them. Each is only a guess."""
        place, cuts = _places(self.row), set(range(1, len(self.row)))
        for way in self._ways():
            low, high = sorted((place[way.start], place[way.end]))
            if way.jump >= SURE and high - low <= 1 + (way.link == Link.HOLE):
                cuts -= set(range(low + 1, high + 1))
        return sorted(cuts)

    def _moved(self) -> Iterator[int]:
        """The cuts before pieces that were last met out of their place, however often they lay in it."""
        place = _places(self.row)
        latest = {end: (start, link) for (start, _), (end, link) in pairwise(self.steps) if link != Link.LIFT}
        for end, (start, link) in latest.items():
            if _Way(None, start, end, link, 0).jumps(place):
                yield max(1, place[end])

    def is_in_hole(self, piece: str) -> bool:
        """Whether the wand has gone from one of its neighbours to the other, and always through a silence."""
        at = self.row.index(piece)
        around = {*self.row[max(0, at - 1) : at + 2]} - {piece}
        links = {way.link for way in self._ways() if {way.start, way.end} == around}
        return links - {Link.LIFT} == {Link.HOLE}

    def holes(self) -> list[int]:
        """The cuts at which the wand has met a silence each time, so that a missing piece may lie there."""
        links: dict[frozenset[str], set[Link]] = {}
        for way in self._ways():
            links.setdefault(frozenset((way.start, way.end)), set()).add(way.link)
        pairs = enumerate(map(frozenset, pairwise(self.row)), 1)
        return [cut for cut, pair in pairs if Link.GLIDE not in links.get(pair, ())]

    def is_loose(self, piece: str) -> bool:
        """Whether it was only ever read by itself, or with a few that are as loose."""
        pairs, group = [{way.start, way.end} for way in self._ways() if way.link != Link.LIFT], {piece}
        for _ in range(PART):
            group = group.union(*(pair for pair in pairs if pair & group))
        return len(group) < PART

    def take(self, row: Sequence[str]) -> None:
        """The players have changed the row. What they moved or added lies where they say."""
        blocks = SequenceMatcher(None, self.row, row, autojunk=False).get_matching_blocks()
        stayed = {piece for _, start, size in blocks for piece in row[start : start + size]}
        steps, self.steps, self.row, lost = self.steps, [], list(row), Link.GLIDE
        self._doubts, self._work_left = None, MOST_WORK
        for piece, link in steps:
            if piece in stayed:
                self.steps.append((piece, max(link, lost)))
            lost = Link.GLIDE if piece in stayed else max(link, lost, Link.HOLE)
        placed = [row[max(0, at - 1) : at + 2] for at, piece in enumerate(row) if piece not in stayed]
        self.steps += [step for stretch in placed * 2 for step in _stroke(stretch)]

    def _ways(self) -> Counter[_Way]:
        strokes: list[list[Step]] = []
        for step in self.steps:
            if not strokes or step[1] == Link.LIFT or step[0] == strokes[-1][-1][0]:
                strokes.append([])
            strokes[-1].append(step)
        ways: Counter[_Way] = Counter()
        known: set[str] = set()
        passes = Counter(piece for stroke in strokes for piece in dict(stroke))
        for before, stroke in pairwise([[], *strokes]):
            pieces = [piece for piece, _ in stroke]
            taps = len(before) == len(stroke) == 1
            if before and before[-1][0] != pieces[0] and (taps or pieces[0] not in known):
                # Once only: to lift the wand the same way again proves nothing.
                ways[_Way(None, before[-1][0], pieces[0], Link.LIFT, SURE if taps else LIFT)] = 1
            for came, start, (end, link) in zip([None, *pieces], pieces, stroke[1:], strict=False):
                # An uneven hand leaves holes too, so by themselves they cast no doubt on a single pass.
                way = _Way(came, start, end, link, JUMPS[link], SKIP * (min(passes[start], passes[end]) > 1))
                ways[way] = min(ways[way] + 1, 2)  # a piece that is hidden is missed in every pass
            known.update(pieces)
        return ways

    def _improve(self, ways: Counter[_Way], others: Iterable[Row]) -> tuple[bool, list[Row]]:
        """Takes the best of these orders if it is better. Returns whether it was, and the close ones."""
        first = list(dict.fromkeys(piece for piece, _ in self.steps))[:FORWARD]

        def judged(row: Sequence[str]) -> tuple[int, Row]:
            self._work_left -= len(ways)
            if self._work_left < 0:
                raise Senseless
            place = _places(row)
            if sum(1 if place[one] < place[other] else -1 for one, other in pairwise(first)) < 0:
                place = _places(row[::-1])
            return sum(times * way.cost(place) for way, times in ways.items()), list(place)

        own, self.row = judged(self.row)
        rivals = [each for each in map(judged, dict.fromkeys(map(tuple, others))) if each[1] != self.row]
        least, best = min(rivals, key=lambda each: each[0], default=(own, self.row))
        if least < own:
            self.row = best
        return least < own, [row for cost, row in rivals if cost < own + SURE]

    def _seams(self, ways: Iterable[_Way]) -> list[int]:
        """The cuts at which the row might come apart."""
        place, seams = _places(self.row), set(range(len(self.row) + 1))
        spans = [(*sorted((place[way.start], place[way.end])), way.link) for way in ways]
        seams -= {high for low, high, link in spans if high - low == 1 and link == Link.GLIDE}
        for low, high, _ in spans:
            seams.update((low, low + 1, high, high + 1) if high - low > 1 else ())
        return sorted(seams)

    def _joining(self, ways: Iterable[_Way], strained: Iterable[_Way]) -> Iterator[Row]:
        """The orders in which a piece, or a stretch that ends in it, is beside one that it was read with."""
        row, place, seams = self.row, _places(self.row), self._seams(ways)
        pairs = dict.fromkeys(
            pair
            for way in strained
            if abs(place[way.end] - place[way.start]) > 1
            for pair in ((way.start, way.end), (way.end, way.start))
        )
        for fixed, moved in pairs:
            at = place[moved]
            ahead = [*[seam for seam in seams if seam > at][:3], len(row)]
            behind = [0, *[seam for seam in seams if seam <= at][-3:]]
            for low, high in [*((at, seam) for seam in ahead), *((seam, at + 1) for seam in behind)]:
                if not low <= place[fixed] < high:
                    stretch, rest = row[low:high][:: 1 if low == at else -1], row[:low] + row[high:]
                    cut = rest.index(fixed)
                    yield rest[: cut + 1] + stretch + rest[cut + 1 :]
                    yield rest[:cut] + stretch[::-1] + rest[cut:]

    def _rearranged(self, ways: Iterable[_Way]) -> Iterator[Row]:
        """With two neighbours swapped, or what lies behind a seam turned round or put first."""
        row = self.row
        for cut in range(1, len(row)):
            yield [*row[: cut - 1], row[cut], row[cut - 1], *row[cut + 1 :]]
        for cut in self._seams(ways):
            yield row[cut:] + row[:cut]
            yield row[:cut] + row[cut:][::-1]
            yield row[:cut][::-1] + row[cut:]


def _places(row: Sequence[str]) -> dict[str, int]:
    return {piece: place for place, piece in enumerate(row)}


def _stroke(pieces: Sequence[str]) -> list[Step]:
    return [(piece, Link.GLIDE if number else Link.LIFT) for number, piece in enumerate(pieces)]
