"""Actions and games for tests to build on."""

import random

from companion.engine import Record
from companion.games import GAMES, replay

NAMES = ("North", "South", "East", "West", "Up", "Down")
COLOURS = ("green", "red", "yellow", "blue")
PASS, LID, MASK = {"type": "pass"}, {"type": "lid"}, {"type": "mask"}
FINISH = {"type": "finish"}
GOBLINS = COLOURS * 4
"""Section 1 is green, 2 red, 3 yellow, 4 blue, 5 green…"""
PLACES = [[x, y] for y in (105, 35, -35, -105) for x in (-105, -35, 35, 105)]


def lay(tiles):
    """A short path."""
    return [*({"type": "lay", "tile": tile} for tile in tiles.split()), {"type": "start"}]


def moves(*places):
    return [{"type": "move", "to": place} for place in places]


def steal(victim, tile):
    return {"type": "steal", "victim": victim, "tile": tile}


def board(goblins=GOBLINS):
    """Lucky crystal n lies beside section n."""
    return [{"type": "lay", "crystal": n} | ({"goblin": g} if g else {}) for n, g in enumerate(goblins, 1)]


def draws(*tokens):
    return [{"type": "draw", "token": token} for token in tokens]


def step(to, guess, shown=None):
    return {"type": "step", "to": to, "guess": guess} | ({"shown": shown} if shown else {})


def visits(*sections):
    return [{"type": "visit", "to": section, "shown": GOBLINS[section - 1]} for section in sections]


def points(round, seat, points, **more):
    return {"type": "points", "round": round, "seat": seat, "points": points, **more}


def rounds(*rows):
    """A score pad's points, row by row."""
    return [points(number, *cell) for number, row in enumerate(rows, 1) for cell in enumerate(row)]


def named(*winners, **more):
    return {"type": "finish", "winners": list(winners), **more}


def close(round):
    return {"type": "close", "round": round}


def game(name, actions=(), players=2, **options):
    return replay(Record(name, NAMES[:players], options, tuple(actions)))


def at_random(match, seed):
    """Plays to the end. Short moves are likelier, so that games are long enough to be eventful."""
    chance = random.Random(seed)
    while not match.state.over:
        legal = match.state.examples()
        match = match.play(chance.choice(legal[:4] if match.state.asks == "move" else legal))
    return match


MODES = [(name, mode) for name, found in GAMES.items() for mode in found.modes]
REFITTED = [(name, mode) for name, mode in MODES if GAMES[name].modes[mode].REFITS]
