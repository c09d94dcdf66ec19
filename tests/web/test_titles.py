"""One game's rules under many titles, in the history, the figures and the exports."""

import csv
import io
import json
from urllib.parse import parse_qs, quote, urlsplit

import pytest

from companion.games import GAMES
from tests.support.examples import game_of, pebbles

TITLED = pebbles(
    "titled",
    "10)},\n",
    '1), "name": (fields.string, ""), "low": (fields.boolean, False)},\n'
    '    title_option="name",\n'
    '    highest_wins_by=lambda options: not options["low"],\n',
)
TAKE = {"type": "take", "count": 1}


@pytest.fixture(autouse=True)
def plug_in(bare, monkeypatch):
    monkeypatch.setitem(GAMES, "titled", game_of(TITLED))


def play(table, name, players=("North", "South"), **options):
    """The first seat wins."""
    return table.new_game("titled", players, [TAKE], name=name, **options)["id"]


def figures(table, player="North"):
    return {
        row["title"]: (
            row["plays"],
            row["wins"],
            [each["won"] for each in row["recent"]],
            row["highest_wins"],
        )
        for row in table.get("/api/players")["players"]
        if row["player"] == player
    }


def listed(table, query=""):
    return [(game["id"], game["title"]) for game in table.get(f"/api/history?{query}")["games"]]


def bg_stats(table, game_id):
    link = table.get(f"/api/history/{game_id}")["bgstats"]
    return json.loads(parse_qs(urlsplit(link).query)["data"][0])


def test_spellings_are_one_title_and_titles_are_never_mixed(bare):
    play(bare, "Skyjo", low=True)
    play(bare, "Uno")
    play(bare, " skyjo ", ("South", "North"), low=True)
    play(bare, "SKYJO", low=True)
    play(bare, "")
    wanted = {
        "Skyjo": (3, 2, [True, False, True], False),
        "Uno": (1, 1, [True], True),
        "Pebbles": (1, 1, [True], True),
    }
    assert figures(bare) == wanted
    titles = bare.get("/api/titles")["titles"]
    assert [(each["title"], each["titled"]) for each in titles] == [
        ("Pebbles", False),
        ("Skyjo", True),
        ("Uno", True),
    ]
    assert titles[1]["options"] == {"name": "SKYJO", "low": True}
    assert bare.get("/api/titles?game=kobolde") == {"titles": []}
    assert [bg_stats(bare, number)["game"] for number in (1, 3, 4)] == 3 * [
        {"name": "Skyjo", "sourceGameId": "titled/skyjo", "highestWins": False, "noPoints": False}
    ]
    assert [bg_stats(bare, number)["game"]["sourceGameId"] for number in (2, 5)] == ["titled/uno", "titled"]

    backup = bare.post("/api/backups")["name"]
    bare.post("/api/players/rename", {"from": "North", "to": "East"})
    assert figures(bare, "East") == wanted
    bare.call("DELETE", "/api/history/2")
    assert figures(bare, "East").keys() == {"Skyjo", "Pebbles"}
    bare.post(f"/api/backups/{backup}/restore")
    del GAMES["titled"]
    assert figures(bare.restart())["Skyjo"] == wanted["Skyjo"]


def test_the_history_is_narrowed_page_by_page(bare):
    for _ in range(11):
        play(bare, "Tutankhamun")
        play(bare, "A&B")
    bare.new_game("tutankhamun")
    first = bare.get(f"/api/history?title={quote('a&b ')}")
    assert ([game["id"] for game in first["games"]], first["more"]) == (list(range(22, 2, -2)), True)
    assert listed(bare, f"title={quote('a&b')}&before=4") == [(2, "A&B")]
    assert listed(bare, "title=tutankhamun")[:2] == [(23, "Tutankhamun"), (21, "Tutankhamun")]
    assert listed(bare, "title=tutankhamun&game=tutankhamun") == [(23, "Tutankhamun")]
    assert listed(bare, "game=titled")[:2] == [(22, "A&B"), (21, "Tutankhamun")]
    assert listed(bare, "title=Uno") == []


def test_a_mistyped_title_is_mended(bare):
    for name in "skyjo", "Skjyo", "Skjyo", "Skjyo":
        play(bare, name)
    bare.put("/api/history/2/title", {"title": "Uno"})
    assert [title for _, title in listed(bare)] == ["Skjyo", "Skjyo", "Uno", "skyjo"]
    state = bare.put("/api/history/3/title", {"title": "skyjo", "everywhere": True})
    assert (state["id"], state["options"]["name"]) == (4, "skyjo")
    bare.put("/api/history/4/title", {"title": "Skyjo"})
    assert {title: row[0] for title, row in figures(bare.restart()).items()} == {"Skyjo": 3, "Uno": 1}
    assert bare.get("/api/history/1/record")["options"]["name"] == "Skyjo"
    assert bare.get("/api/catalog")["games"][-1]["setup"]["options"]["name"] == "Skyjo"

    bare.new_game("tutankhamun")
    refused = [(5, "Uno"), (1, 7), (9, "Uno")]
    answers = [bare.request("PUT", f"/api/history/{at}/title", {"title": title}) for at, title in refused]
    assert [answer.json["code"] for answer in answers] == ["title_is_fixed", "not_text", "no_such_game"]


def test_an_unfinished_game_keeps_its_mended_title_when_it_is_taken_up(bare):
    bare.new_game("titled", name="Skjyo")
    play(bare, "Uno")
    bare.put("/api/history/1/title", {"title": "Skyjo"})
    assert bare.post("/api/history/1/resume")["options"]["name"] == "Skyjo"
    bare.act(TAKE)
    assert figures(bare).keys() == {"Skyjo", "Uno"}
    bare.undo()
    assert figures(bare).keys() == {"Uno"}


def test_the_same_moves_under_another_title_are_no_twin(bare):
    def imported(name, **dates):
        record = {
            "game": "titled",
            "players": ["North", "South"],
            "options": {"name": name},
            "actions": [TAKE],
        }
        summary = bare.post("/api/history", record | dates)
        return summary["id"], summary.get("same_as")

    assert imported("Skyjo", started=1_700_000_000) == (1, None)
    assert imported("SKYJO", started=1_700_000_000) == (1, 1)
    assert imported("Uno") == (2, None)
    assert imported("Skjyo", started=1_700_000_000) == (3, 1)  # perhaps exported before it was mended


def test_a_title_in_the_results_is_no_formula(bare):
    play(bare, "=1+1")
    rows = list(csv.reader(io.StringIO(bare.request("GET", "/api/results.csv").data.decode("utf-8-sig"))))
    assert [row[12] for row in rows] == ["title", "'=1+1", "'=1+1"]


@pytest.mark.parametrize(
    ("scores", "lowest_wins", "ranks"),
    [([-5, 3, -5, 0, 0], True, [1, 5, 1, 3, 3]), ([-5, -1, -5, -9], False, [2, 1, 2, 4]), ([-7], False, [1])],
)
def test_places_with_ties_below_zero_and_alone(bare, scores, lowest_wins, ranks):
    actions = [{"type": "points", "round": 1, "seat": seat, "points": n} for seat, n in enumerate(scores)]
    players = ("North", "East", "South", "West", "Northeast")[: len(scores)]
    bare.new_game("scorepad", players, actions, title="Skyjo", lowest_wins=lowest_wins, rounds=1)
    sent = bg_stats(bare, 1)
    assert sent["game"]["highestWins"] != lowest_wins
    assert [(each["score"], each["rank"]) for each in sent["players"]] == list(
        zip(scores, ranks, strict=True)
    )


def test_a_head_start_counts_for_the_places_below_the_winner(bare):
    finds = [{"type": "find", "seat": seat} for seat in (1, 1, 2, 3, 0, 0, 0, 0)]
    bare.new_game("kobolde", ("North", "East", "South", "West"), finds, mode="quick", head_start=[0, 0, 2, 1])
    assert bare.get("/api/history/1")["ranks"] == [1, 3, 2, 3]
    assert [player["rank"] for player in bg_stats(bare, 1)["players"]] == [1, 3, 2, 3]
