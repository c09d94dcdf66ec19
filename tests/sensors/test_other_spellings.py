"""A tag that another tool has written down plays, is refused, or is pointed out."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from companion.sensors import uids
from tests.support.rigged import notice
from tests.support.stepped import Stepped

STICKER, CLASSIC = "045AC1E23B7081", "DD17380A"
PLAYS = {
    "81703be2c15a04": STICKER,
    "0x81703BE2C15A04": STICKER,
    "04-5A-C1-E2-3B-70-81": STICKER,
    "4:5a:c1:e2:3b:70:81": STICKER,
    "045AC117E23B708128": STICKER,
    "88045AC117E23B708128": STICKER,
    "045AC1E23B7004": "045AC1E23B7004",
    "04703BE2C15A04": "045AC1E23B7004",
    "1D5AC1E23B7004": "1D5AC1E23B7004",
    "915AC1E23B7004": "915AC1E23B7004",
    "80103BE2C15A1D": "1D5AC1E23B1080",
    "DD17380AF8": CLASSIC,
    "0a3817dd": CLASSIC,
}
REFUSED = {
    "uid_cascade": [
        "0x88045ac1",
        "88045AC117",
        "c15a0488",
        "17c15a0488",
        "88045AC1E23B70",
        "88045AC1E23B7081",
    ],
    "uid_as_number": ["584188870935", "13649019323", "0007625328", "136-4-90-193-23", "4 90 193 26"],
    "uid_length": ["DD17380AF9", "045AC1E23B70", "045AC1E23B708100"],
    "bad_uid": ["0x45ac1e23b7081", "5AC1E2"],
    "random_tag": ["08A1B2C3", "08A1B2C3D8"],
}


@pytest.fixture
def stepped(tmp_path):
    with Stepped(tmp_path / "data") as table:
        yield table


def tags(table):
    return {tag["uid"]: tag["piece"] for tag in table.get("/api/tags")["tags"]}


def listing(*uids, piece="8a"):
    return "\n".join(f"{uid},tutankhamun/{piece}" for uid in uids).encode()


def stored_by_an_earlier_release(table, pieces):
    table.__exit__()
    with closing(sqlite3.connect(table.data / "boardside.sqlite")) as db, db:
        db.executemany("INSERT INTO tags VALUES (?, ?)", pieces.items())
    table.__enter__()


def test_each_whole_form_plays(stepped):
    for written, uid in PLAYS.items():
        stepped.post("/api/tags.csv", listing(written))
        stepped.new_game("tutankhamun")
        assert stepped.tap(uid)["path"] == ["8a"], written
        stepped.call("DELETE", f"/api/tags/{uid}")
        assert tags(stepped) == {}


@pytest.mark.parametrize("code", REFUSED)
def test_any_other_is_refused_with_its_line_and_cause(bare, code):
    for written in REFUSED[code]:
        for path in "/api/tags.csv", "/api/tags.csv?preview=1":
            told = bare.request("POST", path, listing(STICKER, written)).json["params"]
            assert (told["line"], told["cause"]["code"]) == (2, code), written
        if code not in ("uid_as_number", "uid_length"):
            assert (
                bare.request("PUT", f"/api/tags/{written}", {"piece": "tutankhamun/8a"}).json["code"] == code
            )
    assert tags(bare) == {}


def test_a_single_tag_of_any_length_is_enrolled_with_a_warning_and_plays_by_a_bridge(bare):
    others = ["0007625328", "DD17380AF9", "045AC1E23B70", "E00401501234ABCD"]
    for uid in others:
        assert notice(bare.put(f"/api/tags/{uid}", {"piece": "tutankhamun/8a"})) == "uid_unsure"
    assert tags(bare).keys() == set(others)
    bare.new_game("tutankhamun")
    assert [len(bare.post("/api/gestures", {"tag": uid})["path"]) for uid in others] == [1, 2, 3, 4]


def test_what_only_a_tap_can_tell_is_taken_with_a_warning(bare):
    doubtful = ["045AC1E2", "99360557", "22112311056204", "045AC1E23B7081000000"]
    answer = bare.post("/api/tags.csv?preview=1", listing(STICKER, *doubtful))
    assert ([tag["uid"] for tag in answer["unsure"]], answer["warning"]["code"]) == (doubtful, "uid_unsure")
    assert notice(bare.put("/api/tags/045AC1E2", {"piece": "tutankhamun/8a"})) == "uid_unsure"
    bare.post("/api/gestures", {"tag": CLASSIC})
    assert notice(bare.put(f"/api/tags/{CLASSIC}", {"piece": "tutankhamun/8a"})) != "uid_unsure"


def test_a_tag_in_two_spellings_stays_one_and_two_that_are_listed_stay_two(bare):
    bare.post("/api/tags.csv", listing(STICKER, CLASSIC))
    changed = bare.post("/api/tags.csv", listing("81703be2c15a04", "0a3817dd", piece="6b"))["changed"]
    assert [tag["uid"] for tag in changed] == list(tags(bare)) == [STICKER, CLASSIC]
    bare.post("/api/tags.csv", listing(CLASSIC) + b"\n" + listing("0a3817dd", piece="4c"))
    bare.new_game("tutankhamun")
    bare.post("/api/gestures", {"tag": "0A3817DD"})
    assert bare.post("/api/gestures", {"tag": CLASSIC})["path"] == ["4c", "8a"]


def test_a_tag_is_replaced_and_forgotten_by_the_spelling_that_enrolled_it(bare):
    for written in "81703be2c15a04", "DD17380AF8", "045AC117E23B708128", "88045AC117E23B708128":
        bare.put(f"/api/tags/{written}", {"piece": "tutankhamun/8a"})
        bare.post("/api/workshop", {"task": "replace", "piece": "tutankhamun/8a", "old": written})
        bare.call("DELETE", f"/api/tags/{written}")
        assert tags(bare) == {}


def test_the_tables_own_list_loads_again(stepped):
    stored_by_an_earlier_release(stepped, {"88041122": "tutankhamun/8a", "81703BE2C15A04": "tutankhamun/8a"})
    stepped.put("/api/tags/E00401501234ABCD", {"piece": "tutankhamun/8a"})
    before, saved = tags(stepped), stepped.request("GET", "/api/tags.csv").data
    assert stepped.post("/api/tags.csv", saved.replace(b"/8a", b"/6b"))["imported"] == 3
    assert tags(stepped) == dict.fromkeys(before, "tutankhamun/6b")


def test_a_tap_looks_its_tag_up_and_does_not_go_through_all():
    class OnlyLookedUp(set):
        __iter__ = None

    for stored in "81703BE2C15A04", "045AC117E23B708128", "88045AC117E23B708128", "8881703B42E2C15A047D":
        assert uids.enrolled_as(STICKER, OnlyLookedUp([stored])) == stored
        assert uids.enrolled_as(CLASSIC, OnlyLookedUp([stored])) == CLASSIC


def test_stored_forms_play_or_are_pointed_out(stepped):
    twin = "04A1B2C3D4E580"
    playing = {"81703BE2C15A04": STICKER, "DD17380AF8": CLASSIC, twin: twin}
    faults = {"88041122": "uid_cascade", "584188870935": "uid_length", "80E5D4C3B2A104": "uid_twin"}
    stored_by_an_earlier_release(stepped, dict.fromkeys([*playing, *faults], "tutankhamun/8a"))
    stepped.new_game("tutankhamun")
    for uid in playing.values():
        stepped.tap(uid)
    assert notice(stepped.tap("04112233445580")) == "unknown_tag"  # it may be another of that roll
    listed = stepped.get("/api/tags")["tags"]
    assert {tag["uid"] for tag in listed if tag["laid"]} == playing.keys()
    assert {tag["uid"]: tag["fault"]["code"] for tag in listed if "fault" in tag} == faults
    stepped.bench.place(STICKER)
    stepped.run(0.3)
    assert stepped.get("/api/doctor")["live"]["tags"] == ["81703BE2C15A04"]
    for uid in faults:
        stepped.call("DELETE", f"/api/tags/{uid}")
    assert tags(stepped).keys() == playing.keys()


@pytest.mark.slow
def test_a_row_that_was_stored_reversed_is_swept_like_any_other(tmp_path):
    chance = Random(1)
    row = {f"04{chance.randbytes(5).hex().upper()}80": f"tutankhamun/8{'abc'[n % 3]}" for n in range(24)}

    def swept(step):
        with Stepped(tmp_path / str(step)) as table:
            stored = {bytes.fromhex(uid)[::step].hex().upper(): piece for uid, piece in row.items()}
            stored_by_an_earlier_release(table, stored)
            table.new_game("tutankhamun")
            table.wand.lay(list(row))
            table.wand.lower(-40)
            table.wand.move(*table.wand.places[list(row)[-1]], 80)
            table.wand.lift()
            state = table.run(2)
            return state["path"], state["sweep"]

    path, sweep = swept(-1)
    assert sweep and (path, sweep) == swept(1)


@pytest.mark.slow
def test_the_pad_is_read_for_a_section_that_is_listed_reversed(rigged):
    rigged.post("/api/tags.csv", b"0a3817dd,kobolde/section")
    rigged.calibrate()
    rigged.new_game("kobolde")
    rigged.tap(CLASSIC, disc=1)
    rigged.wait(lambda state: state["prompt"])
    assert rigged.post("/api/gestures", {"tap": "kobolde/crystal/1"})["known"] == [True]
