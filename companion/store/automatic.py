"""What the store does unasked: backups, which also find damage, and emptying its log between moves."""

import logging
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from companion.store.database import check
from companion.store.errors import CannotSave, Damaged
from companion.store.store import Store

TICK_SECONDS = 0.25
LOOK_SECONDS = 2
REST_SECONDS = 300
"""Between backups, unless a game has ended."""

Post = Callable[[Callable[[], object]], object]

log = logging.getLogger(__name__)


@contextmanager
def automatic_backups(store: Store, post: Post) -> Iterator[None]:
    """Looks after the store from a thread of its own. `post` runs a job on the writer's."""
    stop = Event()
    thread = Thread(target=_look_after, args=(store, post, stop), name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(0.3)  # an unfinished backup is only a draft


def _look_after(store: Store, post: Post, stop: Event) -> None:
    seq, next_look, rested = 0, time.monotonic() + LOOK_SECONDS, 0.0
    kept_seq = kept_game = None
    while not stop.wait(TICK_SECONDS):
        # Just after a move is when the next one is furthest away.
        if seq == (seq := store.seq) and store.database.wants_checkpoint:
            post(store.database.checkpoint)
        if (now := time.monotonic()) < next_look:
            continue
        if store.calendar.corrections():
            post(store.correct_dates)
        finished = game.id if (game := store.games.current) and game.match.state.over else None
        if seq not in (0, kept_seq) and (finished not in (None, kept_game) or now >= rested):
            kept_seq = seq if _back_up(store, post) else None
            kept_game, rested = finished, now + REST_SECONDS
        next_look = time.monotonic() + max(LOOK_SECONDS, 100 * (time.monotonic() - now))


def _back_up(store: Store, post: Post) -> bool:
    try:
        if store.seq <= store.backups.highest_seq():  # mere restarts must not push the older ones out
            with store.backups.lock, store.database.reading() as db:
                check(db)
        elif shutil.disk_usage(store.folder.path).free > 4 * store.database.size:
            store.backups.make("automatic")
        else:
            log.warning("No automatic backup was made: play needs the room that is left on the disk.")
            return False
    except Damaged:
        post(store.check)
    except (CannotSave, OSError) as error:
        log.warning("No automatic backup was made. %s", error)
        return False
    return True
