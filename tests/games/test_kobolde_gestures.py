import time

import pytest

from tests.support.plays import GOBLINS, board, draws
from tests.support.rigged import notice, unsaid


@pytest.fixture
def crystals(rigged):
    rigged.put("/api/settings", {"verdict_delay_ms": 0})
    return [None, *rigged.stickers("kobolde", *(f"crystal/{n}" for n in range(1, 17)))]


def begin(table, goblins=GOBLINS, **options):
    table.new_game("kobolde", actions=[*board(goblins), *draws(3, 9)], **options)


def step(table, colour, tag):
    table.click(colour)
    return table.tap(tag)


def test_the_pad_beeps_alike_for_every_goblin_and_asks_when_unsure(rigged, crystals):
    sections = rigged.stickers("kobolde", *["section"] * 4)
    rigged.calibrate()
    rigged.new_game("kobolde")
    sounds = []
    for n in (1, 2):
        sounds.append(rigged.sound_of(lambda n=n: rigged.tap(sections[n], disc=n)))
        assert rigged.state["prompt"] == {"colour": None, "section": n, "unclear": False}
        rigged.tap(crystals[n])
    assert sounds[0] == sounds[1]

    rigged.tap(sections[3])  # no disc over any sensor
    assert rigged.wait(lambda state: notice(state) == "not_clear")["prompt"]["unclear"]
    assert notice(rigged.tap(sections[0], disc=0)) == "crystal_first"
    rigged.post("/api/gestures", {"press": "blue"})
    rigged.post("/api/gestures", {"tap": "kobolde/crystal/3"})
    rigged.tap(sections[0])
    rigged.wait(lambda state: notice(state) == "not_clear")
    assert rigged.tap(crystals[4])["known"] == [True, True, True, False]


def test_an_uncalibrated_pad_is_not_believed(rigged, crystals):
    (section,) = rigged.stickers("kobolde", "section")
    rigged.new_game("kobolde")
    rigged.tap(section, disc=1)
    assert rigged.tap(crystals[1])["known"] == [False]


@pytest.mark.slow
def test_the_buzzer_tells_right_wrong_found_and_won_apart(rigged, crystals):
    begin(rigged, head_start=[0, 3])
    sounds = []
    for colour, section in ("green", 1), ("yellow", 3), ("green", 9):
        rigged.click(colour)
        sounds.append(rigged.sound_of(lambda section=section: rigged.tap(crystals[section])))
        if rigged.state["asks"] == "draw":
            rigged.act(*draws(12))
    assert rigged.state["winners"] == [1]
    begin(rigged)
    rigged.click("blue")
    sounds.append(rigged.sound_of(lambda: rigged.tap(crystals[1])))
    assert len(set(sounds)) == 4


def test_an_unknown_goblin_is_asked_once(rigged, crystals):
    begin(rigged, [None] * 16)
    assert notice(rigged.tap(crystals[1])) == "colour_first"
    assert step(rigged, "red", crystals[1])["prompt"] == {"colour": "red", "section": 1, "unclear": False}
    assert rigged.click("blue")["to_act"] == 1
    step(rigged, "red", crystals[2])
    rigged.click("red")
    state = step(rigged, "blue", crystals[1])
    assert (state["at"], state["to_act"], state["prompt"]) == (1, 1, None)


def test_the_verdict_waits_for_the_pendulum(rigged, crystals):
    begin(rigged)
    rigged.put("/api/settings", {"verdict_delay_ms": 10_000})
    state = step(rigged, "red", crystals[1])
    assert (state["suspense"], state["at"], state["shown"]) == (True, 0, None)
    state = rigged.click("red")  # the next player does not wait
    assert (state["at"], state["to_act"], state["prompt"]["colour"]) == (1, 1, "red")
    rigged.tap(crystals[2])
    state = rigged.click("undo")
    assert (state["suspense"], state["at"]) == (False, 1)
    rigged.put("/api/settings", {"verdict_delay_ms": 50})
    step(rigged, "red", crystals[6])
    assert (rigged.skip(0.049)["at"], rigged.skip(0.002)["at"]) == (1, 6)


def test_a_press_with_no_touch_expires(rigged, crystals):
    begin(rigged)
    assert rigged.click("red")["prompt"]["colour"] == "red"
    assert (rigged.skip(14)["prompt"]["colour"], rigged.skip(1)["prompt"]) == ("red", None)
    assert notice(rigged.tap(crystals[2])) == "colour_first"


def test_a_colour_with_no_lets_the_pendulum_overrule_a_verdict(rigged, crystals):
    begin(rigged, crystals_to_win=1)
    won = step(rigged, "yellow", crystals[3])
    assert won["over"]
    state = rigged.overrule("blue")
    assert (state["shown"], state["to_act"], state["played"], notice(state)) == (
        "blue",
        1,
        won["played"],
        "pendulum",
    )


def test_a_bots_step_needs_only_the_touch(rigged, crystals):
    begin(rigged, bots=["easy", None])
    move = rigged.wait(lambda state: state["bot"]["action"])["bot"]["action"]
    assert rigged.tap(crystals[move["to"]])["at"] == move["to"]


def test_quick_mode_is_a_colour_and_a_crystal(rigged, crystals):
    rigged.new_game("kobolde", mode="quick")
    assert notice(rigged.tap(crystals[1])) == "own_colour_first"
    assert notice(rigged.click("blue")) == "nobodys_colour"
    assert step(rigged, "red", crystals[2])["found"] == [[], [2]]


def test_a_colour_held_during_the_touch_overrules_nothing(rigged, crystals):
    begin(rigged)
    rigged.bench.press("blue")
    assert rigged.tap(crystals[2])["shown"] == "red"
    time.sleep(1.2)  # the firmware reports a long press
    rigged.skip(5)
    rigged.bench.release("blue")
    assert (rigged.tap()["shown"], rigged.state["to_act"]) == ("red", 1)


@pytest.mark.parametrize("whole", [False, True])
def test_a_phones_undo_takes_back_only_the_step_in_suspense(rigged, crystals, whole):
    begin(rigged)
    before = rigged.put("/api/settings", {"verdict_delay_ms": 10_000})
    step(rigged, "red", crystals[1])
    after = rigged.post("/api/undo", {"seq": before["seq"], "whole": whole})
    assert unsaid(after) == unsaid(before) | {"seq": before["seq"] + 2}
    assert rigged.skip(60) == after


def test_playing_again_uses_the_board_as_it_is_now(rigged, crystals):
    begin(rigged, crystals_to_win=1)
    step(rigged, "yellow", crystals[3])
    rigged.put("/api/boards/kobolde", {"paths": [[0, 1], [1, 2]]})
    assert rigged.hold("no", lambda state: not state["over"])["options"]["paths"] == [[0, 1], [1, 2]]
