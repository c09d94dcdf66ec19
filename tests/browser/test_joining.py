"""Joining, done badly."""

import pytest
from playwright.sync_api import expect

from tests.browser.forked import Forked
from tests.browser.network import Wire, forgive
from tests.browser.touch import press


@pytest.fixture
def table(tmp_path):
    """Its key can be replaced."""
    with Forked(tmp_path / "data", "--reader", "none", "--pins", "none", key=None) as served:
        yield served


def test_a_guest_gets_the_key_whatever_they_do_while_waiting(phone, table):
    table.new_game("kobolde", mode="quick")
    guest = phone("/#/join", key=False)
    wire = Wire(guest, table, "/api/join")
    guest.get_by_role("button", name="Ask to join").dblclick()
    code = wire.lose_reply(key=False).json["code"]
    wire.mend()
    expect(guest.locator(".code")).to_have_text(code)
    guest.reload()
    expect(guest.locator(".code")).to_have_text(code)
    guest.get_by_role("link", name="Back").tap()
    expect(guest.get_by_role("button", name="North found one")).to_be_disabled()
    table.post("/api/join/answer", {"allow": True})
    expect(guest.get_by_role("button", name="North found one")).to_be_enabled()
    assert table.state["joining"] is None
    forgive(phone, "net::ERR")


def test_the_old_key_is_neither_shown_nor_passed_over_in_silence(phone, table):
    page, pictures = phone("/#/workshop"), []
    for replace in True, False:
        with page.expect_response("**/qr.svg*") as loaded:
            page.evaluate("location.hash = '#/join'")
        pictures.append(loaded.value.body())
        if replace:
            page.go_back()
            press(page, "Replace the key", exact=False)
            press(page, "Replace")
            expect(page.get_by_text("The table has a new key.")).to_be_visible()
    new = (table.data / "key").read_text().strip()
    assert pictures[0] != pictures[1] == table.request("GET", "/qr.svg", key=new).data

    page.context.clear_cookies()
    page.goto(f"{phone.origin}/?key={table.key}")
    expect(page.locator(".alert")).to_contain_text("This link is old or mistyped")
    page.locator(".alert").get_by_role("link", name="Join in").tap()
    page.get_by_label("Or type the key").fill(table.key)
    press(page, "Use this key")
    expect(page.get_by_role("alert")).to_contain_text("That is not this table's key.")
    page.get_by_label("Or type the key").fill(new)
    press(page, "Use this key")
    expect(page.get_by_text("You are in.")).to_be_visible()
    expect(page.locator(".alert")).to_have_count(0)
    forgive(phone, "401")
