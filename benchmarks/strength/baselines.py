"""The simple Tutankhamun players that the bots are measured against. They share no judgement with them."""

from random import Random
from typing import NamedTuple

from companion.games.tutankhamun.bot.position import COINS, KINDS, LID, PASS, PLAY, PYRAMID, VALUES, Position


def at_random(position: Position) -> int:
    return Random(repr(position.key())).choice(position.choices())


def next_tile(position: Position) -> int:
    return position.choices()[0] if position.asks == "move" else _answer(position)


def _answer(position: Position) -> int:
    """Steal the most valuable tile, and play the mask or a lid whenever asked."""
    if position.asks != "steal":
        return PLAY
    thefts = [choice for choice in position.choices() if choice != PASS]
    return max(thefts, key=lambda theft: VALUES[theft % len(KINDS)])


class Heuristic(NamedTuple):
    """Looks one move ahead: what the tile is worth to the mover, less what the move leaves behind."""

    first: float = 0.5  # times the value, for a first tile of its kind
    contested: float = 0.3  # times the value, where the majority is open; less for a wide gap
    single: float = 1.0  # a tile of value 1, which scores at once
    coins: float = 1.5
    lid: float = 1.0
    mask: float = 1.0
    step: float = 0.5  # the price of passing a tile
    regret: float = 0.1  # and the part of that tile's worth that is added to it

    def __call__(self, position: Position) -> int:
        if position.asks != "move":
            return _answer(position)
        price, merits = 0.0, {}
        for to in position.choices():
            worth = self.mask if to == PYRAMID else self._worth(position, position.path[to])
            merits[to] = worth - price
            price += self.step + self.regret * worth
        return max(merits, key=merits.__getitem__)

    def _worth(self, position: Position, kind: int) -> float:
        if kind >= COINS or VALUES[kind] == 1:
            return {COINS: self.coins, LID: self.lid}.get(kind, self.single)
        rivals = list(position.held(kind))
        own = rivals.pop(position.turn)
        gap = abs(own + 0.5 - max(rivals))
        is_open = gap <= position.path.count(kind)
        return VALUES[kind] * (self.first * (own == 0) + self.contested * is_open / (0.5 + gap))


TUNED = Heuristic()
