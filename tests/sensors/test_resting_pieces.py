"""A piece that lies or wobbles on the reader makes no move."""

import time

import pytest

from tests.support.plays import board, draws, lay
from tests.support.rigged import Rigged, notice, unsaid, wobble

THREE = ("North", "East", "South")


@pytest.fixture
def card(rigged):
    rigged.new_game("tutankhamun", THREE, lay("8a 8a 6a"))
    return rigged.stickers("tutankhamun", "pyramid")[0]


def test_what_lies_on_the_reader_at_the_start_is_no_tap(rigged, card):
    rigged.place(card)
    before = rigged.wait(lambda state: state["pawns"] == [70, 0, 0])
    rigged.restart(resting=[card])
    assert rigged.bench.reader.wait(lambda: rigged.bench.reader.sightings[card] > 10, 30)
    assert unsaid(rigged.tap()) == unsaid(before)
    rigged.bench.remove(card)
    time.sleep(1.2)
    assert rigged.tap(card)["pawns"] == [70, 70, 0]


@pytest.mark.parametrize("selection", [0.021, 0.15])
def test_a_card_that_wobbles_is_one_move(tmp_path, selection):
    with Rigged(tmp_path / "data", wire_time=True, selection=selection) as table:
        table.new_game("tutankhamun", THREE, lay("8a 8a 6a"))
        (card,) = table.stickers("tutankhamun", "pyramid")
        wobble(table.bench, card, 4)
        assert table.tap()["pawns"] == [70, 0, 0]


def test_a_refused_card_that_wobbles_does_not_move_once_it_could(rigged):
    rigged.new_game("tutankhamun", THREE, lay("8a"))
    (card,) = rigged.stickers("tutankhamun", "pyramid")
    rigged.post("/api/workshop", {"task": "check"})
    wobble(rigged.bench, card, 1)
    rigged.bench.place(card)
    rigged.post("/api/workshop/stop")
    wobble(rigged.bench, card, 2)
    assert rigged.tap()["pawns"] == [0, 0, 0]


@pytest.mark.parametrize("how", ["button", "phone"])
def test_a_piece_counts_again_at_once_after_an_undo(rigged, card, how):
    rigged.tap(card)
    assert (rigged.click("undo") if how == "button" else rigged.undo())["pawns"] == [0, 0, 0]
    rigged.bench.tap(card)
    assert rigged.tap()["pawns"] == [70, 0, 0]


def test_a_piece_counts_again_at_once_after_a_press(rigged):
    (crystal,) = rigged.stickers("kobolde", "crystal/1")
    rigged.new_game("kobolde", actions=[*board(), *draws(3, 9)])
    assert notice(rigged.tap(crystal)) == "colour_first"
    rigged.click("green")
    rigged.bench.tap(crystal)
    assert rigged.tap()["suspense"]


@pytest.mark.parametrize("seen_before", [True, False])
def test_after_a_fault_only_a_piece_seen_before_it_is_no_tap(rigged, card, seen_before):
    if seen_before:
        rigged.place(card)
        rigged.wait(lambda state: state["pawns"][0])
    rigged.bench.reader.silent = True
    rigged.wait(lambda state: state["parts"]["reader"])
    rigged.bench.place(card)
    time.sleep(1.2)
    seen, rigged.bench.reader.silent = rigged.bench.reader.sightings[card], False
    assert rigged.bench.reader.wait(lambda: rigged.bench.reader.sightings[card] > seen + 10, 30)
    assert rigged.tap()["pawns"] == [70, 0, 0]


def test_a_section_that_wobbles_on_the_pad_keeps_its_goblin(rigged):
    section, crystal = rigged.stickers("kobolde", "section", "crystal/1")
    rigged.calibrate()
    rigged.new_game("kobolde")
    rigged.tap(section, disc=1)
    rigged.bench.tap(section)  # lifted so far that the pad feels nothing
    assert rigged.tap(crystal)["known"] == [True]


def test_the_field_rests_only_with_no_game_and_no_task(rigged):
    def is_ever_off():
        return any(time.sleep(0.005) or not rigged.bench.reader.field_on for _ in range(200))

    assert is_ever_off()
    assert notice(rigged.tap(rigged.new_uid())) == "unknown_tag"
    rigged.new_game("tutankhamun")
    time.sleep(0.6)
    assert sum(time.sleep(0.005) or rigged.bench.reader.field_on for _ in range(100)) > 75
