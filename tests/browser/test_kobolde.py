from playwright.sync_api import expect

from tests.browser.scenes import shuffled_board
from tests.browser.touch import after, expect_result, press, set_up, shown, start

DRAWS = [{"type": "draw", "token": 1}, {"type": "draw", "token": 2}]
TITLE = "Schatz der Kobolde"


def goblin(page, colour):
    return page.locator(".goblins").get_by_role("button", name=colour)


def section(page, number):
    return page.locator(".stone").nth(number - 1)


def test_a_board_is_laid_and_played_to_the_end_by_touch(phone, table):
    table.put("/api/settings", {"verdict_delay_ms": 0})
    page = phone()
    set_up(page, TITLE, "Lay out the real board")
    page.get_by_role("switch", name="Quarter turn").tap()
    state, asked = start(page, table), set()
    while not state["over"]:
        asked.add(state["asks"])
        if state["asks"] in ("lay", "draw"):
            page.locator(".symbols button:enabled").last.tap()
        elif state["asks"] == "turn":
            page.locator(".stone:enabled").first.tap()
            press(page, "Clockwise")
        else:
            own = state["crystals"].index(state["tokens"][state["to_act"]]) + 1
            goblin(page, "red").tap()
            section(page, own).tap()
            expect(page.get_by_text("Which goblin does the magic crystal show?")).to_be_visible()
            goblin(page, "red").tap()
        state = after(page, table, state)
    assert asked == {"lay", "draw", "step", "turn"}
    assert state["scores"] == [4, 3]
    expect_result(page, state)


def test_a_quick_game_with_a_head_start_is_played_to_the_end_by_touch(phone, table):
    page = phone()
    set_up(page, TITLE, "Quick start", players=3)
    page.get_by_role("group", name="Head start of South").get_by_role("button", name="More").tap()
    state = start(page, table)
    for player in ("South", "North", "South", "East", "South"):
        press(page, f"{player} found one")
        state = after(page, table, state)
    expect(page.locator(".cheer")).to_be_attached()
    assert (state["scores"], state["winners"]) == ([1, 1, 3], [2])
    expect_result(page, state)


def test_the_practice_board_never_becomes_the_real_one(phone, table):
    table.put("/api/boards/kobolde", {"paths": [[0, 1], [1, 2]]})
    page = phone()
    set_up(page, TITLE, "No board")
    state = start(page, table)
    assert all(state["known"]) and state["events"] == []
    for _ in state["players"]:
        press(page, "Draw a token")
        state = after(page, table, state)
    expect(page.get_by_role("group", name="Our own practice board")).to_be_visible()
    expect(page.locator(".stone:enabled")).to_have_count(4)
    page.goto(f"{phone.origin}/#/new/kobolde")
    expect(page.get_by_role("radio", name="No board")).to_be_checked()
    page.get_by_role("radio", name="Lay out the real board").tap()
    press(page, "Start the game")
    options = after(page, table, state)["options"]
    assert (options["paths"], "on_screen" in options) == ([[0, 1], [1, 2]], False)


def test_the_verdict_waits_for_the_pendulum(phone, table):
    board = shuffled_board()
    state = table.new_game("kobolde", actions=board + DRAWS)
    page = phone()
    shown(page, state)
    page.clock.install(time=0)
    page.clock.pause_at(1)
    section(page, 5).tap()
    goblin(page, board[4]["goblin"]).tap()
    page.clock.run_for(state["verdict_delay_ms"] - 1)
    expect(page.locator(".pendulum.swinging")).to_be_attached()
    assert table.state["seq"] == state["seq"]
    # A change that leaves the game as it is must not cost the step.
    shown(page, table.put("/api/names/kobolde/crystal/1", {"name": "Star"}))
    page.clock.run_for(1)
    expect(page.locator(".told")).to_contain_text(f"Right, it is {board[4]['goblin']}!")


def test_a_colour_pressed_at_the_table_is_the_guess(phone, table):
    table.put("/api/settings", {"verdict_delay_ms": 0})
    board = shuffled_board()
    state = table.new_game("kobolde", actions=board + DRAWS)
    page = phone()
    shown(page, state)
    table.post("/api/gestures", {"press": board[2]["goblin"]})
    expect(goblin(page, board[2]["goblin"])).to_have_attribute("aria-pressed", "true")
    section(page, 3).tap()
    assert after(page, table, state)["events"][0]["code"] == "right"


def test_the_pads_reading_is_kept_when_the_crystal_is_entered_by_phone(phone, table):
    state = table.new_game("kobolde")
    page = phone()
    tag = next(tag for tag in table.get("/api/sim")["pieces"] if tag["piece"] == "kobolde/section")
    table.post("/api/sim/tap", {"uid": tag["uid"]})
    expect(page.locator(".stone.resting")).to_be_visible()
    press(page, "Moon")
    state = after(page, table, state)
    assert (state["crystals"], state["known"]) == ([2], [True])


def test_goblins_that_were_shown_are_only_marked_if_the_players_chose_that(phone, table):
    board = shuffled_board()
    steps = [{"type": "step", "to": to, "guess": board[to - 1]["goblin"]} for to in (3, 4)]
    page = phone()
    for hints, ending in ("none", ""), ("seen", ", shown before"), ("colours", f", {board[2]['goblin']}"):
        state = shown(page, table.new_game("kobolde", actions=board + DRAWS + steps, hints=hints))
        assert state["at"] == 4
        assert section(page, 3).get_attribute("aria-label").split(", ")[2:] == ending.split(", ")[1:]
