"""How each level chooses."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from companion.engine.brain import Stop
from companion.games.tutankhamun.bot.ending import Result, Solver
from companion.games.tutankhamun.bot.judge import Judge
from companion.games.tutankhamun.bot.position import Position
from companion.games.tutankhamun.bot.search import WIN, Search

EASY_SIGHT = 6  # tiles
EASY_BLUR = 2.0  # points: the standard deviation of its misjudgements
MEDIUM_DEPTH = 2
ENDING = 14  # tiles on the path, from which solving is worth a try


class Pick(NamedTuple):
    choice: int
    result: Result | None = None  # where the ending was solved


def picks(position: Position, level: str, stop: Stop) -> Iterator[Pick]:
    """Better and better choices. The first comes at once."""
    if level == "easy":
        yield Pick(_glance(position))
        return
    search = Search(position, position.to_act, stop)
    yield Pick(search.choices[0])
    if level == "medium":
        yield from (Pick(search.choices[0]) for _ in search.deepen(MEDIUM_DEPTH))
    elif len(search.choices) > 1:
        yield from _think(search)


def _glance(position: Position) -> int:
    judge = Judge(position)
    if position.asks != "move":
        return judge.ranked(position, EASY_SIGHT)[0]
    chance = Random(repr(position.key()))
    return max((gain + chance.gauss(0, EASY_BLUR), to) for gain, to in judge.gains(position, EASY_SIGHT))[1]


def _think(search: Search) -> Iterator[Pick]:
    solver = Solver(search.root, search.judge, search.stop)
    ending = search.root.tiles_left() <= ENDING
    for value in search.deepen():
        yield Pick(search.choices[0])
        if ending or abs(value) == WIN:
            solution = solver.solve(search.choices, nodes=50 + search.nodes)
            # Without a forced win or share, searching on finds the line that is hardest to beat.
            if solution and (solution.result != Result.LOSS or value == -WIN):
                yield Pick(*solution)
                return
    yield Pick(search.choices[0])  # a round that was cut short may have found a better one
