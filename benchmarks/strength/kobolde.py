"""Kobolde's bots against simulated children, and against each other.

python -m benchmarks.strength.kobolde [--games 400]

The level `adaptive` was fitted against these same children, on other boards.
"""

import argparse
from collections import deque
from random import Random

from companion.bots import thinking
from companion.engine import Action, Match, Record
from companion.engine.scanner import COLOURS
from companion.games import replay
from companion.games.kobolde.board import CENTRE, SECTIONS, Paths, neighbours
from companion.games.kobolde.laid import Laid

from .shares import describe

# A child names a goblin that has been shown with this chance, however long ago that was, and else guesses.
# That is on purpose not how the bots forget.
CHILDREN = {"weak": 0.2, "middling": 0.55, "good": 0.9}
GRID = [
    *([n, n + 1] for n in SECTIONS if n % 4),
    *([n, n + 4] for n in SECTIONS if n <= 12),
    *([CENTRE, n] for n in (6, 7, 10, 11)),
]
BOARDS = {"a 4 by 4 grid": GRID, "no paths entered": []}
LEVELS = ("easy", "medium", "hard", "adaptive")


def distances(paths: Paths, goal: int) -> dict[int, int]:
    found, waiting = {goal: 0}, deque([goal])
    while waiting:
        section = waiting.popleft()
        for other in set(neighbours(paths, section)) - set(found):
            found[other] = found[section] + 1
            waiting.append(other)
    return found


def child_step(state: Laid, memory: float, chance: Random) -> Action:
    """Along any shortest way."""
    away = distances(state.options["paths"], state.section_of(state.tokens[state.actor]))
    to = min(state.next_sections(), key=lambda section: (away[section], chance.random()))
    recalled = chance.random() < memory and state.seen()[to - 1]
    return {"type": "step", "to": to, "guess": recalled or chance.choice(COLOURS)}


def play(players: tuple[str, ...], options: dict, seed: int) -> Match:
    """Each player is a level or a kind of child."""
    chance = Random(f"board {seed}")
    crystals, tokens = chance.sample(SECTIONS, 16), chance.sample(SECTIONS, 16)
    lays = tuple({"type": "lay", "crystal": n, "goblin": chance.choice(COLOURS)} for n in crystals)
    bots = tuple(None if player in CHILDREN else player for player in players)
    match = replay(Record("kobolde", players, options, lays, bots))
    while not (state := match.state).over:
        if state.by_chance:
            action = {"type": "draw", "token": tokens.pop()}
        elif match.bot:
            action = next(thinking.advise(match, match.bot, lambda: True)).action
        else:
            action = child_step(state, CHILDREN[players[state.actor]], chance)
        match = match.play(action)
    return match


def wins(one: str, other: str, paths: Paths, games: int, head_start: int = 0) -> list[float]:
    """Each board is played from both seats."""
    won = []
    for game in range(games):
        seed, seat = divmod(game, 2)
        order = -1 if seat else 1
        options = {"paths": paths, "head_start": [head_start, 0][::order]}
        won.append(float(seat in play((one, other)[::order], options, seed).state.winners))
    return won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    games = parser.parse_args().games
    for board, paths in BOARDS.items():
        print(f"{board}: the child wins against {', '.join(LEVELS)}")
        for child in CHILDREN:
            print(f"  {child}:", " | ".join(describe(wins(child, level, paths, games)) for level in LEVELS))
        for one, other in ("medium", "easy"), ("hard", "medium"):
            print(f"  {one} beats {other}:", describe(wins(one, other, paths, games)))
        for head_start in range(3):
            share = describe(wins("weak", "good", paths, games, head_start))
            print(f"  weak beats good, with a head start of {head_start}: {share}", flush=True)


if __name__ == "__main__":
    main()
