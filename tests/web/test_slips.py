"""One human slip in a true game, mended through the routes: the game must end as it really did."""

from collections import Counter

import pytest

from tests.support.plays import REFITTED
from tests.support.slips import late_swap, slip_and_mend

SEEDS = (*range(11), 45)  # in the last, a lid is tapped while the wrong player is asked


@pytest.mark.parametrize(("name", "mode"), REFITTED)
@pytest.mark.slow
def test_a_mended_game_ends_like_the_true_one(bare, name, mode):
    met = sum((slip_and_mend(bare, name, mode, seed) for seed in SEEDS), Counter())
    assert met.keys() >= {"forgotten", "mistaken", "extra"} | ({"asked"} if mode == "laid" else set())


@pytest.mark.slow
def test_after_a_late_swap_the_board_is_as_the_table_believes(bare):
    seeds = (*range(12), 77)  # the last has more to put back than a notice lists of other things
    met = sum((late_swap(bare, seed) for seed in seeds), Counter())
    assert met.keys() >= {"asked", "turned back", "given to another"}
