"""Replays and the log come from a cache, and must never show it."""

import mimetypes
from dataclasses import replace

import pytest

from companion.engine import State
from companion.exports import timeline
from tests.bots.helpers import shuffled
from tests.games.test_pendulum import wait_for_pendulum
from tests.support.plays import at_random, board, draws, game, step

FINISHED = at_random(shuffled(0), 0)


@pytest.fixture
def applied(monkeypatch):
    """Counts the actions that the engine applies."""
    actions, apply = [], State.apply
    monkeypatch.setattr(State, "apply", lambda state, action: actions.append(action) or apply(state, action))
    return actions


def test_every_step_is_the_engines_in_any_order(bare):
    bare.post("/api/history", FINISHED.record.json())
    states, last = list(FINISHED.states()), len(FINISHED.record.actions)
    for played in (75, 0, last, 74, 1, last - 1, 76, 33):
        view = replace(FINISHED, state=states[played]).view() | {"id": 1, "played": played}
        assert bare.get(f"/api/history/1/replay/{played}") == bare.app.json.loads(bare.app.json.dumps(view))
    assert bare.request("GET", f"/api/history/1/replay/{last + 1}").json["code"] == "no_such_action"


def test_scrubbing_and_the_log_do_not_replay_the_game(bare, applied):
    bare.post("/api/games", FINISHED.record.json())
    log = bare.get("/api/log")
    bare.get("/api/history/1/replay/100")
    bare.put("/api/settings", {"verdict_delay_ms": 5})
    applied.clear()
    for played in (99, 3, 70):
        bare.get(f"/api/history/1/replay/{played}")
        bare.get(f"/api/log/{played}/choices")
    assert bare.get("/api/log") == log
    assert len(applied) <= 6


def test_what_was_looked_at_follows_an_undo_a_rename_and_a_deletion(bare):
    last = bare.post("/api/games", FINISHED.record.json())["played"]
    assert bare.get(f"/api/history/1/replay/{last}")["over"] and len(bare.get("/api/log")["actions"]) == last
    bare.undo()
    assert bare.request("GET", f"/api/history/1/replay/{last}").status == 422
    assert len(bare.get("/api/log")["actions"]) == last - 1
    bare.post("/api/players/rename", {"from": "North", "to": "East"})
    assert bare.get("/api/history/1/replay/80")["players"] == ["East", "South"]
    assert "North" not in str(bare.get("/api/log"))
    bare.call("DELETE", "/api/history/1")
    assert [bare.request("GET", path).status for path in ("/api/history/1/replay/1", "/api/log")] == [404] * 2


def test_a_game_that_is_secret_again_is_withheld_again(bare):
    won = game("kobolde", [*board(), *draws(1, 2), step(1, "green")], crystals_to_win=1)
    bare.post("/api/games", won.record.json())
    assert bare.request("GET", "/api/history/1/replay/17").status == 200
    bare.undo()
    assert bare.request("GET", "/api/history/1/replay/17").status == 403


def test_few_games_and_few_actions_are_kept(monkeypatch):
    monkeypatch.setattr(timeline, "ACTIONS_KEPT", 2 * len(FINISHED.record.actions))
    for match, room in (FINISHED, 2), (game("kobolde"), timeline.GAMES_KEPT):
        kept = timeline.Timelines()
        first = [kept.get(name, 0, lambda _: match) for name in range(room + 1)]  # noqa: B023
        assert kept.get(1, 0, None) is first[1]
        assert kept.get(0, 0, lambda _: match) is not first[0]  # noqa: B023


def test_the_types_of_files_are_not_the_systems(bare, monkeypatch):
    mimetypes.init()
    types = {
        "/static/lib/api.js": "text/javascript",
        "/static/css/base.css": "text/css",
        "/static/art/icon-192.png": "image/png",
        "/games/kobolde/board.js": "text/javascript",
        "/games/kobolde/art.svg": "image/svg+xml",
    }
    for path in types:
        monkeypatch.setitem(mimetypes.types_map, path[path.rindex(".") :], "text/plain")
        assert mimetypes.guess_type(path)[0] == "text/plain"
    assert {path: bare.request("GET", path).headers["Content-Type"].split(";")[0] for path in types} == types


def test_a_win_that_waits_for_the_pendulum_is_in_the_log_only_once_it_is_told(bare):
    played = wait_for_pendulum(bare, crystals_to_win=1)["played"]
    assert len(bare.get("/api/log")["actions"]) == played
    bare.skip(60)
    assert bare.get(f"/api/history/1/replay/{played + 1}")["over"]
    assert len(bare.get("/api/log")["actions"]) == played + 1
