"""A game that cannot be replayed is unavailable, and all else goes on."""

from dataclasses import replace

import pytest

from companion.games import GAMES
from tests.store.helpers import TAG, backup_file, begin, tags, take, try_to_act
from tests.support.plays import board, draws, lay, moves


def failing(method, error):
    def harm(game):
        def fail(*_):
            raise error("the goblin is green")

        modes = {mode: type("Broken", (rules,), {method: fail}) for mode, rules in game.modes.items()}
        return replace(game, modes=modes)

    return harm


HARMS = {
    "missing": None,
    "rules": failing("apply", KeyError),
    "view": failing("view", ZeroDivisionError),
    "details": failing("details", SystemExit),
}


@pytest.fixture(params=HARMS)
def spoil(request, table):
    """Restarts the table with a game's package missing or broken; with no name, with all as they were."""
    sound = dict(GAMES)

    def restart(name=None):
        table.stop()
        GAMES.clear()
        GAMES.update(sound)
        if name and (harm := HARMS[request.param]):
            GAMES[name] = harm(sound[name])
        elif name:
            del GAMES[name]
        return table.start().state

    yield restart
    GAMES.clear()
    GAMES.update(sound)


def unavailable(table):
    return [game["id"] for game in table.get("/api/history")["games"] if game["unavailable"]]


def test_the_game_in_play_waits_for_its_package(table, spoil):
    table.new_game("kobolde", mode="quick")
    before, record = begin(table), table.get("/api/record")
    state = spoil("tutankhamun")
    assert (state["game"], state["rescue"], state["seq"]) == (None, None, before["seq"])
    assert (unavailable(table), tags(table)) == ([2], [TAG])
    assert "tutankhamun" in (why := table.get("/api/history/2")["unavailable"]["text"])
    assert "goblin" not in why
    assert table.get("/api/history/2/record").items() >= record.items()
    assert TAG[:2].encode() in table.request("GET", "/api/tags.csv").data
    assert try_to_act(table).status == table.request("POST", "/api/history/2/resume").status == 422
    table.put("/api/settings", {"verdict_delay_ms": 5})
    table.post("/api/players/rename", {"from": "North", "to": "Up"})
    state = spoil()
    assert (state["id"], state["players"], unavailable(table)) == (2, ["Up", "South"], [])
    assert table.act(take("8c"))["played"] == before["played"] + 1
    assert not list(table.data.glob("damaged-*"))


def test_a_finished_game_stays_in_the_figures_until_it_is_deleted(table, spoil):
    table.new_game("tutankhamun", actions=lay("1a 8a") + moves(1), start_score=1)
    table.new_game("kobolde", mode="quick")
    figures = table.get("/api/players"), table.request("GET", "/api/results.csv").data
    assert spoil("tutankhamun")["id"] == 2
    assert (table.get("/api/players"), table.request("GET", "/api/results.csv").data) == figures
    summary = table.get("/api/history/1")
    assert (summary["winners"], bool(summary["bgstats"])) == ([0], "tutankhamun" in GAMES)
    for path in ("replay/1", "analysis"):
        answer = table.request("GET", f"/api/history/1/{path}")
        assert (answer.status, answer.json["code"]) == (422, summary["unavailable"]["code"])
    assert table.call("DELETE", "/api/history/1")["id"] == 2
    assert table.get("/api/players") == {"players": []}


def test_a_step_that_cannot_be_shown_is_refused_alone(table, monkeypatch):
    def details(state):
        return {"share": 1 / state.over}

    game = GAMES["tutankhamun"]
    table.new_game("tutankhamun", actions=lay("1a 8a") + moves(1), start_score=1)
    modes = {"laid": type("Broken", (game.modes["laid"],), {"details": details})}
    monkeypatch.setitem(GAMES, game.id, replace(game, modes=modes))
    assert [table.request("GET", f"/api/history/1/replay/{n}").status for n in (3, 4)] == [422, 200]


def test_a_backup_with_such_a_game_is_restored(table, spoil):
    before, file = begin(table), backup_file(table)
    table.new_game("kobolde")
    spoil("tutankhamun")
    state = table.post(f"/api/backups/{table.put('/api/backups', file)['name']}/restore")
    assert (state["game"], unavailable(table), tags(table)) == (None, [1], [TAG])
    assert spoil()["played"] == before["played"]


def test_a_secret_stays_one_and_the_game_can_be_deleted(table, spoil):
    table.new_game("kobolde", actions=[*board(), *draws(3, 4)])
    spoil("kobolde")
    assert table.request("GET", "/api/history/1/record").status == 403
    assert table.request("GET", f"/api/backups/{table.post('/api/backups')['name']}").status == 403
    table.call("DELETE", "/api/history/1")
    state = spoil()
    assert (state["game"], state["rescue"], table.get("/api/history")["games"]) == (None, None, [])
