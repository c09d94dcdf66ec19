from playwright.sync_api import expect

from tests.browser.scenes import LAPTOP
from tests.browser.touch import press, set_up, start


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
    page.get_by_role("button", name="Undo").click()
    table.wait(lambda state: not state["played"])
