import pytest

from companion.engine import Illegal
from tests.support.plays import LID, MASK, PASS, game, lay, moves, steal


def laid(path, *actions, **options):
    return game("tutankhamun", [*lay(path), *actions], **options)


def quick(*actions, **options):
    return game("tutankhamun", actions, mode="quick", **options)


def takes(tiles):
    return [{"type": "take", "tile": tile} for tile in tiles.split()]


def refusal(match, action):
    with pytest.raises(Illegal) as caught:
        match.play(action)
    return caught.value.code


@pytest.mark.parametrize(("players", "start"), [(2, 26), (3, 26), (4, 20), (5, 16), (6, 14)])
def test_start_scores(players, start):
    assert game("tutankhamun", players=players).state.scores == (start,) * players


def test_the_laying_ends_with_the_last_tile_in_the_box():
    match = game("tutankhamun")
    assert refusal(match, {"type": "lay", "tile": "mask"}) == "mask_on_path"
    assert refusal(match.play({"type": "lay", "tile": "1a"}), {"type": "lay", "tile": "1a"}) == "all_laid"
    while match.state.asks == "lay":
        assert match.state.to_act is None
        match = match.play(match.state.legal()[0])
    assert (len(match.record.actions), match.state.to_act, len(match.state.legal())) == (69, 0, 70)


def test_moves_go_forward_to_a_tile():
    match = laid("8a 8a 8a 8a", *moves(3, 1))
    codes = [refusal(match, move) for move in moves(2, 3, 5, 0)]
    assert codes == ["behind_pawn", "tile_gone", "no_such_position", "no_such_position"]


def test_clearing_scores_from_the_rear_and_stops_at_a_win():
    path = "2a 4a 2a 4a 8a 8a 8a"
    match = laid(path, *moves(1, 2, 5, 6))
    assert (match.view()["cleared"], match.state.scores) == ([3, 4], (24, 22))
    won = laid(path, *moves(1, 2, 5, 6), start_score=2)
    assert (won.view()["cleared"], won.state.winners, won.state.scores) == ([3], (0,), (0, 2))


def test_the_mask_alone_takes_a_kind_that_nobody_holds():
    match = laid("6a 8a 8a", *moves(70, 2))
    assert (match.state.asks, match.state.to_act) == ("mask", 0)
    assert match.play(MASK).state.scores == (20, 26)
    assert match.play(MASK).state.to_act == 1  # a pawn at the pyramid takes no more turns


THEFT = ("6a 6a coins 8a 6a 8a", *moves(1, 2, 3))


def test_a_theft_moves_a_tile_and_pays_the_victim():
    match = laid(*THEFT)
    assert match.state.legal() == [steal(1, "6a"), PASS]
    after = match.play(steal(1, "6a"))
    assert (after.state.scores, after.view()["kinds"][3]["held"], after.state.to_act) == ((26, 25), [2, 0], 1)
    assert match.play(PASS).state.scores == (26, 26)
    codes = [refusal(match, steal(*theft)) for theft in [(0, "6a"), (1, "lid"), (1, "8a"), (2, "6a")]]
    assert codes == ["own_tile", "not_treasure", "not_held", "no_such_seat"]


def test_with_nothing_to_steal_nothing_is_asked():
    assert laid("6a 8a coins 8a 6a", *moves(1, 2, 3)).state.asks == "move"


def test_house_rules_for_thefts():
    assert laid(*THEFT, steal(1, "6a"), start_score=1).state.winners == (1,)
    spared = laid(*THEFT, steal(1, "6a"), start_score=1, theft_wins=False).state
    assert (spared.scores, spared.over) == ((1, 1), False)
    assert refusal(laid(*THEFT, must_steal=True), PASS) == "must_steal"


def test_several_at_zero_share_unless_overshoot_counts():
    played = ("8a 8a 8a 6a", *moves(1, 2, 3))
    assert laid(*played, start_score=4).state.winners == (0, 1)
    state = laid(*played, start_score=4, overshoot=True).state
    assert (state.winners, state.scores, state.asks, state.to_act) == ((0,), (0, 0), None, None)


def test_the_last_turn_clears_the_path_unless_the_house_says_no():
    played = ("4a 6a 4a", *moves(1, 2, 70, 70))
    assert laid(*played).state.winners == (1,)
    assert laid(*played).state.scores == (22, 20)
    assert laid(*played, final_clearing=False).state.scores == (26, 20)
    assert laid("8a", *moves(70, 70), final_clearing=False).state.winners == (0, 1)


def test_quick_mode_follows_taps():
    match = quick(*takes("lid 2a 2a"))
    assert (match.state.asks, match.state.to_act) == ("lid", 0)
    match = match.play(LID, *takes("4a"), *[{"type": "clear", "tile": "4a"}] * 3)
    assert (match.state.scores, match.state.to_act) == ((24, 21), 0)
    assert refusal(match, takes("4a")[0]) == "none_left"


def test_quick_mode_ends_once_the_path_is_cleared():
    match = quick(*takes("8a"), {"type": "pyramid"}, {"type": "pyramid"})
    assert (match.state.asks, match.view()["mask"]) == ("clear", 1)
    assert refusal(match, {"type": "finish"}) == "unscored"
    state = match.play({"type": "score", "tile": "8a"}, PASS, {"type": "finish"}).state
    assert (state.scores, state.winners) == ((18, 26), (0,))


def test_quick_mode_with_no_taps():
    match = quick({"type": "score", "tile": "6a", "held": [1, 1], "mask": 1}, {"type": "theft", "victim": 0})
    assert (match.state.scores, match.state.to_act) == ((22, 20), None)
    wrong = [
        {"held": [5, 4]},
        {"held": [1, 1, 1]},
        {"held": [1, 1], "mask": 0},
        {"held": [1, 1], "lids": [2, 2]},
    ]
    codes = [refusal(match, {"type": "score", "tile": "8a", **entry}) for entry in wrong]
    assert codes == ["too_many_held", "one_each", "mask_spent", "too_many_lids"]


def test_after_a_clearing_both_modes_ask_the_mover_first():
    tiles = "lid lid 4a 4a 8a 8a"
    on_path = laid("lid lid 4a 4a 4a 4a 8a 8a 8a", *moves(1, 2, 3, 4, 7, 8))
    by_taps = quick(*takes(tiles), *[{"type": "clear", "tile": "4a"}] * 2)
    assert [(match.state.asks, match.state.to_act) for match in (on_path, by_taps)] == [("lid", 1)] * 2
