"""What a position is worth without looking ahead, in points: a sum over the kinds."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, sqrt
from operator import getitem, mul
from typing import NamedTuple

from companion.games.tutankhamun.bot import position as fast
from companion.games.tutankhamun.bot.position import Position, holdings
from companion.games.tutankhamun.tiles import PYRAMID


class Weights(NamedTuple):
    """Tuned by self-play: see benchmarks/strength/tune.py."""

    claim: float = 0.6  # how much of a tile ahead counts as held, shared among those who can reach it
    doubt: float = 0.5  # how far one open tile blurs a lead
    miss: float = 0.4  # the chance to miss a kind altogether, for each tile's worth of claim
    tie: float = 0.2  # the lead, in tiles, at which a player is as likely as not to stay ahead
    room: float = 0.15  # points for any tile ahead: it is one more turn
    lid: float = 1.5
    coins: float = 2.0
    mask: float = 1.5
    payout: float = 1.4  # the points that a kind pays to all players, over its value
    fade: float = 8.0  # over how many points the kinds that score after the likely end stop counting
    envy: float = 0.2  # how much more a rival counts for each point of lead


DUEL = Weights(0.8, 0.16, 0.63, 0.04, 0.22, 1.1, 3.83, 0.69, 1.81, 3.61, 0.13)
CROWD = Weights(0.08, 0.33, 0.21, 0.18, 0.18, 2.61, 4.85, 1.32, 1.83, 48.13, 0.03)


def logistic(x: float) -> float:
    return 1 / (1 + exp(min(-x, 50)))


def softmax(values: Sequence[float]) -> list[float]:
    top = max(values)
    powers = [exp(value - top) for value in values]
    return [power / sum(powers) for power in powers]


@lru_cache(maxsize=1 << 15)
def prize_shares(stake: int, seats: int, weights: Weights) -> tuple[float, ...]:
    """The part of a kind's value that each seat can expect."""
    held, ahead = holdings(stake, seats), holdings(stake >> 4, seats)
    claims = _claims(ahead)
    tiles = [count + weights.claim * claim for count, claim in zip(held, claims, strict=True)]
    blur = 0.05 + weights.doubt * sqrt(max(ahead))
    shares = []
    for seat, own in enumerate(tiles):
        first, second = 1.0, 0.0
        for rival, theirs in enumerate(tiles):
            if rival != seat:
                beats = logistic((own - theirs - weights.tie) / blur)
                first, second = first * beats, second * beats + first * (1 - beats)
        takes_part = 1 if held[seat] else 1 - weights.miss ** claims[seat]
        shares.append(takes_part * (first + second / 2))
    return tuple(shares)


@lru_cache(maxsize=4096)
def _claims(ahead: tuple[int, ...]) -> tuple[float, ...]:
    """Each open tile, shared among the pawns that can still reach it."""
    shares = [1 / sum(count > nth for count in ahead) for nth in range(max(ahead))]
    return tuple(sum(shares[:count]) for count in ahead)


def relevance(position: Position, weights: Weights) -> list[float]:
    """For each kind, the chance that it is scored before somebody has won."""
    seats = len(position.pawns)
    to_go = [float(score) for score in position.scores]
    chances = [0.0] * len(fast.KINDS)
    for kind in sorted(fast.TREASURES, key=position.path.rfind):
        slack = (min(to_go) + sum(to_go) / seats) / 2
        chances[kind] = logistic(slack * seats / weights.fade)
        shares = prize_shares(position.stakes[kind], seats, weights)
        for seat, share in enumerate(shares):
            to_go[seat] -= weights.payout * fast.VALUES[kind] * share
    return chances


class Worth(dict[int, float]):
    """One kind's worth to one seat, by stake. A dictionary, because looking up is the search's inner loop."""

    def __init__(self, kind: int, points: float, stance: Sequence[float], weights: Weights) -> None:
        self.kind, self.points, self.stance, self.weights = kind, points, stance, weights

    def __missing__(self, stake: int) -> float:
        seats, weights = len(self.stance), self.weights
        shares = prize_shares(stake, seats, weights) if self.kind < fast.COINS else holdings(stake, seats)
        room = sum(map(mul, holdings(stake >> 4, seats), self.stance))
        self[stake] = worth = self.points * sum(map(mul, shares, self.stance)) + weights.room * room
        return worth


class Judge:
    """Judges the positions that follow from one root, as a seat's lead over its rivals."""

    def __init__(self, root: Position, weights: Weights | None = None) -> None:
        seats = len(root.pawns)
        self.weights = weights = weights or (DUEL if seats == 2 else CROWD)
        points = [*map(mul, fast.VALUES[: fast.COINS], relevance(root, weights)), weights.coins, weights.lid]
        standing = [-float(score) for score in root.scores]
        for kind in fast.TREASURES:
            for seat, share in enumerate(prize_shares(root.stakes[kind], seats, weights)):
                standing[seat] += points[kind] * share
        self.stances = [self._stance(seat, standing) for seat in range(seats)]
        self.worths = [
            [Worth(kind, points[kind], stance, weights) for kind in range(len(fast.KINDS))]
            for stance in self.stances
        ]

    def _stance(self, seat: int, standing: list[float]) -> list[float]:
        """What a point for each seat means to this one: its own count 1, and its rivals' add up to -1."""
        threats = softmax(
            [self.weights.envy * points for rival, points in enumerate(standing) if rival != seat]
        )
        stance = [-threat for threat in threats]
        stance.insert(seat, 1)
        return stance

    def lead(self, position: Position, seat: int) -> float:
        stance = self.stances[seat]
        lead: float = sum(map(getitem, self.worths[seat], position.stakes))
        if position.mask >= 0:
            lead += self.weights.mask * stance[position.mask]
        return lead - sum(map(mul, position.scores, stance))

    def ranked(self, position: Position, sight: int) -> list[int]:
        """The choices, with those first that look best to the one who makes them."""
        if position.asks == "move":
            return [to for _, to in sorted(self.gains(position, sight), reverse=True)]
        return sorted(position.choices(), key=lambda c: -self.lead(position.after(c), position.to_act))

    def gains(self, position: Position, sight: int) -> list[tuple[float, int]]:
        """What each move to the next `sight` tiles would add to the mover's lead, without making it."""
        seat, path, pawns = position.turn, position.path, position.pawns
        worths, stakes, ahead = self.worths[seat], position.stakes[:], fast.AHEAD[seat]
        start = pawns[seat]
        taking = fast.HELD[seat]
        for other, pawn in enumerate(pawns):
            if pawn <= start:
                taking -= fast.AHEAD[other]
        skipped = 0.0
        gains = []
        for to in range(start + 1, PYRAMID):
            if kind := path[to]:
                worth, stake = worths[kind], stakes[kind]
                skipped -= worth[stake]
                gains.append((skipped + worth[stake + taking], to))
                if len(gains) == sight:
                    return gains
                stakes[kind] = stake = stake - ahead
                skipped += worth[stake]
            elif to in pawns:
                taking -= fast.AHEAD[pawns.index(to)]
        gains.append((skipped + self.weights.mask * (position.mask == fast.UNCLAIMED), PYRAMID))
        return gains
