from companion.games import GAMES
from tests.games.test_tutankhamun_taps import laid
from tests.support.rigged import notice
from tests.support.served import SIMULATED, Served, command


def enrolled(table):
    return {tag["uid"]: tag["piece"] for tag in table.get("/api/tags")["tags"]}


def test_a_whole_box_is_enrolled_by_taps_alone(rigged):
    pieces = [
        f"tutankhamun/{kind}" for kind, number in GAMES["tutankhamun"].pieces.items() for _ in range(number)
    ]
    uids = [rigged.new_uid() for _ in pieces]
    (line,) = rigged.post("/api/workshop", {"task": "enrol", "game": "tutankhamun"})["said"][-1:]
    assert (line["code"], line["params"]) == ("say_enrol_next", {"piece": "tutankhamun/8a"})
    progress = rigged.tap(*uids[:9])["workshop"]
    assert progress == {
        "task": "enrol",
        "piece": "tutankhamun/8b",
        "have": 1,
        "need": 8,
        "done": 9,
        "total": 71,
    }
    assert [notice(rigged.tap(uid)) for uid in (uids[0], "08AABBCC")] == ["tag_known", "random_tag"]
    assert rigged.click("undo", "undo")["workshop"]["have"] == 7

    rigged.restart().post("/api/workshop", {"task": "enrol", "game": "tutankhamun"})
    state = rigged.tap(*uids[7:])
    assert (state["workshop"], notice(state)) == (None, "enrolled")
    assert enrolled(rigged) == dict(zip(uids, pieces, strict=True))


def test_enrolling_can_skip_and_start_afresh(rigged):
    rigged.stickers("kobolde", "section")
    (other,) = rigged.stickers("tutankhamun", "lid")
    assert (
        rigged.post("/api/workshop", {"task": "enrol", "game": "kobolde", "fresh": True})["workshop"]["done"]
        == 0
    )
    assert rigged.post("/api/workshop/skip")["workshop"]["piece"] == "kobolde/crystal/1"
    assert rigged.post("/api/workshop/back")["workshop"]["piece"] == "kobolde/section"
    assert (rigged.new_game("kobolde")["workshop"], list(enrolled(rigged))) == (None, [other])


def test_undo_while_enrolling_says_which_piece_is_next_again(rigged):
    def spoken(state):
        return [line["params"]["piece"] for line in state["said"] if line["code"] == "say_enrol_next"][-1]

    rigged.stickers("kobolde", *["section"] * 16)
    rigged.post("/api/workshop", {"task": "enrol", "game": "kobolde"})
    assert spoken(rigged.tap(rigged.new_uid())) == "kobolde/crystal/2"
    assert spoken(rigged.click("no")) == "kobolde/crystal/3"
    assert [spoken(rigged.click("undo")) for _ in range(2)] == ["kobolde/crystal/2", "kobolde/crystal/1"]


def test_a_lost_sticker_is_replaced_in_the_middle_of_a_game(rigged):
    tags, new = laid(rigged, "8a 8a 8a 8a"), rigged.new_uid()
    rigged.tap(tags[1])
    rigged.post("/api/workshop", {"task": "replace", "piece": "tutankhamun/8a", "old": tags[3]})
    assert rigged.tap(new)["pawns"] == [1, 0]
    assert rigged.tap(new)["pawns"] == [1, 3]
    assert tags[3] not in enrolled(rigged)


def test_skipping_says_how_many_pieces_have_no_tag(bare):
    bare.stickers("tutankhamun", "8a", "lid")
    state = bare.post("/api/workshop", {"task": "enrol", "game": "tutankhamun"})
    while state["workshop"]:
        bare.skip(200)  # a phone that steers keeps the task open
        state = bare.post("/api/workshop/skip")
    assert state["notice"]["text"] == "69 pieces still have no tag."


def test_enrolling_steps_back_after_a_pause(rigged):
    enrol, uids = {"task": "enrol", "game": "tutankhamun"}, ["04000003", "04000001", "04000002"]
    imported = rigged.stickers("tutankhamun", "lid", "8c")
    rigged.post("/api/workshop", enrol)
    rigged.tap(*uids)
    rigged.restart().post("/api/workshop", enrol)
    for uid in [*reversed(uids), *imported]:
        before = enrolled(rigged)
        rigged.post("/api/workshop/back")
        assert before.keys() - enrolled(rigged).keys() == {uid}
    assert rigged.request("POST", "/api/workshop/back").json["code"] == "nothing_to_undo"


def test_the_lost_one_of_like_stickers_is_the_one_that_is_not_tapped(rigged):
    def tap(*uids):
        rigged.click("red")  # after a press, a tag may come again at once
        return rigged.tap(*uids)

    old, (new, newer) = rigged.stickers("tutankhamun", *["8a"] * 8), (rigged.new_uid(), rigged.new_uid())
    replace = {"task": "replace", "piece": "tutankhamun/8a"}
    rigged.post("/api/workshop", replace)
    tap(new, old[0])
    assert tap(new, old[0], old[1])["workshop"] == replace | {"have": 2, "need": 7}
    assert (notice(tap(newer)), list(enrolled(rigged))) == ("one_new_tag", old)
    assert notice(tap(*old[3:])) == "replaced"
    assert set(enrolled(rigged)) == {*old, new} - {old[2]}

    rigged.post("/api/workshop", replace)  # two more are lost
    tap(newer, new, *old[3:])
    rigged.post("/api/workshop/skip")
    assert set(enrolled(rigged)) == {newer, new, *old[3:]}


def test_calibration_learns_the_corners_and_refuses_nonsense(rigged):
    rigged.post("/api/workshop", {"task": "calibrate", "game": "kobolde"})
    assert notice(rigged.click("red")) == "section_first"
    rigged.tap(rigged.new_uid(), disc=1)
    rigged.click("red")
    for disc in (1, None):  # not turned; no disc
        old = rigged.state["notice"]
        rigged.tap(rigged.new_uid(), disc=disc)
        state = rigged.wait(lambda state, old=old: state["notice"] not in (None, old))
        assert (state["notice"]["tone"], state["workshop"]["asks"]) == ("refused", "section")
    rigged.tap(rigged.new_uid(), disc=2)
    assert notice(rigged.click("red")) == "colour_taken"
    assert not rigged.get("/api/doctor")["calibrated"]

    rigged.put("/api/boards/kobolde", {"paths": [[0, 1]]})
    rigged.calibrate(["red", "green", "blue", "yellow"])
    board = rigged.restart().get("/api/catalog")["games"][1]["board"]
    assert board == {"paths": [[0, 1]], "corners": ["red", "green", "blue", "yellow"]}
    assert rigged.get("/api/doctor")["calibrated"]


def test_taps_do_not_play_during_a_check(rigged):
    tags = laid(rigged, "8a 8a")
    rigged.post("/api/workshop", {"task": "check"})
    rigged.tap(tags[1])
    assert rigged.click("undo")["played"] == 3
    rigged.post("/api/workshop/stop")
    assert rigged.tap(tags[1])["played"] == 4


def test_names_are_kept(bare):
    bare.put("/api/names/tutankhamun/8a", {"name": "<Jar>", "icon": "jar"})
    bare.put("/api/names/kobolde/crystal/7", {"name": "Owl"})
    bare.put("/api/names/kobolde/crystal/7", {})
    assert bare.restart().state["names"] == {"tutankhamun/8a": {"name": "<Jar>", "icon": "jar"}}


def test_the_doctor_command(tmp_path):
    missing = command(
        "doctor",
        "--reader",
        f"uart:{tmp_path}/ttyUSB9",
        "--voice",
        "none",
        "--seconds",
        0,
        "--data",
        tmp_path,
    )
    assert (missing.returncode, "FAULT" in missing.stdout, "ttyUSB9" in missing.stdout) == (1, True, True)
    with Served(tmp_path / "data", *SIMULATED) as table:
        sound = command("doctor", "--data", table.data, "--seconds", 0)
        assert (sound.returncode, "The reader answers" in sound.stdout, table.state["workshop"]) == (
            0,
            True,
            None,
        )


def test_a_long_no_leaves_a_task_that_was_left_open(rigged):
    tags = laid(rigged, "8a 8a")
    rigged.post("/api/workshop", {"task": "calibrate", "game": "kobolde"})
    rigged.hold("no", lambda state: state["workshop"] is None)
    assert rigged.tap(tags[1])["pawns"] == [1, 0]
