"""The last release of format 1 is migrated whole, after a backup, whenever the power fails."""

import json
import os
import random
import shutil
import subprocess
import sys

import pytest

from companion.sensors.pad import PAD
from companion.sensors.reader.enrolment import ENROLLED
from companion.sensors.reader.sweep import NOTES
from companion.sensors.tray import TRAY
from companion.store.backups import check_backup
from companion.store.folder import Folder
from companion.store.store import open_store
from tests.store.disk import FATES, Disk
from tests.store.evening import rows
from tests.store.helpers import DATABASE, Local, backups, here, run_sql
from tests.store.test_formats import FORMAT_1

SENSORS = FORMAT_1 / "sensors.sqlite"
ANSWERS = json.loads((FORMAT_1 / "sensors-answers.json").read_bytes())
# That release listed an imported game by the day of its import.
ANSWERS["/api/history"]["games"].sort(key=lambda game: game["started"], reverse=True)


def old_store(data, name="sensors.sqlite"):
    data.mkdir(exist_ok=True)
    for file in FORMAT_1.glob(f"{name}*"):
        shutil.copyfile(file, data / file.name.replace(name, DATABASE))
    return data


def narrowed(answer, old):
    """Without the keys that later releases have added."""
    if isinstance(old, dict) and isinstance(answer, dict):
        return {key: narrowed(answer[key], old[key]) for key in old}
    if isinstance(old, list) and isinstance(answer, list) and len(old) == len(answer):
        return list(map(narrowed, answer, old))
    return answer


def assert_is_whole(table):
    assert {path: narrowed(table.get(path), old) for path, old in ANSWERS.items()} == ANSWERS
    assert table.state["rescue"] is None


@pytest.mark.parametrize("way", ["in place", "restored", "uploaded"])
def test_it_answers_as_its_own_release_did(tmp_path, way):
    if way == "restored":
        assert here("restore", SENSORS, "--data", tmp_path) == 0
    elif way == "in place":
        old_store(tmp_path)
    with Local(tmp_path) as table:
        if way == "uploaded":
            name = table.put("/api/backups", SENSORS.read_bytes())["name"]
            table.post(f"/api/backups/{name}/restore")
        assert_is_whole(table)
        assert len(table.state["sweep"]["missing"]) == 40
        assert table.post("/api/corrections/revert", {"seq": table.state["seq"]})["played"] == 30
        assert table.post("/api/history/1/resume")["options"]["mode"] == "tray"
        assert table.new_game("kobolde")["id"] == 9
    with open_store(Folder(tmp_path)) as store:
        kept = store.settings.get
        assert (kept(PAD).sizes, len(kept(TRAY).places)) == ((26.06, 25.44, 28.84, 23.94), 16)
        assert (kept(ENROLLED), bool(kept(NOTES))) == (("04B1B2B3B4B5B6", "04B1B2B3B4B5B7"), True)


def test_the_old_store_becomes_a_backup_once(tmp_path):
    before = rows(old_store(tmp_path) / DATABASE)
    with Local(tmp_path) as table:
        (name,) = backups(table.restart(), "before-upgrade")
        assert rows(tmp_path / "backups" / name) == before
        assert not rows(tmp_path / DATABASE).keys() & {"totals", "title_figures"}
        table.call("DELETE", "/api/history/2")
        table.post(f"/api/backups/{name}/restore")
        assert_is_whole(table)


def test_an_old_backup_keeps_its_secrets(table):
    path = f"/api/backups/{table.put('/api/backups', SENSORS.read_bytes())['name']}"
    assert table.request("GET", path).json["params"]["ids"] == [1]
    file = table.request("GET", path + "?without_secrets=1").data
    assert table.post(f"/api/backups/{table.put('/api/backups', file)['name']}/restore")["id"] == 7
    assert [game["id"] for game in table.get("/api/history")["games"]] == [7, 4, 3, 2, 5]


def test_it_is_only_read_until_the_disk_takes_the_upgrade(tmp_path, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: False)
    with Local(old_store(tmp_path)) as table:
        assert_is_whole(table)
        assert table.request("PUT", "/api/settings", {"talk": "explain"}).status == 507
        assert (tmp_path / DATABASE).read_bytes() == SENSORS.read_bytes()
        monkeypatch.undo()
        table.put("/api/settings", {"talk": "explain"})
        assert_is_whole(table.restart())
        assert len(backups(table, "before-upgrade")) == 1


def test_a_win_that_was_not_yet_told_gets_its_result(tmp_path):
    with Local(old_store(tmp_path, "cut-in-the-pause.sqlite")) as table:
        assert table.state["winners"] == table.get("/api/history/1")["winners"] == [0]
        assert sorted(each["wins"] for each in table.get("/api/players")["players"]) == [0, 1]


def test_broken_text_in_one_game_costs_no_other(tmp_path):
    run_sql(
        old_store(tmp_path) / DATABASE, "UPDATE actions SET action = CAST(x'ff' AS TEXT) WHERE game_id = 2"
    )
    with Local(tmp_path) as table:
        listed = table.get("/api/history")["games"]
        assert (len(listed), [game["id"] for game in listed if game["unavailable"]]) == (6, [2])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["sensors.sqlite", "cut-in-the-pause.sqlite"])
def test_no_power_cut_in_the_migration_does_harm(shim, tmp_path, name):
    def held(folder):
        with open_store(folder) as store:
            history, kinds = store.history, {entry["kind"] for entry in store.backups.listing()}
            check_backup(store.backups.path(store.backups.listing()[0]["name"]))
            results = [(game["id"], game["scores"], game["winners"]) for game in history.page(99)[0]]
            return store.seq, store.settings, store.tags, store.games.current.match, results, kinds

    whole, data = held(Folder(old_store(tmp_path / "whole", name))), old_store(shim.root / "data", name)
    assert (whole[1].rescue, whole[-1]) == (None, {"before-upgrade"})
    disk, after, chance = Disk(shim.root), tmp_path / "after", random.Random(1)
    opening = "from companion.store.store import Folder, open_store; import pathlib, sys\n"
    opening += "with open_store(Folder(pathlib.Path(sys.argv[1]))): pass"
    subprocess.run([sys.executable, "-c", opening, data], env=os.environ | shim.env, check=True)
    assert {"L", "R"} <= {call.kind for call in shim.calls()}
    for call in shim.calls():
        disk.follow(call)
        for fate in ("mixed",) if call.kind == "W" else FATES:
            disk.cut(after, fate, chance)
            assert held(Folder(after / "data")) == whole, (call.kind, fate)
            shutil.rmtree(after)
