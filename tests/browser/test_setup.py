"""The form for a new game."""

import pytest
from playwright.sync_api import expect

from tests.browser.forked import Forked
from tests.browser.network import Wire, forgive
from tests.browser.phones import audit
from tests.browser.touch import press, set_up, shown


@pytest.fixture
def table(tmp_path):
    """With no sensors, whose emulators these tests would only keep busy."""
    with Forked(tmp_path / "data", "--reader", "none", "--pins", "none") as served:
        yield served


def test_the_form_is_kept_until_its_game_starts_once(phone, table):
    page = phone()
    set_up(page, "Schatz der Kobolde", "Lay out the real board", players=3)
    page.get_by_role("switch", name="Quarter turn").tap()
    for link, heading in ("Rules", "How sure is this?"), ("Enter the paths", "Board"):
        page.get_by_role("link", name=link).tap()
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        page.go_back()
    page.reload()
    wire = Wire(page, table, "/api/games")
    press(page, "Start the game")
    wire.lose_reply()
    wire.mend()
    state = shown(page, table.state)
    assert (state["players"], state["options"]["quarter_turn"]) == (["North", "East", "South"], True)
    assert len(table.get("/api/history")["games"]) == 1

    table.new_game("kobolde", ["West", "South"])
    page.evaluate("location.hash = '#/new/kobolde'")
    expect(page.get_by_label("Name of player 1")).to_have_value("West")
    forgive(phone, "net::ERR")


def test_known_names_are_offered_and_a_name_that_two_have_is_pointed_out(phone, table):
    won = {"game": "kobolde", "options": {"mode": "quick"}, "actions": [{"type": "find", "seat": 0}] * 4}
    for players in ["West", "Straße"], ["Straße", "East"]:
        table.post("/api/history", won | {"players": players})
    page = phone("/#/new/kobolde")
    offered = page.get_by_role("group", name="Players from earlier games").get_by_role("button")
    expect(offered.first).to_have_text("Straße")
    offered.first.tap()
    expect(page.get_by_label("Name of player 1")).to_have_value("Straße")
    assert sorted(offered.all_inner_texts()) == ["East", "West"]
    warning = page.get_by_text("More than one player is called Straße.")
    for name, same in ("STRASSE", 1), ("Straße B", 0), ("\u200b", 0), (" stra\u200bße\u00ad\ufe0f", 1):
        page.get_by_label("Name of player 2").fill(name)
        expect(warning).to_have_count(same)
    audit(page)
