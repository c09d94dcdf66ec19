"""Whole games by hands that make every slip of a sweep. `python -m benchmarks careless` plays 200."""

import pytest

from benchmarks.careless import one_game


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_the_result_is_the_true_one_or_the_table_asked(tmp_path, seed):
    assert one_game(tmp_path / "data", seed)["swept in play"]
