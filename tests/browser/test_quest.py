"""Kobolde's quest on the phone, and on the simulated tray."""

import pytest
from playwright.sync_api import expect

from tests.browser import test_tray
from tests.browser.phones import audit
from tests.browser.scenes import LAPTOP, NAMES
from tests.browser.touch import after, press, set_up, start
from tests.support.plays import GOBLINS

table = test_tray.table


def test_one_child_plays_it_by_phone_with_no_tray(phone, table):
    page = phone()
    set_up(page, "Schatz der Kobolde", "The goblins' quest")
    press(page, f"Remove {NAMES[1]}")
    state = start(page, table)
    for section in (1, 2, 3, 2):
        for name in (f"Section {section}", GOBLINS[section - 1]):
            page.wait_for_timeout(450)  # a control that has just come under the finger takes no touch
            press(page, name)
        state = after(page, table, state)
    expect(page.get_by_role("img", name="Lucky crystals: 1 of 14.")).to_be_visible()
    expect(page.get_by_role("heading", name="where was yellow Wimmel?")).to_be_visible()
    expect(page.get_by_role("button", name="green", exact=True)).to_be_in_viewport(ratio=1)
    audit(page)


@pytest.mark.parametrize("table", [["--simulated-tray"]], indirect=True)
def test_its_card_starts_it_on_the_simulated_tray(phone, table):
    page = phone("/sim", size=LAPTOP)
    for card in ("game/kobolde/quest", "player/1", "game/kobolde/quest"):
        table.post("/api/gestures", {"tap": f"table/{card}"})
    expect(page.get_by_role("button", name="Card: The goblins' quest")).to_be_visible()
    page.wait_for_timeout(3000)  # the tray must have seen the magic crystal in the centre
    page.get_by_role("region", name="Tray").get_by_role("button", name="Section 1", exact=True).click()
    assert table.wait(lambda state: state["played"], 30)["at"] == 1
    press(page, "Let it play itself")
    table.wait(lambda state: state["played"] > 1, 30)
