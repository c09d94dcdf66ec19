"""What the store promises the table: withheld changes, settings, and a log that is emptied between moves."""

import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from queue import SimpleQueue

import pytest

from companion.settings import Settings
from companion.store import Folder, NotFound, automatic_backups, open_store
from companion.store.automatic import LOOK_SECONDS
from companion.store.database import CHECKPOINT_AFTER
from companion.table.inputs.stored import PAD, PadCalibration
from tests.durability import games
from tests.durability.helpers import image_of, run_sql
from tests.plays import game
from tests.served import until

WON = games.kobolde(1, crystals_to_win=1)


@pytest.fixture
def store(tmp_path):
    """The next step wins its game."""
    with open_store(Folder(tmp_path / "data")) as opened:
        opened.start(WON.undo())
        yield opened


def reads(store):
    secret = store.is_secret(store.backups.path(store.back_up()))
    return store.history(99), store.players(), list(store.finished()), store.record(1), store.load(1), secret


def assert_is_won(store):
    summary = store.summary(1)
    assert (summary["over"], summary["secret"], summary["scores"]) == (True, False, WON.state.scores)
    assert summary["played"] == len(WON.record.actions)
    assert store.record(1).actions == store.load(1).match.record.actions == WON.record.actions
    assert sorted((row["plays"], row["wins"]) for row in store.players()) == [(1, 0), (1, 1)]


def test_no_read_betrays_a_withheld_change(store):
    before, seq = reads(store), store.seq
    store.change(WON, withhold=True)
    assert (store.game.match, store.seq) == (WON, seq + 1)
    assert reads(store) == before
    store.save(replace(store.settings, verdict_delay_ms=1))
    store.rename("North", "Up")
    assert store.load(1).match.record.players == ("Up", "South")
    store.rename("Up", "North")
    assert reads(store) == before
    store.reveal()
    assert store.seq == seq + 4
    assert_is_won(store)


def test_a_game_with_no_secret_is_withheld_too(store):
    match = games.tutankhamun(1)
    store.delete(1)
    store.start(match.undo())
    earlier = store.backups.path(store.back_up())
    store.change(match, withhold=True)
    later = store.backups.path(store.back_up())
    assert (store.record(2), store.is_secret(earlier), store.is_secret(later)) == (
        match.undo().record,
        False,
        True,
    )
    store.reveal()
    assert (store.record(2), store.is_secret(later)) == (match.record, False)


@pytest.mark.parametrize("event", ["start", "resume", "restore", "kill", "damage"])
def test_nothing_in_the_wait_loses_the_change(store, event, tmp_path):
    store.change(WON, withhold=True)
    if event == "kill":
        with open_store(Folder(image_of(store.folder.path, tmp_path / "image"))) as after:
            assert after.seq == store.seq
            assert_is_won(after)
        return
    if event == "start":
        store.start(game("kobolde"))
    elif event == "resume":
        store.resume(store.load(1))
    elif event == "restore":
        with store.preparing(store.backups.path(store.back_up())) as prepared:
            store.restore(prepared)
    else:
        store.folder.database.unlink()
        store.save()
        assert store.settings.rescue
        assert not store.summary(1)["over"]
        store.reveal()
    assert_is_won(store)


def test_an_undo_in_the_wait_leaves_no_result(store):
    before = reads(store)
    store.change(WON, withhold=True)
    store.change(WON.undo())
    assert reads(store) == before


def test_no_automatic_backup_is_made_in_the_wait(store):
    store.change(WON, withhold=True)
    with automatic_backups(store, lambda job: None):
        time.sleep(LOOK_SECONDS + 0.6)
        assert store.backups.listing() == []
        store.reveal()
        (made,) = until(store.backups.listing)
    assert not store.is_secret(store.backups.path(made["name"]))


def test_a_correction_can_be_taken_back_until_the_game_changes(store):
    actions = store.game.match.record.actions
    other = store.keep(games.tutankhamun(1, players=3))
    for ending in (lambda: store.change(WON.undo()), lambda: store.resume(store.load(other))):
        store.change(WON.undo(2), correction=True)
        playing = store.game
        store.rename("East", "West")
        store.save(replace(store.settings, last=None), {"04A1A2A3": "kobolde/section"})
        assert store.game is playing
        store.rename("West", "East")
        store.rename("North", "Up")
        store.rename("Up", "North")
        assert store.settings.before_correction == actions
        ending()
        assert store.settings.before_correction is None


def test_a_game_that_changed_after_it_was_loaded_is_resumed_as_it_is_now(store):
    store.start(game("tutankhamun"))
    loaded = store.load(1)
    store.rename("North", "Up")
    store.resume(loaded)
    assert store.game.match.record.players == ("Up", "South")
    loaded = store.load(2)
    store.delete(2)
    with pytest.raises(NotFound):
        store.resume(loaded)


def test_settings_come_back_typed_and_strange_ones_do_no_harm(tmp_path):
    folder, pad = Folder(tmp_path), PadCalibration((1.0, 2.0, 3.0, 4.5), ("red", "green", "blue", "yellow"))
    with open_store(folder) as store:
        store.save(Settings().put(PAD, pad))
    strange = {"verdict_delay_ms": '"soon"', "names": "[1]", "rescue": "3", "unheard_of": "11"}
    run_sql(folder.database, "INSERT INTO settings VALUES " + ", ".join(map(str, strange.items())))
    with open_store(folder) as store:
        assert store.settings == Settings(others={"unheard_of": 11}).put(PAD, pad)
        assert store.settings.get(PAD) == pad
        store.save(replace(store.settings, last="kobolde"))
    with closing(sqlite3.connect(folder.database)) as db:
        assert strange.items() <= dict(db.execute("SELECT * FROM settings")).items()


def test_the_log_is_emptied_in_a_pause_and_not_by_a_move(store):
    jobs, file = SimpleQueue(), store.folder.database
    written = file.stat().st_mtime_ns
    sizes = []
    with automatic_backups(store, jobs.put):
        for _ in range(3):
            for _ in range(CHECKPOINT_AFTER):
                store.save()
            assert file.stat().st_mtime_ns == written
            while file.stat().st_mtime_ns == written:
                jobs.get(timeout=30)()
            written = file.stat().st_mtime_ns
            sizes.append(file.with_name(file.name + "-wal").stat().st_size)
    assert sizes[0] == sizes[-1]
