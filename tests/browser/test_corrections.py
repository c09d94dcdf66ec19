"""Fixing a mistake that was noticed late, in pictures."""

import re

from playwright.sync_api import expect

from tests.browser.phones import audit
from tests.browser.scenes import LONG_NAMES, shuffled_board, shuffled_path
from tests.browser.test_history import follow, press, was_refused
from tests.browser.test_workshop import enrol, sticker, tap

KINDS = ["8a", "8b", "8c", "6a", "6b", "8a", "8b", "8c", "6a", "6b", "1a", "8a", "8b", "8c"]


def start(table, kinds=KINDS, moves=(), players=("North", "South")):
    lays = [{"type": "lay", "tile": kind} for kind in kinds]
    turns = [{"type": "move", "to": to} for to in moves]
    return table.new_game("tutankhamun", players, [*lays, {"type": "start"}, *turns])


def touch(page, place):
    scope = page.locator("body:not(:has(dialog)), dialog")
    scope.get_by_role("button", name=re.compile(f", place {place}$")).tap()


def say(page, what):
    page.get_by_role("dialog").get_by_role("button", name=what).tap()


def turn(page, number):
    """Touches a turn, counted from the first."""
    page.locator(".deeds button").nth(-number).tap()


def fixed(table, page):
    press(page, "Fix it")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_role("button", name="Take it back")).to_be_visible()
    return table.state


def test_a_tile_that_was_not_tapped_is_placed_from_the_notice(table, phone):
    lays = [lay | {"tag": sticker(place)} for place, lay in enumerate(shuffled_path(), 1)]
    enrol(table, [f"tutankhamun/{lay['tile']}" for lay in lays])
    moves = [{"type": "start"}, {"type": "move", "to": 2}, {"type": "move", "to": 12}]
    table.new_game("tutankhamun", LONG_NAMES[:2], [*lays[:8], *lays[9:], *moves])
    page = phone()
    tap(table, sticker(9))
    page.get_by_role("link", name="Fix").tap()
    expect(page.get_by_text("Where does it lie?")).to_be_visible()
    audit(page)
    touch(page, 9)
    expect(page.get_by_text("Everything played since is kept.")).to_be_visible()
    audit(page)
    state = fixed(table, page)
    assert (state["path"], state["pawns"]) == ([lay["tile"] for lay in lays], [2, 13])
    audit(page)
    tap(table, sticker(9))
    assert table.state["pawns"] == [9, 13]


def test_a_missed_tile_is_added_by_hand(table, phone):
    start(table, moves=[3])
    page = phone("/#/fix")
    follow(page, "The path")
    touch(page, 2)
    audit(page)
    say(page, "A piece is missing before it")
    audit(page)
    press(page, "Coins")
    assert fixed(table, page)["pawns"] == [4, 0]
    press(page, "Add a piece that was missed")
    press(page, "Lid")
    press(page, "At the end")
    assert fixed(table, page)["path"] == [KINDS[0], "coins", *KINDS[1:], "lid"]


def test_a_tile_entered_twice_is_removed_and_that_is_taken_back(table, phone):
    before = start(table, ["8a", *KINDS], moves=[2, 5])
    page = phone("/#/fix/layout")
    touch(page, 2)
    say(page, "entered twice")
    state = fixed(table, page)
    assert (state["path"], state["pawns"]) == (KINDS, [1, 4])
    press(page, "Take it back")
    state = table.wait(lambda state: not state["can_revert"])
    assert (state["path"], state["pawns"]) == (before["path"], [2, 5])


def test_a_tile_is_moved_either_way(table, phone):
    start(table)
    page = phone("/#/fix")
    for place, following, path in (2, 5, ["8a", "8c", "6a", "8b", "6b"]), (4, 2, KINDS[:5]):
        touch(page, place)
        say(page, "It lies somewhere else")
        touch(page, following)
        assert fixed(table, page)["path"][:5] == path


def test_a_tile_of_the_wrong_kind_is_replaced(table, phone):
    start(table, moves=[4])
    page = phone("/#/fix/layout")
    touch(page, 4)
    say(page, "It is a different piece")
    press(page, "Falcon")
    state = fixed(table, page)
    assert (state["path"][3], state["pawns"]) == ("4a", [4, 0])


def test_an_impossible_fix_names_the_turn_in_words(table, phone):
    before = start(table, moves=[4, 2])
    page = phone("/#/fix/layout")
    touch(page, 4)
    say(page, "entered twice")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("North takes the nearest Eye")
    audit(page)
    was_refused(phone, 422)
    assert table.state["pawns"] == before["pawns"]


def test_a_turn_that_nobody_tapped_is_put_in(table, phone):
    start(table, moves=[1, 4, 6], players=LONG_NAMES[:2])
    page = phone("/#/fix")
    expect(page.locator(".deeds button")).to_have_count(3)
    audit(page)
    turn(page, 2)
    audit(page)
    say(page, "A turn is missing before it")
    expect(page.get_by_role("heading", name=f"Where did {LONG_NAMES[1]} go?")).to_be_visible()
    audit(page)
    touch(page, 3)
    assert fixed(table, page)["pawns"] == [4, 6]


def test_the_preview_shows_what_would_be_dropped_and_changes_nothing(table, phone):
    before = start(table, moves=[1, 2, 5])
    page = phone("/#/fix")
    turn(page, 1)
    say(page, "Something else happened")
    touch(page, 11)
    expect(page.get_by_text("1 later action no longer fits")).to_be_visible()
    expect(page.locator(".dropped")).to_contain_text(re.compile("NorthJar, place 5.*behind the pawn"))
    expect(page.get_by_text("26 → 25")).to_be_visible()
    audit(page)
    assert table.state["pawns"] == before["pawns"]
    assert fixed(table, page)["pawns"] == [11, 2]


def test_a_fix_is_refused_if_the_game_went_on_meanwhile(table, phone):
    start(table, moves=[1, 2])
    page = phone("/#/fix")
    turn(page, 2)
    say(page, "It did not happen")
    expect(page.get_by_role("button", name="Fix it")).to_be_visible()
    table.act({"type": "move", "to": 5})
    press(page, "Fix it")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Somebody else was quicker")
    was_refused(phone, 409)
    assert table.state["pawns"] == [5, 2]


def test_a_take_is_put_into_a_quick_game(table, phone):
    table.new_game("tutankhamun", actions=[{"type": "take", "tile": "8a"}], mode="quick")
    page = phone("/#/fix")
    turn(page, 1)
    say(page, "A turn is missing before it")
    press(page, "A tile was taken")
    press(page, "Ankh")
    fixed(table, page)
    assert [action["tile"] for action in table.get("/api/record")["actions"]] == ["8b", "8a"]


def hunt(table, *steps):
    lays = shuffled_board()
    draws = [{"type": "draw", "token": lay["crystal"]} for lay in lays[-2:]]
    rightly = [{"type": "step", "to": to, "guess": lays[to - 1]["goblin"]} for to in steps]
    return table.new_game("kobolde", LONG_NAMES[:2], [*lays, *draws, *rightly])


def test_sections_laid_in_the_wrong_order_are_put_right_without_a_preview(table, phone):
    first, second, *rest = hunt(table, 1)["crystals"]
    page = phone("/#/fix/layout")
    touch(page, 2)
    expect(page.get_by_role("dialog").locator(".menu-row")).to_have_text(["It lies somewhere else"])
    say(page, "It lies somewhere else")
    audit(page)
    touch(page, 1)
    expect(page.get_by_text("cannot be tried out first")).to_be_visible()
    audit(page)
    state = fixed(table, page)
    assert (state["crystals"], state["at"]) == ([second, first, *rest], 2)


def test_a_step_is_replaced_in_pictures_and_no_goblin_is_told(table, phone):
    hunt(table, 1, 2)
    page = phone("/#/fix")
    expect(page.locator(".deeds button")).to_have_count(4)
    expect(page.locator(".deeds")).not_to_contain_text(re.compile("green|red|yellow|blue"))
    audit(page)
    turn(page, 4)
    say(page, "Something else happened")
    touch(page, 7)
    audit(page)
    press(page, shuffled_board()[6]["goblin"])
    state = fixed(table, page)
    assert (state["at"], state["to_act"]) == (7, 0)


def test_with_no_game_there_is_nothing_to_fix(phone):
    page = phone("/#/fix")
    expect(page.get_by_text("nothing to fix")).to_be_visible()
    audit(page)
