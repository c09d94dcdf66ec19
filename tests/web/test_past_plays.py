"""Plays that people already have: exports of BG Stats, and tables of results."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

from tests.store.helpers import begin, here
from tests.support.bgstats import PLAYERS, export, long_export, play
from tests.support.rigged import Rigged
from tests.web.test_history import won
from tests.web.test_imports import DATED

IMPORT = "/api/history/import"
PLAYS = [
    play(1, (2, "80", False), (3, "80", True), (4, "", False)),
    play(2, (2, "86+84+", False, "0"), (6, "6.+8,5", True, "0"), (5, "0--0-3", False, "1")),
    play(3, (2, None, False), (3, None, False), game=2, durationMin=0),
    play(4, (2, None, True, "1"), (1, None, False, "0"), (1, None, True, "1"), usesTeams=True),
    play(5, (6, "12", True), (3, "1234567", False), game=3),
    play(6, (2, None, True), (3, None, False), game=2),
    play(7, (2, "10", True, "0"), (3, "10", True, "0"), (4, "7", False, "1"), usesTeams=True),
]
HEADING = "id;date_utc;game;seat;player;score;won\n"


def games(table):
    return table.get("/api/history")["games"][::-1]


def results(table):
    keys = "title", "players", "scores", "winners", "teams", "highest_wins", "minutes"
    return [tuple(game[key] for key in keys) for game in games(table)]


def counts(table, data, query=""):
    answer = table.post(IMPORT + query, data)
    return answer["added"], answer["known"], answer["left_out"]


def saved(table):
    return table.request("GET", "/api/results.csv").data


def test_every_seat_score_and_winner_arrives(bare):
    assert counts(bare, export(*reversed(PLAYS))) == (7, 0, 0)
    assert results(bare) == [
        ("Orchard", ["North", "East", "=South"], [80, 80, None], [1], None, True, 40),
        ("Orchard", ["North", "north (2)", "Wést"], [170, 14.5, -3], [1], None, True, 40),
        ("Flood", ["North", "East"], [None, None], [], [0, 0], True, None),
        ("Orchard", ["North", "Player 2", "Player 3"], [None] * 3, [0, 2], [1, 0, 1], True, 40),
        ("Golf", ["north (2)", "East"], [12, 1234567], [0], None, False, 40),
        ("Flood", ["North", "East"], [None, None], [0], None, True, 40),
        ("Orchard", ["North", "East", "=South"], [10, 10, 7], [0, 1], None, True, 40),
    ]
    assert games(bare)[0]["started"] == datetime(2015, 3, 14, 0, 30, 15).timestamp()
    figures = {
        (f["player"], f["title"]): (f["wins"], f["winnable"]) for f in bare.get("/api/players")["players"]
    }
    assert {player for player, _ in figures} == {"North", "north (2)", "East", "=South", "Wést"}
    assert [figures[each] for each in (("North", "Flood"), ("north (2)", "Orchard"))] == [(1, 2), (1, 1)]


def test_a_preview_tells_what_is_left_out_and_why(bare):
    odd = {
        "play_ignored": play(11, (2, "1", True), ignored=True),
        "no_players": play(12),
        "not_understood": play(13, (2, "lots", True)),
        "scorepad_decimals": play(14, (2, "0.125", True)),
        "list_length": play(15, *[(1, None, False)] * 21),
        "odd_dates": play(16, (2, "1", True), date="1950-01-01 12:00:00"),
        "play_unreadable": play(17, (99, "1", True)),
    }
    data, seq = export(*odd.values(), None, *PLAYS[:3]), bare.state["seq"]
    found = bare.post(IMPORT + "?preview=1", data)
    assert [each["why"]["code"] for each in found["reasons"]] == [*odd, "play_unreadable"]
    assert found["reasons"][0]["where"]["text"] == "Orchard, 2015-03-16"
    assert found["titles"] == [{"title": "Orchard", "plays": 2}, {"title": "Flood", "plays": 1}]
    assert (found["id"], games(bare), bare.state["seq"]) == (None, [], seq)
    assert counts(bare, data) == (3, 0, 8)


def test_only_new_plays_are_added_though_a_rematch_looks_the_same(bare):
    first, second, third = (
        play(n, (2, None, True), (3, None, False), date="2020-05-05 10:00:00") for n in range(3)
    )
    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(counts, [bare] * 2, [export(first)] * 2)) == [(0, 1, 0), (1, 0, 0)]
    assert counts(bare, export(second, first, second)) == (1, 2, 0)
    assert counts(bare, export(third)) == (1, 0, 0)
    bare.post("/api/players/rename", {"from": "North", "to": "Up"})
    assert counts(bare, export(first, second, third)) == (0, 3, 0)


def test_a_game_that_went_to_bg_stats_does_not_come_back(bare):
    game = bare.post("/api/history", DATED)
    seats = [(2 + seat, str(game["scores"][seat]), seat in game["winners"]) for seat in range(2)]
    sent = play(1, *seats, date=str(datetime.fromtimestamp(game["ended"])))
    players = [*PLAYERS[:3], {"id": 3, "name": "South"}]
    assert counts(bare, export(sent, games=[{"id": 1, "name": "Tutankhamun"}], players=players)) == (0, 1, 0)


def test_the_tables_own_results_are_not_doubled_even_after_changes(bare):
    bare.post(IMPORT, export(*PLAYS))
    won(bare)
    sheet = saved(bare)
    assert counts(bare, sheet) == (0, 8, 0)
    bare.put("/api/history/3/title", {"title": "High water"})
    bare.post("/api/players/rename", {"from": "=South", "to": "Down"})
    assert counts(bare, sheet) == (0, 8, 0)


def as_a_spreadsheet_saves(sheet, date_form):
    heading, *rows = csv.reader(io.StringIO(sheet.decode("utf-8-sig")))
    for row in rows:
        row[1], row[7] = datetime.fromisoformat(row[1]).strftime(date_form), row[7].replace(".", ",")
        row[7] = row[7].replace("1234567", "1.234.567")
    csv.writer(text := io.StringIO(), delimiter=";").writerows([["Our games"], [], heading, *reversed(rows)])
    return text.getvalue().encode()


@pytest.mark.parametrize(
    "form", ["%Y-%m-%dT%H:%M:%SZ", "%d.%m.%Y %H:%M", "%m/%d/%y %I:%M %p", "%d/%m/%Y %H:%M"]
)
def test_results_move_to_another_table(bare, tmp_path, form):
    bare.post(IMPORT, export(*PLAYS))
    sheet = as_a_spreadsheet_saves(saved(bare), form)
    with Rigged(tmp_path / "other", sensors=False) as other:
        assert [counts(other, sheet) for _ in range(2)] == [(7, 0, 0), (0, 7, 0)]
        assert [each[:5] for each in results(other)] == [each[:5] for each in results(bare)]
        assert [g["started"] // 60 for g in games(other)] == [g["started"] // 60 for g in games(bare)]
        assert [game["highest_wins"] for game in games(other)] == [True] * 4 + [False, True, True]
        assert (
            counts(other, export(*PLAYS))[0] == counts(bare, saved(other))[0] == counts(bare, sheet)[0] == 0
        )


@pytest.mark.parametrize(
    "row", ["2;03/04/2024 19:00;scorepad;0;East;5;1", "2;2024-03-04;scorepad;0;East;1.234;1"]
)
def test_a_spelling_with_two_meanings_is_refused_by_its_line(bare, row):
    refusal = bare.request("POST", IMPORT, f"{HEADING}1;2024-03-02;scorepad;0;North;5;1\n{row}".encode())
    assert (refusal.status, refusal.json["code"], refusal.json["params"]["line"]) == (400, "ambiguous", 3)
    assert games(bare) == []


def test_odd_rows_cost_only_their_game(bare):
    rows = "1;soon;scorepad;0;North;5;1\n2;2024-03-02;scorepad;1;East;5;1\n3;45353,5;scorepad;0.0;East;9;0,0"
    found = bare.post(IMPORT, (HEADING + rows).encode())
    assert [(each["where"]["text"], each["why"]["code"]) for each in found["reasons"]] == [
        ("Line 2", "not_understood"),
        ("Line 3", "odd_seats"),
    ]
    assert [(g["started"], g["scores"], g["winnable"]) for g in games(bare)] == [(1_709_380_800, [9], False)]


def test_a_record_takes_the_same_way(bare):
    assert [counts(bare, DATED) for _ in range(2)] == [(1, 0, 0), (0, 1, 0)]
    assert bare.get("/api/history/1/record")["actions"] == DATED["actions"]


def test_an_import_is_taken_back_alone_and_leaves_the_game_in_play(bare):
    first = bare.post(IMPORT, long_export(30))["id"]
    bare.post("/api/history/3/resume")
    state = begin(bare)
    second = bare.post(IMPORT, export(play(99, (2, "1", True))))["id"]
    assert [(each["id"], each["games"]) for each in bare.get(IMPORT)["imports"]] == [(second, 1), (first, 29)]
    assert [each["id"] for each in bare.call("DELETE", f"{IMPORT}/{first}")["imports"]] == [second]
    assert {game["id"] for game in games(bare)} == {3, state["id"], second}
    assert sum(each["plays"] for each in bare.get("/api/players")["players"]) == 1 + len(
        games(bare)[0]["players"]
    )
    assert bare.state["played"] == state["played"]
    assert bare.request("DELETE", f"{IMPORT}/{first}").status == 404
    assert counts(bare, long_export(30)) == (29, 1, 0)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"\x89PNG\r\n", "wrong_file"),
        (b"uid,piece\n", "wrong_file"),
        (b"Dear all", "not_importable"),
        (export(*PLAYS)[:-200], "not_json"),
        (b'{"plays": 3}', "not_bgstats"),
        (b'{"plays": ' + b"[" * 100_000, "not_bgstats"),
        ((HEADING + "1;2024-03-02;scorepad;0;Wést;5;1").encode("cp1252"), "not_unicode"),
    ],
    ids=range(7),
)
def test_other_files_are_refused_with_the_cause(bare, data, code):
    refusal = bare.request("POST", IMPORT, data)
    assert (refusal.status, refusal.json["code"]) == (400, code)


def test_the_limit_is_35_megabytes(bare):
    assert counts(bare, export(play(1, (2, "1", True), comments="!" * 2_000_000))) == (1, 0, 0)
    refusal = bare.request("POST", IMPORT, bytes(36 << 20))
    assert (refusal.status, refusal.json["params"]) == (413, {"most": 35})


def test_the_command_shows_and_asks_first(tmp_path, capsys, monkeypatch):
    (file := tmp_path / "plays.json").write_bytes(export(*PLAYS, play(12)))

    def said(typed, *flags):
        monkeypatch.setattr("sys.stdin", keys := io.StringIO(typed))
        keys.isatty = lambda: bool(typed)
        assert here("import", file, "--data", tmp_path / "data", *flags) == 0
        return capsys.readouterr().out

    assert "Left out: Orchard, 2015-03-16: It has no players." in said("", "--preview")
    assert "Nothing was added." in said("n\n")
    assert "New: 7. In the history already: 0. Left out: 1.\nAdd them?" in said("y\n")
    assert "New: 0. In the history already: 7." in said("")
