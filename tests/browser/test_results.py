"""Well-known games on the score pad, each ended as it really ends, by touch on a small phone."""

import re
from datetime import date, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.forked import Forked
from tests.browser.network import Wire, forgive
from tests.browser.phones import TV, audit
from tests.browser.scenes import NAMES
from tests.browser.test_scorepad import IN_SIGHT, NO_SENSORS, has_rows, keys, pick
from tests.browser.touch import press, shown, start
from tests.support.plays import FINISH, rounds


@pytest.fixture
def table(tmp_path):
    with Forked(tmp_path / "data", *NO_SENSORS) as served:
        yield served


def set_up(phone, title, players=2):
    page = phone("/#/new/scorepad")
    page.get_by_label("Which game?").fill(title)
    for seat, name in enumerate(NAMES[:players]):
        if seat >= 2:
            press(page, "Add a player")
        page.get_by_label(f"Name of player {seat + 1}").fill(name)
    press(page, "Teams, named rows, another day")
    return page


def end(page, *choices):
    press(page, "End the game")
    for name in *choices, "End the game":
        page.get_by_role("dialog").get_by_role("button", name=name, exact=True).tap()


def says(headline, *pages):
    for page in pages:
        expect(page.get_by_role("heading", level=1)).to_have_text(headline)


def test_wingspan_has_named_rows_and_a_tie_break_that_outlasts_the_network(phone, table):
    page = set_up(phone, "Wingspan", 3)
    page.get_by_label("Named rows").press_sequentially("Birds\n\nEggs\n")
    press(page, "Remove South")
    page.reload()
    audit(page)
    start(page, table)
    other, tv = phone(), phone("/tv", size=TV)
    says("Birds.", page, tv)
    keys(page, "50 45 ")
    says("Eggs.", other)
    keys(other, "30 35 ")
    expect(page.locator(".deciding")).to_contain_text("It is a tie.")
    page.reload()
    expect(page.locator(".deciding")).to_be_visible()
    audit(page)
    wire = Wire(page, table)
    press(page, "East")
    press(page, "Save")
    wire.take().abort()
    wire.mend()
    says("East wins!", page, other, tv)
    expect(other.locator(".deciding")).to_be_hidden()
    expect(tv.locator("tfoot .figure")).to_have_text(["80", "80"])
    page.get_by_role("link", name="Score sheet").tap()
    expect(page.locator("tbody th")).to_have_text(["Birds", "Eggs", "Result"])
    table.new_game("scorepad", title="Uno")
    again = phone("/#/new/scorepad")
    press(again, "Wingspan")
    expect(again.get_by_label("Named rows")).to_have_value("Birds\nEggs")
    forgive(phone, "net::ERR")


def test_pandemic_was_lost_yesterday(phone, table):
    yesterday = date.today() - timedelta(days=1)
    table.new_game("scorepad", NAMES[:2], [*rounds([1, 2]), FINISH], title="Uno")
    page = set_up(phone, "Pandemic")
    press(page, "Together")
    page.get_by_label("Played on").fill(yesterday.isoformat())
    page.reload()
    press(page, "Start the game")
    end(page, "Lost")
    says("The game is lost.", page)
    press(page, "Name the winners")
    expect(page.get_by_role("button", name="Lost")).to_have_attribute("aria-pressed", "true")
    assert datetime.fromtimestamp(table.get("/api/history/2")["ended"]).date() == yesterday
    history = phone("/#/history")
    expect(history.locator(".past-game h2")).to_have_text(["Uno", "Pandemic"])
    history.get_by_role("link", name="Uno").tap()
    press(history, "Change the date")
    history.get_by_label("Played on").fill("2024-03-09")
    audit(history)
    press(history, "Save")
    expect(history.locator(".covered")).to_contain_text("9 Mar 2024")
    figures = phone("/#/history/players").locator(".figures", has_text="Pandemic")
    expect(figures).to_have_text(["0%Pandemic1 play · 0 winsLost"] * 2)


def test_codenames_has_teams_and_no_points(phone, table):
    page = set_up(phone, "Codenames", 4)
    press(page, "In teams")
    page.get_by_role("combobox", name="East").select_option("Team 1")
    page.get_by_role("combobox", name="South").select_option("Team 2")
    audit(page)
    start(page, table)
    end(page, "North and East")
    says(re.compile("North.* East win together!"), page, phone("/tv", size=TV))
    wins = {
        row["player"]: (row["wins"], row["recent"][0]["score"])
        for row in table.get("/api/players")["players"]
    }
    assert wins == {"North": (1, None), "East": (1, None), "South": (0, None), "West": (0, None)}
    page.get_by_role("link", name="Play again").tap()
    press(page, "Start the game")
    assert table.wait(lambda state: state["id"] == 2)["teams"] == [0, 0, 1, 1]


def test_half_points_millions_and_an_eleventh_who_comes_late(phone, table):
    table.new_game("scorepad", [f"Guest {letter}" for letter in "ABCDEFGHIJ"])
    page = phone()
    keys(page, ".1+.2 41.5 12500000 1 2 3 4 5 6 7 ")
    first = [0.3, 41.5, 12_500_000, *range(1, 8)]
    has_rows(page, table, first, [None] * 10)
    press(page, "Change the rules")
    page.get_by_label("Somebody joins").fill("Late")
    press(page, "Save")
    has_rows(page, table, [*first, None], [None] * 11)
    pick(page, "Late", 2)
    page.keyboard.type("2,25\n")
    has_rows(page, table, [*first, None], [*[None] * 10, 2.25])
    expect(page.locator("tfoot .figure")).to_have_text(["0.3", "41.5", "12,500,000", *"1234567", "2.25"])
    assert min(page.locator('.cell[aria-current="true"], .keypad > *').evaluate_all(IN_SIGHT)) > 0.99
    audit(page)
    tv = phone("/tv", size=TV)
    expect(tv.locator("tfoot .figure")).to_have_count(11)
    assert min(tv.locator("tfoot .figure").evaluate_all(IN_SIGHT)) > 0.99


def test_the_last_game_is_corrected_while_the_next_goes_on(phone, table):
    table.new_game("scorepad", actions=[*rounds([12, 30]), FINISH], title="Azul")
    playing = table.new_game("scorepad", actions=rounds([1, 2]), title="Uno")
    page = phone()
    keys(page, "7")
    page.goto(f"{phone.origin}/#/history/1")
    page.get_by_role("link", name="Correct this game").tap()
    pick(page, "North", 1)
    keys(page, "4")
    page.reload()
    keys(page, "2 ")
    expect(page.get_by_role("heading", name="North wins!")).to_be_visible()
    audit(page)
    page.context.set_offline(True)
    pick(page, "South", 1)
    keys(page, "99 ")
    expect(page.get_by_text("The table does not answer.").first).to_be_visible()
    expect(page.locator("tfoot .figure")).to_have_text(["42", "30"])
    page.context.set_offline(False)
    forgive(phone, "net::ERR")
    press(page, "Name the winners")
    for name in "South", "Save":
        page.get_by_role("dialog").get_by_role("button", name=name).tap()
    expect(page.get_by_role("heading", name="South wins!")).to_be_visible()
    assert [table.get("/api/history/1")[key] for key in ("scores", "winners")] == [[42, 30], [1]]
    page.goto(f"{phone.origin}/#/")
    keys(page, " ")
    assert has_rows(page, table, [1, 2], [7, None])["id"] == playing["id"]


def test_a_tie_is_asked_about_at_the_end_and_the_crown_counts_what_waits(phone, table):
    state = table.new_game("scorepad", actions=rounds([5, 1]))
    page = phone()
    shown(page, state)
    wire = Wire(page, table)
    keys(page, "1 9 ")
    expect(page.locator("tfoot .ahead .figure")).to_have_text("10")
    wire.mend()
    keys(page, "4")
    end(page, "North")
    says("North wins!", page)
    assert table.get("/api/state")["scores"] == [10, 10]
