"""Nothing moves under a finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.network import Wire, forgive
from tests.browser.phones import audit
from tests.browser.scenes import shuffled_path
from tests.browser.touch import press, shown
from tests.support.plays import board, draws, moves

_BOXES = "(all) => all.map((each) => JSON.stringify(each.getBoundingClientRect()))"


def places(page):
    return page.locator(".stage button").evaluate_all(_BOXES)


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tile(page, position):
    return page.locator(f".cell[aria-label$='position {position}']")


@pytest.mark.parametrize(
    ("game", "actions"),
    [("tutankhamun", shuffled_path()), ("kobolde", [*board(), *draws(3, 9)]), ("scorepad", [])],
)
def test_no_notice_moves_the_board(phone, table, game, actions):
    state = table.new_game(game, actions=actions)
    page = phone()
    shown(page, state)
    before = places(page)
    table.post("/api/gestures", {"tag": "04AABBCC"})
    table.request("POST", "/api/join", {}, False)
    expect(page.locator(".alert")).to_have_count(2)
    assert places(page) == before != []
    audit(page)


def test_a_touch_takes_its_tile_though_a_late_notice_came_between(phone, table):
    state = table.new_game("tutankhamun", actions=shuffled_path())
    page = phone()
    shown(page, state)
    wire = Wire(page, table)
    tile(page, 2).tap()
    held = wire.take()
    shown(page, table.act(*moves(1)))
    aim, before = middle(tile(page, 16)), places(page)
    held.continue_()
    wire.mend()
    expect(page.get_by_role("alert")).to_contain_text("1 touch did not count")
    assert places(page) == before
    page.wait_for_timeout(2000)  # sooner, it would belong to the run that was missed
    page.touchscreen.tap(*aim)
    assert table.wait(lambda now: now["pawns"][1])["pawns"] == [1, 16]
    forgive(phone, "409")


def test_a_tile_that_has_just_moved_takes_no_touch(phone, table):
    state = table.new_game("tutankhamun", actions=shuffled_path())
    page = phone()
    shown(page, state)
    hint = table.get("/api/hint?ms=50")
    wire = Wire(page, table, "/api/hint*")
    press(page, "Hint")
    asked = wire.take()
    page.clock.install(time=0)
    page.clock.pause_at(60)
    before = middle(tile(page, 9))
    asked.fulfill(json=hint | {"reason": hint["say"] | {"code": "long", "text": "A long reason. " * 9}})
    expect(page.locator(".panel.hint")).to_be_visible()
    assert middle(tile(page, 9)) != before
    page.touchscreen.tap(*middle(tile(page, 9)))
    expect(page.locator(".toast")).to_contain_text("did not count")
    page.clock.resume()
    tile(page, 10).tap()
    assert table.wait(lambda now: now["pawns"][0])["pawns"] == [10, 0]
