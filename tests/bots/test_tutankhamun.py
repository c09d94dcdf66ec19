import json
from random import Random

import pytest

from tests.bots.helpers import advice, analysis, shuffled, slow
from tests.support.plays import MASK, PASS, at_random, game, lay, moves, steal


def tut(tiles, *actions, **options):
    return game("tutankhamun", [*lay(tiles), *actions], **options)


@pytest.mark.parametrize("players", [2, 3, *map(slow, range(4, 7))])
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_bots_play_whole_games(level, players):
    match = shuffled(players, players, must_steal=players % 2 == 0)
    while not match.state.over:
        action, reason = advice(match, level, looks=5)
        assert action in match.state.legal()
        assert reason.text.endswith(".")
        match = match.play(action)


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_winning_tile_is_taken_however_far_it_lies(level):
    match = tut("8a 8b 8c 6a 6b " * 5 + "1a 8a 8b 8c 6a 6b", start_score=1)
    action, reason = advice(match, level, looks=0)
    assert (action, reason.code) == ({"type": "move", "to": 26}, "why_wins")


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_theft_that_gives_the_rival_the_last_point_is_declined(level):
    match = tut("8a 8a coins 8a 6a 6a", *moves(1, 2, 3), start_score=1)
    assert steal(1, "8a") in match.state.legal()
    assert advice(match, level).action == PASS


def test_the_mask_is_played_for_the_win():
    match = tut("8a 8a 4a", *moves(1, 2, 70, 3), start_score=8)
    assert advice(match).action == MASK


def forced(state, seat):
    """By plain minimax on the engine: 2 if the seat can force a win, 1 for a share, else 0."""
    if state.over:
        return (seat in state.winners) * (2 if len(state.winners) == 1 else 1)
    best, ideal, results = *((max, 2) if state.to_act == seat else (min, 0)), []
    for action in state.legal():
        results.append(forced(state.apply(action), seat))
        if results[-1] == ideal:
            break
    return best(results)


@pytest.mark.slow
def test_endings_are_solved_exactly():
    results = set()
    for seed in range(30):
        chance = Random(seed)
        players = chance.choice([2, 2, 3])
        tiles = chance.sample(["8a"] * 4 + ["4a"] * 3 + ["2a", "2a", "1a", "coins", "lid"], 9 - players)
        match = tut(" ".join(tiles), players=players, start_score=chance.choice([5, 8, 12]))
        match = match.play(chance.choice(match.state.legal()[:4]))
        state = match.state
        outcomes = {str(action): forced(state.apply(action), state.to_act) for action in state.legal()}
        action, reason = advice(match)
        results.add(best := max(outcomes.values()))
        assert outcomes[str(action)] == best
        assert (reason.code in ("why_wins", "why_forced_win")) == (best == 2)
        assert (reason.code == "why_forced_share") == (best == 1)
    assert results == {0, 1, 2}


@pytest.mark.parametrize(("stronger", "weaker"), [("medium", "easy"), slow("hard", "medium")])
def test_each_level_beats_the_one_below(stronger, weaker):
    wins = 0
    for number in range(12):
        match, seat = shuffled(number // 2), number % 2
        while not match.state.over:
            match = match.play(advice(match, stronger if match.state.to_act == seat else weaker, 40).action)
        wins += match.state.winners == (seat,)
    assert wins >= 8


@pytest.mark.parametrize("players", [2, slow(3), slow(6)])
def test_the_analysis_has_chances_and_moments(players):
    match = at_random(shuffled(1, players, start_score=8), 1)
    found = json.loads(json.dumps(analysis(match)))
    played = match.record.actions[69:]
    assert len(found["moves"]) == len(found["chances"]) - 1 == len(played)
    assert all(len(row) == players and sum(row) == pytest.approx(1, abs=0.01) for row in found["chances"])
    assert [seat for seat, chance in enumerate(found["chances"][-1]) if chance] == found["winners"]
    costs = [moment["better"]["chance"] - moment["played"]["chance"] for moment in found["moments"]]
    assert len(costs) == 3 and costs == sorted(costs, reverse=True) and costs[-1] > 0
    for moment in found["moments"]:
        before = match.with_actions(match.record.actions[: 68 + moment["move"]]).state
        assert moment["seat"] == before.to_act
        assert moment["played"]["action"] == played[moment["move"] - 1] != moment["better"]["action"]
        assert moment["better"]["action"] in before.legal()
        assert moment["played"]["chance"] == found["chances"][moment["move"]][moment["seat"]]
        assert moment["line"] in found["lines"]


def test_the_coach_finds_the_win_that_was_thrown_away():
    (moment,) = analysis(tut("8a 1a 8a", *moves(1, 2), start_score=1), 3000)["moments"]
    assert (moment["move"], moment["played"]["chance"], moment["better"]["chance"]) == (1, 0, 1)
    assert moment["better"]["action"] == {"type": "move", "to": 2}


def test_a_best_move_made_by_a_tap_is_no_mistake():
    found = analysis(tut("8a 1a 8a", {"type": "move", "to": 2, "tag": "04A1B2C3"}, start_score=1))
    assert (found["moments"], found["lines"][-1]["code"]) == ([], "no_moments")


@pytest.mark.parametrize("played", [0, 30, 69, 75])
def test_an_unfinished_game_is_analysed_as_far_as_it_went(played):
    match = at_random(shuffled(2), 2)
    found = analysis(match.with_actions(match.record.actions[:played]))
    assert found["lines"][0]["code"] == "analysis_unfinished"
    assert len(found["moves"]) == max(played - 69, 0)


def test_only_a_win_in_one_move_is_called_sure():
    """The first seat can force this win, but needs two moves for it."""
    match = tut("1a 1b 1c", *moves(1, 2, 3), start_score=2)
    start, _, last, _ = analysis(match, 3000)["chances"]
    assert (0.5 < start[0] < 0.97, last) == (True, [1, 0])
