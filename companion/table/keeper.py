"""Automatic backups, which also find damage that play has not run into."""

import logging
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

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
    kept, rested, pause = 0, 0.0, float(LOOK_SECONDS)
    while not stop.wait(pause):
        state, began = table.feed.state, time.monotonic()
        if table.ledger.clock.in_doubt:
            table.writer.post(table.correct_dates)
        # While a backup is on offer, new ones must not push it out.
        if state["seq"] != kept and not state["rescue"] and (state["over"] or began >= rested):
            _back_up(table)
            kept, rested = state["seq"], began + REST_SECONDS
        pause = max(LOOK_SECONDS, 100 * (time.monotonic() - began))


def _back_up(table: Table) -> None:
    ledger = table.ledger
    try:
        if shutil.disk_usage(ledger.folder.path).free > 4 * ledger.database.path.stat().st_size:
            ledger.back_up("automatic")
    except Damaged:
        table.writer.post(ledger.check)
    except (CannotSave, OSError) as error:
        log.warning("No automatic backup was made. %s", error)
