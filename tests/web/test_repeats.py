"""A request that is sent again, since its reply was lost."""

from concurrent.futures import ThreadPoolExecutor

GAME = {"game": "kobolde", "players": ["North", "South"], "options": {"mode": "quick"}}
FIND = {"type": "find", "seat": 0}


def named(table, name, path, body=None, key=True):
    return table.request("POST", path, body, key, {"Idempotency-Key": name})


def test_a_change_is_made_once_however_often_and_fast_it_comes(bare):
    with ThreadPoolExecutor(4) as senders:
        answers = list(senders.map(lambda _: named(bare, "start", "/api/games", GAME), range(4)))
    assert {(answer.status, answer.data) for answer in answers} == {(201, answers[0].data)}
    assert len(bare.get("/api/history")["games"]) == 1

    move = {"seq": bare.state["seq"], "action": FIND}
    first = named(bare, "move", "/api/actions", move)
    bare.act(FIND)
    assert named(bare, "move", "/api/actions", move).data == first.data
    assert named(bare, "move", "/api/actions", move, key=False).status == 401
    assert named(bare, "another", "/api/actions", move).status == 409
    assert named(bare.restart(), "move", "/api/actions", move).status == 409
    assert bare.state["scores"] == [2, 0]


def test_an_undo_of_half_a_move_does_not_go_on_to_a_whole_one(bare):
    lays = [{"type": "lay", "tile": "8a"}] * 3
    bare.new_game("tutankhamun", actions=[*lays, {"type": "start"}])
    before = bare.post("/api/gestures", {"tap": "tutankhamun/8a"})
    assert before["prompt"]
    for _ in range(2):
        assert named(bare, "undo", "/api/undo", {"seq": before["seq"], "whole": True}).status == 200
    assert (bare.state["prompt"], bare.state["played"]) == (None, 4)


def test_a_refused_change_can_be_tried_again(bare):
    seq = bare.post("/api/games", GAME)["seq"]
    statuses = [
        named(bare, "move", "/api/actions", {"seq": at, "action": FIND}).status for at in (seq - 1, seq)
    ]
    assert (statuses, bare.state["scores"]) == ([409, 200], [1, 0])


def test_a_phone_that_asks_to_join_again_keeps_its_ticket(bare):
    asked = named(bare, "guest", "/api/join", key=False).json
    said = bare.state["said"]
    assert (named(bare, "guest", "/api/join", key=False).json, bare.state["said"]) == (asked, said)
    assert named(bare, "another", "/api/join", key=False).json["code"] == "door_busy"
    bare.post("/api/join/answer", {"allow": True})
    assert (named(bare, "guest", "/api/join", key=False).json, bare.state["joining"]) == (asked, None)


def test_a_phone_that_slept_fetches_its_key_late_and_its_ticket_then_ends(bare):
    def let_in():
        ticket = bare.request("POST", "/api/join", key=False).json["ticket"]
        bare.post("/api/join/answer", {"allow": True})
        return f"/api/join/{ticket}"

    def after(seconds, ticket):
        bare.skip(seconds)
        return bare.get(ticket)["status"]

    late, never = let_in(), let_in()
    assert [after(seconds, late) for seconds in (600, 30, 31)] == ["granted", "granted", "refused"]
    assert after(3000, never) == "refused"


def test_a_wrong_key_is_called_that(bare):
    answer = bare.request("POST", "/api/login", {"key": "guess"}, key=False)
    assert (answer.status, answer.json["code"]) == (401, "wrong_key")
