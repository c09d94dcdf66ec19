"""The workshop, with tags tapped and buttons pressed at the simulated table."""

import json
import re
import sqlite3
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from companion.engine.scanner import COLOURS
from tests.browser.forked import Forked
from tests.browser.phones import audit
from tests.browser.scenes import NAMES, PATHS, glade, hunting, shuffled_path
from tests.browser.test_history import follow, press, quick_win, saved_by, send_file, was_refused
from tests.firmware.voices import needs_espeak
from tests.support.served import Served, until


def sticker(number):
    return f"04AA00000000{number:02X}"


def tap(table, uid):
    table.post("/api/sim/tap", {"uid": uid})


def tags(table):
    return {tag["uid"]: tag["piece"] for tag in table.get("/api/tags")["tags"]}


def enrol(table, pieces):
    rows = "".join(f"{sticker(number)},{piece}\n" for number, piece in enumerate(pieces, 1))
    table.post("/api/tags.csv", f"uid,piece\n{rows}".encode())


def board(table):
    return next(game for game in table.get("/api/catalog")["games"] if game["id"] == "kobolde")["board"]


def test_enrolment_counts_each_tap_and_can_step_back_and_skip(table, phone):
    page = phone("/#/workshop")
    follow(page, "Tags")
    follow(page, "Tutankhamun")
    press(page, "Start enrolling")
    count = page.locator(".guide [role=status]")
    expect(count).to_have_text("Scarab0 / 8")
    for number in (1, 2, 3):
        tap(table, sticker(number))
    expect(count).to_have_text("Scarab3 / 8")
    audit(page)
    press(page, "Step back")
    expect(count).to_have_text("Scarab2 / 8")
    press(page, "Skip")
    expect(count).to_have_text("Ankh0 / 8")
    tap(table, sticker(3))
    press(page, "Stop")
    expect(page.get_by_text("3 of 71 pieces tagged")).to_be_visible()
    assert list(tags(table).values()) == ["tutankhamun/8a", "tutankhamun/8a", "tutankhamun/8b"]
    audit(page)


def test_a_list_from_another_tool_is_questioned_and_what_cannot_play_is_pointed_out(table, phone):
    table.stop()
    with closing(sqlite3.connect(table.data / "boardside.sqlite")) as db, db:
        db.execute("INSERT INTO tags VALUES ('88045AC1', 'tutankhamun/8a')")
    table.start()
    page = phone("/#/workshop/tags")
    expect(page.get_by_role("heading", name="1 imported tag cannot play")).to_be_visible()
    audit(page)
    press(page, "Forget these tags")
    expect(page.get_by_text("RC522")).to_have_count(0)
    send_file(page, "Import tags", b"e2c15a04,tutankhamun/8a")
    expect(page.get_by_role("heading", name="1 tag may not play")).to_be_visible()
    assert tags(table) == {}
    press(page, "Import anyway")
    expect(page.get_by_text("1 of 71 pieces tagged")).to_be_visible()
    table.post("/api/gestures", {"tag": "045AC1E23B7081"})
    press(page, "Name it")
    expect(page.get_by_text("has only a part of this number")).to_be_visible()


def test_enrolment_ends_with_the_last_piece_and_can_start_over(table, phone):
    numbered = [f"kobolde/{kind}/{number}" for kind in ("crystal", "token") for number in range(1, 17)]
    enrol(table, ["kobolde/section"] * 16 + numbered[:-1])
    page = phone("/#/workshop/tags/kobolde")
    press(page, "Go on enrolling")
    expect(page.get_by_role("heading", name="Token: Ladybird")).to_be_visible()
    tap(table, sticker(99))
    expect(page.get_by_text("Every piece has its tag.")).to_be_visible()
    audit(page)
    press(page, "Enrol everything again")
    press(page, "Forget the tags")
    expect(page.locator(".big-count")).to_have_text("0 / 16")
    audit(page)
    assert tags(table) == {}


def test_enrolment_goes_on_after_a_reload_unless_it_was_stopped(table, phone):
    page = phone("/#/workshop/tags/tutankhamun")
    press(page, "Start enrolling")
    tap(table, sticker(1))
    expect(page.locator(".big-count")).to_have_text("1 / 8")
    page.reload()
    expect(page.locator(".big-count")).to_have_text("1 / 8")
    tap(table, sticker(2))
    expect(page.locator(".big-count")).to_have_text("2 / 8")
    press(page, "Stop")
    page.wait_for_function("() => !history.state.enrolling")
    page.reload()
    expect(page.get_by_role("button", name="Go on enrolling")).to_be_visible()
    assert table.state["workshop"] is None


def test_the_tags_of_one_kind_are_forgotten(table, phone):
    enrol(table, ["tutankhamun/8a", "tutankhamun/8a", "tutankhamun/8b"])
    page = phone("/#/workshop/tags/tutankhamun")
    page.get_by_role("button", name="Scarab").tap()
    press(page, "Forget its tags")
    press(page, "Forget the tags")
    expect(page.get_by_text("1 of 71 pieces tagged")).to_be_visible()
    assert tags(table) == {sticker(3): "tutankhamun/8b"}


@pytest.mark.parametrize("leave", [lambda page: follow(page, "Back"), lambda page: page.goto("about:blank")])
def test_a_task_ends_when_its_screen_is_left(table, phone, leave):
    page = phone("/#/workshop/doctor")
    expect(page.get_by_role("heading", name="Live readings")).to_be_visible()
    assert table.state["workshop"] == {"task": "check"}
    leave(page)
    table.wait(lambda state: state["workshop"] is None)


def test_a_kind_gets_its_name_and_swaps_its_icon(table, phone):
    page = phone("/#/workshop/tags/tutankhamun")
    page.get_by_role("button", name="Scarab").tap()
    audit(page)
    press(page, "Name and icon")
    name = "<b>The golden beetle with the very long name</b>"
    page.get_by_role("textbox", name="Name").fill(name)
    press(page, "Cat")
    audit(page)
    press(page, "Save")
    expect(page.locator(".kind-name").nth(0)).to_have_text(name)
    expect(page.locator(".kind-name").nth(2)).to_have_text("Scarab")
    assert table.state["names"] == {
        "tutankhamun/8a": {"name": name, "icon": "cat"},
        "tutankhamun/8c": {"icon": "scarab"},
    }
    audit(page)


def test_a_lost_sticker_is_replaced_in_the_middle_of_a_game(table, phone):
    lays = [lay | {"tag": sticker(place)} for place, lay in enumerate(shuffled_path(), 1)]
    enrol(table, [f"tutankhamun/{lay['tile']}" for lay in lays])
    table.new_game("tutankhamun", actions=lays)
    place = [place for place, lay in enumerate(lays, 1) if lay["tile"] == "8a"][2]
    page = phone("/#/workshop/tags/tutankhamun")
    page.get_by_role("button", name="Scarab").tap()
    press(page, "Replace a lost sticker")
    expect(page.locator(".whereabouts")).to_have_count(8)
    audit(page)
    page.get_by_role("button", name=f"Place {place} ").tap()
    expect(page.get_by_text("Put a new sticker on the piece")).to_be_visible()
    audit(page)
    tap(table, sticker(200))
    expect(page.locator(".kinds")).to_be_visible()
    assert sticker(place) not in tags(table)
    time.sleep(1.2)  # sooner, the same sticker would be a double tap
    tap(table, sticker(200))
    assert table.state["pawns"] == [place, 0]


def test_an_unknown_tag_is_enrolled_as_the_piece_that_is_chosen(table, phone):
    page = phone("/#/workshop")
    tap(table, sticker(7))
    expect(page.locator("#alerts")).to_contain_text("This tag is not known yet")
    audit(page)
    press(page, "Name it")
    press(page, "Schatz der Kobolde")
    audit(page)
    press(page, "Moon")
    expect(page.locator("#alerts")).not_to_contain_text("This tag is not known yet")
    assert tags(table) == {sticker(7): "kobolde/crystal/2"}

    enrol(table, ["tutankhamun/2a"] * 2)
    tap(table, sticker(8))
    press(page, "Name it")
    page.locator(".picture-grid button").nth(9).tap()
    press(page, "Replace a lost sticker")
    expect(page.get_by_text("Put a new sticker on the piece")).to_be_visible()
    tap(table, sticker(9))
    expect(page.locator(".big-count")).to_have_text("0 / 1")
    tap(table, sticker(2))
    expect(page.locator(".kinds")).to_be_visible()
    assert tags(table).keys() == {sticker(2), sticker(7), sticker(9)}


def test_tags_go_out_and_come_in_as_csv(table, phone):
    enrol(table, ["tutankhamun/8a", "kobolde/section"])
    before = tags(table)
    page = phone("/#/workshop/tags")
    sheet = saved_by(page, page.get_by_role("link", name="Export the tags"))
    audit(page)
    for uid in before:
        table.call("DELETE", f"/api/tags/{uid}")
    send_file(page, "Import tags", sheet + b"04:01:02:03,nonsense\r\n")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("Line 4: .*nonsense"))
    was_refused(phone, 400)
    press(page, "OK")
    send_file(page, "Import tags", sheet)
    expect(page.get_by_text("2 tags are imported.")).to_be_visible()
    assert tags(table) == before
    send_file(page, "Import tags", sheet.replace(b"8a", b"8b"))
    expect(page.get_by_role("dialog")).to_contain_text("Scarab → Ankh")
    assert tags(table) == before
    press(page, "Follow the file")
    until(lambda: tags(table)[sticker(1)] == "tutankhamun/8b")


def rotations(table):
    """By corner, a tag whose steel disc lies there. The discs are shuffled anew for each game."""

    def deal():
        table.new_game("kobolde", mode="quick")
        found = {piece["colour"]: piece["uid"] for piece in table.get("/api/sim")["pieces"]}
        return found.keys() >= set(COLOURS) and found

    return until(deal)


def test_the_pad_is_calibrated_in_four_rotations(table, phone):
    sections, shown = rotations(table), ["red", "green", "blue", "yellow"]
    page = phone("/#/workshop/pad")
    expect(page.get_by_role("heading", name="Calibration")).to_be_visible()
    expect(page.get_by_text("is connected")).to_have_count(0)
    audit(page)
    press(page, "Calibrate the pad")
    for turn, (corner, colour) in enumerate(zip(COLOURS, shown, strict=True), 1):
        expect(page.get_by_role("heading", name=f"Rotation {turn} of 4")).to_be_visible()
        if turn == 2:
            audit(page)
        tap(table, sections[corner])
        expect(page.get_by_text("Which goblin shows?")).to_be_visible()
        if turn == 2:
            audit(page)
            table.post("/api/sim/button", {"button": colour})
        else:
            press(page, colour)
    expect(page.get_by_role("heading", name="Calibration")).to_be_visible()
    assert board(table) == {"corners": shown}


def test_the_verdict_delay_is_set_by_keyboard(table, phone):
    page = phone("/#/workshop/pad")
    page.get_by_role("slider", name="Wait before the verdict").press("ArrowRight")
    expect(page.locator(".reading")).to_contain_text("1.75")
    table.wait(lambda state: state["verdict_delay_ms"] == 1750)


def join(page, *pairs):
    for number in (number for pair in pairs for number in pair):
        page.get_by_role(
            "button", name=re.compile(rf"^Section {number}\b" if number else "^The centre")
        ).tap()


def test_the_board_is_entered_by_pairs_and_warns_of_what_is_cut_off(table, phone):
    page = phone("/#/workshop/board")
    join(page, (1, 2))
    expect(page.get_by_text("Join the centre")).to_be_visible()
    expect(page.get_by_role("button", name="Save")).to_be_disabled()
    join(page, (2, 1), *PATHS, (1, 4), (1, 4), (12, 16), (15, 16))
    expect(page.get_by_text("1 section is cut off: 16.")).to_be_visible()
    audit(page)
    join(page, (12, 16), (15, 16))
    expect(page.get_by_text("Every section can be reached.")).to_be_visible()
    press(page, "red")
    press(page, "blue")
    audit(page)
    press(page, "Save")
    saved = until(lambda: board(table))
    assert sorted(saved["paths"]) == sorted(map(sorted, PATHS))
    assert saved["corners"] == ["green", "blue", "yellow", "red"]


def test_the_doctor_shows_live_readings_that_do_not_play(table, phone):
    enrol(table, ["tutankhamun/8a"])
    table.new_game("tutankhamun")
    page = phone("/#/workshop/doctor")
    expect(page.get_by_role("img", name="No button is pressed")).to_be_visible()
    expect(page.locator(".channels b")).to_have_count(4)
    table.post("/api/sim/button", {"button": "red", "how": "down"})
    expect(page.get_by_role("img", name="Pressed: red")).to_be_visible()
    tap(table, sticker(1))
    expect(page.get_by_text(f"The reader has read the tag {sticker(1)}.")).to_be_visible()
    assert table.state["played"] == 0
    audit(page)


def test_the_doctor_saves_a_report(table, phone):
    page = phone("/#/workshop/doctor")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save a report").click()
    assert download.value.suggested_filename == "boardside-report.json"
    assert json.loads(download.value.path().read_text())["bus"] == "uart"


def test_the_doctor_leaves_the_task_of_another_phone_alone(table, phone):
    table.post("/api/workshop", {"task": "enrol", "game": "kobolde"})
    page = phone("/#/workshop/doctor")
    expect(page.get_by_text("The live readings are paused.")).to_be_visible()
    follow(page, "Back")
    expect(page.get_by_role("heading", name="Workshop")).to_be_visible()
    assert table.state["workshop"]["task"] == "enrol"


class TestTray:
    @pytest.fixture
    def table(self, tmp_path):
        with Forked(tmp_path / "data", "--reader", "sim", "--pins", "mock", "--simulated-tray") as served:
            yield served

    def test_the_doctor_follows_the_magic_crystal(self, table, phone):
        page = phone("/#/workshop/doctor")
        expect(page.get_by_text("All of the tray's sensors answer.")).to_be_visible()
        table.post("/api/sim/crystal", {"section": 7})
        expect(page.get_by_text("The magic crystal is on section 7.")).to_be_visible(timeout=30_000)
        expect(page.locator(".tray-map .magnet")).to_have_count(1)
        audit(page)


class TestSpeaker:
    @pytest.fixture
    def table(self, tmp_path):
        with Forked(tmp_path / "data", "--voice", f"wav:{tmp_path / 'wav'}") as served:
            yield served

    @needs_espeak
    def test_the_doctor_has_it_say_a_line(self, table, phone, tmp_path):
        page = phone("/#/workshop/doctor")
        press(page, "Test the speaker")
        said = table.wait(lambda state: state["said"][-1]["code"] == "say_test")["said"]
        until(lambda: len(list(tmp_path.glob("wav/*.wav"))) == len(said))
        expect(page.locator(".findings .good").last).to_contain_text("speaks on")
        audit(page)


class TestUnpluggedReader:
    @pytest.fixture
    def table(self, tmp_path):
        with Forked(tmp_path / "data", "--reader", f"uart:{tmp_path / 'port'}", "--pins", "none") as served:
            yield served

    def test_the_doctor_names_the_fault(self, table, phone, tmp_path):
        table.wait(lambda state: state["parts"].get("reader"))
        page = phone("/#/workshop/doctor")
        expect(page.get_by_text("Mend from the top down.")).to_be_visible()
        expect(page.locator(".findings .bad").first).to_contain_text(str(tmp_path / "port"))
        audit(page)


def test_a_backup_is_made_downloaded_uploaded_and_restored(table, phone):
    quick_win(table, NAMES[:2], 0)
    page = phone("/#/workshop/backups")
    press(page, "Make a backup now")
    made = page.get_by_role("listitem").filter(has_text="Made by hand")
    backup = saved_by(page, made.get_by_role("button", name="Download"))
    quick_win(table, NAMES[2:4], 0)
    send_file(page, "Upload a backup", backup)
    page.get_by_role("listitem").filter(has_text="Uploaded").get_by_role("button", name="Restore").tap()
    press(page, "Restore")
    expect(page.get_by_text("Before a restore")).to_be_visible()
    assert [game["players"] for game in table.get("/api/history")["games"]] == [list(NAMES[:2])]
    audit(page)


def test_a_backup_with_a_secret_game_says_why_it_stays(table, phone):
    glade(table, NAMES, hunting)
    table.post("/api/backups")
    page = phone("/#/workshop/backups")
    page.get_by_role("listitem").filter(has_text="Made by hand").get_by_role("button", name="Download").tap()
    expect(page.get_by_role("dialog")).to_contain_text("unfinished game with hidden pieces")
    was_refused(phone, 403)
    audit(page)
    assert saved_by(page, page.get_by_role("button", name="Download the rest")).startswith(b"SQLite")
    page.get_by_role("listitem").filter(has_text="Made by hand").get_by_role("button", name="Download").tap()
    page.get_by_role("dialog").get_by_role("link", name=re.compile(f"Kobolde.*{NAMES[0]}")).tap()
    expect(page.get_by_role("button", name="Delete this game")).to_be_visible()
    was_refused(phone, 403)


def test_after_damage_the_newest_backup_is_offered(table, phone):
    quick_win(table, NAMES[:2], 0)
    table.post("/api/backups")
    table.stop()
    for file in table.data.glob("*.sqlite*"):
        file.write_bytes(b"not a database" * 500)
    table.start()
    page = phone("/#/workshop/backups")
    expect(page.get_by_text("The newest backup is from")).to_be_visible()
    audit(page)
    press(page, "Restore this backup")
    press(page, "Restore")
    expect(page.locator(".rescue")).to_have_count(0)
    assert len(table.get("/api/history")["games"]) == 1


class TestBareTable:
    @pytest.fixture
    def table(self, tmp_path):
        with Served(tmp_path / "data", "--reader", "none", "--pins", "none", key=None) as served:
            yield served

    def test_the_key_is_replaced_once_that_is_confirmed(self, table, phone):
        page = phone("/#/workshop")
        page.get_by_role("button", name="Replace the key").tap()
        assert table.get("/api/access")["has_key"]
        press(page, "Replace")
        expect(page.get_by_text("The table has a new key.")).to_be_visible()
        assert not table.get("/api/access")["has_key"]
        follow(page, "Backups")
        expect(page.get_by_role("button", name="Make a backup now")).to_be_visible()

    def test_a_bridge_enrols(self, table, phone):
        page = phone("/#/workshop/tags/tutankhamun")
        press(page, "Start enrolling")
        expect(page.locator(".big-count")).to_have_text("0 / 8")
        table.post("/api/gestures", {"tag": sticker(1)})
        expect(page.locator(".big-count")).to_have_text("1 / 8")
        expect(page.get_by_text("No reader is connected.")).to_have_count(0)

    def test_a_task_that_needs_the_reader_says_that_there_is_none(self, phone):
        page = phone("/#/workshop/pad")
        expect(page.get_by_text("No reader is connected.")).to_be_visible()
        follow(page, "Check")
        expect(page.get_by_text("No reader is set up.")).to_be_visible()
        audit(page)


@pytest.mark.parametrize("address", ["workshop", "workshop/doctor", "fix"])
def test_a_watcher_is_invited_to_join(phone, address):
    page = phone(f"/#/{address}", key=False)
    follow(page, "Join in")
    expect(page).to_have_url(re.compile("#/join$"))
