"""Whole games, as a full box gives them."""

import random

from companion.games import GAMES
from tests.support import plays


def shuffled_path(seed):
    pieces = GAMES["tutankhamun"].pieces
    tiles = [
        tile for tile, copies in pieces.items() if tile not in ("mask", "pyramid") for _ in range(copies)
    ]
    random.Random(seed).shuffle(tiles)
    return [{"type": "lay", "tile": tile} for tile in tiles]


def tutankhamun(seed, players=2):
    return plays.at_random(plays.game("tutankhamun", shuffled_path(seed), players), seed)


def kobolde(seed, **options):
    return plays.at_random(plays.game("kobolde", plays.board(), **options), seed)
