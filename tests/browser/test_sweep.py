"""What a phone shows of a sweep that has left something open."""

from playwright.sync_api import expect

from tests.browser.forked import Forked
from tests.browser.phones import Phones, audit
from tests.browser.touch import press
from tests.sensors.test_sweep import Swept
from tests.support.served import SIMULATED


def test_missing_tiles_and_their_gaps_are_shown_and_a_doubt_can_be_overruled(tmp_path, browser):
    with Swept(tmp_path / "data", pins="none") as swept:
        swept.lay_out()
        swept.sweep(1, 69, missing=[20, 41])
    with Forked(swept.data, *SIMULATED) as table:
        phones = Phones(browser, table)
        page = phones()
        expect(page.locator(".unread > span")).to_have_count(2)
        expect(page.locator(".cell.marked")).to_have_count(4)
        expect(page.locator(".palette")).to_have_count(0)
        expect(page.get_by_text("Sweep again.", exact=True)).to_be_visible()
        audit(page)
        for place in (20, 41):
            table.post("/api/sim/tap", {"uid": swept.path[place - 1]})
        expect(page.get_by_text("Sweep over the marked tiles")).to_be_visible()
        press(page, "That is all")
        press(page, "Start")
        assert len(table.wait(lambda state: state["asks"] == "move")["path"]) == 69
        assert phones.problems == []
        phones.close()


def test_a_path_that_was_swept_backwards_is_turned_round_on_the_phone(tmp_path, browser):
    with Swept(tmp_path / "data", pins="none") as swept:
        swept.lay_out()
        swept.sweep(69, 1)
    with Forked(swept.data, *SIMULATED) as table:
        phones = Phones(browser, table)
        page = phones()
        table.post("/api/sim/tap", {"uid": swept.path[1]})
        expect(page.get_by_role("button", name="It is right")).to_be_visible()
        audit(page)
        press(page, "Turn it round")
        state = table.wait(lambda state: state["pawns"] == [2, 0])
        assert state["path"] == [swept.tags[uid] for uid in swept.path]
        assert phones.problems == []
        phones.close()
