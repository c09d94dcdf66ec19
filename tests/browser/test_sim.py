import re

import pytest
from playwright.sync_api import expect

from firmware.signals import TUNES
from tests.browser.scenes import LAPTOP, PATHS
from tests.browser.test_scorepad import IN_SIGHT
from tests.browser.touch import press, set_up, shown, start
from tests.support.plays import board, draws, step
from tests.support.served import until


def test_a_tap_on_the_simulated_table_shows_on_another_phone_with_no_reload(phone, table):
    page, watcher = phone(), phone(key=False)
    watcher.evaluate("window.neverReloaded = true")
    set_up(page, "Tutankhamun", "Quick start")
    start(page, table)
    expect(watcher.locator(".score")).to_have_text(["26", "26"])
    press(phone("/sim"), "Throne")
    expect(watcher.locator(".score")).to_have_text(["25", "26"])
    assert watcher.evaluate("window.neverReloaded")


def test_two_clicks_show_a_newcomer_points(phone, table):
    page = phone("/sim", size=LAPTOP)
    page.get_by_role("button", name="Tutankhamun Lay out a shuffled game").click()
    page.get_by_role("button", name="Let it play itself").click()
    scores = page.frame_locator("iframe").locator(".score")
    expect(scores).to_have_count(3)
    expect(scores).not_to_have_text(["26"] * 3, timeout=200_000)
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Let it play itself")).to_be_visible()


def test_the_buttons_play_and_can_be_held(phone, table):
    table.new_game("tutankhamun", mode="quick")
    page = phone("/sim", size=LAPTOP)
    no = page.get_by_role("button", name="No", exact=True)
    no.click(modifiers=["Shift"])
    expect(no).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Scarab").first.click()
    assert table.wait(lambda state: state["played"])["events"][0]["code"] == "do_clear"
    no.click()
    expect(no).to_have_attribute("aria-pressed", "false")
    page.get_by_role("button", name="Undo", exact=True).click()
    table.wait(lambda state: not state["played"])


def test_with_no_game_the_pad_is_calibrated_and_then_the_saved_board_is_laid(phone, table):
    table.put("/api/boards/kobolde", {"paths": PATHS})
    page = phone("/sim", size=LAPTOP)
    for title, count in ("Tutankhamun", 71), ("Schatz der Kobolde", 48):
        expect(page.get_by_role("region", name=title).get_by_role("button")).to_have_count(count)
    table.post("/api/workshop", {"task": "calibrate", "game": "kobolde"})
    # Each goblin is misnamed, so that this calibration can be told from the one that the table came with.
    misnamed = {"green": "yellow", "red": "blue", "yellow": "green", "blue": "red"}
    section = page.get_by_role("button", name="Path section").first
    for turns, instruction in enumerate(["Click any section"] + ["Turn that section"] * 3):
        expect(page.locator(".how-to")).to_contain_text(instruction)
        if turns:
            press(page, "Turn it")
            expect(section.locator(".lying")).to_have_attribute("style", re.compile(f"{90 * turns}deg"))
        section.click()
        shown = section.locator(".goblin use").get_attribute("href").rpartition("-")[2]
        page.locator(".pushes").get_by_role("button", name=misnamed[shown]).click()
    table.wait(lambda state: state["notice"] and state["notice"]["code"] == "calibrated")
    table.new_game("kobolde")
    real = next(tag for tag in table.get("/api/sim")["pieces"] if tag["colour"])
    table.post("/api/sim/tap", {"uid": real["uid"]})
    table.post("/api/gestures", {"tap": "kobolde/crystal/1"})
    assert table.act(*board()[1:], *draws(2, 3), step(1, "red"))["shown"] == misnamed[real["colour"]]
    press(page, "Schatz der Kobolde")
    expect(page.locator(".trail")).to_have_count(len(PATHS))
    assert table.state["options"]["paths"] == PATHS


def test_after_the_end_it_says_so_and_a_long_press_of_the_mouse_plays_again(phone, table):
    last = [{"type": "take", "tile": "1a"}]
    ended = table.new_game("tutankhamun", actions=last, mode="quick", start_score=1)
    page = phone("/sim", size=LAPTOP)
    expect(page.locator(".how-to")).to_contain_text("The game is over.")
    page.get_by_role("button", name="No", exact=True).hover()
    page.mouse.down()
    again = table.wait(lambda state: state["id"] != ended["id"])
    page.mouse.up()
    expect(page.locator(".how-to")).to_contain_text("Click the tile that you take.")
    expect(page.get_by_role("button", name="No", exact=True)).to_have_attribute("aria-pressed", "false")
    assert (again["players"], again["over"]) == (ended["players"], False)


def test_the_buzzer_is_heard_with_each_note_at_its_own_length(phone, table):
    page = phone("/sim", size=LAPTOP)
    page.evaluate("""() => {
      window.played = new Map();
      for (const name of ["start", "stop"]) {
        const real = OscillatorNode.prototype[name];
        OscillatorNode.prototype[name] = function (at) {
          played.set(this, { ...played.get(this), hertz: this.frequency.value, [name]: at });
          real.call(this, at);
        };
      }
    }""")
    page.get_by_role("button", name="Hear the buzzer").click()
    page.get_by_role("button", name="Undo", exact=True).click()  # with no game, it is refused
    (note,) = until(lambda: [note for note in table.get("/api/sim")["notes"] if note["ended"]])
    heard = "() => [...played.values()].map(({ hertz, start, stop }) => [hertz, stop - start])"
    wanted = [TUNES["refused"][0][0], pytest.approx(note["ended"] - note["began"], abs=1e-3)]
    until(lambda: page.evaluate(heard) == [wanted])


@pytest.mark.parametrize("title", ["Tutankhamun", "Schatz der Kobolde"])
def test_a_laptop_shows_all_of_the_table(phone, table, title):
    page = phone("/sim", size=(1280, 800))
    page.get_by_role("button", name=title).first.click()
    shown(page.frames[1], table.wait(lambda state: state["game"] and not state["laying"]))
    until(lambda: min(page.locator(".tagged, .said, .rig").evaluate_all(IN_SIGHT)) > 0.99)
    assert page.locator(".said").evaluate("(said) => said.scrollHeight <= said.clientHeight + 1")
