"""Whole games through the emulated hardware, with careless hands: how many gestures does a game cost?

Presses and taps count, but not moving the magic crystal, which the bare game needs too, nor the cards that
start a game. A gesture that does not count is made again. Each game of Kobolde is played both ways.
"""

import random
from statistics import mean

from benchmarks import sweeps
from benchmarks.figures import Figure, scaled
from benchmarks.goblins import kobolde
from benchmarks.hands import Hands
from companion.engine import Record
from companion.games import replay
from tests.support.stepped import Stepped

PLAYERS = ("North", "East", "South")


def tutankhamun(scratch, share):
    games = [_tutankhamun(scratch / f"tutankhamun-{seed}", seed) for seed in range(scaled(20, share))]
    passes, seconds, gestures, actions = (mean(each) for each in zip(*games, strict=True))
    yield Figure("Tutankhamun's set-up: sweeps", f"{passes:.2f}", "tile by tile: 69 taps")
    yield Figure("its first sweep takes", f"{seconds:.1f} s", "", None, "under 20 s", seconds < 20)
    beside, target = f"{actions:.1f} moves and answers", "one a move or answer"
    yield Figure("its play: gestures", f"{gestures:.1f}", beside, None, target, gestures == actions)


def _tutankhamun(data, seed):
    """Each move goes to one of the next four tiles. A gesture that fails is made again, and counted."""
    chance = random.Random(seed)
    with Stepped(data, seed=seed) as table:
        hands, tags = Hands(table, chance), table.enrol("tutankhamun", chance)
        path = sweeps.lay_path(table, tags, chance, PLAYERS)
        table.wand.missed, seconds = 0.02, []
        while table.state["laying"]:
            assert len(seconds) < 10, "the path is never complete"
            seconds.append(hands.sweep(path, 200))
            table.run(2)
        hands.phase, match = "play", replay(Record.from_json(table.get("/api/record")))
        assert list(match.laid_tags()) == path, "the path is wrong, or the sweep has made a move"
        while not match.state.over:
            action = chance.choice(match.state.legal()[: 4 if match.state.asks == "move" else None])
            played = len(match.record.actions)
            while table.state["played"] == played:
                assert hands.counts["play"] < 1000, "a gesture never counts"
                for gesture in match.scanner().gestures(action):
                    hands.make(gesture, tags)
            match = match.play(*table.get("/api/record")["actions"][played:])
            (made,) = match.record.actions[played:]
            assert action.items() <= made.items(), "a gesture has made another move"
    return len(seconds), seconds[0], hands.counts["play"], len(match.record.actions) - len(path)


GAMES = [tutankhamun, kobolde]


def count(scratch, share):
    for game in GAMES:
        yield from game(scratch, share)
