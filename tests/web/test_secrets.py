"""Two unfinished games that differ only in goblins that were never shown."""

import re

import pytest

from tests.support.plays import board, draws, step
from tests.support.rigged import Rigged
from tests.web.test_guards import routes

TURN = {"type": "turn", "section": 12, "clockwise": True}
PLAYED = [*draws(3, 9), step(1, "red"), step(2, "blue"), step(3, "yellow"), *draws(5), TURN]


def comparable(answers):
    """Without what differs between any two tables: a game's start, and a page's nonce."""
    varying = re.compile(rb'"started":\d+|nonce="[\w-]+"')
    return {path: (answer.status, varying.sub(b"", answer.data)) for path, answer in answers.items()}


def everything(data, hidden, channel, hints):
    with Rigged(data) as table:
        actions = board(["green", "red", "yellow", *[hidden] * 13]) + PLAYED
        for _ in range(2):  # one in the history, and one on the table
            table.new_game("kobolde", actions=actions, quarter_turn=True, hints=hints)
        table.bench.place("04AABBCC", channel)
        table.wait(lambda state: state["notice"])
        timed = ("/api/backups", "/api/report")  # test_report.py compares the report without its times
        paths = [path for method, path in routes(table.app) if method == "GET" and path not in timed]
        answers = {
            path: table.request("GET", path)
            for path in [*paths, "/api/log/23/choices", "/api/log/24/choices"]
        }
        answers["backup"] = table.request("GET", f"/api/backups/{table.post('/api/backups')['name']}")
        preview = {
            "seq": 2,
            "change": {"type": "insert", "at": 24, "action": step(7, "red")},
            "preview": True,
        }
        answers["preview"] = table.request("POST", "/api/corrections", preview)
        answers["undo"] = table.request("POST", "/api/undo", {"seq": 2})
    return comparable(answers)


@pytest.mark.parametrize("hints", ["none", "colours"])
def test_every_route_gives_the_same_bytes(tmp_path, hints):
    one = everything(tmp_path / "one", "red", 0, hints)
    assert one == everything(tmp_path / "other", "yellow", 2, hints)
    withheld = {path for path, (status, _) in one.items() if status == 403}
    assert withheld == {
        "/api/record",
        "backup",
        "/history/1/sheet",
        *(f"/api/history/1/{end}" for end in ("record", "replay/1", "analysis")),
    }
    assert {one[path][0] for path in ("/api/hint", "/api/doctor", "/api/log", "/api/events", "undo")} == {200}


def test_goblins_shown_earlier_are_not_listed(bare):
    bare.new_game(
        "kobolde", actions=[*board(), *draws(3, 9), step(1, "green"), step(4, "blue")], quarter_turn=True
    )
    state = bare.state
    del state["options"]["corners"]
    assert "green" not in str(state) + str(bare.get("/api/log"))


def test_a_refused_list_of_actions_tells_nothing(bare):
    seq = bare.new_game("kobolde", actions=[*board(), *draws(3, 9)])["seq"]
    tries = [{"seq": seq, "actions": [step(1, guess), {"type": "pass"}]} for guess in ("green", "red")]
    right, wrong = (bare.request("POST", "/api/actions", body) for body in tries)
    assert (right.status, right.data) == (422, wrong.data)
