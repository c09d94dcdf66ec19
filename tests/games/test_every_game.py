"""What holds for every game in every mode."""

from random import Random

import pytest

from companion.engine import check_game
from companion.games import GAMES
from companion.plugins import check_catalogues, folder_of, own_brain
from tests.support.plays import MODES


def eventful(state):
    """Whole paths, short moves and no early finish."""
    legal = state.examples()
    if state.asks == "points" and len(state.rows) > 4:  # nothing else ends a score pad
        return legal
    kept = [action for action in legal if action["type"] not in ("start", "finish")] or legal
    if finds := [action for action in kept if action["type"] == "find"]:
        return finds * 2 + kept[:16] + kept[-4:]
    return kept[:5] if state.asks == "move" else kept


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 8))])
@pytest.mark.parametrize(("name", "mode"), MODES)
def test_random_play_and_random_gestures(name, mode, seed):
    game = GAMES[name]
    brain = own_brain(game.package) if seed == 2 else None
    # One game's path ends early.
    choices = eventful if seed or mode == "tray" else lambda state: state.examples()
    ((match, gestured),) = check_game(game, Random(seed), mode, brain, choices)
    is_board = name != "scorepad"
    # A score pad may have negative scores, no winner, and no gesture that plays. Our board games may not.
    assert not is_board or all(min(state.scores) >= 0 for state in match.states())
    scores, winners = match.state.scores, match.state.winners
    best = (max if game.highest_wins_with(match.state.options) else min)(scores)
    if mode == "quest":  # played together, and a visit takes more gestures than chance strings together
        assert len(winners) in (0, len(scores))
        return
    assert all(scores[seat] == best for seat in winners)
    assert not is_board or (winners and (gestured or mode not in game.scanners))


@pytest.mark.parametrize("name", GAMES)
def test_our_own_games_pass_what_is_checked_of_a_plug_in_at_the_start(name):
    check_catalogues(folder := folder_of(GAMES[name]))
    assert list(folder.glob("translations/*.po"))
    assert bool(own_brain(GAMES[name].package)) == bool(GAMES[name].levels)
