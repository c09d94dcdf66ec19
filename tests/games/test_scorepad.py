"""The score pad's rules, by the games that people keep score of."""

from random import Random

import pytest

from companion.engine import Illegal, Malformed, Record
from companion.engine.corrections import correct
from companion.games import replay
from tests.support.plays import FINISH, close, game, named, points, rounds


def pad(*actions, players=2, **options):
    return game("scorepad", actions, players, **options)


def result(match):
    return match.state.over, match.state.scores, match.state.winners


def test_hearts_ends_with_the_round_in_which_somebody_reaches_the_target_and_the_lowest_wins():
    match = pad(*rounds([60, 0, 5], [20, 4, 2]), points(3, 0, 20), players=3, lowest_wins=True, target=100)
    assert result(match) == (False, (100, 4, 7), ())
    assert result(match.play(points(3, 2, 0), points(3, 1, 6))) == (True, (100, 10, 7), (2,))


def test_a_target_that_is_left_again_within_the_round_ends_nothing():
    assert not pad(points(1, 0, 500), points(1, 0, 50), points(1, 1, 0), target=100).state.over


def test_in_uno_one_player_scores_and_the_blanks_are_nothing():
    match = pad(points(1, 2, 300, closes=True), close(2), players=4, target=500)
    assert match.view()["rows"] == [[None, None, 300, None], [None] * 4, [None] * 4]
    assert result(match.play(points(3, 2, 200, closes=True))) == (True, (0, 0, 500, 0), (2,))


def test_wizard_has_its_rounds_and_its_losses():
    match = pad(*rounds([-10, 30], [-20, -40]), rounds=3)
    assert match.view()["question"]["text"] == "Round 3 of 3."
    assert result(match.play(points(3, 1, -30), points(3, 0, -5))) == (True, (-35, -40), (0,))


def test_a_single_scoring_of_eight_may_be_a_tie():
    names = tuple(f"Player {n}" for n in range(1, 9))
    match = replay(Record("scorepad", names, {"rounds": 1}, tuple(rounds([1, 9, 3, 4, 5, 6, 7, 9]))))
    assert match.state.events[-1].text == "Player 2, Player 8 share the win!"


@pytest.mark.parametrize(
    ("options", "winners"),
    [
        ({}, ()),
        ({"target": 30}, (0,)),
        ({"target": 31}, ()),
        ({"target": 31, "lowest_wins": True}, (0,)),
        ({"target": 30, "lowest_wins": True}, ()),
    ],
)
def test_alone_there_is_only_the_target_to_beat(options, winners):
    assert result(pad(*rounds([10], [20]), players=1, rounds=2, **options)) == (True, (30,), winners)


def test_ending_by_hand_counts_a_round_that_has_begun_and_an_empty_pad_has_no_winner():
    assert pad(*rounds([1, 2]), FINISH).view()["rows"] == [[1, 2]]
    assert result(pad(*rounds([1, 2]), points(2, 0, 5), FINISH)) == (True, (6, 2), (0,))
    assert (result(pad(FINISH)), pad(FINISH).state.events[-1].code) == ((True, (0, 0), ()), "game_over")


def test_an_earlier_cell_is_written_over_and_between_rounds_that_can_end_the_game():
    played = rounds([10, 5], [10, 5])
    assert pad(*played, points(1, 0, 1)).view()["rows"] == [[1, 5], [10, 5], [None, None]]
    assert not pad(*played, points(3, 1, 0), points(1, 0, 40), target=50).state.over
    assert result(pad(*played, points(1, 0, 40), target=50)) == (True, (50, 10), (0,))


def test_any_points_can_be_taken_out_and_the_later_rounds_stay():
    fixed = correct(pad(*rounds([1, 2], [3, 4], [5, 6])), {"type": "remove", "at": 2})
    assert (fixed.match.view()["rows"][:3], fixed.dropped) == ([[1, None], [3, 4], [5, 6]], [])


UNO = points(1, 0, 60, closes=True), points(2, 1, 300, closes=True), points(3, 1, 250, closes=True)


def test_editing_a_cell_never_removes_another():
    match = pad(*UNO, target=500).play(points(1, 0, 655, after_end=True))
    assert result(match) == (True, (655, 550), (0,))
    assert result(match.play(points(1, 0, 65, after_end=True))) == (True, (65, 550), (1,))
    listed = correct(pad(*UNO, target=500), {"type": "amend", "at": 1, "fields": {"points": 655}})
    assert (result(replay(listed.match.record)), listed.dropped) == ((True, (655, 550), (0,)), [])


@pytest.mark.parametrize(
    ("end", "options", "over"),
    [([], {"target": 500}, False), ([], {"rounds": 3}, True), ([FINISH], {}, True)],
)
def test_a_finished_game_goes_on_only_if_the_edited_points_had_ended_it(end, options, over):
    view = pad(*UNO, *end, points(3, 1, 25, after_end=True), **options).view()
    assert (view["over"], view["rows"][2:]) == (over, [[None, 25]] + [[None, None]] * (not over))
    assert view["rewritten"] == [{"round": 3, "seat": 1, "was": 250}]


def test_points_that_were_written_over_block_no_target():
    match = pad(*rounds([250, 5], [10, 5]), points(1, 0, 25))
    fixed = correct(match, {"type": "rules", "options": {"target": 100}}).match
    assert result(replay(fixed.record)) == (False, (35, 10), ())
    assert result(fixed.play(points(3, 0, 65), points(3, 1, 0))) == (True, (100, 10), (0,))


@pytest.mark.parametrize("seed", range(20))
def test_after_any_edits_and_targets_the_game_is_what_the_paper_says(seed):
    chance = Random(seed)
    paper = [[chance.randint(-9, 40) for _ in range(3)] for _ in range(4)]
    match, target = pad(*rounds(*paper), players=3), 999
    for _ in range(12):
        round, seat, value = chance.randint(1, 4), chance.randrange(3), chance.choice((-5, 20, 300))
        if chance.random() < 0.3:
            target = chance.choice((30, 100, 400))
            match = correct(match, {"type": "rules", "options": {"target": target}}).match
        else:
            paper[round - 1][seat] = value
            match = match.play(points(round, seat, value, after_end=match.state.over))
        totals = tuple(map(sum, zip(*paper, strict=True)))
        winners = tuple(seat for seat in range(3) if totals[seat] == max(totals) >= target)
        assert (match.view()["rows"][:4], result(match)) == (paper, (bool(winners), totals, winners))


@pytest.mark.parametrize("seed", range(10))
def test_the_order_within_a_round_changes_nothing(seed):
    chance = Random(seed)
    table = [[chance.randint(-50, 50) for _ in range(5)] for _ in range(6)]
    mixed = sorted(rounds(*table), key=lambda action: (action["round"], chance.random()))
    view = pad(*mixed, players=5, rounds=6).view()
    assert (view["rows"], view["scores"]) == (table, [sum(column) for column in zip(*table, strict=True)])


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (close(1), "scorepad_round_over"),
        (points(4, 0, 1), "scorepad_round_ahead"),
        (points(3, 0, 1), "game_over"),
        (points(3, 0, 1, after_end=True), "game_over"),
        (points(2, 2, 1), "no_such_seat"),
        (points(2, -1, 1), "no_such_seat"),
        (points(2, 0, 1.005), "scorepad_decimals"),
        (points(2, 0, float("nan")), "not_integer"),
        (points(2, 0, True), "not_integer"),
        (named(2), "no_such_seat"),
        (points(2, 0, -(10**9)), "out_of_range"),
    ],
)
def test_a_refusal_names_its_cause(action, code):
    with pytest.raises((Illegal, Malformed)) as refusal:
        pad(*rounds([1, 2]), rounds=2).play(action)
    assert refusal.value.code == code


def test_the_sheet_has_a_row_for_each_round():
    match = pad(*rounds([1, -2]), points(2, 1, 5), FINISH)
    rows = [(row.what.text, *row.points, *row.totals) for row in match.game.sheet(match.state, ())]
    assert rows == [("Round 1", 1, -2, 1, -2), ("Round 2", None, 5, 1, 3)]


def test_a_correction_that_empties_a_round_keeps_the_later_ones():
    fixed = correct(pad(*UNO), {"type": "remove", "at": 1})
    emptied = correct(fixed.match, {"type": "remove", "at": 1})
    assert (emptied.match.view()["rows"][:3], emptied.dropped) == ([[None] * 2, [None] * 2, [None, 250]], [])


def test_a_tie_break_holds_for_as_long_as_the_tie_does():
    broken = pad(*rounds([80, 80, 7]), named(1, tie_break=True), players=3, rounds=1)
    assert result(broken) == (True, (80, 80, 7), (1,))
    assert broken.play(points(1, 2, 9, after_end=True)).state.winners == (1,)
    assert broken.play(points(1, 0, 81, after_end=True)).state.winners == (0,)
    assert correct(broken, {"type": "amend", "at": 1, "fields": {"points": 81}}).match.state.winners == (0,)
    assert not pad(
        *rounds([80, 80]),
        named(1, tie_break=True),
        *[points(1, seat, 8, after_end=True) for seat in (0, 1)],
        target=50,
    ).state.over


def test_winners_who_are_named_stay_whatever_the_points():
    match = pad(*rounds([9, 1]), named(1), points(1, 0, 20, after_end=True))
    assert result(match) == (True, (20, 1), (1,))
    assert match.play(FINISH | {"after_end": True}).state.winners == (0,)


@pytest.mark.parametrize(
    ("actions", "options", "winners", "winnable"),
    [
        ([named()], {}, (), True),
        ([named(0)], {}, (0, 1), True),
        ([*rounds([5, 5]), FINISH], {}, (), False),
        ([*rounds([5, 5]), named()], {}, (), True),
        (rounds([4, 6]), {"target": 10}, (0, 1), True),
        (rounds([4, 5]), {"target": 10, "rounds": 1}, (), True),
    ],
)
def test_together_all_win_or_none(actions, options, winners, winnable):
    state = pad(*actions, together=True, **options).state
    assert (state.over, state.winners, state.winnable) == (True, winners, winnable)


def test_a_teams_total_is_the_sum_of_its_seats():
    match = pad(*rounds([9, 6, 0, 5]), players=4, teams=[0, 1, 0, 1], target=11)
    assert result(match) == (True, (9, 6, 0, 5), (1, 3))
    with pytest.raises(Malformed, match="not both"):
        pad(teams=[0, 1], together=True)


def test_a_seat_has_no_score_only_if_no_round_has_counted_its_blank():
    assert pad(named(1)).view()["scores"] == [None, None]
    assert pad(points(1, 0, 3), named(1), points(1, 0, 4, after_end=True)).view()["scores"] == [4, None]
    assert pad(points(1, 0, 3, closes=True), named(1)).view()["scores"] == [3, 0]
    assert pad(points(1, 0, 3), FINISH).view()["scores"] == [3, 0]


def test_named_rows_are_all_scored_before_the_target_counts():
    match = pad(*rounds([30, 2]), categories=["Birds", "Eggs"], target=10, rounds=1)
    assert match.view()["question"]["text"] == "Eggs."
    end = match.play(points(2, 0, 1), points(2, 1, 40))
    assert [row.what.text for row in end.game.sheet(end.state, ())] == ["Birds", "Eggs"]
    assert end.state.winners == (1,)


@pytest.mark.parametrize("seed", range(5))
def test_hundredths_add_up_exactly(seed):
    chance = Random(seed)
    cents = [chance.randint(-(10 ** chance.randint(1, 10)), 10 ** chance.randint(1, 10)) for _ in range(60)]
    match = pad(*rounds(*([a / 100, b / 100] for a, b in zip(cents, sorted(cents), strict=True))), FINISH)
    assert result(match) == (True, (sum(cents) / 100,) * 2, (0, 1))


@pytest.mark.parametrize("played", [rounds([1, 2]), [points(1, 0, 1, closes=True)], rounds([1, 2], [3])])
def test_somebody_joins_and_the_round_stays_the_same(played):
    before = pad(*played)
    after = replay(correct(before, {"type": "rules", "options": {}, "joins": "West"}).match.record)
    assert after.view()["rows"] == [[*row, None] for row in before.view()["rows"]]


def test_nobody_joins_a_game_with_rules_of_its_own():
    with pytest.raises(Illegal, match="Nobody can join"):
        correct(game("kobolde", mode="quick"), {"type": "rules", "options": {}, "joins": "West"})
