"""The page of docs/add-a-game.md, as it stands there."""

import os

from playwright.sync_api import expect

from tests.browser.phones import Phones
from tests.support.examples import BOARD, install, pebbles
from tests.support.served import Served


def test_the_manuals_board_shows_the_heap_and_plays(browser, tmp_path):
    install(tmp_path, "pebbles", {"pebbles/__init__.py": pebbles(), "pebbles/static/board.js": BOARD})
    path = os.pathsep.join([str(tmp_path), *filter(None, [os.environ.get("PYTHONPATH")])])
    with Served(tmp_path / "data", env={"PYTHONPATH": path}) as table:
        table.new_game("pebbles")
        phone = Phones(browser, table)
        stage = phone().locator(".stage")
        stage.get_by_role("button", name="3").tap()
        expect(stage.locator("p")).to_have_text("● " * 7)
        assert (table.state["heap"], phone.problems) == (7, [])
        phone.close()
