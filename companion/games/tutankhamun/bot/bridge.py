"""From the engine's states and actions to the search's positions and choices, and back."""

from companion.engine import Action, State
from companion.games.tutankhamun.bot.position import (
    AHEAD,
    GONE,
    HELD,
    KINDS,
    PASS,
    SPENT,
    UNCLAIMED,
    HouseRules,
    Position,
)
from companion.games.tutankhamun.laid import Laid
from companion.games.tutankhamun.tiles import PYRAMID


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
