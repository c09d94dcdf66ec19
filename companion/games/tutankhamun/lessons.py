"""The rules of Tutankhamun for beginners, each with the moment at which it matters."""

from typing import Any

from companion.engine import Line, Message
from companion.games.tutankhamun.hands import Hands
from companion.games.tutankhamun.laid import Laid
from companion.games.tutankhamun.tiles import VALUES

NEAR_THE_END = 10
"""With no more tiles than this ahead, a player must know what the pyramid brings."""

SET_UP = Message(
    "rule_path",
    "Shuffle the tiles, and lay them face up in one long path. "
    "The pawns go at its start, and the pyramid with the mask at its end.",
)
MOVING = Message("rule_move", "Move your pawn forward to any tile, and take it. Pawns never go back.")
SCORING = Message("rule_scoring", "Collect the most of a kind. It scores when its last tile leaves the path.")
CLEARING = Message("rule_clearing", "Tiles that every pawn has passed leave the game.")
SCORED = Message("rule_scored", "Everybody puts that kind away.")
PRIZES = Message("rule_prizes", "Whoever holds most gets the tile's value, and the second gets half.")
TIES = Message("rule_ties", "Two who tie for the most get half each. Other ties get nothing.")
CROWDED_TIES = Message("rule_ties_half", "All who tie for the most get half. A tie for second gets nothing.")
PYRAMID = Message(
    "rule_pyramid",
    "The pyramid is your last move, and the first there gets the mask. If all arrive, the lowest score wins.",
)
SPECIAL = {
    "coins": Message(
        "rule_coins", "Coins steal a kind that you hold too. There is none to steal, so put them away."
    ),
    "steal": Message("rule_steal", "Pay the coins to steal a kind that you hold too: now or never."),
    "mask": Message("rule_mask", "The mask counts as a tile in one scoring."),
    "lid": Message("rule_lid", "A lid wins a tie, once."),
}


def goal(state: Hands) -> Message:
    return Message(
        "rule_countdown",
        "Treasures win points. Everybody counts down from {score}, and the first to reach zero wins.",
        score=state.options["start_score"],
    )


def of_turn(state: Hands) -> list[Line]:
    """With no path entered, the table cannot see a clearing or the end coming."""
    rules = [MOVING, SCORING]
    if not isinstance(state, Laid):
        rules += [CLEARING, PYRAMID]
    elif len(state.ahead()) <= NEAR_THE_END:
        rules.append(PYRAMID)
    return [Line(rule, "rule") for rule in rules]


def of_moves(state: Hands) -> list[Line]:
    rules = [PYRAMID for event in state.events if event.code == "arrived"]
    taken = [event.params["tile"] for event in state.events if event.code == "took"]
    rules += [SPECIAL[kind] for kind in taken if kind not in VALUES and state.asks != "steal"]
    return [Line(rule, "rule") for rule in rules if not state.over]


def of_scoring(state: Hands, scoring: dict[str, Any]) -> list[Line]:
    codes = {reason["code"] for reason in scoring["reasons"]}
    rules = [PRIZES, SCORED] if any(scoring["points"]) else []
    if codes & {"tied_first", "crowded_first", "tied_second"}:
        rules.append(CROWDED_TIES if state.options["crowded_tie"] == "half" else TIES)
    return [Line(rule, "rule") for rule in rules if not state.over]
