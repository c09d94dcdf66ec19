"""What format 1 wrote keeps opening, with the same content and the same outcomes."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.sensors.pad import PAD, PadCalibration
from companion.store.folder import Folder
from companion.store.store import open_store
from tests.store.helpers import DATABASE, Local, here, run_sql

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"
OUTCOMES = {
    "kobolde-laid": (22, [0, 2], [1]),
    "kobolde-laid-options": (96, [0, 2, 1], [1]),
    "kobolde-quick": (6, [4, 1, 1], [0]),
    "kobolde-unfinished": (159, [3, 3], []),
    "tutankhamun-laid": (126, [1, 3, 0], [2]),
    "tutankhamun-laid-options": (87, [9, 8, 3, 0], [3]),
    "tutankhamun-quick": (38, [6, 3, 18], [1]),
    "tutankhamun-unfinished": (107, [18, 17], []),
}
"""Actions, scores and winners. The store holds the same games, as numbers 2 to 9."""


def outcome(state):
    return state["played"], state["scores"], state["winners"]


@pytest.mark.parametrize("name", OUTCOMES)
def test_a_record(name, capsys):
    assert here("replay", FORMAT_1 / f"{name}.json", "--json") == 0
    state = json.loads(capsys.readouterr().out)
    assert outcome(state) == OUTCOMES[name]
    assert state["over"] == ("unfinished" not in name)


@pytest.fixture(params=["in place", "restored"])
def data(request, tmp_path):
    (path := tmp_path / "data").mkdir()
    if request.param == "in place":
        shutil.copyfile(FORMAT_1 / DATABASE, path / DATABASE)
    else:
        assert here("restore", FORMAT_1 / DATABASE, "--data", path) == 0
    return path


def test_the_stores_history(data):
    with Local(data) as table:
        history = table.get("/api/history")["games"][::-1]
        assert [outcome(game) for game in history] == list(OUTCOMES.values())
        assert [(game["id"], game["started"]) for game in history] == [(n, 1798169049) for n in range(2, 10)]
        for game, name in zip(history, OUTCOMES, strict=True):
            record = table.request("GET", f"/api/history/{game['id']}/record")
            if name == "kobolde-unfinished":
                assert record.status == 403
            else:
                assert json.loads((FORMAT_1 / f"{name}.json").read_bytes()).items() <= record.json.items()
        players = table.get("/api/players")["players"]
        assert [
            (each["game"], each["plays"], each["wins"]) for each in players if each["player"] == "South"
        ] == [
            ("kobolde", 3, 2),
            ("tutankhamun", 3, 1),
        ]
        assert outcome(table.post("/api/history/5/resume")) == OUTCOMES["kobolde-unfinished"]


def test_the_stores_game_goes_on(data):
    with Local(data) as table:
        state = table.state
        assert outcome(state) == OUTCOMES["tutankhamun-unfinished"]
        assert (state["players"], state["bots"], state["rescue"]) == (["Север", "Süd"], [None, "easy"], None)
        assert state["seq"] >= 31
        assert table.post("/api/undo", {"seq": state["seq"], "whole": True})["played"] == 105
        assert table.new_game("kobolde")["id"] == 10


def test_the_stores_workshop(data):
    with Local(data) as table:
        assert {tag["uid"]: tag["piece"] for tag in table.get("/api/tags")["tags"]} == {
            "04A1A2A3A4A5A6": "tutankhamun/8a",
            "04B1B2B3B4B5B6": "kobolde/section",
            "04C1C2C3": "kobolde/token/3",
        }
        assert table.state["names"] == {"tutankhamun/8a": {"name": "Skarabäus"}}
        assert table.state["verdict_delay_ms"] == 700
        boards = {game["id"]: game["board"] for game in table.get("/api/catalog")["games"]}
        assert boards["kobolde"] == {"corners": ["green", "red", "yellow", "blue"]}
        assert table.get("/api/doctor")["calibrated"]
    with open_store(Folder(data)) as store:
        assert store.settings.get(PAD) == PadCalibration(
            (25.91, 25.03, 28.66, 24.06), ("green", "red", "yellow", "blue")
        )


def first_columns(path):
    """All that format 1 knows of, but for the settings."""
    columns = {"games": 8, "seats": 8, "actions": 4, "tags": 2}
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
        return {name: [row[:n] for row in db.execute(f"SELECT * FROM {name}")] for name, n in columns.items()}


@pytest.mark.parametrize("disk", ["writable", "read-only"])
def test_the_stores_namesakes_are_told_apart_and_nothing_of_it_changes(tmp_path, monkeypatch, disk):
    path = shutil.copyfile(FORMAT_1 / DATABASE, tmp_path / DATABASE)
    run_sql(path, "UPDATE seats SET player = 'SOUTH' WHERE game_id = 4 AND seat = 2")
    before = first_columns(path)
    if disk == "read-only":
        monkeypatch.setattr("os.access", lambda *_: False)
    with Local(tmp_path) as table:
        figures = {(row["player"], row["game"]): row["plays"] for row in table.get("/api/players")["players"]}
        assert (figures["South", "kobolde"], figures["SOUTH (2)", "kobolde"]) == (3, 1)
        assert bool(table.state["parts"].get("store")) == (disk == "read-only")
    assert first_columns(path) == before


@pytest.mark.parametrize("disk", ["writable", "read-only"])
def test_a_store_from_before_titles_keeps_its_figures(tmp_path, monkeypatch, disk):
    before = first_columns(path := shutil.copyfile(FORMAT_1 / "before-titles.sqlite", tmp_path / DATABASE))
    if disk == "read-only":
        monkeypatch.setattr("os.access", lambda *_: False)
    with Local(tmp_path) as table:
        assert [
            (each["title"], each["highest_wins"], each["plays"], each["wins"], len(each["recent"]))
            for each in table.get("/api/players")["players"]
            if each["player"] == "South"
        ] == [("Schatz der Kobolde", True, 3, 2, 3), ("Tutankhamun", False, 3, 1, 3)]
        assert [game["id"] for game in table.get("/api/history?title=tutankhamun")["games"]] == [9, 8, 7, 6]
    assert first_columns(path) == before


def test_a_backup_that_holds_no_date_has_that_of_its_last_game(table):
    listed = table.put("/api/backups", (FORMAT_1 / DATABASE).read_bytes())["backups"]
    assert [each["made"] for each in listed] == [1798169049]
