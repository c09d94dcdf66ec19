"""An import takes many commits, and is all or nothing."""

import os
import random
import shutil
import subprocess
import sys

import pytest

from companion.exports.importing import Importer
from companion.store.errors import CannotSave, NotFound
from companion.store.folder import Folder
from companion.store.store import open_store
from tests.store import games
from tests.store.disk import FATES, Disk
from tests.support.bgstats import long_export
from tests.support.served import command

IMPORT_AND_TAKE_BACK = """
import pathlib, sys
from companion.exports.importing import Importer
from companion.store.folder import Folder
from companion.store.store import open_store
with open_store(Folder(pathlib.Path(sys.argv[1]))) as store:
    Importer(store).take_back(Importer(store).run(sys.stdin.buffer.read(), False)["id"])
"""


def held(store):
    return len(list(store.history.finished())), sum(each["wins"] for each in store.history.players())


@pytest.mark.slow
def test_a_power_cut_leaves_all_of_an_import_or_none(shim, tmp_path):
    with open_store(Folder(data := shim.root / "data")) as store:
        Importer(store).run(long_export(2), preview=False)
    disk, after, chance, seen = Disk(shim.root), tmp_path / "after", random.Random(1), []
    script = [sys.executable, "-c", IMPORT_AND_TAKE_BACK, data]
    subprocess.run(script, input=long_export(14), env=os.environ | shim.env, check=True)
    for call in shim.calls():
        disk.follow(call)
        for fate in FATES if call.kind == "S" else ("mixed",) if chance.random() < 0.2 else ():
            disk.cut(after, fate, chance)
            with open_store(Folder(after / "data")) as store:
                seen.append((*held(store), len(store.history.imports()), store.settings.rescue))
            shutil.rmtree(after)
    assert set(seen) == {(2, 2, 1, None), (14, 14, 2, None)}
    assert seen[-1] == seen[0]


def half_way(store, event):
    """Imports 12 plays. `event` happens once, when some of them are in the store."""
    events = [event]

    def ask(job):
        if events and held(store)[0] > 4:
            events.pop()()
        return job()

    return Importer(store, ask).run(long_export(12), preview=False)


def test_a_game_that_is_played_meanwhile_is_no_part_of_it(tmp_path):
    with open_store(Folder(tmp_path)) as store:
        Importer(store).take_back(half_way(store, lambda: store.games.start(games.tutankhamun(1)))["id"])
        assert [game["game"] for game in store.history.finished()] == ["tutankhamun"]


def test_a_backup_that_is_made_and_restored_meanwhile_has_none_of_it(tmp_path):
    def restore():
        with store.backups.preparing(store.backups.path(store.backups.make())) as prepared:
            store.restore(prepared)

    with open_store(Folder(tmp_path)) as store:
        with pytest.raises(NotFound):
            half_way(store, restore)
        assert held(store) == (0, 0)


def test_what_a_failing_disk_left_of_it_does_not_pass_for_imported(tmp_path, monkeypatch):
    def fail():
        monkeypatch.setattr("os.access", lambda *_: False)
        store.database.close()

    with open_store(Folder(tmp_path)) as store:
        with pytest.raises(CannotSave):
            half_way(store, fail)
        monkeypatch.undo()
        assert Importer(store).run(long_export(12), preview=False)["added"] == 12
        assert held(store) == (12, 12)


@pytest.mark.slow
def test_the_command_goes_through_a_running_table(served, tmp_path):
    (file := tmp_path / "plays.json").write_bytes(long_export(5))
    assert "New: 5." in command("import", file, "--data", served.data, input="").stdout
    assert len(served.get("/api/history")["games"]) == 5
