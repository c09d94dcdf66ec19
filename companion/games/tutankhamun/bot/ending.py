"""The ending, solved exactly: every choice of every player is tried, to the last tile."""

from collections.abc import Hashable, Sequence
from enum import IntEnum
from typing import NamedTuple

from companion.engine import Stop
from companion.games.tutankhamun.bot.judge import Judge
from companion.games.tutankhamun.bot.position import Position
from companion.games.tutankhamun.bot.search import Interrupted
from companion.games.tutankhamun.tiles import PYRAMID

MOST_REMEMBERED = 50_000  # positions: some 30 MB, which the smallest Pi can spare


class Result(IntEnum):
    LOSS = 0
    SHARE = 1
    WIN = 2


class Pick(NamedTuple):
    choice: int
    result: Result | None = None  # where the ending was solved: what the seat can force against all rivals


class Solver:
    """Remembers what it has proved, so that an attempt carries on where the last one gave up."""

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
