import re

from playwright.sync_api import expect

from companion.games.tutankhamun.tiles import VALUES
from tests.browser.scenes import NAMES, shuffled_path, tomb
from tests.browser.touch import after, expect_result, press, set_up, shown, start

SHORT = [{"type": "lay", "tile": tile} for tile in ("8a", "2a", "1a", "8a", "2a", "8a")] + [{"type": "start"}]


def tile(page, kind):
    return page.locator(f".palette button:has([data-kind='{kind}'])")


def take_next_tiles(page, table, state):
    """Each player takes the nearest tile, and says yes to every question."""
    while not state["over"]:
        if state["answers"]:
            page.locator(".answers button").first.tap()
        else:
            if page.locator(".fresh").count():
                press(page, "Close")
            page.locator("button.cell:enabled").first.tap()
        state = after(page, table, state)
    return state


def test_a_path_is_laid_and_played_to_the_end_by_touch(phone, table):
    page = phone()
    set_up(page, "Tutankhamun", "Lay out the real board", players=3)
    state = start(page, table)
    for lay in shuffled_path():
        tile(page, lay["tile"]).tap()
        state = after(page, table, state)
    assert state["path"] == [lay["tile"] for lay in shuffled_path()]
    state = take_next_tiles(page, table, state)
    expect_result(page, state)
    assert "steal" in {action["type"] for action in table.get("/api/record")["actions"]}


def test_a_quick_game_is_played_to_the_end_by_touch(phone, table):
    page = phone()
    set_up(page, "Tutankhamun", "Quick start")
    state = start(page, table)
    for kind in (kind for kind, value in reversed(VALUES.items()) for _ in range(value)):
        tile(page, kind).tap()
        if (state := after(page, table, state))["over"]:
            break
        if state["scorings"] and page.locator(".fresh").count():
            press(page, "Close")
    assert state["over"]
    expect_result(page, state)


def test_a_quick_game_can_be_kept_by_its_scorings_alone(phone, table):
    state = table.new_game("tutankhamun", mode="quick")
    page = phone()
    press(page, "Score")
    tile(page, "8a").tap()
    for player in NAMES[0], "South":
        for _ in range(4):
            page.get_by_role("group", name=player).get_by_role("button", name="More").tap()
    expect(page.get_by_role("button", name="More").first).to_be_disabled()
    press(page, "South plays a lid")
    press(page, "Score it")
    state = after(page, table, state)
    assert state["scores"] == [22, 18]
    expect(page.locator(".fresh")).to_contain_text("4 tiles each; the lid breaks the tie for South.")
    press(page, "Close")
    press(page, "A theft")
    page.get_by_role("dialog").get_by_role("button", name="North").tap()
    state = after(page, table, state)
    press(page, "All at the pyramid?")
    press(page, "End the game")
    state = after(page, table, state)
    assert (state["scores"], state["winners"]) == ([21, 18], [1])


def test_with_no_board_a_shuffled_path_is_ready_at_once(phone, table):
    page = phone()
    set_up(page, "Tutankhamun", "No board")
    state = start(page, table)
    assert (state["asks"], len(state["path"])) == ("move", 69)
    assert state["path"] != sorted(state["path"], key=state["path"].index)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    table.new_game("tutankhamun", actions=SHORT, bots=["easy", None], on_screen=True)
    expect(page.locator(".panel")).to_contain_text("North")
    assert page.get_by_role("button", name="Done").count() == 0
    table.wait(lambda state: state["pawns"][0])


def test_a_box_with_tiles_missing_can_start(phone, table):
    state = table.new_game("tutankhamun", actions=shuffled_path()[:67])
    page = phone()
    press(page, "That is all")
    expect(page.get_by_role("dialog")).to_contain_text("2 tiles are not laid.")
    press(page, "Start")
    state = after(page, table, state)
    press(page, "Pyramid")
    assert after(page, table, state)["pawns"] == [70, 0]


def test_one_touch_is_a_turn_and_the_page_says_what_to_clear(phone, table):
    state = table.new_game("tutankhamun", actions=SHORT)
    page = phone()
    press(page, "Scarab, position 4")
    state = after(page, table, state)
    press(page, "Throne, position 3")
    expect(page.locator(".clearing").get_by_role("img")).to_have_accessible_name("Scarab, Fan")
    expect(page.locator(".fresh")).to_contain_text("South is first with 1 tile, and scores 1.")
    press(page, "Treasures")
    expect(page.locator(".holder").first).to_have_accessible_name("North holds 1, and would score 8")


def test_a_turn_can_be_made_by_keyboard_and_the_focus_stays(phone, table):
    state = table.new_game("tutankhamun", actions=SHORT)
    page = phone()
    page.get_by_role("button", name="Treasures").focus()
    state = shown(page, table.act({"type": "move", "to": 1}))
    expect(page.get_by_role("button", name="Treasures")).to_be_focused()
    page.get_by_role("button", name="Fan, position 2").press("Enter")
    assert after(page, table, state)["pawns"] == [1, 2]
    expect(page.locator(".scroll")).to_be_focused()


def test_the_phone_asks_which_tile_a_tap_meant(phone, table):
    state = table.new_game("tutankhamun", actions=SHORT)
    page = phone()
    table.post("/api/gestures", {"tap": "tutankhamun/8a"})
    expect(page.locator(".answers button")).to_have_count(3)
    press(page, "Position 4", exact=False)
    assert after(page, table, state)["pawns"] == [4, 0]


def test_a_lid_can_be_declined(phone, table):
    state = tomb(table, NAMES, lambda view: view["asks"] == "lid")
    page = phone()
    press(page, "No, thanks")
    assert after(page, table, state)["lids"] == state["lids"]


def test_the_owners_names_are_used_everywhere(phone, table):
    table.put("/api/names/tutankhamun/8a", {"name": "Beetle"})
    table.new_game("tutankhamun", actions=SHORT)
    page = phone()
    press(page, "Beetle, position 1")
    expect(page.locator(".told")).to_have_text("North takes the Beetle.")


def test_a_hint_has_a_reason_and_can_be_followed(phone, table):
    state = table.new_game("tutankhamun", actions=shuffled_path())
    page = phone()
    with page.expect_response("**/api/hint*") as asked:
        press(page, "Hint")
    expect(page.locator(".panel.hint")).to_contain_text(
        re.compile("North (takes the nearest|skips|moves to the pyramid)")
    )
    assert (
        len(page.locator(".panel.hint p").inner_text()) > len(page.locator(".panel.hint b").inner_text()) + 9
    )
    expect(page.locator(".cell.marked")).to_be_in_viewport()
    press(page, "Do that")
    assert after(page, table, state)["pawns"][0] == asked.value.json()["action"]["to"]
