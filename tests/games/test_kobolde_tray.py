"""Kobolde's tray mode, in which nothing is laid or drawn."""

from random import Random

import pytest

from companion.bots.thinking import advise, analyse
from companion.engine import Illegal, Malformed, Record
from companion.engine.corrections import correct
from companion.games import replay
from tests.games.test_tutankhamun import refusal
from tests.support.plays import GOBLINS, NAMES, PLACES, game, step


def find(seat):
    return {"type": "find", "seat": seat}


def seeks(*sections):
    return [{"type": "seek", "section": section} for section in sections]


def tray(*actions, players=2, **options):
    return game("kobolde", actions, players, mode="tray", **options)


def with_bot(*actions, bots=(None, "hard"), **options):
    options = {"mode": "tray", "crystals_to_win": 2, **options}
    return replay(Record("kobolde", NAMES[: len(bots)], options, actions, bots))


RIGHT, WRONG = step(6, "red", "red"), step(6, "blue", "red")


def test_it_begins_with_a_step_and_goes_by_what_the_pendulum_shows():
    assert (tray().state.asks, tray().state.to_act, tray().view()["laying"]) == ("step", 0, False)
    assert [tray(first).state.to_act for first in (RIGHT, WRONG)] == [0, 1]
    assert refusal(tray(), step(6, "red")) == "needs_shown"
    turned = tray(RIGHT, step(7, "red", "red"), step(6, "red", "yellow"))
    assert (turned.state.to_act, turned.view()["shown"]) == (1, "yellow")
    assert tray(RIGHT, step(7, "red", "red"), step(6, "red")).state.to_act == 0


def test_a_find_follows_a_right_step_or_begins_a_turn():
    for match, seat in (tray(RIGHT), 0), (tray(WRONG), 1):
        after = match.play(find(seat))
        assert (after.state.scores[seat], after.state.to_act, after.view()["taken"]) == (1, 1 - seat, [6])
        assert refusal(match, find(1 - seat)) == "not_finders_turn"
        assert [refusal(after, find(each)) for each in (0, 1)] == ["counted_already"] * 2
    assert refusal(tray(), find(0)) == "nothing_in_centre"
    assert tray(RIGHT, find(0), crystals_to_win=1).state.winners == (0,)


def test_a_second_find_at_a_section_is_refused_but_a_stored_one_keeps_its_result():
    back = RIGHT, find(0), step(7, "red", "red"), RIGHT
    assert (refusal(tray(*back), find(1)), find(1) in tray(*back).state.legal()) == ("counted_already", False)
    assert replay(Record("kobolde", NAMES[:2], {"mode": "tray"}, (*back, find(1)))).state.scores == (1, 1)
    unplaced = {"type": "step", "guess": "red", "shown": "red"}
    assert tray(unplaced, find(0), unplaced).play(find(1)).state.scores == (1, 1)


def test_a_correction_puts_no_second_find_on_a_section_and_keeps_a_stored_one():
    there, back = step(7, "red", "red"), (RIGHT, find(0), step(7, "red", "red"), RIGHT)
    with pytest.raises(Illegal, match="counted already"):
        correct(tray(*back), {"type": "insert", "at": 5, "action": find(1)})
    moved = {"type": "replace", "at": 4, "action": RIGHT}
    fixed = correct(tray(RIGHT, find(0), there, step(8, "red", "red"), find(1)), moved)
    assert (fixed.match.state.scores, [why.code for _, why in fixed.dropped]) == ((1, 0), ["counted_already"])
    stored = replay(Record("kobolde", NAMES[:2], {"mode": "tray"}, (*back, find(1))))
    assert correct(stored, {"type": "amend", "at": 3, "fields": {"to": 8}}).match.state.scores == (1, 1)


def test_a_gentle_find_comes_after_the_turn_has_passed_and_before_the_next_step():
    match = tray(WRONG, players=3, lenient=True)
    assert match.view()["finders"] == [0, 1]
    assert (match.play(find(0)).state.scores, match.play(find(0)).state.to_act) == ((1, 0, 0), 1)
    assert match.play(find(1)).state.to_act == 2
    assert refusal(match.play(step(7, "red", "red")), find(0)) == "not_finders_turn"


def test_the_first_step_goes_to_a_central_section_unless_the_paths_say_otherwise():
    assert tray(places=PLACES).view()["next"] == [6, 7, 10, 11]
    assert refusal(tray(places=PLACES), step(1, "red", "red")) == "not_central"
    assert len(tray(RIGHT, places=PLACES).view()["next"]) == 15
    assert tray(places=PLACES[1:] + PLACES[:1]).view()["next"] == [5, 6, 9, 10]
    assert tray(places=PLACES, paths=[[0, 1], [1, 2]]).view()["next"] == [1]
    for wrong in (PLACES[1:], [[0]] * 16, [[0, 5000]] * 16, 0, "x"):
        with pytest.raises(Malformed):
            tray(places=wrong)


def test_a_step_may_leave_its_section_out():
    match = tray(RIGHT, {"type": "step", "guess": "red", "shown": "red"}, paths=[[0, 6], [6, 7]])
    assert (match.view()["at"], match.view()["shown"], len(match.view()["next"])) == (None, "red", 16)
    assert (match.play(find(0)).state.scores, match.play(find(0)).view()["taken"]) == ((1, 0), [])
    assert [each.code for each in match.play(RIGHT).state.put_back(match.state)] == ["back_before"]


def test_a_bot_seeks_drawn_sections_and_takes_no_real_crystal():
    assert (with_bot().state.asks, with_bot().state.to_act) == ("seek", 1)
    assert refusal(with_bot(*seeks(7)), *seeks(7)) == "sought_already"
    begun = with_bot(*seeks(7, 6), WRONG)
    assert (begun.view()["sought"], refusal(begun, find(1))) == ([None, 7], "bots_find")
    found = begun.play(step(7, "red", "red"))
    assert (found.state.scores, found.view()["sought"], found.view()["finders"]) == ((0, 1), [None, 6], [0])
    assert [each.code for each in found.state.put_back(begun.state)] == ["back_magic"]
    assert found.play(WRONG).state.winners == (1,)  # its turn begins at its section
    assert begun.play(step(7, "red", "blue")).state.scores == (0, 0)
    assert with_bot(*seeks(7, 6), WRONG, step(7, "red", "blue"), lenient=True).state.scores == (0, 1)


def test_bots_keep_to_neighbours_on_open_paths_and_finish_a_game_that_can_be_reviewed():
    sections = Random(1).sample(range(1, 17), 4)
    match = with_bot(*seeks(*sections), bots=("hard", "easy"), places=PLACES)
    while not match.state.over:
        action = next(advise(match, match.bot, lambda: True)).action
        if at := match.state.at:
            assert abs(action["to"] - at) in (1, 4)
        match = match.play(action | {"shown": GOBLINS[action["to"] - 1]})
    review = analyse(match, lambda share: lambda: True, lambda *_: None)
    seen = [each for each in review["board"] if each["shown"]]
    assert seen and all(each["goblin"] == GOBLINS[each["section"] - 1] for each in seen)


@pytest.mark.parametrize("hints", ["none", "seen", "colours"])
def test_earlier_goblins_show_only_with_memory_help(hints):
    one, other = (tray(step(6, c, c), step(7, "blue", "blue"), hints=hints).view() for c in ("red", "green"))
    assert (one == other) == (hints != "colours")
    assert (one["seen"] is not None) == (hints != "none")


def test_a_forgotten_find_is_inserted_and_gives_the_later_steps_to_their_players():
    match = tray(RIGHT, step(7, "red", "red"), step(8, "red", "blue"), players=3)
    fixed = correct(match, {"type": "insert", "at": 2, "action": find(0)})
    assert (fixed.dropped, fixed.match.state.scores, fixed.match.state.to_act) == ([], (1, 0, 0), 2)
    bots = with_bot(*seeks(7, 9), WRONG, step(7, "red", "blue"))
    fixed = correct(bots, {"type": "replace", "at": 4, "action": step(7, "red", "red")})
    assert (fixed.match.state.scores, fixed.match.view()["sought"]) == ((0, 1), [None, 9])
