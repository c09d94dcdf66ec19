"""How each level chooses."""

from collections.abc import Iterator
from random import Random

from companion.engine import Stop
from companion.games.tutankhamun.bot.judge import Judge
from companion.games.tutankhamun.bot.position import Position
from companion.games.tutankhamun.bot.search import WIN, Pick, Result, Search, Solver, outcome
from companion.games.tutankhamun.tiles import PYRAMID

# How many tiles ahead a level looks at a glance, and the standard deviation of its misjudgements in points.
GLANCES = {"easy": (6, 2.0), "medium": (PYRAMID, 0.5), "hard": (PYRAMID, 0.0)}
ENDING = 14  # tiles on the path, from which solving is worth a try


def picks(position: Position, level: str, stop: Stop) -> Iterator[Pick]:
    """Better and better choices. The first comes at once."""
    yield Pick(_glance(position, *GLANCES[level]))
    if level == "hard" and len(position.choices()) > 1:
        yield from _think(Search(position, position.to_act, stop))


def _glance(position: Position, sight: int, blur: float) -> int:
    """The best-looking choice, but one that ends the game is seen for what it is."""
    judge, seat, chance = Judge(position), position.to_act, Random(repr(position.key()))
    if position.asks == "move":
        gains = judge.gains(position, sight)
    else:
        gains = [(judge.lead(position.after(choice), seat), choice) for choice in position.choices()]
    return max((gain + chance.gauss(0, blur) + outcome(position.after(c), seat), c) for gain, c in gains)[1]


def _think(search: Search) -> Iterator[Pick]:
    solver = Solver(search.root, search.judge, search.stop)
    ending = search.root.tiles_left() <= ENDING
    value = None
    for value in search.deepen():
        yield Pick(search.choices[0])
        if ending or abs(value) == WIN:
            solution = solver.solve(search.choices, nodes=50 + search.nodes)
            # Without a forced win or share, searching on finds the line that is hardest to beat.
            if solution and (solution.result != Result.LOSS or value == -WIN):
                yield solution
                return
    if value is not None:
        yield Pick(search.choices[0])  # a round that was cut short may have found a better one
