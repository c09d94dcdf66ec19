"""A phone keeps the pages' files for good, and still shows none that an upgrade has replaced."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.network import forgive
from tests.browser.phones import Phones
from tests.support.examples import install, pebbles
from tests.support.served import Served

BOARD = """import { h } from "/static/lib/dom.js";
import { table } from "/static/lib/state.js";
import { edition } from "./edition.js";
export const board = () => h("p", `${edition} with ${table.state.heap}`);
"""


@pytest.fixture
def site(tmp_path):
    files = {"stones/__init__.py": pebbles("stones"), "stones/static/board.js": BOARD}
    install(
        tmp_path / "site", "stones", files | {"stones/static/edition.js": 'export const edition = "first";'}
    )
    return tmp_path / "site"


def upgrade(site, old, new):
    """As unkind as an installer can be: the size and the date stay."""
    file = site / "stones/static/edition.js"
    before = file.stat()
    file.write_text(file.read_text().replace(old, new))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_a_second_visit_fetches_no_file_and_an_upgrade_of_a_game_shows_at_once(browser, site, tmp_path):
    path = os.pathsep.join([str(site), *filter(None, [os.environ.get("PYTHONPATH")])])
    with Served(tmp_path / "data", env={"PYTHONPATH": path}) as table:
        heap, phone = table.new_game("stones")["heap"], Phones(browser, table)
        page = phone()
        stage = page.locator(".stage")
        expect(stage).to_have_text(f"first with {heap}")

        page.goto("about:blank")
        table.restart()
        page.goto(phone.origin)
        expect(stage).to_have_text(f"first with {heap}")
        entries = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.toJSON())")
        files = [
            entry for entry in entries if "/api/" not in entry["name"] and "manifest" not in entry["name"]
        ]
        assert len(files) > 30
        assert [entry["name"] for entry in files if entry["transferSize"]] == []

        upgrade(site, "first", "other")
        page.reload()
        expect(stage).to_have_text(f"other with {heap}")

        table.stop()
        upgrade(site, "other", "third")
        table.start()
        expect(stage).to_have_text(f"third with {heap}")
        forgive(phone, "net::ERR", "404")
        assert phone.problems == []
        phone.close()
