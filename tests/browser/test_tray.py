"""Kobolde's tray mode on the phone, and the simulated tray."""

import pytest
from playwright.sync_api import expect

from tests.browser.forked import Forked
from tests.browser.phones import audit
from tests.browser.scenes import LAPTOP, NAMES
from tests.browser.touch import after, press
from tests.support.plays import PLACES
from tests.support.served import SIMULATED


@pytest.fixture
def table(tmp_path, request):
    with Forked(tmp_path / "data", *SIMULATED, *getattr(request, "param", ())) as served:
        yield served


def test_with_no_tray_the_phone_plays_it_and_looks_back(phone, table):
    state, page = table.new_game("kobolde", mode="tray"), phone()
    found = page.get_by_role("button", name="found one")
    expect(found).to_be_disabled()
    for name in ("red", "Section 6", "blue"):
        page.wait_for_timeout(450)  # a control that has just come under the finger takes no touch
        press(page, name, exact=False)
    state = after(page, table, state)
    assert (state["at"], state["shown"], state["finders"]) == (6, "blue", [1])
    audit(page)
    found.tap()
    assert after(page, table, state)["scores"] == [0, 1]

    step = {"type": "step", "to": 6, "guess": "red", "shown": "red"}
    state = table.new_game(
        "kobolde", actions=[step, {"type": "find", "seat": 0}], mode="tray", crystals_to_win=1
    )
    page = phone(f"/#/history/{state['id']}/coach")
    expect(page.locator(".hideouts > li")).to_have_count(16)


def test_a_small_phone_has_room_for_the_trays_board_and_puts_in_a_forgotten_find(phone, table):
    steps = [{"type": "step", "to": to, "guess": "red", "shown": "red"} for to in (6, 7)]
    table.new_game("kobolde", NAMES[:3], mode="tray", places=PLACES, bots=[None, None, "easy"])
    for step in steps:
        table.act(step)
    page = phone()
    expect(page.get_by_role("button", name="found one")).to_be_in_viewport(ratio=1)
    audit(page)
    page.goto(page.url.partition("#")[0] + "#/fix")
    expect(page.locator(".log button")).to_have_count(2)
    for name in "moves to section 7", "A turn is missing", "North finds", "Fix it":
        page.wait_for_timeout(450)
        press(page, name, exact=False)
    state = table.wait(lambda state: state["scores"][0])
    assert (state["taken"], state["at"], state["to_act"]) == ([6], 7, 1)


@pytest.mark.parametrize("table", [["--simulated-tray"]], indirect=True)
def test_the_crystal_is_dragged_over_the_simulated_tray(phone, table):
    page = phone("/sim", size=LAPTOP)
    page.get_by_role("button", name="Schatz der Kobolde, with the tray").click()
    handset, board = page.frame_locator("iframe"), page.get_by_role("region", name="Tray")
    expect(handset.locator(".stone.next")).to_have_count(4)
    page.locator(".arcade.hue-red").click()
    board.get_by_role("button", name="Section 6", exact=True).click()
    seat = table.wait(lambda state: state["played"])["to_act"]
    board.locator(".carried").drag_to(board.get_by_role("button", name="Section 7", exact=True))
    expect(handset.get_by_text("Which goblin was called?")).to_be_visible()
    shows = table.get("/api/sim")["tray"]["shows"]
    page.locator(f".arcade.hue-{shows}").click()
    state = table.wait(lambda state: state["played"] == 2)
    assert (state["at"], state["shown"], state["to_act"]) == (7, shows, seat)

    handset.locator("body").evaluate("() => location.hash = '#/workshop/tray'")
    handset.get_by_role("button", name="Calibrate the tray").click()
    page.get_by_role("button", name="Take the crystal away").click()
    handset.get_by_role("button", name="Done").click()
    expect(handset.get_by_role("status").filter(has_text="on section 1")).to_be_visible()
    board.get_by_role("button", name="Section 1", exact=True).click()
    table.wait(lambda state: state["workshop"]["asks"] == "colour")
    page.locator(f".arcade.hue-{table.get('/api/sim')['tray']['shows']}").click()
    expect(handset.get_by_role("status").filter(has_text="half turn")).to_be_visible()
