import csv
import io
import json
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.plays import MODES, at_random, board, draws, game, lay, moves, step

WON = lay("1a 8a") + moves(1)


def won(table, players=("North", "South"), **more):
    return table.new_game("tutankhamun", players, WON, start_score=1, **more)


def totals(table):
    return {row["player"]: (row["plays"], row["wins"]) for row in table.get("/api/players")["players"]}


def test_every_game_stays_and_the_list_has_pages(bare):
    for _ in range(12):
        won(bare)
    first = bare.get("/api/history")
    assert ([entry["id"] for entry in first["games"]], first["more"]) == (list(range(12, 2, -1)), True)
    assert [entry["id"] for entry in bare.get("/api/history?before=3")["games"]] == [2, 1]
    assert [bare.get(f"/api/history/1/replay/{n}")["scores"] for n in (3, 4)] == [[1, 1], [0, 1]]


def test_an_unfinished_game_is_taken_up_again(bare):
    left = bare.new_game("tutankhamun", actions=WON)
    won(bare)
    assert bare.post("/api/history/1/resume")["pawns"] == left["pawns"]
    assert bare.restart().act(*moves(2))["id"] == 1


def test_figures_follow_deleting_and_renaming(bare):
    won(bare)
    won(bare, ("Suoth", "North"))
    won(bare, ("North", "Robot"), bots=[None, "easy"])
    assert totals(bare) == {"North": (3, 2), "South": (1, 0), "Suoth": (1, 1)}
    bare.post("/api/players/rename", {"from": "Suoth", "to": "South"})
    assert totals(bare) == {"North": (3, 2), "South": (2, 1)}
    assert bare.request("POST", "/api/players/rename", {"from": "South", "to": "North"}).status == 422
    assert bare.post("/api/players/rename", {"from": "North", "to": "East"})["players"] == ["East", "Robot"]
    assert bare.get("/api/catalog")["games"][0]["setup"]["players"] == ["East", "Robot"]
    assert bare.call("DELETE", "/api/history/1")["id"] == 3
    assert bare.call("DELETE", "/api/history/3")["game"] is None
    assert totals(bare.restart()) == {"East": (1, 0), "South": (1, 1)}
    assert bare.request("GET", "/api/history/1").status == 404


def test_the_share_of_remembered_goblins(bare):
    steps = step(1, "green"), step(2, "red"), step(1, "green"), step(2, "blue"), step(4, "blue")
    bare.new_game("kobolde", actions=[*board(), *draws(3, 4), *steps], crystals_to_win=1)
    assert [row["recent"][0]["skill"] for row in bare.get("/api/players")["players"]] == [0.5, None]


@pytest.mark.parametrize(("name", "mode"), MODES)
def test_a_record_is_imported_and_exported_whole(bare, name, mode):
    playing = won(bare)["id"]
    record = at_random(game(name, mode=mode), seed=3).record.json()
    added = bare.post("/api/history", json.dumps(record).encode("utf-16"))
    assert (bare.get(f"/api/history/{added['id']}/record"), bare.state["id"]) == (record, playing)


def test_results_hold_no_formulas(bare):
    names = ["=1+1", " @cmd", '+a,"b"\nc', "-1", "Юг;=2"]
    won(bare, names)
    bare.new_game("kobolde")
    rows = list(csv.DictReader(io.StringIO(bare.request("GET", "/api/results.csv").data.decode("utf-8-sig"))))
    assert [row["player"] for row in rows] == [*("'" + name for name in names[:4]), names[4]]
    assert [row["won"] for row in rows] == ["1", "0", "0", "0", "0"]


def test_the_link_to_bg_stats(bare):
    won(bare, ("A&B=#?", "South", "East"))
    link = urlsplit(bare.get("/api/history/1")["bgstats"])
    play = json.loads(parse_qs(link.query)["data"][0])
    assert (play["game"]["bggId"], play["game"]["highestWins"], link.fragment) == (300, False, "")
    assert [(p["name"], p["rank"], p["winner"]) for p in play["players"]] == [
        ("A&B=#?", 1, True),
        ("South", 2, False),
        ("East", 2, False),
    ]
    bare.new_game("kobolde", mode="quick", crystals_to_win=1)
    assert bare.get("/api/history/2")["bgstats"] is None
    bare.act({"type": "find", "seat": 0})
    assert "bggId" not in bare.get("/api/history/2")["bgstats"]
