"""Tutankhamun's bots against baselines and each other, with the engine as referee.

python -m benchmarks.strength.tutankhamun [--games 200] [--keep FILE] [PAIRING ...]

Thinking is counted in this process's CPU time, so a busy machine makes the run longer and nobody weaker.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from time import process_time
from typing import NamedTuple

from tqdm import trange

from companion.bots import thinking
from companion.bots.thinker import THINK
from companion.engine import Action, Match, Record
from companion.games import replay
from companion.games.tutankhamun.bot.position import Position, action_of, position_of
from companion.games.tutankhamun.tiles import ON_PATH

from .baselines import TUNED, at_random, next_tile
from .shares import describe

Player = Callable[[Match], Action]
BOX = [kind for kind, count in ON_PATH.items() for _ in range(count)]


def opening(seed: str, seats: int) -> Match:
    lays = tuple({"type": "lay", "tile": tile} for tile in Random(seed).sample(BOX, len(BOX)))
    return replay(Record("tutankhamun", tuple(f"Seat {seat}" for seat in range(seats)), actions=lays))


def bot(level: str, ms: int = 200) -> Player:
    """As the worker plays it: from the record, and thinking for the same part of its time."""

    def choose(match: Match) -> Action:
        stop = thinking.until(process_time, process_time() + THINK * ms / 1000)
        *_, advice = thinking.advise(replay(match.record), level, stop)
        return advice.action

    return choose


def simple(choose: Callable[[Position], int]) -> Player:
    return lambda match: action_of(position := position_of(match.state), choose(position))


def mcts(position: Position) -> int:
    from .open_spiel_bot import choose  # only this pairing needs OpenSpiel

    return choose(position, seconds=0.2)


class Pairing(NamedTuple):
    one: Player
    others: Player
    target: float
    seats: int = 2


PAIRINGS = {
    "heuristic-next": Pairing(simple(TUNED), simple(next_tile), 0.85),
    "medium-easy": Pairing(bot("medium"), bot("easy"), 0.7),
    "hard20-heuristic": Pairing(bot("hard", 20), simple(TUNED), 0.75),
    "hard20-random": Pairing(bot("hard", 20), simple(at_random), 0.99),
    "hard20-medium": Pairing(bot("hard", 20), bot("medium"), 0.7),
    "hard-random": Pairing(bot("hard"), simple(at_random), 0.99),
    "hard-medium": Pairing(bot("hard"), bot("medium"), 0.7),
    "hard-heuristic": Pairing(bot("hard"), simple(TUNED), 0.85),
    "hard-mcts": Pairing(bot("hard"), simple(mcts), 0.75),
    "hard-3heuristics": Pairing(bot("hard"), simple(TUNED), 0.5, seats=4),
}


def play(match: Match, players: Sequence[Player]) -> Match:
    while not match.state.over:
        match = match.play(players[match.state.actor](match))
    return match


def win(pairing: Pairing, game: int) -> float:
    """The first player's part of the win. Each path is played once from every seat."""
    path, seat = divmod(game, pairing.seats)
    players = [pairing.one if other == seat else pairing.others for other in range(pairing.seats)]
    winners = play(opening(f"path {path}", pairing.seats), players).state.winners
    return (seat in winners) / len(winners)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairings", nargs="*", metavar="PAIRING", help=", ".join(PAIRINGS))
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--keep", type=Path, help="a file for the results so far, from which a run goes on")
    arguments = parser.parse_args()
    if unknown := set(arguments.pairings) - set(PAIRINGS):
        parser.error(f"no such pairing: {', '.join(unknown)}")
    keep, missed = arguments.keep, False
    results = json.loads(keep.read_text()) if keep and keep.exists() else {}
    for name in arguments.pairings or PAIRINGS:
        pairing, wins = PAIRINGS[name], results.setdefault(name, [])
        for game in trange(len(wins), arguments.games, desc=name, leave=False, disable=None):
            wins.append(win(pairing, game))
            if keep:
                (draft := keep.with_suffix(".new")).write_text(json.dumps(results))
                draft.replace(keep)
        missed |= sum(wins) < pairing.target * len(wins)
        print(f"{name}: {describe(wins)} of {len(wins)} games, target {pairing.target:.0%}", flush=True)
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
