"""Each player's chance to win from a position."""

from collections.abc import Callable
from math import sqrt

from companion.engine import Stop
from companion.games.tutankhamun.bot.judge import softmax
from companion.games.tutankhamun.bot.position import Position
from companion.games.tutankhamun.bot.search import WIN, Search

DEPTH = 10
SURE = 100.0  # points: a lead that leaves the others no chance
THREATENED = 4.0  # points off for a seat that its rivals could beat together, which they may not want
BLUR = 0.7  # fitted to the results of games: see benchmarks/strength/calibrate.py


def chances(position: Position, start: Callable[[], Stop]) -> list[float]:
    """By seat. `start` begins the time for one seat's search."""
    seats = range(len(position.pawns))
    if position.winners:
        return [(seat in position.winners) / len(position.winners) for seat in seats]
    return blurred(position, leads(position, start))


def leads(position: Position, start: Callable[[], Stop]) -> list[float]:
    return [_lead(Search(position, seat, start())) for seat in range(len(position.pawns))]


def blurred(position: Position, points: list[float], blur: float = BLUR) -> list[float]:
    """The more tiles are left, the less a lead means."""
    twice = 2 if len(points) == 2 else 1  # in a duel, one's lead is also the other's deficit
    return softmax([lead / (twice * blur * sqrt(position.tiles_left() + 1)) for lead in points])


def _lead(search: Search) -> float:
    values = [search.judge.lead(search.root, search.seat), *search.deepen(DEPTH)]
    if values[-1] == WIN:
        return SURE
    # The last two rounds end with different players' moves, and their mean does not zigzag.
    undecided = [value for value in values if abs(value) < WIN][-2:]
    return sum(undecided) / len(undecided) - THREATENED * (values[-1] == -WIN)
