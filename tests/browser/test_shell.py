"""What a phone does in any game: joining, staying current, speaking, and telling what went wrong."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import HIDE, SPEECH, hears
from tests.browser.forked import Forked, Padless
from tests.browser.phones import TV
from tests.browser.scenes import NAMES, midway, shuffled_board, shuffled_path, tomb
from tests.browser.touch import after, press, set_up, shown, start

ONE = {"type": "take", "tile": "1a"}
MENU = {
    "New game": "#/new",
    "Rules": "/rules/tutankhamun",
    "Fix a mistake": "#/fix",
    "History": "#/history",
    "Invite": "#/join",
    "Workshop": "#/workshop",
    "TV view": "/tv",
}
WITHOUT_FILES = """document.addEventListener("readystatechange", () => {
    const { dataset } = document.documentElement;
    dataset.games = JSON.stringify(JSON.parse(dataset.games), (key, value) => (key === "files" ? [] : value));
});"""


def ask_to_join(phone):
    guest = phone(key=False)
    guest.get_by_role("link", name="Join in").tap()
    press(guest, "Ask to join")
    expect(guest.locator(".code")).to_be_visible()
    return guest


def test_a_guest_watches_until_the_green_button_lets_them_in(phone, table):
    state = table.new_game("kobolde", mode="quick")
    expect(phone(key=False).get_by_role("button", name="North found one")).to_be_disabled()
    guest = ask_to_join(phone)
    table.post("/api/sim/button", {"button": "green", "how": "hold"})
    press(guest, "North found one")
    assert after(guest, table, state)["scores"] == [1, 0]


@pytest.mark.parametrize(("answer", "result"), [("Let in", "You are in."), ("Refuse", "Nobody let this")])
def test_a_player_answers_a_guest(phone, table, answer, result):
    table.new_game("kobolde", mode="quick")
    host, guest = phone(), ask_to_join(phone)
    expect(host.get_by_role("alert")).to_contain_text(guest.locator(".code").inner_text())
    press(host, answer)
    expect(guest.get_by_text(result)).to_be_visible()


def test_the_key_can_be_typed(phone, table):
    guest = phone("/#/join", key=False)
    guest.get_by_label("Or type the key").fill(table.key)
    press(guest, "Use this key")
    expect(guest.get_by_text("You are in.")).to_be_visible()
    guest.goto(f"{phone.origin}/#/join")
    guest.wait_for_function("() => document.querySelector('.qr')?.naturalWidth")


def test_a_phone_that_slept_is_current_when_it_wakes(phone, table):
    page = phone()
    shown(page, table.new_game("tutankhamun", mode="quick"))
    page.evaluate(HIDE, True)
    table.act(ONE)
    expect(page.locator(".score")).to_have_text(["26", "26"])
    # With its timers stopped, only the waking itself can bring the page up to date.
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.evaluate(HIDE, False)
    expect(page.locator(".score")).to_have_text(["25", "26"])


def test_a_phone_says_that_it_is_behind_until_the_table_is_back(phone, table):
    page = phone()
    shown(page, table.new_game("tutankhamun", mode="quick"))
    table.stop(kill=True)
    expect(page.get_by_role("alert")).to_contain_text("Not live")
    table.start().act(ONE)
    expect(page.locator(".score")).to_have_text(["25", "26"])
    expect(page.get_by_role("alert")).to_have_count(0)
    phone.problems[:] = [problem for problem in phone.problems if "net::ERR" not in problem]


def test_two_people_pressing_at_once_make_one_action(phone, table):
    state = table.new_game("kobolde", mode="quick")
    quick, slow = phone(), phone()
    shown(slow, state)
    slow.evaluate(HIDE, True)
    press(quick, "North found one")
    after(quick, table, state)
    with slow.expect_response("**/api/actions") as refused:
        press(slow, "North found one")
    slow.evaluate(HIDE, False)
    expect(slow.locator(".score")).to_have_text(["1", "0"])
    assert (refused.value.status, slow.locator(".toast").count()) == (409, 0)
    phone.problems[:] = [problem for problem in phone.problems if "409" not in problem]


def test_a_double_touch_is_one_turn(phone, table):
    page = phone()
    shown(page, table.new_game("tutankhamun", mode="quick"))
    scarab = page.get_by_role("button", name="Scarab")
    box = scarab.bounding_box()
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(scarab).to_have_accessible_name("Scarab, 7 left")
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    page.clock.resume()
    press(page, "Ankh", exact=False)
    state = table.wait(lambda now: now["left"]["8b"] == 7)
    assert (state["played"], state["left"]["8a"]) == (2, 7)


def test_a_touch_that_was_on_its_way_when_somebody_else_acted_does_not_count(phone, table):
    page = phone()
    shown(page, table.new_game("tutankhamun", mode="quick"))
    scarab = page.get_by_role("button", name="Scarab")
    box = scarab.bounding_box()
    page.clock.install(time=0)
    page.clock.pause_at(1)
    state = table.act({"type": "take", "tile": "8a"})
    expect(scarab).to_have_accessible_name("Scarab, 7 left")
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    page.clock.run_for(500)
    press(page, "Ankh", exact=False)
    assert after(page, table, state)["left"]["8a"] == 7


def test_the_voice_calls_the_game_once_it_is_switched_on(phone, table):
    page = phone(script=SPEECH)
    shown(page, table.new_game("tutankhamun", mode="quick", start_score=2))
    table.act(ONE)
    expect(page.get_by_role("log")).to_contain_text(
        "North takes the Throne. The Throne scores. North gets 1."
    )
    assert page.evaluate("heard") == []
    press(page, "Speak the game aloud")
    table.act({"type": "take", "tile": "8a"})
    assert "North" in hears(page, table.state["said"][-1]["text"])[-1]
    assert "South takes the Scarab." in page.evaluate("heard")
    table.act({"type": "take", "tile": "1b"})
    assert "The Dagger scores. North gets 1." in hears(page, "North wins!")


def test_the_browser_chooses_the_language_and_the_menu_changes_it(phone, table):
    table.put("/api/settings", {"talk": "explain"})
    page = phone(locale="ru-RU", script=SPEECH)
    shown(page, table.new_game("scorepad"))
    for rounds, words in (21, "21 раунд."), (3, "3 раунда"), (5, "5 раундов"):
        change = {"type": "rules", "options": {"rounds": rounds}}
        table.post("/api/corrections", {"seq": table.state["seq"], "change": change})
        expect(page.locator("body")).to_contain_text(words)
    shown(page, table.new_game("tutankhamun", mode="quick", start_score=40))
    page.locator("#bar [aria-pressed]").tap()
    table.act({"type": "score", "tile": "8a", "held": [5, 0]})
    expect(page.locator(".fresh")).to_contain_text("на первом месте")
    hears(page, "на первом месте")
    assert page.evaluate("voices.at(-1)") == ["ru", 1]
    press(page, "Меню")
    press(page, "Deutsch")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    shown(page, table.state)
    table.post("/api/gestures", {"tap": "tutankhamun/8a"})
    expect(page.locator(".alert")).to_contain_text("Auf dem Weg liegt kein Plättchen „Skarabäus“ mehr.")
    page.goto(f"{phone.origin}/rules/tutankhamun")
    expect(page.get_by_role("heading", name="Wertung")).to_be_visible()


def test_the_menu_leads_to_each_screen(phone, table):
    table.new_game("tutankhamun", actions=[{"type": "lay", "tile": "8a"}])
    page = phone()
    for entry, address in MENU.items():
        press(page, "Menu")
        page.get_by_role("dialog").get_by_role("link", name=entry).tap()
        expect(page).to_have_url(re.compile(f"{address}$"))
        page.wait_for_load_state()
        page.goto(f"{phone.origin}/#/")


def test_a_workshop_task_left_open_shows_on_the_game(phone, table):
    table.new_game("tutankhamun", mode="quick")
    table.post("/api/workshop", {"task": "check"})
    press(phone(), "Play on")
    assert table.wait(lambda state: not state["workshop"])["game"] == "tutankhamun"


def test_a_chosen_theme_outlasts_a_reload(phone):
    page = phone()
    press(page, "Menu")
    press(page, "Dark")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_the_last_players_and_house_rules_are_remembered(phone, table):
    page = phone()
    set_up(page, "Tutankhamun", "Quick start", players=3)
    expect(page.get_by_text("Bots cannot join this way of playing")).to_be_visible()
    expect(page.get_by_role("combobox")).to_have_count(0)
    page.get_by_role("switch", name="Coins must steal").tap()
    state = start(page, table)
    other = phone("/#/new/tutankhamun")
    press(other, "Add a player")
    press(other, "Start the game")
    state = after(other, table, state)
    assert state["players"] == [*NAMES[:3], "Player 4"]
    assert [state["options"][name] for name in ("mode", "must_steal", "start_score")] == ["quick", True, 20]


def test_an_undo_says_what_to_put_back(phone, table):
    table.new_game("tutankhamun", actions=[*shuffled_path(), {"type": "move", "to": 3}])
    page = phone()
    press(page, "Undo")
    steps = [re.compile("Put the .+ back between .+"), "Put the pawn of North back at the start."]
    expect(page.locator(".steps li")).to_have_text(steps)
    press(page, "Dismiss")
    expect(page.locator(".alert")).to_have_count(0)


def test_a_tile_that_was_never_laid_leads_to_the_fix(phone, table):
    table.new_game("tutankhamun", actions=[{"type": "lay", "tile": "8a"}, {"type": "start"}])
    page = phone()
    table.post("/api/gestures", {"tap": "tutankhamun/6a"})
    expect(page.locator(".alert")).to_contain_text("This Eye was not tapped while laying.")
    expect(page.get_by_role("link", name="Fix")).to_have_attribute("href", "#/fix")


def test_names_stay_text(phone, table):
    names = ['<img src=x onerror="alert(1)">', "{player} $& %s"]
    table.new_game("tutankhamun", names, [ONE], mode="quick")
    page = phone()
    expect(page.locator(".seat-name")).to_have_text(names)
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{names[1]}, take a tile.")
    expect(page.locator(".why")).to_contain_text(names[0])


def test_a_game_with_no_files_of_its_own_can_be_played(phone, table):
    state = table.new_game("kobolde", mode="quick")
    page = phone(script=WITHOUT_FILES)
    press(page, "South finds a lucky crystal!")
    assert after(page, table, state)["scores"] == [0, 1]


def test_the_tv_follows_from_one_game_to_the_next(phone, table):
    page = phone("/tv", key=False, size=TV)
    expect(page.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    shown(page, tomb(table, NAMES, midway))
    expect(page.locator(".treasure").last).to_be_in_viewport(ratio=1)
    shown(page, table.new_game("kobolde", actions=shuffled_board()))
    expect(page.locator(".stone")).to_have_count(16)


@pytest.mark.parametrize("game", [None, "tutankhamun", "kobolde"])
def test_a_first_load_is_under_150_kb(phone, table, game):
    if game:
        table.new_game(game, actions={"tutankhamun": shuffled_path, "kobolde": shuffled_board}[game]())
    page = phone(locale="ru")
    expect(page.locator(".stage" if game else ".box").first).to_be_visible()
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    assert 30_000 < sum(sizes) < 150_000


def test_the_manifest_names_icons_that_exist(table):
    icons = table.get("/manifest.webmanifest")["icons"]
    assert [table.request("GET", icon["src"]).data[1:4] for icon in icons] == [b"PNG", b"PNG"]


class TestATableWithNoDealingPad:
    @pytest.fixture
    def table(self, tmp_path):
        with Padless(tmp_path / "data", "--reader", "sim") as served:
            assert served.wait(lambda state: "pad" in state["parts"])["parts"]["pad"]["code"] == "pad_missing"
            yield served

    def test_no_page_calls_that_a_fault(self, phone):
        page = phone("/#/workshop")
        expect(page.get_by_role("link", name="Doctor")).to_contain_text("Check each part")
        page.get_by_role("link", name="Doctor").click()
        expect(page.get_by_text("Live readings")).to_be_visible()
        expect(page.locator(".findings")).to_contain_text("No dealing pad answers")
        expect(page.locator(".alert, .channels")).to_have_count(0)


class TestARealTable:
    @pytest.fixture
    def table(self, tmp_path):
        """Its reader is not plugged in, and nobody but the players moves for a bot."""
        with Forked(tmp_path / "data", "--reader", f"uart:{tmp_path}/absent", "--pins", "none") as served:
            yield served

    def test_a_faulty_part_leads_to_the_doctor(self, phone):
        page = phone()
        expect(page.locator(".alert")).to_contain_text("The reader is not working.")
        expect(page.get_by_role("link", name="Check")).to_have_attribute("href", "#/workshop/doctor")

    def test_a_bots_move_is_shown_spoken_and_confirmed(self, phone, table):
        page = phone(script=SPEECH)
        press(page, "Speak the game aloud")
        set_up(page, "Tutankhamun", "Lay out the real board")
        page.get_by_label("Who plays seat 1").select_option("easy")
        state = start(page, table)
        table.post("/api/actions", {"seq": state["seq"], "actions": shuffled_path()})
        state = table.wait(lambda state: state["bot"] and state["bot"]["action"])
        expect(page.locator(".panel")).to_contain_text(state["bot"]["say"]["text"][:11])
        page.wait_for_function("() => /North (takes the nearest|skips|moves to the pyramid)/.test(heard)")
        expect(page.locator(".cell.marked")).to_be_in_viewport()
        press(page, "Done")
        assert after(page, table, state)["pawns"] == [state["bot"]["action"]["to"], 0]

    def test_a_bots_step_onto_an_unread_section_asks_for_the_goblin(self, phone, table):
        draws = [{"type": "draw", "token": token} for token in (1, 2)]
        state = table.new_game("kobolde", actions=shuffled_board(goblins=False) + draws, bots=["easy", None])
        page = phone()
        press(page, "Done")
        page.locator(".goblins").get_by_role("button", name="blue").tap()
        assert after(page, table, state)["shown"] == "blue"
