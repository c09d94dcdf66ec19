import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.plays import PASS, board, draws, game, lay, moves
from tests.support.rigged import unsaid
from tests.support.served import Served

PATH = lay("1a 8a 8a 2a")


def test_before_the_first_game(bare):
    assert (bare.state["game"], bare.state["over"], bare.state["notice"]) == (None, False, None)
    assert bare.request("GET", "/api/record").status == 404
    assert bare.request("POST", "/api/actions", {"seq": 0, "action": PASS}).status == 422


def test_seq_rises_with_every_change_and_survives(bare):
    created = bare.request(
        "POST", "/api/games", {"game": "tutankhamun", "players": ["North", "South"], "actions": PATH}
    )
    assert created.status == 201
    states = [created.json, bare.act(*moves(1)), bare.undo(), bare.new_game("kobolde")]
    assert [state["scores"] for state in states] == [[26, 26], [25, 26], [26, 26], [0, 0]]
    assert [state["seq"] for state in states] == [1, 2, 3, 4]
    assert unsaid(bare.restart().state) == unsaid(states[-1])


def test_undo_goes_out_of_a_finished_game_and_all_the_way_back(bare):
    assert bare.new_game("tutankhamun", actions=PATH + moves(1), start_score=1)["over"]
    assert [bare.undo()["played"] for _ in range(6)] == [5, 4, 3, 2, 1, 0]
    assert bare.request("POST", "/api/undo", {"seq": bare.state["seq"]}).status == 422
    assert bare.get("/api/players") == {"players": []}


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b"{", 400, "not_json"),
        ({"action": PASS}, 400, "missing_field"),
        ({"seq": "1", "action": PASS}, 400, "not_integer"),
        ({"seq": 1, "action": {"type": "move", "to": True}}, 400, "not_integer"),
        ({"seq": 0, "action": moves(1)[0]}, 409, "stale"),
        (b" " * 1_048_577, 413, "body_too_large"),
        ({"seq": 1, "action": PASS}, 422, "not_asked"),
        ({"seq": 1, "action": moves(9)[0]}, 422, "no_such_position"),
        ({"seq": 1, "actions": moves(2, 2)}, 422, "tile_gone"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refused_request_says_why_and_changes_nothing(bare, body, status, code):
    before = bare.new_game("tutankhamun", actions=PATH)
    answer = bare.request("POST", "/api/actions", body)
    assert (answer.status, answer.json["code"], answer.json.keys()) == (
        status,
        code,
        {"error", "code", "params"},
    )
    assert bare.state == before
    assert unsaid(bare.restart().state) == unsaid(before)


def test_the_record_comes_back_as_it_went_in(bare):
    record = game("tutankhamun", PATH + moves(2), start_score=9).record.json()
    bare.post("/api/games", record)
    assert bare.restart().get("/api/record") == record


def test_a_hint_is_an_action_that_can_be_played(bare):
    bare.new_game("tutankhamun", actions=PATH, start_score=1)
    hint = bare.get("/api/hint?ms=1000")
    assert hint["reason"]["text"]
    assert bare.act(hint["action"])["winners"] == [0]
    assert [bare.request("GET", f"/api/hint{query}").status for query in ("", "?ms=x", "?ms=-1")] == [
        422,
        400,
        400,
    ]
    bare.new_game("kobolde", actions=board() + draws(1, 2))
    assert bare.get("/api/hint")["action"].keys() == {"type", "to", "guess"}


def test_the_log_and_the_choices_at_a_point_in_it(bare):
    bare.new_game("tutankhamun", actions=PATH + moves(2, 3))
    assert bare.get("/api/log")["actions"][-1]["say"]["params"]["player"] == "South"
    assert [choice["action"] for choice in bare.get("/api/log/7/choices")["choices"]] == moves(1, 3, 4, 70)


def test_the_stream_and_two_people_pressing_at_once(tmp_path):
    with Served(tmp_path / "data") as table, table.events() as events, ThreadPoolExecutor() as people:
        assert next(events)["game"] is None
        state = table.new_game("tutankhamun", actions=PATH)
        assert next(events) == state
        bodies = [json.dumps({"seq": state["seq"], "action": move}).encode() for move in moves(2, 3, 4)]
        answers = people.map(lambda body: table.request("POST", "/api/actions", body), bodies)
        assert sorted(answer.status for answer in answers) == [200, 409, 409]
        assert next(events)["played"] == state["played"] + 1
