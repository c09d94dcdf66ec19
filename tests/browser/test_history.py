"""The history: past games, the replay, the players' figures and the coach."""

import json
import random
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from companion.engine import Record
from companion.games import replay
from tests.browser.phones import audit
from tests.browser.scenes import LONG_NAMES, NAMES, glade, hunting, midway, shuffled_board, tomb
from tests.support.bgstats import export, play


def press(page, name):
    """Touches a button, in the topmost sheet if one is open."""
    scope = page.locator("body:not(:has(dialog)), dialog:last-of-type")
    scope.get_by_role("button", name=name, exact=True).tap()


def follow(page, name):
    page.get_by_role("main").get_by_role("link", name=name).tap()


def send_file(page, label, data):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=label).tap()
    chooser.value.set_files({"name": "file", "mimeType": "application/octet-stream", "buffer": data})


def saved_by(page, control):
    with page.expect_download() as download:
        control.tap()
    return download.value.path().read_bytes()


def was_refused(phone, status):
    """The browser itself reports each refused request in its console."""
    assert [str(status) in problem for problem in phone.problems] == [True]
    phone.problems.clear()


def over(view):
    return view["over"]


def quick_win(table, players, winner):
    finds = [{"type": "find", "seat": winner}] * 4
    record = {"game": "kobolde", "players": players, "options": {"mode": "quick"}, "actions": finds}
    return table.post("/api/history", record)


def memory_game(table, players, memory):
    """Keeps a game whose players name a goblin rightly with about the chance `memory`."""
    dice, deal = random.Random(memory), shuffled_board()
    match = replay(Record("kobolde", tuple(players), {}, tuple(deal)))
    while not match.state.over:
        action = dice.choice(match.state.legal())
        if action["type"] == "step" and dice.random() < memory:
            action |= {"guess": deal[action["to"] - 1]["goblin"]}
        match = match.play(action)
    return table.post("/api/history", match.record.json())


def test_the_list_has_the_newest_first_and_older_games_on_request(table, phone):
    for number in range(12):
        quick_win(table, [f"North {number}", "South"], 0)
    page = phone("/#/history")
    winners = page.locator(".finisher.won .clip")
    expect(winners).to_have_text([f"North {number}" for number in range(11, 1, -1)])
    press(page, "Show older games")
    expect(winners).to_have_count(12)
    quick_win(table, ["West", "South"], 0)
    expect(winners).to_have_text(["West", *(f"North {number}" for number in range(11, -1, -1))])
    expect(page.get_by_role("button", name="Show older games")).to_have_count(0)


@pytest.mark.parametrize("sure", [True, False])
def test_a_date_from_a_wrong_clock_is_marked(table, phone, sure):
    quick_win(table, ["North", "South"], 0)
    listing = table.get("/api/history")
    listing["games"][0]["date_sure"] = sure
    page = phone("/#/history/players", key=False)
    page.route(re.compile(r"/api/history\??$"), lambda route: route.fulfill(json=listing))
    follow(page, "Games")
    expect(page.locator(".past-game")).to_be_visible()
    expect(page.get_by_text("date not certain")).to_have_count(0 if sure else 1)


def test_the_replay_steps_through_a_game_and_leaves_the_table_alone(table, phone):
    state = tomb(table, NAMES[:2], over)
    page = phone(f"/#/history/{state['id']}")
    follow(page, "Replay")
    scores, question = page.locator(".seat .score"), page.locator(".question")
    expect(scores).to_have_text(["26", "26"])
    press(page, "One step on")
    expect(question).to_contain_text("East")
    press(page, "To the end")
    expect(scores).to_have_text([str(score) for score in state["scores"]])
    page.get_by_role("slider").press("Home")
    expect(scores).to_have_text(["26", "26"])
    press(page, "Play the replay")
    expect(page.locator(".reel-count")).to_have_text(re.compile(r"^([2-9]|\d\d)/"))
    assert table.state["played"] == state["played"]


def test_an_unfinished_game_is_taken_up_again(table, phone):
    first = tomb(table, NAMES[:3], midway)
    table.new_game("kobolde", mode="quick")
    page = phone(f"/#/history/{first['id']}")
    press(page, "Take it up again")
    expect(page.get_by_text("Another game is on the table.")).to_be_visible()
    press(page, "Take it up again")
    expect(page.locator(".view.live .desert")).to_be_visible()
    assert (table.state["id"], table.state["played"]) == (first["id"], first["played"])


def test_a_game_is_deleted_only_once_that_is_confirmed(table, phone):
    summary = quick_win(table, ["North", "South"], 0)
    page = phone(f"/#/history/{summary['id']}")
    press(page, "Delete this game")
    press(page, "Cancel")
    assert table.get("/api/history")["games"]
    press(page, "Delete this game")
    press(page, "Delete")
    expect(page.get_by_text("No games yet.")).to_be_visible()
    assert table.get("/api/history")["games"] == []


def test_a_record_goes_out_and_comes_back(table, phone):
    state = tomb(table, NAMES[:2], over)
    page = phone(f"/#/history/{state['id']}")
    link = page.get_by_role("link", name="Add to BG Stats").get_attribute("href")
    assert json.loads(parse_qs(urlsplit(link).query)["data"][0])["game"]["bggId"] == 300
    record = saved_by(page, page.get_by_role("link", name="Export the record"))
    follow(page, "Back")
    assert b"North" in saved_by(page, page.get_by_role("link", name="Export all results"))
    send_file(page, "Import games", record)
    expect(page.get_by_role("dialog")).to_contain_text("This game is in the history already")
    audit(page)
    assert len(table.get("/api/history")["games"]) == 1
    press(page, "Import it again")
    expect(page).to_have_url(re.compile(f"#/history/{state['id'] + 1}$"))
    assert table.get(f"/api/history/{state['id'] + 1}/record") == json.loads(record)


def test_a_bad_record_is_refused_with_its_cause(table, phone):
    page = phone("/#/history")
    record = {"game": "tutankhamun", "players": NAMES[:2], "actions": [{"type": "lay", "tile": "mask"}]}
    send_file(page, "Import games", json.dumps(record).encode())
    expect(page.get_by_role("dialog")).to_contain_text("Action 1: The mask goes on the pyramid")
    audit(page)
    was_refused(phone, 422)
    assert table.get("/api/history")["games"] == []


def test_past_plays_are_shown_first_and_can_be_taken_back(table, phone):
    page, data = phone("/#/history"), export(play(1, (2, "4", True)), play(2, (3, "9", True), ignored=True))
    send_file(page, "Import games", data)
    expect(page.get_by_role("heading", name="1 game will be added")).to_be_visible()
    page.get_by_text("1 game is left out").tap()
    expect(page.get_by_text("BG Stats has it marked as ignored.")).to_be_visible()
    audit(page)
    assert table.get("/api/history")["games"] == []
    press(page, "Import")
    expect(page.get_by_role("heading", name="Orchard")).to_be_visible()
    send_file(page, "Import games", data)
    expect(page.get_by_role("dialog", name="Nothing to add")).to_contain_text(
        "1 game is in the history already."
    )
    press(page, "OK")
    page.get_by_role("button", name="Take an import back").tap()
    press(page, "Take it back")
    expect(page.get_by_text("No games yet.")).to_be_visible()


def test_players_have_plays_wins_and_a_trend(table, phone):
    for winner in (1, 1, 1, 0, 0):
        quick_win(table, ["North", "South"], winner)
    north, south = (phone("/#/history/players").locator(".profile").nth(seat) for seat in (0, 1))
    expect(north).to_contain_text(re.compile("North.*40%.*5 plays · 2 wins.*Winning more"))
    expect(south).to_contain_text(re.compile("South.*60%.*5 plays · 3 wins.*Winning less"))


def test_the_share_of_remembered_goblins_is_charted(table, phone):
    for memory in (0.1, 0.5, 1):
        memory_game(table, NAMES[:2], memory)
    north = next(row for row in table.get("/api/players")["players"] if row["player"] == "North")
    shares = ", ".join(f"{result['skill']:.0%}" for result in north["recent"])
    card = phone("/#/history/players").locator(".profile", has_text="North")
    expect(card.get_by_role("img", name=f"Goblins remembered: {shares}")).to_be_visible()


def test_a_player_is_renamed_and_the_name_stays_text(table, phone):
    quick_win(table, ["North", "South"], 0)
    page = phone("/#/history/players")
    press(page, "Rename North")
    page.get_by_role("textbox", name="Name").fill("south")
    press(page, "Save")
    press(page, "Merge")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("played in one game")
    audit(page)
    was_refused(phone, 422)
    page.get_by_role("textbox", name="Name").fill("<i>West</i>")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="<i>West</i>")).to_be_visible()
    assert table.get("/api/history")["games"][0]["players"] == ["<i>West</i>", "South"]


def test_a_secret_game_offers_neither_replay_nor_record(table, phone):
    state = glade(table, LONG_NAMES, hunting)
    page = phone(f"/#/history/{state['id']}")
    expect(page.get_by_text("would give away what is hidden")).to_be_visible()
    expect(page.get_by_role("link", name=re.compile("Replay|Export"))).to_have_count(0)
    audit(page)


def test_a_watcher_reads_the_history_and_is_invited_for_the_rest(table, phone):
    glade(table, NAMES, over)
    page = phone("/#/history", key=False)
    follow(page, "Schatz der Kobolde")
    expect(page.get_by_role("link", name="Replay")).to_be_visible()
    expect(page.get_by_role("button", name="Delete")).to_have_count(0)
    follow(page, "Ask the coach")
    expect(page.get_by_text("Join the table to ask the coach.")).to_be_visible()
    audit(page)
    follow(page, "Join in")
    expect(page).to_have_url(re.compile("#/join$"))


def coached(phone, state):
    page = phone(f"/#/history/{state['id']}")
    with page.expect_response("**/analysis", timeout=120_000) as answer:
        follow(page, "Ask the coach")
    return page, answer.value.json()


def test_the_coach_shows_the_chances_and_the_moves_that_mattered(table, phone):
    page, analysis = coached(phone, tomb(table, LONG_NAMES[:3], over))
    worst = analysis["moments"][0]
    expect(page.locator(".lesson h3")).to_have_text([f"Move {one['move']}" for one in analysis["moments"]])
    audit(page)
    page.get_by_role("slider").press("End")
    expect(page.locator(".odds b")).to_have_text([f"{chance:.0%}" for chance in analysis["chances"][-1]])
    page.get_by_role("link", name="See it in the replay").first.tap()
    expect(page.locator(".seat.acting")).to_contain_text(LONG_NAMES[worst["seat"]])
    expect(page.locator(".reel-count")).to_have_text(f"{worst['move'] - 1}/{len(analysis['moves'])}")


def test_the_coach_reveals_the_board_and_who_remembered_what(table, phone):
    page, analysis = coached(phone, memory_game(table, LONG_NAMES[:4], 0.7))
    told = [re.compile(f"Section {n}, {lay['goblin']},") for n, lay in enumerate(shuffled_board(), 1)]
    expect(page.locator(".hideouts > li")).to_have_text(told)
    memory = analysis["memory"][1]
    page.get_by_role("button", name=re.compile(f"^East.* {memory['right']} of {memory['tries']} ")).tap()
    expect(page.locator(".recall.kept")).to_have_count(len(memory["remembered"]))
    expect(page.locator(".recall.slipped")).to_have_count(len(memory["missed"]))
    audit(page)


def test_every_screen_is_accessible(table, phone):
    page = phone("/#/history")
    expect(page.get_by_text("No games yet.")).to_be_visible()
    audit(page)
    for memory in (0.2, 0.4, 0.3, 0.6, 0.8):
        memory_game(table, LONG_NAMES[:2], memory)
    finished = tomb(table, LONG_NAMES, over)["id"]
    tomb(table, LONG_NAMES[:2], midway)
    screens = {"": ".past-game", "/players": ".skill", f"/{finished}": ".placings"}
    screens |= {f"/{finished}/replay?at=85": ".desert", "/1/replay?at=40": ".glade"}
    for address, selector in screens.items():
        page.goto(f"{phone.origin}/#/history{address}")
        expect(page.locator(selector).first).to_be_visible()
        audit(page)
