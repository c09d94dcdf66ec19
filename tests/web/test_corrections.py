"""A correction says what it assumed, asks for what it lacks, and tells what changes at the table."""

import re

import pytest

from tests.support.plays import GOBLINS, LID, PASS, board, draws, lay, moves, points, steal, step
from tests.support.rigged import notice

THREE = ("North", "South", "East")
PATH = "8a 8a 8b 6a coins 8a 8b 6a 8c 8c 8a 6a 8b"
FORGOTTEN = {"type": "insert", "at": 19, "action": moves(5)[0]}


def attempt(table, change, **more):
    return table.request("POST", "/api/corrections", {"seq": table.state["seq"], "change": change, **more})


def correct(table, change, **more):
    answer = attempt(table, change, **more)
    assert answer.status == 200, answer.data
    return answer.json


def texts(messages):
    return [message["text"] for message in messages]


def test_a_forgotten_theft_is_asked_for(bare):
    bare.new_game("tutankhamun", THREE, [*lay(PATH), *moves(1, 2, 3, 4, 7, 9)])
    reply = correct(bare, FORGOTTEN, preview=True)
    assert texts(reply["assumed"]) == [
        "Nobody answered “South, steal a tile?” Assumed: South steals nothing."
    ]
    (question,) = reply["questions"]
    assert [choice["action"] for choice in question["choices"]] == [steal(0, "8a"), PASS]
    for wrong in {"at": 20, "action": steal(2, "8b")}, {"at": 21, "action": PASS}:
        assert attempt(bare, FORGOTTEN, answers=[wrong]).status == 422

    reply = correct(bare, FORGOTTEN, answers=[{"at": question["at"], "action": steal(0, "8a")}])
    assert (reply["state"]["scores"], reply["assumed"], reply["dropped"]) == ([25, 26, 26], [], [])
    assert {
        "8a tiles that South holds: 2, not 1.",
        "The score of North is 25, not 26.",
        "It is the turn of South.",
    } <= set(texts(reply["changes"])) & set(texts(reply["state"]["notice"]["params"]["changes"]))
    assert "Scarab tiles that South holds: 2, not 1." in texts(bare.state["said"])

    # A program that gives no answers can replace what was assumed.
    bare.new_game("tutankhamun", THREE, [*lay(PATH), *moves(1, 2, 3, 4, 7, 9)], must_steal=True)
    reply = correct(bare, FORGOTTEN)
    assert (reply["dropped"], reply["state"]["pawns"]) == ([], [9, 5, 7])
    assert reply["assumed"][0]["params"]["at"] == 20
    assert "Assumed: South steals the 8a from North." in reply["state"]["notice"]["text"]


def test_a_no_holds_only_for_the_question_that_it_answered(bare):
    bare.new_game("tutankhamun", actions=[*lay("lid lid 8a 2a 2a 8a 8a"), *moves(1, 3, 4, 5), PASS])
    change = {"type": "replace", "at": 10, "action": moves(2)[0]}
    reply = correct(bare, change)
    assert texts(reply["assumed"]) == [
        "Nobody answered “South, will you play a lid for the 2a?” Assumed: South keeps the lid."
    ]
    assert reply["state"]["asks"] == "move"

    bare.new_game("tutankhamun", actions=[*lay("lid 8a 8a 2a 2a 8a 8a"), *moves(1, 2, 4, 5), PASS, *moves(6)])
    change = {"type": "shift", "at": 10, "to": 9}
    assert (
        correct(bare, change, preview=True)["questions"][0]["ask"]["text"]
        == "South, will you play a lid for the 2a?"
    )
    assert correct(bare, change, answers=[{"at": 13, "action": LID}])["state"]["scores"] == [25, 24]


def test_a_scoring_for_nobody_is_called_an_assumption(bare):
    bare.new_game("tutankhamun", actions=[{"type": "score", "tile": "8a", "held": [5, 3]}], mode="quick")
    reply = correct(
        bare, {"type": "replace", "at": 1, "action": {"type": "score", "tile": "8b"}}, preview=True
    )
    assert texts(reply["assumed"]) == ["Assumed: Nobody held 8b, so it scores for nobody."]
    reply = correct(bare, {"type": "amend", "at": 1, "fields": {"tile": "8b"}})
    assert (reply["assumed"], reply["state"]["scores"]) == ([], [18, 22])


def test_nothing_is_told_by_an_actions_number(bare):
    bare.new_game("tutankhamun", actions=[*lay(PATH), *moves(1, 2, 5), steal(1, "8a"), *moves(6, 7)])
    refused = attempt(bare, {"type": "shift", "at": 5, "to": 1})
    assert refused.json["error"].startswith("It clashes with this: “North takes the nearest coins ahead.”")
    reply = correct(bare, {"type": "replace", "at": 17, "action": moves(6)[0]})
    assert texts(reply["dropped"]) == [
        "Left out, as it no longer comes up: North steals the 8a from South.",
        "Left out: “South takes the nearest 8a ahead.” That tile has left the path.",
    ]
    assert [(each["code"], each["params"]["number"]) for each in reply["dropped"]] == [
        ("left_out_unasked", 18),
        ("left_out", 19),
    ]
    state = reply["state"]
    assert not re.search(r"Action \d|not asked", " ".join(texts([state["notice"], *state["said"]])))


def test_the_undo_button_takes_a_correction_back_and_a_plain_undo_one_action(bare):
    before = bare.new_game("tutankhamun", THREE, [*lay(PATH), *moves(1, 2, 3, 4, 7, 9)])
    for path, body in ("/api/gestures", {"press": "undo"}), ("/api/undo", {"whole": True}):
        state = bare.post(path, {"seq": correct(bare, FORGOTTEN)["state"]["seq"], **body})
        assert (state["pawns"], state["played"], notice(state)) == (before["pawns"], 20, "reverted")
        assert "It is the turn of North." in state["notice"]["text"]
    correct(bare, FORGOTTEN)
    assert bare.undo()["pawns"] == [4, 5, 7]


def test_a_swap_moves_two_lucky_crystals_and_nothing_else(bare):
    lays = [lay | {"tag": f"04AA00{lay['crystal']:02X}"} for lay in board()]
    played = [*draws(7, 9), step(6, "red")]
    bare.new_game("kobolde", actions=[*lays, *played], paths=[[0, 6], [6, 7]], crystals_to_win=1)
    for other in 6, 17, 99:
        assert attempt(bare, {"type": "swap", "at": 6, "with": other}).status == 422
    reply = correct(bare, {"type": "swap", "at": 6, "with": 7})
    assert texts(reply["changes"]) == [
        "The score of North is 1, not 0.",
        "North wins!",
        "The 7 belongs to section 6 on the phone.",
        "The 6 belongs to section 7 on the phone.",
        "North has found the 7.",
    ]
    lays[5:7] = lays[5] | {"crystal": 7}, lays[6] | {"crystal": 6}
    assert bare.get("/api/record")["actions"] == [*lays, *played]


@pytest.mark.parametrize("tagged", [False, True])
@pytest.mark.parametrize(("place", "tile", "score"), [(5, "1a", 25), (2, "8b", 26)])
def test_a_swap_asks_which_tile_was_taken(bare, tagged, place, tile, score):
    lays = lay("8a 1a 8a 6a 8b 8a 6a 8b")
    lays[:-1] = [each | {"tag": f"04AA00{n:02X}"} if tagged else each for n, each in enumerate(lays[:-1])]
    bare.new_game("tutankhamun", actions=[*lays, *moves(2, 1, 7)])
    swap = {"type": "swap", "at": 2, "with": 5}
    (question,) = correct(bare, swap, preview=True)["questions"]
    choices = {each["say"]["params"]["tile"]: each["action"] for each in question["choices"]}
    assert (question["needed"], choices) == (True, {"1a": moves(5)[0], "8b": moves(2)[0]})
    reply = correct(bare, swap, answers=[{"at": question["at"], "action": choices[tile]}])
    assert (reply["questions"], reply["assumed"], reply["state"]["scores"][0]) == ([], [], score)
    assert bare.get("/api/record")["actions"][9] == moves(place)[0]


def test_a_swap_is_not_refused_if_the_later_moves_show_which_tile_was_taken(bare):
    lays = [each | {"tag": f"04AA00{n:02X}"} for n, each in enumerate(lay("8a 6a 8a 6a 8b 8a 6a 8b")[:-1])]
    bare.new_game("tutankhamun", actions=[*lays, {"type": "start"}, *moves(2, 1, 4)])
    assert correct(bare, {"type": "swap", "at": 2, "with": 5})["state"]["pawns"] == [4, 1]


@pytest.mark.parametrize(("to", "to_act", "found"), [(1, 1, []), (5, 0, [1])], ids=["section", "crystal"])
def test_a_swap_asks_where_a_step_went_and_keeps_its_guess_hidden(bare, to, to_act, found):
    goblins = ["red", *GOBLINS[1:4], "green", *GOBLINS[5:]]
    bare.new_game("kobolde", actions=[*board(goblins), *draws(1, 9), step(1, "green")])
    swap = {"type": "swap", "at": 1, "with": 5}
    (question,) = correct(bare, swap)["questions"]
    assert [each["action"] for each in question["choices"]] == [{"type": "step", "to": n} for n in (1, 5)]
    assert "green" not in str(question)
    answer = {"at": question["at"], "action": {"type": "step", "to": to}}
    reply = correct(bare, swap, answers=[answer], instead=True)
    state = reply["state"]
    assert (reply["assumed"], state["at"], state["to_act"], state["found"][0]) == ([], to, to_act, found)


def test_a_swap_asks_which_section_was_turned(bare):
    turn = {"type": "turn", "section": 8, "clockwise": True}
    played = [*draws(1, 9), step(1, "green"), *draws(5), turn]
    bare.new_game("kobolde", actions=[*board(), *played], quarter_turn=True)
    swap = {"type": "swap", "at": 8, "with": 3}
    (question,) = correct(bare, swap)["questions"]
    correct(bare, swap, answers=[{"at": question["at"], "action": turn | {"section": 3}}], instead=True)
    assert bare.act(step(8, GOBLINS[7]))["events"][0]["code"] == "right"
    assert bare.act(step(3, GOBLINS[2]))["events"][0]["code"] == "wrong"


class TestALateSwap:
    """North was told that she had found 1, drew again, and turned the blue section 8. It lay elsewhere."""

    def swap(self, table, *later):
        turn = {"type": "turn", "section": 8, "clockwise": True}
        played = [*draws(1, 9), step(1, "green"), *draws(5), turn, *later]
        table.new_game("kobolde", actions=[*board(), *played], quarter_turn=True)
        stays = {"at": 19, "action": {"type": "step", "to": 1}}
        return texts(correct(table, {"type": "swap", "at": 1, "with": 16}, answers=[stays])["changes"])

    def test_it_says_what_to_put_back_and_whose_step_changed(self, bare):
        assert self.swap(bare, step(2, "red"))[:4] == [
            "North puts the 5 token back.",
            "Turn the section beside the 8 back, anticlockwise.",
            "Put the 1 back where it lay.",
            "1 move by South now counts for North.",
        ]
        assert {
            "Turn the section beside the Butterfly back, anticlockwise.",
            "1 move by South now counts for North.",
        } <= set(texts(bare.state["said"]))
        state = bare.post("/api/gestures", {"press": "undo"})
        assert "Check that the section beside the Butterfly was turned clockwise." in texts(state["said"])

    def test_a_section_that_has_been_shown_since_stays_turned(self, bare):
        assert "Turn section 8" not in str(self.swap(bare, step(8, "green"), step(2, "red")))
        assert bare.act(step(8, "green"))["events"][0]["code"] == "right"

    def test_a_turn_that_never_happened_is_not_turned_back(self, bare):
        self.swap(bare)
        bare.post("/api/gestures", {"press": "undo"})
        assert correct(bare, {"type": "replace", "at": 21, "action": PASS})["changes"] == []


def test_tiles_go_back_if_their_scoring_or_their_theft_no_longer_counts(bare):
    bare.new_game("tutankhamun", actions=[*lay(PATH), *moves(1, 2, 5), steal(1, "8a")])
    reply = correct(bare, {"type": "replace", "at": 17, "action": moves(4)[0]})
    assert texts(reply["changes"])[0] == "Give South one 8a back."
    bare.new_game("tutankhamun", actions=[*lay("2a 8a 2a 8a 8a"), *moves(1, 3)])
    reply = correct(bare, {"type": "replace", "at": 8, "action": moves(2)[0]})
    assert texts(reply["changes"])[0] == "Give North one 2a back."


@pytest.mark.slow
def test_the_reply_does_not_grow_with_the_game(bare):
    cells = [points(each, 0, number) for number in range(1, 1000) for each in (number, 1)]
    bare.new_game("scorepad", list("ABCDEFGH"), cells)
    for at in 3, 1941:  # the rounds after that one have then not begun
        answer = attempt(bare, {"type": "remove", "at": at}, preview=True)
        assert (answer.status, len(answer.data) < 200_000) == (200, True), len(answer.data)


def test_a_forgotten_path_is_added_to_the_running_game(bare):
    paths = [[0, 1], [1, 2]]
    bare.new_game("kobolde", actions=[*board(), *draws(7, 9), step(1, "green")], paths=paths)
    assert attempt(bare, {"type": "board", "option": "lenient", "value": True}).status == 400
    assert attempt(bare, {"type": "board", "option": "paths", "value": [[0, 2]]}).json["code"] == "clashes"
    change = {"type": "board", "option": "paths", "value": [*paths, [5, 1]]}
    assert texts(correct(bare, change)["changes"]) == ["A path joins sections 1 and 5."]
    assert bare.restart().state["next"] == [2, 5]
    assert bare.post("/api/gestures", {"press": "undo"})["next"] == [2]
    correct(bare, change)
    bare.act(step(5, "green"))
    assert bare.restart().state["at"] == 5


def test_a_later_sighting_outlives_the_first(bare):
    played = [*draws(7, 9), step(1, "red", "red"), step(2, "red", "red"), step(1, "red")]
    bare.new_game("kobolde", actions=[*board([None] * 16), *played])
    reply = correct(bare, {"type": "remove", "at": 19})
    assert (reply["dropped"], reply["state"]["shown"]) == ([], "red")


class TestOverruling:
    """The table believes that section 1 is green."""

    def test_it_works_after_the_token_and_says_what_to_put_back(self, bare):
        turn = {"type": "turn", "section": 8, "clockwise": True}
        bare.new_game(
            "kobolde", actions=[*board(), *draws(1, 9), step(1, "green"), *draws(5), turn], quarter_turn=True
        )
        state = bare.post("/api/gestures", {"hold": "blue"})
        assert texts(state["notice"]["params"]["steps"]) == [
            "North puts the 5 token back.",
            "Turn the section beside the 8 back, anticlockwise.",
            "Put the 1 back where it lay.",
        ]
        assert (state["scores"], state["tokens"], state["to_act"]) == ([0, 0], [1, 9], 1)
        assert "No, it is blue Wommel." in texts(state["said"])
        assert bare.post("/api/gestures", {"hold": "green"})["question"]["text"] == "North, draw a token."

    def test_a_token_is_not_handed_to_another_player(self, bare):
        bare.new_game("kobolde", actions=[*board(), *draws(9, 1), step(1, "red"), *draws(5)])
        state = bare.post("/api/gestures", {"hold": "blue"})
        assert (state["scores"], state["tokens"]) == ([0, 1], [9, 5])
        state = bare.post("/api/gestures", {"hold": "red"})
        assert (state["scores"], state["tokens"], state["to_act"]) == ([0, 0], [9, 1], 0)

    @pytest.mark.parametrize("by", ["gesture", "correction"])
    def test_it_survives_undos_and_leaves_the_first_verdict(self, bare, by):
        walk = [step(1, "green"), step(2, "red"), step(1, "green")]
        bare.new_game("kobolde", actions=[*board(), *draws(7, 9), *walk], hints="colours")
        if by == "gesture":
            bare.post("/api/gestures", {"hold": "blue"})
        else:
            correct(bare, {"type": "amend", "at": 21, "fields": {"shown": "blue"}})
        state = bare.undo()
        assert (state["played"], state["at"], state["to_act"], state["goblins"][0]) == (20, 2, 0, "blue")
        assert "blue" not in str(bare.get("/api/log"))
        assert bare.restart().act(step(1, "blue"))["events"][0]["code"] == "right"
        for _ in range(3):
            bare.undo()
        assert bare.act(step(1, "blue"))["events"][0]["code"] == "right"

    def test_it_is_the_same_by_tray(self, bare):
        walk = [
            step(1, "green", "green"),
            step(2, "red", "red"),
            step(1, "green"),
            {"type": "find", "seat": 0},
        ]
        bare.new_game("kobolde", actions=walk, mode="tray")
        state = bare.post("/api/gestures", {"hold": "blue"})
        assert texts(state["notice"]["params"]["steps"]) == ["North puts the last lucky crystal back."]
        assert (state["scores"], bare.undo()["to_act"]) == ([0, 0], 0)
        assert bare.act(step(1, "blue"))["events"][0]["code"] == "right"

    def test_an_undone_quarter_turn_takes_the_true_goblin_back_with_it(self, bare):
        turn = {"type": "turn", "section": 4, "clockwise": True}
        played = [*draws(1, 9), step(1, "green"), *draws(5), turn, step(4, "green")]
        bare.new_game("kobolde", actions=[*board(), *played], quarter_turn=True)
        bare.post("/api/gestures", {"hold": "yellow"})
        bare.undo(), bare.undo()
        assert bare.act(PASS, step(4, "red"))["shown"] == "red"


def test_no_correction_tells_a_hidden_goblin(bare):
    """Section 1 was shown and is hidden again, and section 7 never was."""
    mend = {"type": "replace", "at": 19, "action": step(7, "red")}
    refused = [
        {"change": mend, "preview": True},
        {"change": {"type": "shift", "at": 1, "to": 9}},
        {"change": {"type": "insert", "at": 19, "action": draws(4)[0]}},
        {"change": {"type": "amend", "at": 1, "fields": {"crystal": 2, "goblin": "red"}}},
        {"change": {"type": "board", "option": "paths", "value": [[0, 7]]}},
    ]
    made = [
        {"change": {"type": "swap", "at": 1, "with": 8}},
        {
            "change": {"type": "insert", "at": 21, "action": step(1, "blue")},
            "answers": [{"at": 22, "action": PASS}],
        },
        {"change": {"type": "remove", "at": 20}},
        {"change": {"type": "board", "option": "corners", "value": ["red", "green", "yellow", "blue"]}},
    ]

    def replies(first, seventh, guess):
        goblins = [first, *GOBLINS[1:6], seventh, *GOBLINS[7:]]
        played = [*draws(7, 9), step(1, guess), step(2, "red"), step(6, "red")]
        bare.new_game(
            "kobolde", actions=[*board(goblins), *played], paths=[[0, 1], [0, 7], [1, 2], [2, 6], [1, 6]]
        )
        told = []
        for body in refused + made:
            answer = attempt(bare, **body)
            assert answer.status == (422 if body in refused else 200), body
            told.append(reply := answer.json)
            if answer.status == 200:
                said = texts(bare.state["said"])
                reply["state"]["said"] = said[len(said) - said[::-1].index("The game is corrected.") :]
                bare.post("/api/gestures", {"press": "undo"})
        # Whether an answer fits would tell whether the step had found the lucky crystal.
        assert attempt(bare, mend, answers=[{"at": 20, "action": draws(9)[0]}]).status == 200
        return re.sub(r"'(seq|id)': \d+", "", str(told))

    assert replies("green", "red", "green") == replies("yellow", "blue", "yellow")
