"""A damaged database is set aside as it was found, a backup is offered, and `seq` never goes down."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.store.database import CHECKED_AT_START
from companion.store.folder import Folder
from companion.store.store import open_store
from tests.store import games
from tests.store.helpers import (
    DATABASE,
    TAG,
    backed_up,
    begin,
    files_in,
    run_sql,
    tags,
    take,
    try_to_act,
)

PAGE = 4096


def overwrite(path, offset, count):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(random.Random(1).randbytes(count))


def log_of(path):
    return path.with_name(f"{path.name}-wal")


def page_of(path, table):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
        return (
            db.execute("SELECT rootpage - 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone()[0] * PAGE
        )


def kept_bytes(directory):
    """The -shm file is only an index of the log."""
    return {name: data for name, data in files_in(directory, DATABASE + "*").items() if "-shm" not in name}


AT_REST = {
    "noise": lambda path: overwrite(path, 0, path.stat().st_size),
    "header": lambda path: overwrite(path, 24, 76),
    "one page": lambda path: overwrite(path, page_of(path, "figures"), PAGE),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[: 3 * PAGE]),
    "empty": lambda path: path.write_bytes(b""),
    "lost table": lambda path: run_sql(path, "DROP TABLE figures"),
    "lost game": lambda path: run_sql(path, "DELETE FROM games"),
    "last byte": lambda path: path.write_bytes(path.read_bytes()[:-1]),
}
AFTER_A_CRASH = {
    "empty beside its log": AT_REST["empty"],
    "only the log": lambda path: path.unlink(),
    "start of the log": lambda path: overwrite(log_of(path), 0, 100),
    "middle of the log": lambda path: overwrite(log_of(path), log_of(path).stat().st_size // 2, 100),
}


def assert_restores(table, before, name):
    offered = table.wait(lambda state: state["rescue"])
    assert offered["rescue"] == {"backup": name}
    assert offered["seq"] > before["seq"]
    state = table.post(f"/api/backups/{name}/restore")
    assert (state["played"], state["rescue"], tags(table)) == (before["played"], None, [TAG])
    assert state["seq"] > offered["seq"]
    assert try_to_act(table).status == 200


@pytest.mark.parametrize("harm", AT_REST | AFTER_A_CRASH)
def test_damage_at_the_start(table, harm, caplog):
    before, name = begin(table), table.post("/api/backups")["name"]
    table.stop(kill=harm in AFTER_A_CRASH)
    (AT_REST | AFTER_A_CRASH)[harm](table.data / DATABASE)
    damaged = kept_bytes(table.data)
    assert_restores(table.start(), before, name)
    assert kept_bytes(table.data / "damaged-1") == damaged
    assert str(table.data / "damaged-1") in caplog.text


def test_an_automatic_backup_is_offered_and_the_offer_outlasts_a_restart(table):
    before, name = begin(table), backed_up(table)
    table.stop()
    AT_REST["noise"](table.data / DATABASE)
    assert_restores(table.start().restart(), before, name)


def test_a_damaged_backup_is_not_offered(table):
    before, sound = begin(table), table.post("/api/backups")["name"]
    table.act(take("8c"))
    table.post("/api/backups")
    table.stop()
    for path in (table.data / DATABASE, *(table.data / "backups").glob("000000005-*")):
        AT_REST["one page"](path)
    assert_restores(table.start(), before, sound)


def test_damage_with_no_backup_and_damage_again(table):
    seq = begin(table)["seq"]
    for number in (1, 2):
        table.stop()
        shutil.rmtree(table.data / "backups", ignore_errors=True)
        (table.data / DATABASE).write_text(f"noise {number}")
        state = table.start().state
        assert (state["rescue"], state["game"]) == ({"backup": None}, None)
        assert state["seq"] > seq
        assert table.call("DELETE", "/api/rescue")["rescue"] is None
        seq = begin(table)["seq"]
    assert [(table.data / f"damaged-{n}" / DATABASE).read_text() for n in (1, 2)] == ["noise 1", "noise 2"]


@pytest.mark.parametrize("swap", ["deleted", "older"])
def test_seq_stays_up_when_the_file_is_swapped_by_hand(table, swap):
    older = table.post("/api/backups")["name"]
    before, name = begin(table), table.post("/api/backups")["name"]
    table.stop()
    (table.data / DATABASE).unlink()
    if swap == "older":
        shutil.copy(table.data / "backups" / older, table.data / DATABASE)
    assert_restores(table.start(), before, name)


@pytest.mark.parametrize("harm", ["noise", "empty", "deleted"])
@pytest.mark.parametrize("then", ["action", "history", "stop"])
def test_damage_while_running_keeps_the_game_and_the_tags(table, harm, then):
    table.new_game("kobolde", mode="quick")
    before = begin(table)
    table.restart(kill=False)
    AT_REST.get(harm, lambda path: path.unlink())(table.data / DATABASE)
    damaged = files_in(table.data, DATABASE)
    if then == "action":
        assert try_to_act(table).status == 200
    elif then == "history":
        assert table.request("GET", "/api/history").status in (200, 507)
        table.wait(lambda state: state["rescue"])
    state = table.restart(kill=then != "stop").state
    assert (state["id"], state["played"]) == (before["id"], before["played"] + (then == "action"))
    assert state["seq"] > before["seq"]
    assert state["rescue"]
    assert tags(table) == [TAG]
    assert files_in(table.data / "damaged-1", DATABASE) == damaged


@pytest.mark.parametrize("found", ["while running", "at the start", "deleted"])
def test_the_backup_on_offer_brings_the_history_back_and_takes_nothing_away(table, found):
    def results():
        listed = table.get("/api/history")["games"]
        return {game["id"]: (game["played"], game["winners"], game["started"]) for game in listed}

    won = games.tutankhamun(1).record.json()
    table.post("/api/games", won)
    table.post("/api/history", won | {"started": 1_700_000_000, "actions": won["actions"][:70]})
    table.put("/api/names/tutankhamun/8a", {"name": "Scarab"})
    table.put(f"/api/tags/{TAG}", {"piece": "tutankhamun/6a"})
    table.post("/api/history/2/resume")
    table.post("/api/backups")
    before = results()
    table.restart(kill=False) if found == "while running" else table.stop()
    AT_REST["noise"](table.data / DATABASE) if found != "deleted" else (table.data / DATABASE).unlink()
    table.act(won["actions"][70]) if found == "while running" else table.start()
    table.post("/api/games", won)
    table.put("/api/names/tutankhamun/8b", {"name": "Jar"})
    table.put("/api/tags/04B1B2B3", {"piece": "tutankhamun/8a"})
    playing, since = table.new_game("tutankhamun", mode="quick", actions=[take()]), results()
    state = table.restart().post(f"/api/backups/{playing['rescue']['backup']}/restore")
    assert (state["id"], state["played"], state["rescue"], len(state["names"])) == (4, 1, None, 2)
    assert (results(), results()[2][2], tags(table)) == (before | since, 1_700_000_000, [TAG, "04B1B2B3"])
    assert [each["plays"] for each in table.get("/api/players")["players"]] == [2, 2]


def test_a_flipped_bit_that_leaves_an_action_legal_is_noticed(table):
    begin(table)
    table.stop()
    run_sql(table.data / DATABASE, "UPDATE actions SET action = replace(action, '8b', '8c')")
    assert table.start().get("/api/history/1")["unavailable"]["code"] == "game_unplayable"


def test_a_large_store_is_checked_soon_after_the_start(table):
    before, name = begin(table), table.post("/api/backups")["name"]
    table.stop()
    path = table.data / DATABASE
    run_sql(path, f"CREATE TABLE ballast AS SELECT zeroblob({CHECKED_AT_START})")
    AT_REST["one page"](path)
    damaged = path.read_bytes()
    assert_restores(table.start(), before, name)
    assert (table.data / "damaged-1" / DATABASE).read_bytes() == damaged


def test_one_bad_game_in_the_history_does_not_condemn_the_rest(table):
    begin(table)
    table.new_game("kobolde", mode="quick")
    table.stop()
    run_sql(table.data / DATABASE, "UPDATE actions SET action = '{}' WHERE game_id = 1")
    assert table.start().request("POST", "/api/history/1/resume").json["code"] == "game_unplayable"
    state = table.call("DELETE", "/api/history/1")
    assert (state["id"], state["rescue"]) == (2, None)


@pytest.mark.slow
def test_no_flipped_bytes_keep_the_table_from_starting(tmp_path):
    sound, match, chance = Folder(tmp_path / "sound"), games.tutankhamun(1), random.Random(1)
    with open_store(sound) as store:
        store.games.add([(games.kobolde(1), None, None)])
        store.games.start(match.undo())
    content, rescued = sound.database.read_bytes(), 0
    used = [place for place, byte in enumerate(content) if byte]
    for number in range(60):
        (folder := Folder(tmp_path / str(number))).path.mkdir()
        flipped = bytearray(content)
        for place in chance.sample(used, 2):
            flipped[place] ^= 1 << chance.randrange(8)
        folder.database.write_bytes(flipped)
        with open_store(folder) as store:
            store.games.start(match)
            rescued += bool(store.settings.rescue)
            assert store.history.summary(store.games.current.id)["over"]
    assert 0 < rescued < 60
