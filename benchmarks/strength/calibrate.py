"""Holds the coach's chances against how games really end, and fits their blur.

python -m benchmarks.strength.calibrate [--games 100] [--seed WORD]
"""

import argparse
from math import log
from random import Random
from time import process_time

from tqdm import trange

from companion.bots.thinking import until
from companion.games.tutankhamun.bot.bridge import position_of
from companion.games.tutankhamun.bot.chances import blurred, leads

from .tutankhamun import bot, opening, play

LOOKS_A_GAME = 6
BLURS = [tenths / 10 for tenths in range(2, 25)]


def forecasts(seats, games, seed):
    """For some positions of games between medium bots: the position, the leads, and the winners."""
    for game in trange(games, leave=False, disable=None):
        match = play(opening(f"{seed} {game}", seats), [bot("medium")] * seats)
        states = [state for state in match.states() if state.asks == "move"]
        for state in Random(game).sample(states, LOOKS_A_GAME):
            position = position_of(state)
            found = leads(position, lambda: until(process_time, process_time() + 0.05 / seats))
            yield position, found, match.state.winners


def surprise(cases, blur):
    """The log loss."""
    given = (
        sum(blurred(position, found, blur)[seat] for seat in winners) / len(winners)
        for position, found, winners in cases
    )
    return -sum(log(max(chance, 0.001)) for chance in given) / len(cases)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", default="check")
    arguments = parser.parse_args()
    for seats in 2, 4:
        cases = list(forecasts(seats, arguments.games, arguments.seed))
        print(f"{seats} players: the best blur is {min(BLURS, key=lambda blur: surprise(cases, blur))}")
        pairs = [
            (chance, (seat in winners) / len(winners))
            for position, found, winners in cases
            for seat, chance in enumerate(blurred(position, found))
        ]
        for fifth in range(5):
            if band := [pair for pair in pairs if min(int(5 * pair[0]), 4) == fifth]:
                said, won = (sum(column) / len(band) for column in zip(*band, strict=True))
                print(f"  said {said:.0%}, won {won:.0%}, of {len(band)}", flush=True)


if __name__ == "__main__":
    main()
