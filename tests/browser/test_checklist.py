"""A new table leads its owner to the first move."""

import pytest
from playwright.sync_api import expect

from firmware.emulators import Bench
from tests.browser.forked import Forked
from tests.browser.phones import audit
from tests.browser.touch import press, start
from tests.support.served import until


@pytest.fixture
def table(tmp_path):
    with (
        Bench() as bench,
        Forked(tmp_path / "data", "--reader", f"uart:{bench.serial_port()}", "--pins", "none") as served,
    ):
        served.bench = bench
        yield served


def at_step(page, title):
    expect(page.locator("[aria-current=step] h2")).to_contain_text(title)


def test_each_step_ticks_itself_up_to_the_first_move(phone, table):
    page, uids = phone(), [f"04AA0000{n:06X}" for n in range(71)]
    at_step(page, "Language")
    audit(page)
    press(page, "English")
    at_step(page, "First sticker")
    assert table.bench.tap(uids[0])
    expect(page.locator(".alert .info")).to_contain_text("This tag is not known yet.")
    press(page, "Name it")
    press(page, "Pyramid")
    at_step(page, "The game’s pieces")
    audit(page)
    (box,) = [game["pieces"] for game in table.get("/api/catalog")["games"] if game["id"] == "tutankhamun"]
    tiles = [piece for piece, count in box.items() if piece != "pyramid" for _ in range(count)]
    rows = [f"{uid},tutankhamun/{tile}" for uid, tile in zip(uids[1:], tiles, strict=True)]
    table.post("/api/tags.csv", "\n".join(rows).encode())
    at_step(page, "First move")
    page.locator("a.box").first.tap()
    expect(page.get_by_role("radio", name="Lay out the real board")).to_be_checked()
    page.get_by_role("radio", name="Quick start").tap()
    start(page, table)
    expect(page.get_by_text("Last step: make the first move.")).to_be_visible()
    assert table.bench.tap(uids[1])
    expect(page.get_by_text("That was the first move.").first).to_be_visible()
    expect(page.get_by_text("Last step")).to_have_count(0)


def test_one_tile_is_enough_for_the_first_move_as_the_manual_says(phone, table):
    page, uid = phone(), "04AA0000000001"
    press(page, "English")
    at_step(page, "First sticker")
    assert table.bench.tap(uid)
    press(page, "Name it")
    page.locator(".picture-grid button").first.tap()
    expect(page.get_by_text("One piece is enough to try a move")).to_be_visible()
    page.locator("a.box").first.tap()
    start(page, table)
    expect(page.get_by_text("Last step: make the first move.")).to_be_visible()
    until(lambda: table.bench.tap(uid) and table.get("/api/record")["actions"])
    assert table.get("/api/record")["actions"][0]["type"] == "take"
    expect(page.get_by_text("That was the first move.").first).to_be_visible()


def test_a_phone_that_came_second_is_told_so_at_the_top(phone):
    expect(phone(key=False).get_by_text("You are watching.")).to_be_in_viewport()


def test_the_language_is_the_tables_and_the_phones_and_a_skip_holds_for_all(phone, table):
    page, other = phone(), phone()
    press(page, "Deutsch")
    press(page, "Überspringen und am Handy spielen")
    expect(other.get_by_text("What shall we play?")).to_be_visible()
    expect(other.get_by_text("First steps")).to_have_count(0)
    assert table.state["voice"]["language"] == "de"


@pytest.mark.parametrize("use", ["tags", "history"])
def test_a_table_in_use_opens_on_its_games(phone, table, use):
    if use == "tags":
        table.put("/api/tags/04AA0000000001", {"piece": "kobolde/section"})
    else:
        finds = [{"type": "find", "seat": 0}] * 4
        table.post(
            "/api/history",
            {"game": "kobolde", "players": ["A", "B"], "options": {"mode": "quick"}, "actions": finds},
        )
    page = phone()
    expect(page.get_by_text("What shall we play?")).to_be_visible()
    expect(page.get_by_text("First steps")).to_have_count(0)


def test_the_page_speaks_of_cards_and_offers_no_tray(phone, table):
    page = phone("/#/new/kobolde")
    expect(page.get_by_role("radio", name="Lay out the real board")).to_be_visible()
    expect(page.get_by_role("radio", name="With the tray")).to_have_count(0)
    table.request("POST", "/api/join", {}, key=False)
    expect(page.get_by_text("Tap the Hold card and then the green card to let it in.")).to_be_attached()
