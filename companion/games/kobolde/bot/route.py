"""The way to a lucky crystal on which the fewest turns are likely to be lost."""

from collections.abc import Collection
from heapq import heappop, heappush
from math import inf

from companion.games.kobolde.board import SECTIONS, Paths, neighbours

# A wrong guess ends the turn, but the magic crystal stays there. So the risks along a way simply add up.
RISK_UNKNOWN = 0.75
RISK_KNOWN = 0.01  # not nothing, so that the shorter of two known ways is taken


def risks(paths: Paths, goal: int, known: Collection[int]) -> dict[int, float]:
    """By section, the turns likely to be lost by stepping there and going on to the goal (Dijkstra)."""
    found = dict.fromkeys(SECTIONS, inf)
    waiting = [(0.0, goal)]
    while waiting:
        onward, section = heappop(waiting)
        if found[section] == inf:
            found[section] = onward + (RISK_KNOWN if section in known else RISK_UNKNOWN)
            for other in neighbours(paths, section):
                heappush(waiting, (found[section], other))
    return found
