"""Automatic backups, which also find damage that play has not run into."""

import logging
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from companion.store.database import check
from companion.store.errors import CannotSave, Damaged
from companion.table.table import Table

LOOK_SECONDS = 2
REST_SECONDS = 300
"""Between backups, unless a game has ended."""

log = logging.getLogger(__name__)


@contextmanager
def keeping(table: Table) -> Iterator[None]:
    stop = Event()
    thread = Thread(target=_keep, args=(table, stop), name="keeper", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(0.3)  # an unfinished backup is only a draft


def _keep(table: Table, stop: Event) -> None:
    ledger = table.ledger
    kept, kept_game, rested, pause = None, None, 0.0, float(LOOK_SECONDS)
    while not stop.wait(pause):
        state, began = table.feed.state, time.monotonic()
        ledger.folder.announce()
        if ledger.clock.in_doubt:
            table.writer.post(table.correct_dates)
        finished = state["id"] if state["over"] else None
        if state["seq"] not in (0, kept) and (finished not in (None, kept_game) or began >= rested):
            kept = state["seq"] if _back_up(table) else None
            kept_game, rested = finished, began + REST_SECONDS
        pause = max(LOOK_SECONDS, 100 * (time.monotonic() - began))


def _back_up(table: Table) -> bool:
    ledger = table.ledger
    try:
        if ledger.seq <= ledger.backups.highest_seq():  # mere restarts must not push the older ones out
            with ledger.database.reading() as db:
                check(db)
        elif shutil.disk_usage(ledger.folder.path).free > 4 * ledger.database.size:
            ledger.back_up("automatic")
        else:
            log.warning("No automatic backup was made: play needs the room that is left on the disk.")
            return False
    except Damaged:
        table.writer.post(ledger.check)
    except (CannotSave, OSError) as error:
        log.warning("No automatic backup was made. %s", error)
        return False
    return True
