"""The score pad by touch. The first test plays a copy of it that is installed as a plug-in."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.forked import Forked
from tests.browser.network import Wire, double_tap, forgive
from tests.browser.phones import TV, Phones, audit
from tests.browser.scenes import NAMES
from tests.browser.touch import press, shown, start
from tests.games.test_scorepad_at_the_table import install_as
from tests.support.plays import FINISH, points, rounds
from tests.support.served import Served

NO_SENSORS = ("--reader", "none", "--pins", "none")
BLANK = [None] * 4
IN_SIGHT = """(all) => new Promise((done) => {
    const observer = new IntersectionObserver((seen) => done(seen.map((each) => each.intersectionRatio)));
    all.forEach((one) => observer.observe(one));
})"""


@pytest.fixture
def table(tmp_path):
    with Forked(tmp_path / "data", *NO_SENSORS) as served:
        yield served


def keys(page, text):
    """A touch for each character, at once after the last. A space is the large key."""
    for key in text:
        page.locator(".keypad > .primary" if key == " " else f'[data-key="{key}"]').last.tap()


def pick(page, player, round):
    press(page, f"{player}, Round {round}:", exact=False)


def has_rows(page, table, *rows):
    return shown(page, table.wait(lambda state: state["rows"] == list(rows)))


def test_a_game_from_the_shelf_to_a_slip_that_ends_it(browser, tmp_path):
    with Served(tmp_path / "data", *NO_SENSORS, env=install_as(tmp_path / "site", "tally")) as table:
        table.new_game("tally", title="Hearts", lowest_wins=True, target=100)
        table.new_game("tally", NAMES[:4], title="Wizard", rounds=15)
        phone = Phones(browser, table)
        page = phone("/#/new/tally")
        press(page, "Hearts")
        audit(page)
        page.get_by_label("Target").fill("50")
        start(page, table)
        assert table.wait(lambda state: state["id"] == 3)["options"] == {
            "mode": "rounds",
            "title": "Hearts",
            "lowest_wins": True,
            "target": 50,
            "rounds": None,
            "together": False,
            "teams": None,
            "categories": None,
        }
        keys(page, "13 -5 1+2-4 7- ")
        pick(page, "South", 2)
        keys(page, "62")
        press(page, "End the round")
        assert has_rows(page, table, [13, -5, -1, -7], [None, None, 62, None])["winners"] == [3]
        expect(page.locator(".bar")).to_contain_text("Hearts")
        pick(page, "East", 1)
        keys(page, "-9 ")
        assert has_rows(page, table, [13, -9, -1, -7], [None, None, 62, None])["winners"] == [1]
        pick(page, "South", 2)
        keys(page, "26 ")
        has_rows(page, table, [13, -9, -1, -7], [None, None, 26, None], BLANK)
        pick(page, "North", 1)
        page.keyboard.type("+10\n")
        has_rows(page, table, [23, -9, -1, -7], [None, None, 26, None], BLANK)
        press(page, "End the game")
        page.get_by_role("dialog").get_by_role("button", name="End the game").tap()
        expect(page.get_by_role("heading", level=1)).to_have_text("East wins!")
        expect(page.locator("tfoot .figure")).to_have_text(["23", "−9", "25", "−7"])
        problems = list(phone.problems)
        phone.close()
    assert problems == []


def test_two_phones_lose_nothing_to_each_other_a_reload_or_the_network(phone, table):
    table.new_game("scorepad", NAMES[:4])
    one, other = phone(), phone()
    wire = Wire(one, table)
    keys(one, "11 2")
    pick(other, "South", 1)
    keys(other, "33 4")
    has_rows(one, table, [None, None, 33, None])
    keys(one, "2 ")
    assert wire.lose_reply().status == 409
    other.reload()
    keys(other, "4 ")
    has_rows(other, table, [None, None, 33, 44])
    keys(one, "5 6")
    wire.take().abort()
    wire.mend()
    one.reload()
    keys(one, "6 ")
    assert has_rows(one, table, [11, 22, 33, 44], [5, 66, None, None])["played"] == 6
    forgive(phone, "net::ERR", "409")


def test_points_that_come_after_the_end_are_asked_about(phone, table):
    seq = table.new_game("scorepad", actions=rounds([1, 2]))["seq"]
    page = phone()
    wire = Wire(page, table)
    keys(page, "3 4 ")
    wire.take().abort()
    table.post("/api/actions", {"seq": seq, "action": {"type": "finish"}})
    page.reload()
    wire.mend()
    for typed, row in ("3", [3, None]), ("4", [3, 4]):
        press(page, f"Write {typed}")
        assert has_rows(page, table, [1, 2], row)["over"]
    expect(page.locator(".keypad")).to_be_hidden()
    forgive(phone, "net::ERR", "409")


def act(table, action):
    """As another phone."""
    return table.post("/api/actions", {"seq": table.get("/api/state")["seq"], "action": action})


def test_a_key_that_cannot_be_used_is_shown_and_nothing_is_saved(phone, table):
    table.new_game("scorepad")
    page = phone()
    pick(page, "North", 1)
    for text, fault in (
        ("1.250", "Two decimals at most"),
        ("1.2.3", "Not a number"),
        ("2x3", "Not a number"),
        ("1 250", "Not a number"),
        ("1250000000", "Too large"),
        ("999999999+1", "Too large"),
    ):
        page.keyboard.type(f"{text}\n")
        pick(page, "South", 1)
        expect(page.locator(".readout")).to_have_text(f"North{fault}{text}")
        for _ in text:
            page.keyboard.press("Backspace")
    keys(page, "75 ")
    assert has_rows(page, table, [75, None])["played"] == 1
    press(page, "Change the rules")
    for text, cause in ("7.5", "must be a whole number"), ("1250000000", "must be from 1 to"):
        page.get_by_label("Target").clear()
        page.get_by_label("Target").press_sequentially(text)
        press(page, "Save")
        expect(page.get_by_role("dialog")).to_contain_text(cause)
    forgive(phone, "400")


def test_a_phone_asks_before_it_overwrites_what_it_has_not_seen(phone, table):
    table.new_game("scorepad", NAMES[:3])
    page, tv = phone(), phone("/tv", size=TV)
    keys(page, "2")
    act(table, points(1, 0, 22))
    page.reload()
    pick(page, "South", 1)
    expect(page.locator(".returned")).to_contain_text("North, Round 1: your 2 did not count")
    audit(page)
    press(page, "Keep 22")
    wire = Wire(page, table)
    keys(page, "5 6 ")
    wire.take().abort()
    act(table, points(1, 1, 66))
    wire.mend()
    has_rows(page, table, [22, 66, 5], [None] * 3)
    page.reload()
    press(page, "Write 6")
    has_rows(page, table, [22, 6, 5], [None] * 3)
    for screen in page, tv:
        expect(screen.locator(".paper del")).to_have_text(["66"])
        expect(screen.locator(".banner")).to_contain_text("East, Round 1: 66 → 6")
    expect(page.locator(".returned")).to_be_hidden()
    forgive(phone, "net::ERR", "409")


def test_edits_of_a_finished_game_wait_for_the_network_and_remove_nothing(phone, table):
    table.new_game("scorepad", actions=rounds([60, 0], [0, 300], [0, 250]), target=500)
    page = phone()
    wire = Wire(page, table)
    for player, round, text in (
        ("North", 1, "655 "),
        ("North", 1, "65 "),
        ("North", 1, "655 "),
        ("South", 2, "301 "),
    ):
        pick(page, player, round)
        keys(page, text)
    wire.mend()
    state = has_rows(page, table, [655, 0], [0, 301], [0, 250])
    assert (state["winners"], state["played"]) == ([0], 10)


def test_entries_that_wait_outlast_a_change_of_the_rules_and_a_night(phone, table):
    seq = table.new_game("scorepad", actions=rounds([10, 20]))["seq"]
    page = phone()
    wire = Wire(page, table)
    keys(page, "3 4 ")
    for text in "11 ", "12 ":
        pick(page, "North", 1)
        keys(page, text)
    wire.take().abort()
    table.post("/api/corrections", {"seq": seq, "change": {"type": "rules", "options": {"target": 99}}})
    page.clock.set_system_time(datetime.now() + timedelta(days=1))
    page.reload()
    wire.mend()
    assert has_rows(page, table, [12, 20], [3, 4], [None, None])["options"]["target"] == 99
    forgive(phone, "net::ERR", "409")


def test_digits_outlast_a_change_of_the_rules_that_ends_the_game(phone, table):
    seq = table.new_game("scorepad", actions=rounds([10, 20]))["seq"]
    page = phone()
    keys(page, "4")
    change = {"type": "rules", "options": {"target": 20}}
    shown(page, table.post("/api/corrections", {"seq": seq, "change": change})["state"])
    keys(page, "2 ")
    expect(page.locator(".returned")).to_be_visible()
    assert table.get("/api/state")["winners"] == [1]
    press(page, "Write 42")
    assert not has_rows(page, table, [10, 20], [42, None])["over"]


def test_a_game_with_nothing_written_is_nobodys_lowest(phone, table):
    for played in rounds([7, 0]), []:
        table.new_game("scorepad", actions=[*played, FINISH], title="Hearts", lowest_wins=True)
    page = phone("/#/history/players")
    expect(page.get_by_text("Lowest lately")).to_have_text(["Lowest lately: 7", "Lowest lately: 0"])


def test_a_new_title_leaves_the_rules_behind_and_they_can_be_mended_later(phone, table):
    table.new_game("scorepad", ["North"], title="Skyjo", lowest_wins=True, target=100)
    page = phone("/#/new/scorepad")
    expect(page.get_by_role("button", name="Skyjo")).to_be_visible()
    page.get_by_label("Which game?").fill("Cascadia")
    start(page, table)
    expect(page.locator(".banner .told")).to_have_text("Highest wins")
    press(page, "Change the rules")
    page.get_by_role("textbox", name="Rounds").fill("1")
    press(page, "Save")
    expect(page.get_by_role("heading", level=1)).to_have_text("The final scoring.")
    keys(page, "7")
    # The second half of a double touch falls where the score sheet's link appears.
    large = page.locator(".keypad > .primary")
    large.tap(trial=True)  # waits until it is no longer deaf to an echo of Save, which lay there
    box = large.bounding_box()
    page.clock.install(time=0)
    page.clock.pause_at(3)
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] - 20, box["y"] + box["height"] / 2)
        expect(page.get_by_role("link", name="Score sheet")).to_be_visible()
    page.clock.resume()
    press(page, "Menu")
    for name in "History", "Players":
        page.get_by_role("link", name=name).tap()
    expect(page.locator(".figures")).to_have_text("–Cascadia1 playHighest lately: 7")


def test_a_double_touch_counts_once_and_undo_leads_back_to_the_cell(phone, table):
    table.new_game("scorepad", NAMES[:4])
    page = phone()
    keys(page, "7")
    double_tap(page, page.locator(".keypad > .primary"))
    page.clock.run_for(500)
    keys(page, " 8 ")
    has_rows(page, table, [7, 0, 8, None])
    press(page, "Undo")
    has_rows(page, table, [7, 0, None, None])
    keys(page, "9")
    press(page, "End the round")
    expect(page.get_by_role("button", name="End the round")).to_be_disabled()
    assert has_rows(page, table, [7, 0, 9, None], BLANK)["played"] == 3


def test_the_list_of_corrections_has_the_keypad_too(phone, table):
    table.new_game("scorepad", actions=rounds([1, 2], [3, 4]))
    page = phone("/#/fix")
    for name in "Round 1: 2", "The points were different":
        press(page, name, exact=False)
    keys(page, "-20 ")
    expect(page.get_by_text("The score of South is -16, not 6.")).to_be_visible()
    press(page, "Fix it")
    table.wait(lambda state: state["rows"][0] == [1, -20])
    for name in "Round 2: 3", "Something else happened", "Points in round 1", "North":
        page.get_by_role("button", name=name).last.tap()
    keys(page, "5 ")
    press(page, "Fix it")
    table.wait(lambda state: state["rows"] == [[5, -20], [None, 4]])


def test_eight_players_fit_a_small_phone_and_a_tv(phone, table):
    names = [f"{name} and then a long way on" for name in (*NAMES, "Up", "Down")]
    played = [*rounds(*[[-120, 0, 5, 99, 1000, 12, 12, 7]] * 12), points(13, 0, 1)]
    state = table.new_game("scorepad", names, played, title="<b>6 nimmt!</b>")
    page, tv = phone(locale="ru"), phone("/tv", size=TV)
    for screen, parts in (page, ".keypad > *, .open .cell"), (tv, ".seat, .seat .score, .open td"):
        shown(screen, state)
        shares = screen.locator(f"{parts}, thead .avatar, tfoot .figure").evaluate_all(IN_SIGHT)
        assert len(shares) > 30 and min(shares) > 0.99
        assert screen.locator("main").evaluate("(main) => main.scrollHeight <= main.clientHeight")
    audit(page)
    expect(tv.locator(".banner")).to_contain_text("<b>6 nimmt!</b>")
    look = "(all) => all.map((one) => [getComputedStyle(one).getPropertyValue('--hue'), one.innerHTML])"
    colours, signs = zip(*tv.locator(".seat > .avatar").evaluate_all(look), strict=True)
    assert (len(set(colours)), len(set(signs))) == (8, 8)


def test_the_word_beside_a_total_agrees_with_it(phone, table):
    table.new_game("scorepad", NAMES[:4], rounds([21, 5, 2, -1]), rounds=1)
    page = phone("/#/history/1", locale="ru")
    expect(page.locator(".points small")).to_have_text(["очко", "очков", "очка", "очко"])


def test_a_small_phone_shows_the_target_in_russian(phone, table):
    state = table.new_game("scorepad", lowest_wins=True, target=1000)
    page = phone(locale="ru")
    shown(page, state)
    assert page.locator(".banner .told").evaluate("(told) => told.scrollHeight <= told.clientHeight + 1")
