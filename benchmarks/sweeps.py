"""Sweeping Tutankhamun's path, through the real firmware and the real table on a stepped clock.

Each path has new UIDs, a speed of 10 to 30 cm/s and a selection of 5 to 50 ms. The hand's speed varies by 20%
from tile to tile. About once a pass it stops, and about once it goes back. It makes whole passes until the
table calls the path complete. With 2% of tags mute, only a quarter of first passes can read all 69.
"""

import random
import time
from collections import Counter
from statistics import median

from benchmarks.figures import Figure, ms, scaled
from benchmarks.hands import Hands
from firmware.emulators.wand import PITCH
from tests.support.stepped import Stepped

MOST_PASSES = 5
IN_A_ROW = 23
HARDER = {
    "tiles 32 mm apart": {"pitch": 32},
    "tiles 28 mm apart": {"pitch": 28},
    "a winding path with its rows 35 mm apart": {"rows": 35},
    "a further 2% of tags wake late": {"late": 0.02},
}


def lay_path(table, tags, chance, players=("North", "South"), pitch=PITCH):
    """Starts a game, and shuffles its tiles into a row. Returns their UIDs in order."""
    path = [uid for uid, piece in tags.items() if piece not in ("mask", "pyramid")]
    chance.shuffle(path)
    table.wand.lay(path, pitch=pitch)
    table.new_game("tutankhamun", players)
    return path


def wind(wand, path, apart):
    """To and fro, in rows that lie so many mm apart."""
    for number, uid in enumerate(path):
        row, place = divmod(number, IN_A_ROW)
        wand.lay([uid], (PITCH * (IN_A_ROW - 1 - place if row % 2 else place), apart * row))


def one_path(data, seed, pitch=PITCH, late=0.0, rows=None):
    """The passes after which the path was called complete, or else "wrong", "moved" or "open"."""
    chance = random.Random(seed)
    with Stepped(data, pins="none", seed=seed, selection=chance.uniform(0.005, 0.05)) as table:
        path = lay_path(table, table.enrol("tutankhamun", chance), chance, pitch=pitch)
        if rows:
            wind(table.wand, path, rows)
        hands, speed = Hands(table, chance), chance.uniform(100, 300)
        table.wand.missed, table.wand.late = 0.02, late
        for passes in range(1, MOST_PASSES + 1):
            hands.sweep(path, speed)
            if not table.run(2)["laying"]:
                actions = table.get("/api/record")["actions"]
                laid = [action.get("tag") for action in actions[: len(path)]]
                return "wrong" if laid != path else "moved" if len(actions) > len(path) else passes
    return "open"


def _outcomes(scratch, total, **table):
    return Counter(one_path(scratch / f"{seed}{table}", seed, **table) for seed in range(total))


def _within(outcomes, passes):
    return sum(outcomes[each] for each in range(1, passes + 1)) / outcomes.total()


def stirred(data, seed, stretch):
    """With a tile missing: the processor's seconds for a first pass, and for the dearest of four more.

    Before each of those, the tiles are stirred within every `stretch` of so many.
    """
    chance, seconds = random.Random(seed), []
    with Stepped(data, pins="none", seed=seed) as table:
        path = lay_path(table, table.enrol("tutankhamun", chance), chance)[:-1]
        for _ in range(5):
            table.wand.places.clear()
            table.wand.lay(path)
            table.wand.sweep(path[0], path[-1])
            began = table.table.ask(time.thread_time)  # the writer's, so the emulator does not count
            table.run(2)
            seconds.append(table.table.ask(time.thread_time) - began)
            parts = [path[at : at + stretch] for at in range(0, len(path), stretch)]
            path = [uid for part in parts for uid in chance.sample(part, len(part))]
    return seconds[0], max(seconds[1:])


def paths(scratch, share):
    outcomes = _outcomes(scratch, total := scaled(200, share))
    yield Figure(f"paths right after one pass, of {total}", f"{_within(outcomes, 1):.1%}")
    for passes, word, target in ((2, "two", 0.85), (3, "three", 0.98)):
        right = _within(outcomes, passes)
        yield Figure(f"within {word}", f"{right:.1%}", "", None, f"{target:.0%}", right >= target)
    yield Figure("wrong and called complete", str(outcomes["wrong"]), "", None, "none", not outcomes["wrong"])
    yield Figure(
        "right, and then it made a move", str(outcomes["moved"]), "", None, "none", not outcomes["moved"]
    )
    for stretch in (69, 10, 3, 2):
        runs = [stirred(scratch / f"stirred {stretch} {n}", n, stretch) for n in range(scaled(5, share))]
        clean, worst = median(run[0] for run in runs), max(run[1] for run in runs)
        what, beside = f"the dearest pass over tiles stirred {stretch} at a time", f"a clean one: {ms(clean)}"
        yield Figure(what, ms(worst), beside, worst / clean, "within 5×", worst <= 5 * clean)
    for what, table in HARDER.items():
        outcomes = _outcomes(scratch, total := scaled(25, share), **table)
        own = f"{_within(outcomes, 3):.0%} within three, {outcomes['wrong']} wrong"
        yield Figure(f"{what}, of {total}", own, "", None, "none wrong", not outcomes["wrong"])
