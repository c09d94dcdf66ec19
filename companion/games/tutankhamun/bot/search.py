"""Alpha-beta search for one seat, against rivals who all play against it."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from enum import IntEnum
from math import inf
from typing import NamedTuple

from companion.engine import Stop
from companion.games.tutankhamun.bot.judge import Judge, Weights
from companion.games.tutankhamun.bot.position import Position
from companion.games.tutankhamun.tiles import PYRAMID

WIN = 1000.0
DEEPEST = 40
# The depth that a choice uses up, by its rank: likely lines are followed far, and unlikely ones a little.
COSTS = (1, 2, 2, 3, 3, 4, 4, 4, *[5] * PYRAMID)
MOST_REMEMBERED = 50_000  # positions: some 30 MB, which the smallest Pi can spare


class Interrupted(Exception):
    """Unwinds a search whose time is up."""


def outcome(position: Position, seat: int) -> float:
    """WIN or -WIN. A shared win, or a game that goes on, is 0."""
    if position.winners and seat not in position.winners:
        return -WIN
    return WIN if len(position.winners) == 1 else 0.0


class Search:
    """Values are the seat's lead in points, or WIN or -WIN where the search saw the end."""

    def __init__(self, root: Position, seat: int, stop: Stop, weights: Weights | None = None) -> None:
        self.root, self.seat, self.stop = root, seat, stop
        self.judge = Judge(root, weights)
        self.choices = self.judge.ranked(root, PYRAMID)  # the best so far comes first
        self.nodes = 0
        self._best: dict[int, int] = {}  # by the hash of a line of play: what was best there last time

    def deepen(self, deepest: int = DEEPEST) -> Iterator[float]:
        """Look further and further ahead until told to stop, and give the value after each round."""
        with suppress(Interrupted):
            for depth in range(1, deepest + 1):
                yield self._round(depth)

    def _round(self, depth: int) -> float:
        if self.root.to_act != self.seat:
            return self._value(self.root, depth, -WIN, WIN, 0)
        # Where everything loses, the last round's choice stays first: it holds out longest.
        best = -WIN
        for cost, choice in zip(COSTS, self.choices[:], strict=False):
            then = self.root.after(choice)
            value = self._value(then, depth - cost, best, WIN, choice)
            if cost > 1 and depth > 1 and value > best:
                value = self._value(then, depth - 1, best, WIN, choice)
            if value > best:
                best = value
                _promote(self.choices, choice)
            if best == WIN:
                break
        return best

    def _value(self, position: Position, depth: int, alpha: float, beta: float, line: int) -> float:
        if position.winners:
            return outcome(position, self.seat)
        moving = position.asks == "move"
        if moving and depth <= 0:
            return self.judge.lead(position, self.seat)
        self.nodes += 1
        if not self.nodes % 8 and self.stop():
            raise Interrupted
        ours = position.to_act == self.seat
        choices = self.judge.ranked(position, sight=6 + 2 * max(depth, 0))
        if (known := self._best.get(line)) in choices:
            _promote(choices, known)
        best, full = -inf if ours else inf, depth - moving
        for cost, choice in zip(COSTS, choices, strict=False):
            reduced = full + 1 - cost
            if cost > 1 and reduced < 0:
                break
            then, onward = position.after(choice), hash((line, choice))
            value = self._value(then, reduced, alpha, beta, onward)
            if cost > 1 and (value > alpha if ours else value < beta):
                value = self._value(then, full, alpha, beta, onward)
            if value > best if ours else value < best:
                best = value
                alpha, beta = (max(alpha, value), beta) if ours else (alpha, min(beta, value))
                if depth > 1:
                    self._best[line] = choice
                if alpha >= beta:
                    break
        return best


def _promote(choices: list[int], choice: int) -> None:
    choices.remove(choice)
    choices.insert(0, choice)


class Result(IntEnum):
    LOSS = 0
    SHARE = 1
    WIN = 2


class Pick(NamedTuple):
    choice: int
    result: Result | None = None  # where the ending was solved: what the seat can force against all rivals


class Solver:
    """The ending, solved exactly: every choice of every player is tried, to the last tile.

    It remembers what it has proved, so that an attempt carries on where the last one gave up.
    """

    def __init__(self, root: Position, judge: Judge, stop: Stop) -> None:
        self.root, self.judge, self.stop = root, judge, stop
        self._proved: dict[Hashable, bool] = {}
        self._nodes_left = 0

    def solve(self, choices: Sequence[int], nodes: int) -> Pick | None:
        """The first of the best choices, or None if that takes more nodes or time than there are."""
        self._nodes_left = nodes
        try:
            for goal in (Result.WIN, Result.SHARE):
                for choice in choices:
                    if self._forced(self.root.after(choice), goal):
                        return Pick(choice, goal)
        except Interrupted:
            return None
        return Pick(choices[0], Result.LOSS)

    def _forced(self, position: Position, goal: Result) -> bool:
        seat = self.root.to_act
        if position.winners:
            return seat in position.winners and (goal == Result.SHARE or len(position.winners) == 1)
        key = (position.key(), goal)
        if (forced := self._proved.get(key)) is None:
            self._nodes_left -= 1
            if self._nodes_left < 0 or self.stop():
                raise Interrupted
            lines = (self._forced(position.after(c), goal) for c in self.judge.ranked(position, PYRAMID))
            forced = any(lines) if position.to_act == seat else all(lines)
            if len(self._proved) < MOST_REMEMBERED:
                self._proved[key] = forced
        return forced
