"""A parent owns a Pi by phone alone."""

import sys

import pytest
from playwright.sync_api import expect

if sys.platform != "linux":
    pytest.skip("the admin is for Linux", allow_module_level=True)

from systemd.service import UNCLAIMED
from tests.browser.touch import press
from tests.support.examples import write
from tests.support.pi import pack, project
from tests.support.served import Served, until


@pytest.fixture
def table(pi):
    with Served(pi.data, "--reader", "none", "--pins", "none") as served:
        yield served


def enrol(table, count):
    table.post(
        "/api/tags.csv", "\n".join(f"04AA00000000{n:02},tutankhamun/6b" for n in range(count)).encode()
    )


def test_the_first_phone_is_the_owner_and_neither_a_television_nor_the_second(phone, pi):
    (pi.state / UNCLAIMED).touch()
    phone("/tv", key=False)
    expect(phone("/", key=False).get_by_text("This table is yours.")).to_be_visible()
    expect(phone("/#/join", key=False).get_by_role("button", name="Ask to join")).to_be_visible()


def test_a_network_is_picked_and_a_wrong_password_is_told(phone, pi, table):
    page = phone("/#/workshop")
    page.get_by_role("link", name="Wi-Fi").tap()
    for secret in pi.password, table.key:
        expect(page.get_by_text(secret)).to_be_visible()
    press(page, "Home")
    for password, told in ("mistyped", "could not join Home"), ("at-home-only", "is in the network Home"):
        page.get_by_label("Password").fill(password)
        press(page, "Join this network")
        expect(page.get_by_text(told)).to_be_visible()


def test_the_reminder_ends_with_a_download_and_a_new_table_restores_from_the_stick(
    phone, pi, table, tmp_path
):
    enrol(table, 10)
    page = phone("/")
    page.get_by_role("link", name="Back up").tap()
    with page.expect_download() as download:
        press(page, "Download a backup")
    expect(page.get_by_role("button", name="Download a backup")).to_be_hidden()

    stick = write(
        tmp_path, {"Boardside backups/old/000000001-manual.sqlite": download.value.path().read_bytes()}
    )
    for number in range(10):
        table.call("DELETE", f"/api/tags/04AA00000000{number:02}")
    pi.plug(stick)
    page = phone("/")
    page.get_by_role("link", name="Restore").tap()
    page.get_by_role("listitem").filter(has_text="From an earlier table").get_by_role("button").tap()
    page.get_by_role("dialog").get_by_role("button", name="Restore").tap()
    until(lambda: len(table.get("/api/tags")["tags"]) == 10)


def test_an_upgrade_is_offered_confirmed_and_its_failure_told(phone, pi, tmp_path):
    pack(tmp_path / "boardside-main.zip", project("99.0.0"))
    pi.plug(tmp_path)
    page = phone("/")
    page.get_by_role("link", name="Upgrade").tap()
    expect(page.get_by_text("boardside-main.zip holds version 99.0.0.")).to_be_visible()
    press(page, "Upgrade")
    assert not (pi.state / "upgrade").exists()
    page.get_by_role("dialog").get_by_role("button", name="Upgrade").tap()
    expect(page.get_by_text("Upgrading.")).to_be_visible()
    write(pi.state, {"upgraded.json": '{"version": "99.0.0", "state": "failed", "log": "<b>No room</b>"}'})
    (pi.state / "upgrade").rename(pi.state / "ended")
    expect(page.get_by_text("The upgrade to 99.0.0 failed")).to_be_visible()
    expect(page.locator(".log")).to_have_text("<b>No room</b>")
