"""What the store promises the table: corrections, settings, and a log that is emptied between moves."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from queue import SimpleQueue

import pytest

from companion.sensors.pad import PAD, PadCalibration
from companion.settings import Settings, Stored
from companion.store.automatic import automatic_backups
from companion.store.database import CHECKPOINT_AFTER
from companion.store.folder import Folder
from companion.store.store import open_store
from tests.store import games
from tests.store.helpers import run_sql

WON = games.kobolde(1, crystals_to_win=1)


@pytest.fixture
def store(tmp_path):
    """The next step wins its game."""
    with open_store(Folder(tmp_path / "data")) as opened:
        opened.games.start(WON.undo())
        yield opened


def test_a_correction_can_be_taken_back_until_its_game_changes(store):
    record, games_ = store.games.current.match.record, store.games
    other = games_.add([(games.tutankhamun(1, players=3), None, None)])
    games_.change(WON.undo(2), before_correction=record)
    playing = games_.current
    games_.rename("East", "West")
    store.save(replace(store.settings, last=None), {"04A1A2A3": "kobolde/section"})
    assert games_.current is playing
    games_.rename("North", "Up")
    games_.resume(store.history.load(other))
    assert games_.current.before_correction is None
    games_.resume(store.history.load(1))
    assert games_.current.before_correction == replace(record, players=("Up", "South"))
    games_.change(WON.undo())
    assert games_.current.before_correction is store.history.load(1).before_correction is None


def test_a_sensor_keeps_a_row_that_the_store_does_not_know(store):
    faces = Stored("die", tuple, ())
    store.save(store.settings.put(faces, (1, 6)))
    backup = store.backups.path(store.backups.make())
    store.save(store.settings.put(faces, None))
    assert store.settings.get(faces) == ()
    with store.backups.preparing(backup) as prepared:
        store.restore(prepared)
    assert store.settings.get(faces) == (1, 6)
    for taken in ("volume", "game"):
        with pytest.raises(ValueError, match=taken):
            Stored(taken, int, 0)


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
