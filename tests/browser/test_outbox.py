"""No touch is lost, none counts twice, and none is played for another question."""

import pytest
from playwright.sync_api import expect

from tests.browser.forked import Forked
from tests.browser.network import Wire, double_tap, forgive
from tests.browser.scenes import NAMES, scored, shuffled_board, tomb
from tests.browser.test_kobolde import DRAWS, goblin, section
from tests.browser.test_tutankhamun import tile
from tests.browser.touch import after, press, shown


@pytest.fixture
def table(tmp_path):
    """With no sensors, whose emulators these tests would only keep busy."""
    with Forked(tmp_path / "data", "--reader", "none", "--pins", "none") as served:
        yield served


def played(table):
    return [tuple(action.values()) for action in table.get("/api/record")["actions"]]


def test_tiles_wait_in_order_through_a_hang_a_lost_reply_and_a_reload(phone, table):
    state, tiles = table.new_game("tutankhamun"), ["8a", "8a", "6b", "coins", "8a", "1c"]
    page = phone()
    shown(page, state)
    wire = Wire(page, table)
    for kind in [*tiles, "2a"]:
        tile(page, kind).tap()
    expect(page.get_by_text("7 touches wait")).to_be_visible()
    expect(page.locator(".cell.faint")).to_have_count(7)
    expect(tile(page, "8a")).to_have_accessible_name("Scarab, 5 left")
    hanging = wire.take()
    expect(page.get_by_role("alert")).to_contain_text("The table does not answer.")
    wire.lose_reply()
    wire.deliver(hanging)
    expect(page.locator(".cell.faint")).to_have_count(6)
    press(page, "Undo")
    page.reload()
    wire.mend()
    expect(page.locator(".cell.faint, .unsent, [role=alert]")).to_have_count(0)
    assert table.wait(lambda now: now["seq"] == state["seq"] + 8)["path"] == tiles
    forgive(phone, "net::ERR")


def test_a_waiting_touch_is_played_for_no_other_player_unless_that_is_wanted(phone, table):
    state = table.new_game("tutankhamun", mode="quick")
    page = phone()
    shown(page, state)
    wire = Wire(page, table)
    tile(page, "8a").tap()
    tile(page, "8b").tap()
    first = wire.take()
    table.put("/api/names/tutankhamun/1a", {"name": "Chair"})  # raises `seq`, and spoils no touch
    first.continue_()
    wire.take().continue_()
    expect(page.get_by_role("alert")).to_contain_text("Enter it now? South takes the Ankh.")
    assert played(table) == [("take", "8a")]
    press(page, "Yes")
    overtaken = wire.take()
    table.act({"type": "take", "tile": "6a"})
    overtaken.continue_()
    expect(page.get_by_role("alert")).to_contain_text("Enter it now? North takes the Ankh.")
    press(page, "Dismiss")

    # The table saves it, and loses its power before it can answer.
    tile(page, "4a").tap()
    unanswered = wire.take()
    wire.deliver(unanswered)
    table.restart()
    with page.expect_response("**/api/log"):
        unanswered.abort()
        wire.take().continue_()
    expect(page.locator(".unsent, [role=alert]")).to_have_count(0)
    assert played(table) == [("take", "8a"), ("take", "6a"), ("take", "4a")]

    tile(page, "4b").tap()
    wire.take().abort()
    press(page, "Discard")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.reload()
    wire.mend()
    tile(page, "4c").tap()
    table.wait(lambda now: now["played"] > 3)
    assert played(table)[3:] == [("take", "4c")]
    forgive(phone, "net::ERR", "409")


def test_a_run_of_turns_outruns_slow_replies_and_stops_where_one_is_missed(phone, table):
    state = table.new_game("tutankhamun", mode="quick")
    page = phone()
    shown(page, state)
    page.evaluate("Date.now = ((now) => () => now)(Date.now())")  # however slow the machine, they are a run
    wire = Wire(page, table)
    for kind in "8a", "8b":
        tile(page, kind).tap()
        shown(page, wire.deliver(wire.take()).json)
    expect(page.get_by_role("alert")).to_have_count(0)
    for kind in "6a", "6b":
        tile(page, kind).tap()
    wire.take().continue_()
    expect(page.get_by_role("alert")).to_contain_text("1 touch did not count")
    tile(page, "6c").tap()  # North's, though the screen asks South
    expect(page.get_by_role("alert")).to_contain_text("2 touches did not count")
    wire.mend()
    for offer in "South takes the Jar.", "North takes the Lotus.":
        expect(page.get_by_role("alert")).to_contain_text(offer)
        press(page, "Yes")
    table.wait(lambda now: now["played"] == 5)
    assert [kind for _, kind in played(table)] == ["8a", "8b", "6a", "6b", "6c"]


def test_a_scorings_counts_outlast_a_reload_another_phone_and_a_cut_network(phone, table):
    state = table.new_game("tutankhamun", mode="quick")
    page = phone()
    press(page, "Score")
    tile(page, "8a").tap()
    for _ in range(3):
        page.get_by_role("group", name="South").get_by_role("button", name="More").tap()
    page.reload()
    tile(page, "8a").tap()
    expect(page.get_by_role("dialog").locator("output")).to_have_text(["0", "3"])
    shown(page, table.act({"type": "score", "tile": "6a", "held": [6, 0]}))
    page.context.set_offline(True)
    press(page, "Score it")
    expect(page.get_by_role("dialog")).to_contain_text("The table does not answer.")
    state = table.act({"type": "theft", "victim": 0})
    page.context.set_offline(False)
    assert after(page, table, state)["scores"] == [19, 18]
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.evaluate("localStorage.clear()")  # as on a second phone
    page.reload()
    expect(page.get_by_role("button", name="Score", exact=True)).to_have_attribute("aria-pressed", "true")
    shown(page, table.new_game("tutankhamun", mode="quick"))
    expect(page.get_by_role("button", name="Take", exact=True)).to_have_attribute("aria-pressed", "true")
    forgive(phone, "net::ERR", "409")


def test_a_double_touch_does_not_answer_the_question_that_it_raises(phone, table):
    page = phone()
    for pendulum_ms, apart_ms in (0, 150), (1500, 700):
        table.put("/api/settings", {"verdict_delay_ms": pendulum_ms})
        state = shown(page, table.new_game("kobolde", actions=shuffled_board(goblins=False) + DRAWS))
        section(page, 5).tap()
        double_tap(page, goblin(page, "red"), apart_ms)
        expect(page.get_by_text("Which goblin does the magic crystal show?")).to_be_visible()
        goblin(page, "blue").tap()
        state = after(page, table, state)
        assert (state["shown"], state["events"][0]["code"]) == ("blue", "wrong")

    shown(page, table.new_game("tutankhamun", mode="quick"))
    press(page, "Score")
    double_tap(page, tile(page, "8a"))
    expect(page.get_by_role("dialog").locator("output")).to_have_text(["0", "0"])


def test_a_scoring_shows_beside_the_question_of_the_same_move(phone, table):
    tomb(table, NAMES[:3], lambda view: scored(view) and view["answers"])
    page = phone()
    expect(page.locator(".fresh .scoring-title").first).to_be_in_viewport(ratio=1)
    expect(page.locator(".fresh .prize").first).to_be_in_viewport(ratio=1)
    expect(page.locator(".answers button").last).to_be_in_viewport(ratio=1)


def test_a_screen_that_was_opened_offline_loads_when_the_network_returns(phone, table):
    page = phone()
    # The second time its code is there, and only the table's answer is missing.
    for _ in range(2):
        page.evaluate("location.hash = '#/'")
        history = page.get_by_role("link", name="History")
        expect(history).to_be_visible()
        page.context.set_offline(True)
        history.tap()
        expect(page.get_by_role("heading", name="That did not load")).to_be_visible()
        page.context.set_offline(False)
        expect(page.get_by_role("heading", name="History")).to_be_visible()
    forgive(phone, "net::ERR", "Failed to fetch")
