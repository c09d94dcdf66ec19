"""One gesture has one meaning."""

import time

import pytest

from firmware.readings import ButtonChanged, Fault, PartChanged
from tests.support.plays import board, draws, lay, moves, step
from tests.support.rigged import notice

LONG_SECONDS = 1.3
"""The firmware reports a long press after one."""


def begin(table, *more, **options):
    return table.new_game("kobolde", actions=[*board(), *draws(3, 9), *more], **options)


def ask_to_join(table):
    ticket = table.request("POST", "/api/join", key=False).json["ticket"]
    return lambda: table.get(f"/api/join/{ticket}")["status"]


def test_green_that_lets_a_guest_in_is_no_guess(rigged):
    before, status = begin(rigged, step(2, "red")), ask_to_join(rigged)
    state = rigged.hold("green", lambda state: not state["joining"])
    assert (status(), state["prompt"], state["seq"], state["shown"]) == (
        "granted",
        None,
        before["seq"],
        "red",
    )


def test_green_that_lets_a_guest_in_is_not_the_goblin_shown(rigged):
    rigged.new_game("kobolde", actions=[*board([None] * 16), *draws(3, 9)])
    rigged.click("red")
    asked, status = rigged.post("/api/gestures", {"tap": "kobolde/crystal/1"}), ask_to_join(rigged)
    state = rigged.hold("green", lambda state: not state["joining"])
    assert (status(), state["played"], state["prompt"]) == ("granted", asked["played"], asked["prompt"])


def test_while_a_phone_asks_a_short_green_plays_when_it_is_let_go(rigged):
    begin(rigged)
    status = ask_to_join(rigged)
    rigged.bench.press("green")
    assert rigged.tap()["prompt"] is None
    rigged.bench.release("green")
    assert (rigged.tap()["prompt"]["colour"], status()) == ("green", "waiting")


def test_green_that_is_still_down_at_the_touch_is_the_guess(rigged):
    (crystal,) = rigged.stickers("kobolde", "crystal/1")
    begin(rigged)
    status = ask_to_join(rigged)
    rigged.bench.press("green")
    assert rigged.tap(crystal)["suspense"]
    time.sleep(LONG_SECONDS)
    assert (rigged.skip(1.5)["events"][0]["code"], status()) == ("right", "waiting")


def test_overruling_with_green_lets_no_stranger_in(rigged):
    begin(rigged, step(2, "red"))
    status = ask_to_join(rigged)
    rigged.bench.press("no")
    rigged.bench.press("green")
    time.sleep(LONG_SECONDS)
    assert (rigged.tap()["shown"], status()) == ("green", "waiting")


def test_a_slow_press_overrules_nothing_and_admits_nobody_who_asks_later(rigged):
    begin(rigged, step(2, "red"))
    rigged.bench.press("green")
    status = ask_to_join(rigged)
    time.sleep(LONG_SECONDS)
    state = rigged.skip(5)
    assert (state["shown"], state["prompt"]["colour"], status()) == ("red", "green", "waiting")


def test_a_long_no_before_the_colour_overrules_a_win_and_starts_no_game(rigged):
    won = begin(rigged, step(3, "yellow"), crystals_to_win=1)
    rigged.bench.press("no")
    time.sleep(LONG_SECONDS)
    rigged.click("blue")
    rigged.skip(10)
    rigged.bench.release("no")
    state = rigged.tap()
    assert (state["id"], state["over"], state["shown"]) == (won["id"], False, "blue")


def test_a_long_no_acts_when_it_is_let_go(rigged):
    won = begin(rigged, step(3, "yellow"), crystals_to_win=1)
    rigged.bench.press("no")
    time.sleep(LONG_SECONDS)
    assert rigged.tap()["over"]
    rigged.bench.release("no")
    assert rigged.tap()["id"] == won["id"] + 1


def test_overruling_what_was_no_step_is_refused(rigged):
    begin(rigged)
    assert notice(rigged.overrule("red")) == "no_verdict"


def test_a_phones_hold_keeps_its_meaning(bare):
    begin(bare, step(2, "red"))
    status = ask_to_join(bare)
    assert (bare.post("/api/gestures", {"hold": "green"})["shown"], status()) == ("green", "waiting")


def test_undo_acts_when_it_is_let_go(rigged):
    before = rigged.new_game("tutankhamun", actions=lay("8a 8a") + moves(1))
    rigged.bench.press("undo")
    assert rigged.tap()["played"] == before["played"]
    rigged.bench.release("undo")
    assert rigged.tap()["played"] == before["played"] - 1


@pytest.mark.parametrize("buttons", [("undo", "no"), ("no", "undo")])
def test_undo_and_no_together_play_neither(rigged, buttons):
    before = rigged.new_game("tutankhamun", actions=lay("lid 2a 2a 8a") + moves(1, 2, 3))
    assert before["asks"] == "lid"
    for move in (rigged.bench.press, rigged.bench.release):
        for button in buttons:
            move(button)
    assert rigged.tap()["seq"] == before["seq"]


def test_a_button_that_was_down_when_the_pins_failed_is_not_held_for_ever(rigged):
    begin(rigged, step(2, "red"))
    for reading in (
        ButtonChanged("no", "down"),
        PartChanged("pins", Fault("lost", "Lost.")),
        PartChanged("pins", None),
    ):
        rigged.emit(reading)
    state = rigged.click("green")
    assert (state["shown"], state["prompt"]["colour"]) == ("red", "green")
