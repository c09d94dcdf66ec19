import pytest

from companion.engine import Malformed
from tests.games.test_tutankhamun import refusal
from tests.support.plays import PASS, board, draws, game, step

LINE = [[0, 1], *([n, n + 1] for n in range(1, 16))]


def begun(*actions, **options):
    """North seeks 3, and South seeks 2."""
    return game("kobolde", [*board(), *draws(3, 2), *actions], **options)


def asked(match):
    return match.state.asks, match.state.to_act


def test_right_goes_on_and_wrong_passes_the_turn():
    assert asked(begun(step(1, "green"))) == ("step", 0)
    match = begun(step(1, "red"))
    assert (asked(match), match.view()["at"], match.view()["shown"]) == (("step", 1), 1, "green")


def test_a_find_draws_a_new_token_and_passes_the_turn():
    match = begun(step(3, "yellow"))
    assert (asked(match), match.state.scores) == (("draw", 0), (1, 0))
    assert [refusal(match, *draws(token)) for token in (2, 3, 17)] == [
        *["drawn_already"] * 2,
        "one_to_sixteen",
    ]
    assert asked(match.play(*draws(9))) == ("step", 1)


def test_a_wrong_guess_finds_nothing_unless_lenient():
    assert begun(step(3, "red")).state.scores == (0, 0)
    assert begun(step(3, "red"), lenient=True).state.scores == (1, 0)


def test_a_crystal_left_at_your_section_is_yours():
    match = begun(step(2, "blue"))
    assert (asked(match), match.state.scores) == (("draw", 1), (0, 1))
    assert asked(match.play(*draws(9))) == ("step", 0)


def test_the_last_crystal_wins_at_once():
    assert begun(step(3, "yellow"), crystals_to_win=1).state.winners == (0,)
    assert begun(step(3, "yellow"), head_start=[3, 0]).state.winners == (0,)


def test_paths():
    match = begun(paths=LINE)
    assert (match.view()["next"], refusal(match, step(2, "red"))) == ([1], "no_path")
    match = match.play(step(1, "green"), step(2, "red"), step(1, "green"))
    assert [refusal(match, step(to, "red")) for to in (0, 1, 3)] == [
        "centre_again",
        "stands_there",
        "no_path",
    ]
    assert game("kobolde", paths=LINE[:14]).view()["events"][0]["params"] == {"sections": [15, 16]}


def test_what_is_shown_is_the_truth_from_then_on():
    assert asked(begun(step(1, "red", "red"), step(5, "green"), step(1, "red"))) == ("step", 0)
    unread = game("kobolde", [*board([None] * 16), *draws(3, 2)])
    assert refusal(unread, step(1, "red")) == "needs_shown"
    assert asked(unread.play(step(1, "red", "red"), step(5, "red", "red"), step(1, "red"))) == ("step", 0)


@pytest.mark.parametrize(
    ("clockwise", "corners", "shows"),
    [(True, None, "red"), (False, None, "blue"), (True, ["red", "green", "yellow", "blue"], "yellow")],
)
def test_a_quarter_turn(clockwise, corners, shows):
    match = begun(step(3, "yellow"), *draws(9), quarter_turn=True, corners=corners)
    assert (asked(match), asked(match.play(PASS))) == (("turn", 0), ("step", 1))
    assert refusal(match, {"type": "turn", "section": 3, "clockwise": True}) == "under_crystal"
    match = match.play({"type": "turn", "section": 1, "clockwise": clockwise}, step(1, "green"))
    assert match.view()["shown"] == shows


def test_goblins_are_listed_only_with_hints_or_afterwards():
    steps = step(1, "red"), step(4, "blue")
    assert (begun(*steps).view()["goblins"], begun(*steps).view()["seen"]) == (None, None)
    assert begun(*steps, hints="seen").view()["seen"][:5] == [True, False, False, True, False]
    assert begun(*steps, hints="seen").view()["goblins"] is None
    assert begun(*steps, hints="colours").view()["goblins"][:4] == ["green", None, None, "blue"]
    assert begun(step(3, "yellow"), crystals_to_win=1).view()["goblins"][:2] == ["green", "red"]


@pytest.mark.parametrize(
    "options",
    [
        {"crystals_to_win": 9},
        {"paths": [[1, 2]]},
        {"paths": [[0, 1], [2, 2]]},
        {"paths": [[0, 17]]},
        {"corners": ["red"] * 4},
        {"head_start": [4, 0]},
        {"head_start": [1]},
    ],
)
def test_impossible_options(options):
    with pytest.raises(Malformed):
        game("kobolde", **options)


def test_quick_mode_counts_finds():
    finds = [{"type": "find", "seat": 1, "crystal": n} for n in (5, 6, 7)]
    match = game("kobolde", finds, mode="quick")
    assert (asked(match), refusal(match, finds[0])) == (("find", None), "found_already")
    assert match.play({"type": "find", "seat": 1}).state.winners == (1,)


def test_paths_that_were_only_half_entered_do_not_stop_the_game():
    assert begun(step(1, "green"), paths=[[0, 1]]).view()["next"] == list(range(2, 17))
