"""The table's own cards, its voice's settings and its power-off, on the pages."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import SPEECH, hears
from tests.browser.phones import audit
from tests.browser.scenes import LAPTOP
from tests.browser.touch import press
from tests.support.served import SIMULATED, Served


def test_cards_are_printed_enrolled_and_named_in_the_workshop(phone, table):
    page = phone("/#/workshop")
    expect(page.get_by_role("button", name="Replace the key")).to_be_visible()
    expect(page.get_by_role("button", name="Switch the table off")).to_have_count(0)
    page.get_by_role("link", name="Cards").tap()
    expect(page.locator("a[download]")).to_have_count(3)
    sheets = [table.request("GET", link.get_attribute("href")) for link in page.locator("a[download]").all()]
    assert {sheet.headers["Content-Type"] for sheet in sheets} == {"application/pdf"}
    assert len({sheet.data for sheet in sheets}) == 3
    press(page, "Start enrolling")
    for number, name in enumerate(["Tutankhamun", "Schatz der Kobolde", "Score pad", "The goblins' quest"]):
        expect(page.locator(".guide h2")).to_have_text(name)
        expect(page.get_by_role("button", name="Name")).to_have_count(0)
        table.post("/api/sim/tap", {"uid": f"04AA00000000{number:02}"})
    expect(page.locator(".guide h2")).to_have_text("Player 1")
    press(page, "Name")
    page.get_by_role("textbox").fill("<b>North")
    press(page, "Save")
    expect(page.locator(".guide h2")).to_have_text("<b>North")
    press(page, "Stop")
    table.post("/api/sim/tap", {"uid": "04AA0000000004"})
    page.get_by_role("link", name="Back").tap()
    press(page, "Name it")
    press(page, "Cards")
    press(page, "<b>North")
    expect(page.locator(".toast")).to_contain_text("<b>North")

    for uid in "04AA0000000001", "04AA0000000004":
        table.post("/api/sim/tap", {"uid": uid})
    expect(page.locator(".alert")).to_contain_text("New game by cards: Schatz der Kobolde")
    expect(page.locator(".seated li")).to_have_text(["<b>North"])
    press(page, "Cancel")
    expect(page.locator(".seated")).to_have_count(0)
    assert (table.state["cards"], table.state["game"]) == (None, None)


def test_the_simulated_table_starts_by_cards_and_speaks_once(phone, table):
    table.put("/api/settings", {"volume": 40})
    page = phone("/sim", size=LAPTOP, script=SPEECH + "localStorage['boardside.voice'] = true;")
    frame = page.frame_locator("iframe")
    frame.get_by_role("heading", level=1).click()
    for card in "Tutankhamun", "Player 2", "Player 1", "Tutankhamun":
        press(page, f"Card: {card}")
    lines = hears(page, "Tutankhamun begins, with Player 2 and Player 1.")
    assert lines.count("Player 2 plays green.") == 1
    assert page.evaluate("voices.at(-1)") == ["en", pytest.approx(0.4)]
    expect(page.locator(".said")).to_contain_text("Tutankhamun begins")
    expect(frame.get_by_role("log")).to_contain_text("Tutankhamun begins")
    expect(page.get_by_role("log")).to_be_empty()
    assert page.frames[1].evaluate("heard") == []


def test_the_mouse_alone_holds_a_button(phone, table):
    first = table.new_game("tutankhamun", mode="quick", start_score=1)["id"]
    page = phone("/sim", size=LAPTOP)
    no = page.get_by_role("button", name="No", exact=True)
    no.click(button="right")
    expect(no).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Scarab").first.click()
    assert table.wait(lambda state: state["played"])["events"][0]["code"] == "do_clear"
    no.click()
    expect(no).to_have_attribute("aria-pressed", "false")
    assert table.act({"type": "take", "tile": "1a"})["over"]
    no.hover()
    page.mouse.down()
    expect(no).to_have_attribute("aria-pressed", "true")
    page.wait_for_timeout(1300)  # the firmware times the hold
    page.mouse.up()
    state = table.wait(lambda state: state["id"] != first)
    expect(no).to_have_attribute("aria-pressed", "false")
    assert table.state["said"] == state["said"]


class TestAnInstalledTable:
    @pytest.fixture
    def table(self, pi):
        with Served(pi.data, *SIMULATED) as served:
            yield served

    def test_the_voice_is_set_and_the_table_switched_off(self, phone, table, pi):
        page = phone("/#/workshop")
        page.get_by_role("link", name="Voice").tap()
        press(page, "Русский")
        press(page, "Explain everything")
        page.get_by_role("slider", name="Volume").fill("35")
        table.wait(lambda state: state["voice"] == {"language": "ru", "talk": "explain", "volume": 35})
        press(page, "Say a test line")
        expect(page.get_by_role("log")).to_contain_text("can you hear me?")
        audit(page)
        page.get_by_role("link", name="Back").tap()
        press(page, "Switch the table off", exact=False)
        press(page, "Cancel")
        assert table.state["said"][-1]["code"] == "say_test"
        press(page, "Switch the table off", exact=False)
        press(page, "Switch off")
        expect(page.get_by_role("dialog")).to_contain_text("pull the plug")
        table.wait(lambda _: (pi.root / "power-off").exists())


def test_the_phone_says_what_to_do_and_shows_the_animal_of_each_card(phone, table):
    table.put("/api/names/table/player/4", {"name": "Mia"})
    table.new_game("kobolde", ["mia", "Ben", "Player 2"], mode="quick")
    page = phone("/")
    animals = page.locator(".seat .avatar use")
    expect(animals).to_have_count(3)
    assert [each.get_attribute("href")[-1] for each in animals.all()] == ["4", "6", "2"]
    expect(page.locator("#card-player-4")).to_have_count(1)
    press(page, "What now?")
    expect(page.get_by_role("dialog")).to_contain_text("press your colour and tap the crystal")
    audit(page)
