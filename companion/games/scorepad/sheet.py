"""The printed score sheet: a row for each round."""

from collections.abc import Iterable, Iterator

from companion.engine import Row, Step
from companion.games.scorepad import words
from companion.games.scorepad.pad import Pad, exact


def rows(end: Pad, steps: Iterable[Step]) -> Iterator[Row]:
    totals: list[float] = [0 for _ in end.seats]
    for number, cells in enumerate(end.rows, 1):
        totals = [exact(total + (points or 0)) for total, points in zip(totals, cells, strict=True)]
        yield Row(words.row(end, number), cells, totals)
