"""Who counts as one person in the figures and the exports."""

import csv
import io
import json
from collections import Counter
from random import Random
from urllib.parse import parse_qs, urlsplit

from companion.store.people import people, person_of
from tests.web.test_history import totals, won


def results(table):
    return list(
        csv.DictReader(io.StringIO(table.request("GET", "/api/results.csv").data.decode("utf-8-sig")))
    )


def bg_stats(table, game_id, **headers):
    link = table.request("GET", f"/api/history/{game_id}", headers=headers).json["bgstats"]
    return json.loads(parse_qs(urlsplit(link).query)["data"][0])


def test_a_name_is_one_person_however_it_is_typed(bare):
    spellings = (
        "Zoë Maß",
        "ZOË MASS",
        " zoe\u0308  maß ",
        "Zo\u200bë\u00a0Maß\ufe0f",
        "\ufeffＺoë Ma\u00adß\u3164",
    )
    for name in spellings:
        won(bare, (name, "Zoe Maß"))
    assert totals(bare) == {"Zoë Maß": (5, 5), "Zoe Maß": (5, 0)}
    assert [len(row["recent"]) for row in bare.get("/api/players")["players"]] == [5, 5]
    assert [(row["player"], row["person"]) for row in results(bare)[::2]] == [
        (n, "Zoë Maß") for n in spellings
    ]
    assert bg_stats(bare, 2)["players"][0]["sourcePlayerId"] == "Zoë Maß"
    assert bare.request("POST", "/api/players/rename", {"from": "Zoe Maß", "to": "zoë maß"}).status == 422
    assert bare.post("/api/players/rename", {"from": "Zoë Maß", "to": "zoë maß"})["players"][0] == "zoë maß"
    assert totals(bare) == {"zoë maß": (5, 5), "Zoe Maß": (5, 0)}


def test_namesakes_are_kept_apart_and_renamed_apart(bare):
    assert won(bare, ("Kim", "kim", "Kim (2)", "Kim"), bots=[None, None, None, "easy"])["players"][1] == "kim"
    assert totals(bare) == {"Kim": (1, 1), "kim (3)": (1, 0), "Kim (2)": (1, 0)}
    names = [player["sourcePlayerId"] for player in bg_stats(bare, 1)["players"]]
    assert names == ["Kim", "kim (3)", "Kim (2)", "Kim #4"]
    bare.call("DELETE", "/api/history/1")
    for _ in range(2):
        won(bare, ("Kim", "Kim"))
    assert totals(bare) == {"Kim": (2, 2), "Kim (2)": (2, 0)}
    assert bare.post("/api/players/rename", {"from": "Kim (2)", "to": "Lee"})["players"] == ["Kim", "Lee"]
    assert totals(bare.restart()) == {"Kim": (2, 2), "Lee": (2, 0)}
    assert bare.get("/api/catalog")["games"][0]["setup"]["players"] == ["Kim", "Lee"]


def test_unnamed_seats_count_for_nobody_until_they_are_named(bare):
    won(bare, ("Player 1", "Spieler 2", "Игрок 6", "\u200b", "Player One", "Player 1977"))
    assert totals(bare).keys() == {"Player One", "Player 1977"}
    assert [row["person"] for row in results(bare)[:4]] == [""] * 4
    bare.post("/api/players/rename", {"from": "Player 1", "to": "North"})
    assert totals(bare)["North"] == (1, 1)


def test_the_figures_and_the_table_agree_with_the_seats_after_any_renaming(bare):
    chance, names = Random(1), ["Kim", "KIM", "Kim (2)", "kim (3)", "Lee", "Player 1", "Player 2"]
    for _ in range(6):
        won(bare, chance.choices(names, k=3), bots=[None, None, chance.choice([None, "easy"])])
    renamed = 0
    for _ in range(40):
        body = {"from": chance.choice(names), "to": chance.choice(names)}
        renamed += bare.request("POST", "/api/players/rename", body).status == 200
        games = bare.get("/api/history")["games"]
        seated = Counter(
            person for game in games for person in people(game["players"], game["bots"]) if person
        )
        assert {person_of(name): plays for name, (plays, _) in totals(bare).items()} == seated
        assert bare.state["players"] == games[0]["players"]
    assert renamed > 5
