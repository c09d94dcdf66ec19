"""The scoring of one kind: who may still play the mask or a lid, who gets what, and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from companion.engine import Counted, Message
from companion.games.tutankhamun.tiles import VALUES

BySeat = tuple[int, ...]


def mask_could_help(held: BySeat, seat: int) -> bool:
    mine, theirs = held[seat], held[:seat] + held[seat + 1 :]
    return mine <= max(theirs) and sum(count > mine + 1 for count in theirs) <= 1


def lid_could_help(counts: BySeat, lids: BySeat, seat: int) -> bool:
    mine = counts[seat]
    tied = (rival for rival, count in enumerate(counts) if count == mine > 0 and rival != seat)
    return any(lids[rival] >= lids[seat] for rival in tied) and sum(count > mine for count in counts) <= 1


def places(counts: BySeat, lids: BySeat) -> tuple[list[int], list[int]]:
    """The seats in first place, and those in second."""
    ranks = {seat: (count, lids[seat]) for seat, count in enumerate(counts) if count}
    best = sorted(set(ranks.values()), reverse=True)
    first, second = ([seat for seat in ranks if ranks[seat] in best[n : n + 1]] for n in (0, 1))
    return first, second


@lru_cache(maxsize=4096)
def prizes(value: int, counts: BySeat, lids: BySeat, crowded_half: bool) -> BySeat:
    """Cached: a bot's search asks again and again, and every view asks of every kind."""
    first, second = places(counts, lids)
    if len(first) == 1:
        paid = {first[0]: value} | ({second[0]: value // 2} if len(second) == 1 else {})
    else:
        paid = dict.fromkeys(first, value // 2 if len(first) == 2 or crowded_half else 0)
    return tuple(paid.get(seat, 0) for seat in range(len(counts)))


@dataclass(frozen=True)
class Contest:
    kind: str
    held: tuple[int, ...]
    lids: tuple[int, ...]
    """Lids played in this scoring, by seat."""
    mask: int | None = None
    """The seat that played the mask."""
    passed: frozenset[int] = frozenset()
    """Who has declined since the last lid was played."""

    @property
    def counts(self) -> BySeat:
        return tuple(count + (seat == self.mask) for seat, count in enumerate(self.held))

    def points(self, crowded_tie: str) -> list[int]:
        return list(prizes(VALUES[self.kind], self.counts, self.lids, crowded_tie == "half"))

    def json(self) -> dict[str, Any]:
        return {"tile": self.kind, "held": list(self.held), "lids": list(self.lids), "mask": self.mask}


def reasons(contest: Contest, points: Sequence[int], players: Sequence[str]) -> list[Message]:
    """Why each player got these points."""
    first, second = places(contest.counts, contest.lids)
    if not first:
        return [Message("held_by_nobody", "Nobody holds one, so nobody scores.")]
    told = []
    if contest.mask is not None:
        told.append(
            Message("mask_counts", "The mask counts as a tile for {player}.", player=players[contest.mask])
        )
    for place, tell in ((first, _first_place), (second if len(first) == 1 else [], _second_place)):
        if place:
            told += _lid_reason(contest, place, players)
            told.append(tell([players[seat] for seat in place], contest.counts[place[0]], points[place[0]]))
    return told


def _lid_reason(contest: Contest, place: list[int], players: Sequence[str]) -> list[Message]:
    """Lids that leave a tie have decided nothing."""
    count, lids = contest.counts[place[0]], contest.lids[place[0]]
    ranks = zip(contest.counts, contest.lids, strict=True)
    if len(place) > 1 or not any(theirs == count and fewer < lids for theirs, fewer in ranks):
        return []
    return [
        Counted(
            "lid_breaks_tie",
            "{n} tile each; the lid breaks the tie for {players}.",
            "{n} tiles each; the lid breaks the tie for {players}.",
            n=count,
            players=[players[seat] for seat in place],
        )
    ]


def _first_place(names: list[str], count: int, points: int) -> Message:
    if len(names) == 1:
        return Counted(
            "first_place",
            "{player} is first with {n} tile, and scores {points}.",
            "{player} is first with {n} tiles, and scores {points}.",
            n=count,
            player=names[0],
            points=points,
        )
    if len(names) > 2 and not points:
        return Message("crowded_first", "{players} all tie for first, so nobody scores.", players=names)
    return Counted(
        "tied_first",
        "{players} tie for first with {n} tile, and score {points} each. There is no second prize.",
        "{players} tie for first with {n} tiles, and score {points} each. There is no second prize.",
        n=count,
        players=names,
        points=points,
    )


def _second_place(names: list[str], count: int, points: int) -> Message:
    if len(names) > 1:
        return Message("tied_second", "{players} tie for second, and get nothing.", players=names)
    return Counted(
        "second_place",
        "{player} is second with {n} tile, and scores {points}.",
        "{player} is second with {n} tiles, and scores {points}.",
        n=count,
        player=names[0],
        points=points,
    )
