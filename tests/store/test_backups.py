"""Backups, by command and by route, during a game and with no server."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from companion.settings import Rescue
from companion.store.backups import KEPT
from companion.store.folder import Folder
from companion.store.store import open_store
from tests.store import games
from tests.store.helpers import (
    DATABASE,
    TAG,
    Local,
    automatic,
    backed_up,
    backup_file,
    backups,
    begin,
    here,
    refusal,
    run_sql,
    tags,
    take,
    try_to_act,
)
from tests.support.served import command


def spoil(table):
    table.call("DELETE", f"/api/tags/{TAG}")
    return table.act(take("8c"))


def assert_is_back(table, before, after):
    state = table.state
    assert (state["played"], state["scores"], tags(table)) == (before["played"], before["scores"], [TAG])
    assert state["seq"] > after["seq"]
    assert try_to_act(table).status == 200


@pytest.mark.slow
def test_by_route_and_the_restore_can_be_taken_back(served):
    before = begin(served)
    file = served.request("GET", f"/api/backups/{served.post('/api/backups')['name']}").data
    after = spoil(served)
    with served.events() as events:
        name = served.put("/api/backups", file)["name"]
        served.post(f"/api/backups/{name}/restore")
        assert next(state for state in events if state["seq"] > after["seq"])["played"] == before["played"]
    assert_is_back(served.restart(), before, after)
    (replaced,) = [
        entry for entry in served.get("/api/backups")["backups"] if entry["kind"] == "before-restore"
    ]
    assert served.post(f"/api/backups/{replaced['name']}/restore")["played"] == after["played"]
    assert tags(served) == []


@pytest.mark.parametrize("server", ["running", "stopped", "killed"])
@pytest.mark.slow
def test_by_command(served, tmp_path, server):
    def run(*arguments):
        if server != "running":
            served.stop(kill=server == "killed")
        command(*arguments, "--data", served.data, check=True)
        if server != "running":
            served.start()

    before = begin(served)
    run("backup", tmp_path / "copy")
    after = spoil(served)
    run("restore", tmp_path / "copy")
    assert_is_back(served, before, after)


def test_onto_a_new_card(table, tmp_path):
    before = begin(table)
    assert here("backup", tmp_path, "--data", table.data) == 0
    assert here("restore", tmp_path / "boardside-backup.sqlite", "--data", tmp_path / "new") == 0
    with Local(tmp_path / "new") as new:
        assert new.state["rescue"] is None
        assert_is_back(new, before, before)


def test_by_command_over_a_damaged_store(table, capsys):
    before = begin(table)
    assert here("backup", "--data", table.data) == 0
    name = capsys.readouterr().out.split("/")[-1].strip()
    table.stop()
    (table.data / DATABASE).write_text("noise")
    assert here("backup", "--data", table.data) == 1
    assert "damaged" in capsys.readouterr().err
    assert here("restore", name, "--data", table.data) == 0
    assert_is_back(table.start(), before, before)
    assert (table.data / "damaged-1" / DATABASE).read_text() == "noise"


@pytest.mark.slow
def test_by_command_the_backup_on_offer_keeps_the_game_in_play(served):
    begin(served)
    served.post("/api/backups")
    served.stop()
    (served.data / DATABASE).write_text("noise")
    offered = served.start().new_game("kobolde")["rescue"]["backup"]
    assert here("restore", offered, "--data", served.data) == 0
    assert ([game["id"] for game in served.get("/api/history")["games"]], served.state["id"]) == ([2, 1], 2)


def test_a_backup_made_between_actions_holds_a_whole_game_so_far(table):
    actions = games.tutankhamun(1).record.actions
    table.new_game("tutankhamun")
    with ThreadPoolExecutor() as pool:
        playing, names = pool.submit(table.act, *actions), []
        while not playing.done() and len(names) < 8:
            names.append(table.post("/api/backups")["name"])
    assert playing.result()["over"]
    assert names
    for name in names:
        table.post(f"/api/backups/{name}/restore")
        restored = table.get("/api/record")["actions"]
        assert restored == list(actions[: len(restored)])


@pytest.mark.parametrize("kind", ["empty", "text", "cut short", "1 byte short", "25 bytes short", "foreign"])
def test_a_file_that_is_no_backup_changes_nothing(table, tmp_path, kind, capsys):
    before, path = begin(table), tmp_path / "file"
    whole = backup_file(table)
    cut = {"cut short": whole[:-5000], "1 byte short": whole[:-1], "25 bytes short": whole[:-25]}
    path.write_bytes({"text": b"uid,piece\n", **cut}.get(kind, b""))
    if kind == "foreign":
        with closing(sqlite3.connect(path)) as db:
            db.execute("CREATE TABLE recipes (name)")
    answer = table.request("PUT", "/api/backups", path.read_bytes())
    assert (answer.status, answer.json["code"]) == (400, "bad_backup")
    assert here("restore", path, "--data", table.data) == 1
    assert "not a usable backup" in capsys.readouterr().err
    assert table.state == before
    assert "uploaded" not in [entry["kind"] for entry in table.get("/api/backups")["backups"]]


def test_backups_that_are_uploaded_at_once_are_all_kept(table):
    files = [table.new_game("kobolde") and backup_file(table) for _ in range(6)]
    with ThreadPoolExecutor(len(files)) as pool:
        names = list(pool.map(lambda file: table.put("/api/backups", file)["name"], files))
    assert [(table.data / "backups" / name).read_bytes() for name in names] == files


@pytest.mark.parametrize("size", [512, 1024, 65536])
def test_a_backup_with_another_page_size(table, tmp_path, size):
    before = begin(table)
    (path := tmp_path / "file").write_bytes(backup_file(table))
    run_sql(path, f"PRAGMA page_size = {size}; VACUUM")
    after = spoil(table)
    table.post(f"/api/backups/{table.put('/api/backups', path.read_bytes())['name']}/restore")
    assert_is_back(table.restart(), before, after)


def test_no_id_comes_again_after_a_restore(table):
    name = table.post("/api/backups")["name"]
    for _ in range(3):
        table.new_game("kobolde")
    table.call("DELETE", "/api/history/3")
    table.restart().post(f"/api/backups/{name}/restore")
    assert table.restart().new_game("kobolde")["id"] == 4


def test_what_a_restore_replaced_can_be_downloaded_and_stays_as_it_was(table):
    name = table.post("/api/backups")["name"]
    before = begin(table)
    table.post(f"/api/backups/{name}/restore")
    after = table.new_game("kobolde")
    (replaced,) = backups(table, "before-restore")
    file = table.request("GET", f"/api/backups/{replaced}").data
    table.post(f"/api/backups/{table.put('/api/backups', file)['name']}/restore")
    assert_is_back(table, before, after)


def test_the_history_can_be_read_all_through_restores(table):
    names = [table.new_game("kobolde") and table.post("/api/backups")["name"] for _ in range(2)]
    with ThreadPoolExecutor() as pool:
        restoring = pool.submit(lambda: [table.post(f"/api/backups/{name}/restore") for name in names * 5])
        while not restoring.done():
            assert [game["id"] for game in table.get("/api/history")["games"]] in ([1], [2, 1])
    assert [(state["id"], state["rescue"]) for state in restoring.result()] == [(1, None), (2, None)] * 5


def test_a_restore_waits_for_a_command_that_is_reading(table):
    name, before = table.post("/api/backups")["name"], begin(table)
    with closing(sqlite3.connect(table.data / DATABASE)) as db:
        db.executescript("BEGIN; SELECT * FROM games")
        assert table.request("POST", f"/api/backups/{name}/restore").json["code"] == "store_busy"
        assert try_to_act(table).json["played"] == before["played"] + 1
    assert table.post(f"/api/backups/{name}/restore")["game"] is None


def test_a_backup_is_deleted(table):
    first, second = (table.post("/api/backups")["name"] for _ in range(2))
    assert table.request("DELETE", f"/api/backups/{first}", key=False).status == 401
    assert [entry["name"] for entry in table.call("DELETE", f"/api/backups/{first}")["backups"]] == [second]
    for name in (first, "..%2Fboardside.sqlite", "key"):
        assert table.request("DELETE", f"/api/backups/{name}").status == 404


def test_a_backup_overwrites_no_file(table, tmp_path):
    (path := tmp_path / "letter").write_text("mine")
    assert "exists already" in refusal(command("backup", path, "--data", table.data))
    assert path.read_text() == "mine"


def test_the_end_of_a_game_is_backed_up_without_the_usual_rest(table):
    begin(table)
    first = backed_up(table)
    table.post("/api/games", games.tutankhamun(1).record.json())
    assert [backed_up(table), first] == automatic(table)


def test_only_automatic_backups_make_way_and_never_the_one_on_offer(tmp_path):
    with open_store(Folder(tmp_path)) as store:
        manual, offered = store.backups.make("manual"), store.backups.make("automatic")
        made = []
        for _ in range(KEPT + 2):
            store.save(replace(store.settings, rescue=Rescue(offered)))
            made.append(store.backups.make("automatic"))
        assert {entry["name"] for entry in store.backups.listing()} == {manual, offered, *made[-KEPT:]}


def test_a_withheld_backup_names_its_secret_games_and_can_go_without_them(table):
    hidden = games.kobolde(1).undo().record.json()
    table.post("/api/games", hidden | {"players": ["Quiet", "Hidden"]})
    begin(table)
    table.post("/api/games", hidden)
    path = f"/api/backups/{table.post('/api/backups')['name']}"
    answer = table.request("GET", path)
    named = [(game["id"], game["players"]) for game in answer.json["params"]["games"]]
    assert (answer.status, named) == (403, [(3, ["North", "South"]), (1, ["Quiet", "Hidden"])])
    assert "number 3, 1" in answer.json["error"]
    file = table.request("GET", path + "?without_secrets=1").data
    assert b'"goblin"' not in file
    assert table.post(f"/api/backups/{table.put('/api/backups', file)['name']}/restore")["game"] is None
    assert ([game["id"] for game in table.get("/api/history")["games"]], tags(table)) == ([2], [TAG])
    assert not list(table.data.glob("backups/.draft*"))
