"""Backups, by command and by route, during a game and with no server."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from companion.store import open_store
from companion.store.backups import KEPT
from companion.store.folder import Folder
from tests.durability import games
from tests.durability.helpers import (
    DATABASE,
    TAG,
    automatic,
    backed_up,
    begin,
    refusal,
    tags,
    take,
    try_to_act,
)
from tests.served import Served, command


def spoil(table):
    table.call("DELETE", f"/api/tags/{TAG}")
    return table.act(take("8c"))


def assert_is_back(table, before, after):
    state = table.state
    assert (state["played"], state["scores"], tags(table)) == (before["played"], before["scores"], [TAG])
    assert state["seq"] > after["seq"]
    assert try_to_act(table).status == 200


def test_by_route_and_the_restore_can_be_taken_back(table):
    before = begin(table)
    file = table.request("GET", f"/api/backups/{table.post('/api/backups')['name']}").data
    after = spoil(table)
    with table.events() as events:
        name = table.put("/api/backups", file)["name"]
        table.post(f"/api/backups/{name}/restore")
        assert next(state for state in events if state["seq"] > after["seq"])["played"] == before["played"]
    assert_is_back(table.restart(), before, after)
    (replaced,) = [
        entry for entry in table.get("/api/backups")["backups"] if entry["kind"] == "before-restore"
    ]
    assert table.post(f"/api/backups/{replaced['name']}/restore")["played"] == after["played"]
    assert tags(table) == []


@pytest.mark.parametrize("server", ["running", "stopped", "killed"])
def test_by_command(table, tmp_path, server):
    def run(*arguments):
        if server != "running":
            table.stop(kill=server == "killed")
        command(*arguments, "--data", table.data, check=True)
        if server != "running":
            table.start()

    before = begin(table)
    run("backup", tmp_path / "copy")
    after = spoil(table)
    run("restore", tmp_path / "copy")
    assert_is_back(table, before, after)


def test_onto_a_new_card(table, tmp_path):
    before = begin(table)
    command("backup", tmp_path, "--data", table.data, check=True)
    command("restore", tmp_path / "boardside-backup.sqlite", "--data", tmp_path / "new", check=True)
    with Served(tmp_path / "new") as new:
        assert new.state["rescue"] is None
        assert_is_back(new, before, before)


def test_by_command_over_a_damaged_store(table):
    before = begin(table)
    name = command("backup", "--data", table.data, check=True).stdout.split("/")[-1].strip()
    table.stop()
    (table.data / DATABASE).write_text("noise")
    assert "damaged" in refusal(command("backup", "--data", table.data))
    command("restore", name, "--data", table.data, check=True)
    assert_is_back(table.start(), before, before)
    assert (table.data / "damaged-1" / DATABASE).read_text() == "noise"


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


@pytest.mark.parametrize("kind", ["empty", "text", "cut short", "foreign"])
def test_a_file_that_is_no_backup_changes_nothing(table, tmp_path, kind):
    before, path = begin(table), tmp_path / "file"
    whole = (table.data / "backups" / table.post("/api/backups")["name"]).read_bytes()
    path.write_bytes({"text": b"uid,piece\n", "cut short": whole[:-5000]}.get(kind, b""))
    if kind == "foreign":
        with closing(sqlite3.connect(path)) as db:
            db.execute("CREATE TABLE recipes (name)")
    answer = table.request("PUT", "/api/backups", path.read_bytes())
    assert (answer.status, answer.json["code"]) == (400, "bad_backup")
    assert "not a usable backup" in refusal(command("restore", path, "--data", table.data))
    assert table.state == before
    assert "uploaded" not in [entry["kind"] for entry in table.get("/api/backups")["backups"]]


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
        manual, offered = store.back_up("manual"), store.back_up("automatic")
        made = []
        for _ in range(KEPT + 2):
            store.save(replace(store.settings, rescue={"backup": offered}))
            made.append(store.back_up("automatic"))
        assert {entry["name"] for entry in store.backups.listing()} == {manual, offered, *made[-KEPT:]}
