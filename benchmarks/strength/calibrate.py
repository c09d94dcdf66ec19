"""Holds the coach's chances against how games really end, or fits their scale on other games.

python -m benchmarks.strength.calibrate [--fit] [--games 500] [--level medium] [PLAYERS ...]

Four positions of each game are forecast, and the forecasts are grouped in fifths. Six players use the scale
of five, since their own fit was up to 14 points too sure on the default seed. That seed thus took part in a
choice, so measure six players with `--seed again`.
"""

import argparse
from math import log
from random import Random
from time import process_time

from tqdm import trange

from companion.bots.thinking import until
from companion.games.tutankhamun.bot.chances import SCALES, Scale, chances, outlooks, scaled, sure_winners
from companion.games.tutankhamun.bot.levels import picks
from companion.games.tutankhamun.bot.position import position_of

from .tutankhamun import opening

LOOKS_A_GAME = 4
LOOK_SECONDS = 0.05
"""About what the coach has for one position."""
MOVE_SECONDS = 0.02
TOLERANCE = 0.1


def after(seconds):
    return until(process_time, process_time() + seconds)


def positions(seed, seats, games, level):
    """Some positions of games between bots of that level, each with its game's winners."""
    for game in trange(games, leave=False, disable=None):
        seen, position = [], position_of(opening(f"{seed} {game}", seats).state)
        while not position.winners:
            seen += [position] * (position.asks == "move")
            *_, pick = picks(position, level, after(MOVE_SECONDS))
            position = position.after(pick.choice)
        for earlier in Random(game).sample(seen, LOOKS_A_GAME):
            yield earlier, position.winners


def surprise(cases, scale):
    """The log loss."""
    return -sum(log(scaled(found, scale)[seat]) / len(won) for found, won in cases for seat in won)


def fitted(cases):
    """The least surprising scale, by steps along each of its parts. `cases` are outlooks and winners."""
    scale = Scale(1.0, 1.0, 0.1)
    for step in 0.2, 0.05, 0.01:
        before = None
        while scale != before:
            before = scale
            for part in Scale._fields:
                values = (max(0.0, round(getattr(scale, part) + change, 2)) for change in (0, step, -step))
                scale = min((scale._replace(**{part: v}) for v in values), key=lambda s: surprise(cases, s))
    return scale


def fifths(pairs):
    """For each fifth of the forecasts that has any: their mean, the share that won, and their number."""
    for fifth in range(5):
        if band := [pair for pair in pairs if min(int(5 * pair[0]), 4) == fifth]:
            yield *(sum(column) / len(band) for column in zip(*band, strict=True)), len(band)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", type=int, default=list(SCALES))
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--level", default="medium")
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--seed", help='"fit" with --fit, else "check"')
    arguments, missed = parser.parse_args(), False
    seed = arguments.seed or ("fit" if arguments.fit else "check")
    for seats in arguments.players:
        cases = positions(seed, seats, arguments.games, arguments.level)

        def start(seats=seats):
            return after(LOOK_SECONDS / seats)

        if arguments.fit:
            open_cases = [(outlooks(at, start), won) for at, won in cases if not sure_winners(at)]
            print(f"{seats} players: {fitted(open_cases)}", flush=True)
            continue
        pairs = [
            (chance, (seat in won) / len(won))
            for at, won in cases
            for seat, chance in enumerate(chances(at, start))
        ]
        print(f"{seats} players")
        for said, won, count in fifths(pairs):
            missed |= abs(said - won) > TOLERANCE
            print(f"  said {said:.0%}, won {won:.0%}, of {count}", flush=True)
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
