import pytest

from companion.engine import Illegal
from companion.engine.corrections import correct
from tests.support.plays import PASS, board, draws, game, lay, moves, steal, step

REAL = "8a 6a 4a 8a 2a 6a 4a 8b 8b"


def laid(path, *actions):
    return game("tutankhamun", [*lay(path), *actions])


def tile(kind):
    return {"type": "lay", "tile": kind}


@pytest.mark.parametrize(
    ("entered", "places", "change"),
    [
        ("8a 4a 8a 2a 6a 4a 8b 8b", (1, 2, 3, 6), {"type": "insert", "at": 2, "action": tile("6a")}),
        ("8a 6a 4a 4a 8a 2a 6a 4a 8b 8b", (1, 3, 5, 8), {"type": "remove", "at": 4}),
        ("8a 6a 4a 4a 8a 2a 6a 4a 8b 8b", (1, 4, 5, 8), {"type": "remove", "at": 4}),
        ("8a 4a 8a 2a 6a 6a 4a 8b 8b", (1, 2, 3, 7), {"type": "shift", "at": 5, "to": 2}),
        ("8a 6a 4b 8a 2a 6a 4a 8b 8b", (1, 3, 4, 7), {"type": "replace", "at": 3, "action": tile("4a")}),
    ],
)
def test_moves_stay_with_their_tiles(entered, places, change):
    fixed = correct(laid(entered, *moves(*places)), change)
    assert (fixed.match.record, fixed.dropped) == (laid(REAL, *moves(1, 3, 4, 7)).record, [])


def test_a_full_path_needs_no_start_and_a_shortened_one_does():
    full = game("tutankhamun")
    while full.state.asks == "lay":
        full = full.play(full.state.legal()[0])
    short = correct(full, {"type": "remove", "at": 1}).match
    assert (short.state.asks, short.record.actions[-1]) == ("move", {"type": "start"})
    again = correct(short.play(*moves(9)), {"type": "insert", "at": 1, "action": tile("8a")}).match
    assert again.record == full.play(*moves(10)).record


def test_the_path_can_be_fixed_while_it_is_laid():
    match = correct(
        game("tutankhamun", lay("8a 4a")[:-1]), {"type": "insert", "at": 2, "action": tile("6a")}
    ).match
    assert (match.state.asks, match.view()["path"]) == ("lay", ["8a", "6a", "4a"])


def test_a_path_that_the_moves_contradict_is_refused():
    with pytest.raises(Illegal, match="It clashes with this: “North takes"):
        correct(laid(REAL, *moves(1, 3, 4, 7)), {"type": "shift", "at": 4, "to": 1})


def test_a_missed_turn_gives_the_later_ones_back_to_their_players():
    fixed = correct(laid(REAL, *moves(1, 4, 6)), {"type": "insert", "at": 12, "action": moves(2)[0]})
    assert fixed.match.view() == laid(REAL, *moves(1, 2, 4, 6)).view()
    assert fixed.dropped == []


def test_later_actions_are_kept_where_they_are_legal():
    fixed = correct(laid(REAL, *moves(1, 2, 4, 6, 8)), {"type": "replace", "at": 12, "action": moves(6)[0]})
    assert list(fixed.match.record.actions[10:]) == moves(1, 6, 4, 8)
    assert [(entry.number, cause.code) for entry, cause in fixed.dropped] == [(14, "tile_gone")]


def test_questions_come_and_go_with_a_correction():
    path = "6a 8a 6a coins 8a 6a 8a"
    raised = correct(laid(path, *moves(1, 2, 4, 5)), {"type": "replace", "at": 10, "action": moves(3)[0]})
    assert list(raised.match.record.actions[8:]) == [*moves(1, 3, 4), PASS, *moves(5)]
    robbed = laid(path, *moves(1, 3, 4), steal(1, "6a"), *moves(5))
    gone = correct(robbed, {"type": "replace", "at": 10, "action": moves(2)[0]})
    assert (list(gone.match.record.actions[8:]), len(gone.dropped)) == (moves(1, 2, 4, 5), 1)


def test_steps_stay_with_their_sections():
    match = game("kobolde", [*board(), *draws(9, 10), step(1, "green")])
    view = correct(match, {"type": "shift", "at": 1, "to": 3}).match.view()
    assert (view["crystals"][:3], view["at"], view["shown"]) == ([2, 3, 1], 3, "green")


@pytest.mark.parametrize(
    "change",
    [
        {"type": "remove", "at": 0},
        {"type": "remove", "at": 12},
        {"type": "insert", "at": 11, "action": moves(40)[0]},
    ],
)
def test_an_impossible_change_is_refused(change):
    with pytest.raises(Illegal):
        correct(laid(REAL, *moves(1)), change)


def test_a_corrected_crystal_keeps_the_goblin_that_the_pad_read():
    change = {"type": "replace", "at": 2, "action": {"type": "lay", "crystal": 9}}
    fixed = correct(game("kobolde", board()[:3]), change).match
    assert fixed.record.actions[1] == {"type": "lay", "crystal": 9, "goblin": "red"}
