"""Fixing a mistake that was noticed late, in pictures."""

import re

from playwright.sync_api import expect

from tests.browser.phones import audit
from tests.browser.scenes import LONG_NAMES, shuffled_board, shuffled_path
from tests.browser.test_history import follow, press, was_refused
from tests.browser.test_workshop import enrol, sticker, tap
from tests.support.plays import board, draws, step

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
    page.locator(".log button").nth(-number).tap()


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
    expect(page.locator(".log button")).to_have_count(3)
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
    expect(page.get_by_text("1 later move no longer fits")).to_be_visible()
    expect(page.locator(".dropped")).to_contain_text(
        re.compile("North takes the nearest Jar.*behind the pawn")
    )
    expect(page.get_by_text("The score of North is 25, not 26.")).to_be_visible()
    audit(page)
    assert table.state["pawns"] == before["pawns"]
    assert fixed(table, page)["pawns"] == [11, 2]
    expect(page.locator(".alert")).to_contain_text("Left out: “North takes the nearest Jar")

    press(page, "Take it back")
    expect(page.locator(".log button")).to_have_count(3)
    turn(page, 1)
    say(page, "Something else happened")
    touch(page, 11)
    say(page, "Enter what happened instead")
    touch(page, 12)
    expect(page.get_by_text("You said")).to_be_visible()
    assert fixed(table, page)["pawns"] == [12, 2]


def test_a_preview_renews_itself_unless_its_turn_is_gone(table, phone):
    start(table, moves=[1, 2])
    page = phone("/#/fix")
    turn(page, 2)
    say(page, "It did not happen")
    expect(page.get_by_text("South stands at the start.")).to_be_visible()
    table.act({"type": "move", "to": 5})
    expect(page.get_by_text("The game went on meanwhile")).to_be_visible()
    expect(page.get_by_text("South stands ")).to_be_visible()
    assert table.state["pawns"] == [5, 2]
    assert fixed(table, page)["pawns"] == [1, 5]

    turn(page, 2)
    say(page, "It did not happen")
    expect(page.get_by_role("button", name="Fix it")).to_be_visible()
    table.undo()
    table.act({"type": "move", "to": 3})
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("changed meanwhile")
    expect(page.get_by_role("button", name="Fix it")).to_have_count(0)
    phone.problems[:] = [problem for problem in phone.problems if "409" not in problem]


def test_a_forgotten_theft_is_asked_for_and_two_tiles_are_swapped(table, phone):
    kinds = ["8a", "8a", "8b", "6a", "coins", "8a", "8b", "6a", "8c", "8c", "8a", "6a", "8b"]
    start(table, kinds, moves=[1, 2, 3, 4, 7, 9], players=("North", "South", "East"))
    page = phone("/#/fix")
    turn(page, 5)
    say(page, "A turn is missing before it")
    touch(page, 5)
    expect(page.get_by_text("South took coins. Was something stolen?")).to_be_visible()
    expect(page.get_by_role("button", name="Fix it")).to_have_count(0)
    audit(page)
    say(page, "South steals the Scarab from North")
    expect(page.get_by_text("Scarab tiles that South holds: 2, not 1.")).to_be_visible()
    page.reload()
    assert fixed(table, page)["scores"] == [25, 26, 26]

    follow(page, "The path")
    touch(page, 3)
    say(page, "It is mixed up with another")
    touch(page, 12)
    expect(page.get_by_text("Which of these really happened?")).to_be_visible()
    expect(page.get_by_role("button", name="Fix it")).to_have_count(0)
    audit(page)
    say(page, "Eye, place 3")
    expect(page.get_by_text("Eye tiles that East holds: 1, not 0.")).to_be_visible()
    assert fixed(table, page)["path"][2::9] == ["6a", "8b"]
    page.goto(page.url.partition("#")[0] + "#/")
    press(page, "Undo")
    assert table.wait(lambda state: not state["can_revert"])["path"] == kinds


def test_a_scoring_is_put_right_with_its_counts(table, phone):
    scoring = {"type": "score", "tile": "8a", "held": [3, 3], "lids": [1, 0]}
    table.new_game("tutankhamun", actions=[scoring], mode="quick")
    page = phone("/#/fix")

    def more(player):
        page.get_by_role("group", name=player).get_by_role("button", name="More").tap()

    turn(page, 1)
    say(page, "Something else happened")
    press(page, "A kind was scored")
    press(page, "Eye")
    press(page, "Score it")
    assert fixed(table, page)["scores"] == [20, 23]
    turn(page, 1)
    say(page, "A turn is missing before it")
    press(page, "A kind was scored")
    press(page, "Falcon")
    more("South")
    press(page, "Score it")
    assert fixed(table, page)["scores"] == [20, 19]
    expect(page.locator(".log button")).to_have_count(2)
    turn(page, 1)
    say(page, "The counts were different")
    more("North")
    press(page, "Score it")
    assert fixed(table, page)["scores"] == [18, 21]


def test_lids_are_toggled_and_listed_and_cancelled_counts_are_forgotten(table, phone):
    scoring = {"type": "score", "tile": "8a", "held": [4, 3], "mask": 1}
    table.new_game("tutankhamun", actions=[scoring], mode="quick")
    page = phone("/#/fix")

    def open_counts():
        turn(page, 1)
        say(page, "The counts were different")

    open_counts()
    page.get_by_role("group", name="North").get_by_role("button", name="Less").tap()
    say(page, "Close")
    open_counts()
    for lid in "North plays a lid", "North plays a lid", "South plays a lid":
        say(page, lid)
    press(page, "Score it")
    assert fixed(table, page)["scores"] == [22, 18]
    expect(page.get_by_text("North: 4, South: 3 + Mask + Lid")).to_be_visible()

    open_counts()
    say(page, "North plays a lid")
    say(page, "North plays a second lid")
    audit(page)
    press(page, "Score it")
    assert fixed(table, page)["scorings"][0]["lids"] == [2, 1]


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
    expect(page.get_by_role("dialog").locator(".menu-row")).to_contain_text(
        ["mixed up", "lies somewhere else"]
    )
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
    expect(page.locator(".log button")).to_have_count(4)
    expect(page.locator(".log")).not_to_contain_text(re.compile("green|red|yellow|blue"))
    audit(page)
    turn(page, 4)
    say(page, "Something else happened")
    touch(page, 7)
    audit(page)
    press(page, shuffled_board()[6]["goblin"])
    state = fixed(table, page)
    assert (state["at"], state["to_act"]) == (7, 0)


def test_the_pendulum_is_overruled_and_a_path_is_added_by_phone(table, phone):
    played = [*board(), *draws(2, 9), step(1, "green"), step(2, "red"), *draws(5)]
    table.new_game("kobolde", actions=played, paths=[[0, 1], [1, 2]])
    page = phone()
    expect(page.get_by_role("button", name="It shows another colour")).to_be_visible()
    audit(page)
    press(page, "It shows another colour")
    say(page, "blue")
    expect(page.locator(".alert")).to_contain_text("Put the Moon back where it lay.")
    assert (table.state["scores"], table.state["tokens"]) == ([0, 0], [2, 9])

    # It was red after all, and that is only noticed after the next step.
    table.act(step(1, "green"))
    page.goto(page.url.partition("#")[0] + "#/fix")
    turn(page, 4)
    say(page, "It showed another colour")
    say(page, "red")
    press(page, "Fix it")
    expect(page.get_by_text("Which token did North draw?")).to_be_visible()
    page.reload()
    say(page, "Enter it")
    press(page, "Token: Leaf")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert [table.state[key] for key in ("scores", "tokens", "at")] == [[1, 0], [5, 9], 1]

    table.put("/api/boards/kobolde", {"paths": [[0, 1], [1, 2]]})
    follow(page, "A path is missing")
    for section in 1, 3:
        page.get_by_role("button", name=re.compile(f"^Section {section}(,|$)")).tap()
    press(page, "Save")
    say(page, "Use it")
    assert table.wait(lambda state: 3 in state["next"])["tokens"] == [5, 9]


def test_with_no_game_there_is_nothing_to_fix(phone):
    page = phone("/#/fix")
    expect(page.get_by_text("nothing to fix")).to_be_visible()
    audit(page)
