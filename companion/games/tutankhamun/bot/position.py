"""The rules again, in a form that is cheap to copy and to judge. A property test holds it to the engine."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from companion.engine import Action, State
from companion.games.tutankhamun import tiles
from companion.games.tutankhamun.laid import Laid
from companion.games.tutankhamun.scoring import lid_could_help, mask_could_help, prizes
from companion.games.tutankhamun.tiles import PYRAMID

# A kind is its index here. The first stands for a place whose tile is gone.
KINDS = ("", *tiles.ON_PATH)
GONE, COINS, LID = map(KINDS.index, ("", "coins", "lid"))
TREASURES = range(1, COINS)
VALUES = tuple(tiles.VALUES.get(kind, 0) for kind in KINDS)

# A kind's stake is one number with a byte a seat: the tiles it holds, and the tiles still ahead of its pawn.
HELD = tuple(1 << 8 * seat for seat in range(6))
AHEAD = tuple(16 * one for one in HELD)

# A choice is a number: the place to move to, PASS, PLAY (the mask or a lid), or a `theft`.
PASS, PLAY = 0, 1
UNCLAIMED, SPENT = -1, -2


def theft(victim: int, kind: int) -> int:
    return victim * len(KINDS) + kind


@lru_cache(maxsize=4096)
def holdings(stake: int, seats: int) -> tuple[int, ...]:
    return tuple(stake >> 8 * seat & 15 for seat in range(seats))


class HouseRules(NamedTuple):
    crowded_half: bool
    theft_wins: bool
    must_steal: bool
    overshoot: bool
    final_clearing: bool


@dataclass(slots=True)
class Position:
    """A moment of a laid game. `after` leaves it as it is."""

    rules: HouseRules
    path: bytearray  # the kind at each place, from 0 to 69
    pawns: list[int]
    scores: tuple[int, ...]
    stakes: list[int]
    mask: int = UNCLAIMED  # or SPENT, or its owner's seat
    swept: int = 0  # no tile lies before this place
    turn: int = 0
    to_act: int = 0
    asks: str = "move"
    scoring: int = GONE
    lids_played: tuple[int, ...] = ()
    passed: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()

    def tiles_left(self) -> int:
        return len(self.path) - self.path.count(GONE)

    def key(self) -> Hashable:
        """Equal for positions of one game that go on alike."""
        contest = (self.scoring, self.lids_played, self.passed) if self.asks in ("mask", "lid") else None
        pieces = (bytes(self.path), *self.pawns, *self.stakes)
        return (*pieces, self.scores, self.mask, self.turn, self.asks, contest)

    def held(self, kind: int) -> tuple[int, ...]:
        return holdings(self.stakes[kind], len(self.pawns))

    def choices(self) -> list[int]:
        if self.asks == "move":
            return [*(to for to in range(self.pawns[self.turn] + 1, PYRAMID) if self.path[to]), PYRAMID]
        if self.asks == "steal":
            return self._thefts() + ([] if self.rules.must_steal else [PASS])
        return [PLAY, PASS]

    def after(self, choice: int) -> Position:
        # Spelled out, because copy.copy and dataclasses.replace would double the cost of a search.
        then = Position(
            self.rules, self.path[:], self.pawns[:], self.scores, self.stakes[:], self.mask, self.swept,
            self.turn, self.to_act, self.asks, self.scoring, self.lids_played, self.passed,
        )  # fmt: skip
        if self.asks == "move":
            waits = then._move(choice)
        elif self.asks == "steal":
            waits = then._steal(choice)
        elif self.asks == "mask":
            waits = then._answer_mask(choice)
        else:
            waits = then._answer_lid(choice)
        if not (waits or then._sweep()):
            then._next_turn()
        return then

    # Each step below returns True if the turn cannot go on: somebody is asked, or has won.

    def _move(self, to: int) -> bool:
        seat, path, stakes, pawns = self.turn, self.path, self.stakes, self.pawns
        for kind in path[pawns[seat] + 1 : to]:
            if kind:
                stakes[kind] -= AHEAD[seat]
        if to == PYRAMID:
            pawns[seat] = to
            if self.mask == UNCLAIMED:
                self.mask = seat
            return False
        kind, path[to] = path[to], GONE
        for other, pawn in enumerate(pawns):
            if pawn < to:
                stakes[kind] -= AHEAD[other]
        pawns[seat] = to
        if kind == COINS:
            return bool(self._thefts()) and self._ask("steal", seat)
        stakes[kind] += HELD[seat]
        return kind != LID and kind not in path and self._open_scoring(kind)

    def _thefts(self) -> list[int]:
        return [
            theft(victim, kind)
            for kind in TREASURES
            if self.stakes[kind] & 15 * HELD[self.turn]
            for victim, count in enumerate(self.held(kind))
            if count and victim != self.turn
        ]

    def _steal(self, choice: int) -> bool:
        if choice == PASS:
            return False
        victim, kind = divmod(choice, len(KINDS))
        self.stakes[kind] += HELD[self.turn] - HELD[victim]
        gift = self.scores[victim] > 1 or self.rules.theft_wins
        return self._pay([int(gift and seat == victim) for seat in range(len(self.pawns))])

    def _open_scoring(self, kind: int) -> bool:
        self.scoring, self.lids_played, self.passed = kind, (0,) * len(self.pawns), ()
        asked = self.mask >= 0 and mask_could_help(self.held(kind), self.mask)
        return self._ask("mask", self.mask) if asked else self._contest()

    def _answer_mask(self, choice: int) -> bool:
        if choice == PLAY:
            self.stakes[self.scoring] += HELD[self.mask]
            self.mask = SPENT
        return self._contest()

    def _answer_lid(self, choice: int) -> bool:
        if choice == PLAY:
            self.stakes[LID] -= HELD[self.to_act]
            self.lids_played = tuple(n + (seat == self.to_act) for seat, n in enumerate(self.lids_played))
            self.passed = ()
        else:
            self.passed = tuple(sorted((*self.passed, self.to_act)))
        return self._contest()

    def _contest(self) -> bool:
        held, lids = self.held(self.scoring), self.held(LID)
        for step in range(len(held)):
            seat = (self.turn + step) % len(held)
            if lids[seat] and seat not in self.passed and lid_could_help(held, self.lids_played, seat):
                return self._ask("lid", seat)
        self.stakes[self.scoring] = 0
        return self._pay(prizes(VALUES[self.scoring], held, self.lids_played, self.rules.crowded_half))

    def _pay(self, points: Sequence[int]) -> bool:
        self.scores = tuple(map(int.__sub__, self.scores, points))
        if min(self.scores) > 0:
            return False
        self._finish(min(self.scores) if self.rules.overshoot else 0)
        return True

    def _sweep(self) -> bool:
        path, rear = self.path, min(self.pawns)
        if rear == PYRAMID and not self.rules.final_clearing:
            return False
        for place in range(self.swept, rear):
            if kind := path[place]:
                path[place] = GONE
                if kind < COINS and kind not in path and self._open_scoring(kind):
                    return True
        self.swept = rear
        return False

    def _next_turn(self) -> None:
        pawns = self.pawns
        if min(pawns) == PYRAMID:
            self._finish(min(self.scores))
            return
        seat = (self.turn + 1) % len(pawns)
        while pawns[seat] == PYRAMID:
            seat = (seat + 1) % len(pawns)
        self.asks = "move"
        self.turn = self.to_act = seat

    def _ask(self, question: str, seat: int) -> bool:
        self.asks, self.to_act = question, seat
        return True

    def _finish(self, winning_score: int) -> None:
        self.winners = tuple(seat for seat, score in enumerate(self.scores) if score <= winning_score)
        self.scores = tuple(max(score, 0) for score in self.scores)


# From the engine's states and actions to the search's positions and choices, and back


def position_of(state: State) -> Position:
    """The position of a laid game whose path is complete."""
    assert isinstance(state, Laid)
    options = state.options
    rules = HouseRules(options["crowded_tie"] == "half", *(options[name] for name in HouseRules._fields[1:]))
    path = bytearray(PYRAMID)
    for place in state.lying:
        path[place] = KINDS.index(state.kind_at(place))
    if (mask := state.mask_owner()) is None:
        mask = SPENT if PYRAMID in state.pawns else UNCLAIMED
    position = Position(rules, path, list(state.pawns), state.scores, _stakes(state, path), mask)
    position.turn, position.winners = state.turn, state.winners
    if state.asks:
        position.asks, position.to_act = state.asks, state.actor
    if contest := state.contest:
        position.scoring = KINDS.index(contest.kind)
        position.lids_played, position.passed = contest.lids, tuple(sorted(contest.passed))
        if contest.mask is not None:
            position.stakes[position.scoring] += HELD[contest.mask]
    return position


def _stakes(state: Laid, path: bytearray) -> list[int]:
    stakes = [0] * len(KINDS)
    for seat, (hand, pawn) in enumerate(zip(state.hands, state.pawns, strict=True)):
        for tile in hand:
            if tile.kind != "mask":
                stakes[KINDS.index(tile.kind)] += HELD[seat]
        for kind in path[pawn:]:
            if kind != GONE:
                stakes[kind] += AHEAD[seat]
    return stakes


def action_of(position: Position, choice: int) -> Action:
    if position.asks == "move":
        return {"type": "move", "to": choice}
    if choice == PASS:
        return {"type": "pass"}
    if position.asks == "steal":
        victim, kind = divmod(choice, len(KINDS))
        return {"type": "steal", "victim": victim, "tile": KINDS[kind]}
    return {"type": position.asks}
