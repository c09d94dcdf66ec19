from itertools import count
from random import Random

import pytest

from companion.bots import thinking
from companion.games.tutankhamun.tiles import ON_PATH
from tests.support.plays import game, lay

BOX = [kind for kind, tiles in ON_PATH.items() for _ in range(tiles)]
PATIENCE = 60  # seconds, for a loaded machine


def slow(*values, **options):
    return pytest.param(*values, marks=pytest.mark.slow, **options)


def shuffled(seed, players=2, tiles=69, **options):
    path = lay(" ".join(Random(seed).sample(BOX, tiles)))
    return game("tutankhamun", path[: len(BOX)], players, **options)


def after_looks(looks):
    """A clock that runs by how often it is read, so that a search is the same on any machine."""
    return thinking.until(count().__next__, looks)


def advice(match, level="hard", looks=10**6):
    *_, last = thinking.advise(match, level, after_looks(looks))
    return last


def analysis(match, looks=300):
    return thinking.analyse(match, lambda share: after_looks(looks * share), lambda done, total: None)
