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

    first: float = 0.2  # times the value, for a first tile of its kind
    contested: float = 0.5  # times the value, where the majority is open; less for a wide gap
    urgency: float = 0.5  # the power of the number of tiles left, by which both are divided
    single: float = 1.5  # a tile of value 1, which scores at once
    coins: float = 1.5
    lid: float = 1.5
    mask: float = 1.0
    step: float = 0.3  # the price of passing a tile
    regret: float = 0.3  # and the part of that tile's worth that is added to it
    hurry: float = 0.5  # what the price is multiplied by while a rival's pawn is further on

    def __call__(self, position: Position) -> int:
        if position.asks != "move":
            return _answer(position)
        price, merits = 0.0, {}
        for to in position.choices():
            worth = self.mask if to == PYRAMID else self._worth(position, position.path[to])
            merits[to] = worth - price
            price += (self.step + self.regret * worth) * (self.hurry if to < max(position.pawns) else 1)
        return max(merits, key=merits.__getitem__)

    def _worth(self, position: Position, kind: int) -> float:
        if kind >= COINS or VALUES[kind] == 1:
            return {COINS: self.coins, LID: self.lid}.get(kind, self.single)
        rivals, left = list(position.held(kind)), position.path.count(kind)
        own = rivals.pop(position.turn)
        gap = abs(own - max(rivals))
        merit = self.first * (own == 0) + self.contested * (gap <= left) / (1 + gap / left)
        return VALUES[kind] * merit / left**self.urgency


TUNED = Heuristic(
    first=0.31,
    contested=0.86,
    urgency=1.57,
    single=1.31,
    coins=0.25,
    lid=1.83,
    mask=0.78,
    step=0.27,
    regret=0.19,
    hurry=0.28,
)
