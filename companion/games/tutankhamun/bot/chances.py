"""Each player's chance to win from a position, among players who make mistakes."""

from collections.abc import Callable, Sequence
from math import sqrt
from typing import NamedTuple

from companion.engine import Stop
from companion.games.tutankhamun.bot.judge import softmax
from companion.games.tutankhamun.bot.position import Position
from companion.games.tutankhamun.bot.search import WIN, Search

DEPTH = 10
LAST_DOUBT = 10  # tiles' worth of doubt that is left when the path is empty


class Outlook(NamedTuple):
    """What a search found for one seat."""

    lead: float
    """In points, shrunk by how much can still happen."""
    end: int
    """1 if it saw a way to force the win, -1 if the rivals could force a loss, else 0."""


class Scale(NamedTuple):
    """From outlooks to chances. Fitted to the results of games: see benchmarks/strength/calibrate.py."""

    lead: float
    end: float
    upset: float
    """The share of games that anybody may win, however they stand."""


SCALES = {
    2: Scale(0.92, 0.19, 0.07),
    3: Scale(1.0, 1.41, 0.07),
    4: Scale(1.17, 0.77, 0.01),
    5: Scale(1.22, 0.79, 0.0),
    6: Scale(1.22, 0.79, 0.0),
}
"""By the number of players. Six have that of five: one fitted on their own games was too sure on others."""


def chances(position: Position, start: Callable[[], Stop]) -> list[float]:
    """By seat. `start` begins the time for one seat's search."""
    seats = range(len(position.pawns))
    if winners := sure_winners(position):
        return [(seat in winners) / len(winners) for seat in seats]
    return scaled(outlooks(position, start), SCALES[len(seats)])


def sure_winners(position: Position) -> tuple[int, ...]:
    """Those who have won, or the seat that wins with the choice before it. Any longer way can be missed."""
    if position.winners:
        return position.winners
    alone = (position.to_act,)
    return alone if any(position.after(choice).winners == alone for choice in position.choices()) else ()


def outlooks(position: Position, start: Callable[[], Stop]) -> list[Outlook]:
    found = []
    for seat in range(len(position.pawns)):
        search = Search(position, seat, start())
        values = [search.judge.lead(position, seat), *search.deepen(DEPTH)]
        # The last two rounds end with different players' moves, and their mean does not zigzag.
        undecided = [value for value in values if abs(value) < WIN][-2:]
        lead = sum(undecided) / len(undecided)
        found.append(Outlook(lead / sqrt(position.tiles_left() + LAST_DOUBT), int(values[-1] / WIN)))
    return found


def scaled(found: Sequence[Outlook], scale: Scale) -> list[float]:
    shares = softmax([scale.lead * lead + scale.end * end for lead, end in found])
    return [(1 - scale.upset) * share + scale.upset / len(shares) for share in shares]
