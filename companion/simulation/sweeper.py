"""The simulated players lay a shuffled row, and sweep it until the table has it all."""

import random
from collections.abc import Callable

from companion.engine import Match
from companion.simulation.world import TAGS, PairOfHands
from companion.table.table import Table

FEWEST = 20
"""Pieces still to lay. Fewer are tapped."""
MOST_PASSES = 8
LISTENING_SECONDS = 1.5


def sweep_row(table: Table, hands: PairOfHands, match: Match, go_on: Callable[[], bool]) -> bool:
    """Returns whether this was a row to sweep. What is laid already stays where it is."""
    lacking, laid, game_id = match.scanner().row(), list(match.laid_tags()), table.feed.state["id"]
    if sum(lacking.values()) < FEWEST and not table.feed.state["sweep"]:
        return False
    rest = [
        uid
        for name, number in lacking.items()
        for uid in [
            uid for uid, piece in TAGS.items() if piece == f"{match.game.id}/{name}" and uid not in laid
        ][:number]
    ]
    random.shuffle(rest)

    def is_wanted() -> bool:
        state = table.feed.state
        return go_on() and state["id"] == game_id and state["laying"] and not state["workshop"]

    for _ in range(MOST_PASSES):
        if is_wanted():
            hands.sweep([*laid, *rest], is_wanted, LISTENING_SECONDS)
    return True
