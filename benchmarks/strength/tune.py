"""Tune the bots' weights by self-play, or the one-move heuristic against taking the next tile.

    python -m benchmarks.strength.tune duel|crowd|heuristic

The method is SPSA: nudge all weights at random, play the nudge against its opposite, and follow the winner.
"""

import argparse
from collections.abc import Callable, Sequence
from math import exp, log
from random import Random

from tqdm import trange

from companion.games.tutankhamun.bot.judge import Weights
from companion.games.tutankhamun.bot.position import Position, position_of
from companion.games.tutankhamun.bot.search import Search

from .baselines import Heuristic, next_tile
from .tutankhamun import opening

Player = Callable[[Position], int]
NUDGE, RATE = 0.25, 0.02  # in natural logarithms of the weights


def searcher(weights: Sequence[float]) -> Player:
    def choose(position: Position) -> int:
        search = Search(position, position.to_act, lambda: False, Weights(*weights))
        list(search.deepen(2))
        return search.choices[0]

    return choose


def wins(one: Player, other: Player, start: Position) -> float:
    """How many of two games `one` wins, with the even seats and then the odd ones."""
    won = 0.0
    for side in (0, 1):
        position = start
        while not position.winners:
            position = position.after((one if position.to_act % 2 == side else other)(position))
        won += sum(seat % 2 == side for seat in position.winners) / len(position.winners)
    return won


def advantage(subject: str, up: Sequence[float], down: Sequence[float], start: Position) -> float:
    if subject == "heuristic":
        return wins(Heuristic(*up), next_tile, start) - wins(Heuristic(*down), next_tile, start)
    return 2 * wins(searcher(up), searcher(down), start) - 2


def tune(subject: str, start: Sequence[float], steps: int) -> list[float]:
    chance = Random(f"tune {subject}")
    logs = [log(weight) for weight in start]
    for step in trange(steps, disable=None):
        signs = [chance.choice((-1, 1)) for _ in logs]
        up, down = (
            [exp(x + way * sign) for x, sign in zip(logs, signs, strict=True)] for way in (NUDGE, -NUDGE)
        )
        position = position_of(opening(f"tune {step}", 4 if subject == "crowd" else 2).state)
        pull = RATE * (1 - 0.8 * step / steps) * advantage(subject, up, down, position)
        logs = [x + pull * sign for x, sign in zip(logs, signs, strict=True)]
    return [round(exp(x), 2) for x in logs]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("subject", choices=["duel", "crowd", "heuristic"])
    parser.add_argument("--steps", type=int, default=2000)
    arguments = parser.parse_args()
    start = Heuristic() if arguments.subject == "heuristic" else Weights()
    print(start._make(tune(arguments.subject, start, arguments.steps)))
