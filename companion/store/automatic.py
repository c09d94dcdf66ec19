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
    thread = Thread(target=Caretaker(store, post).run, args=(stop,), name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(0.3)  # an unfinished backup is only a draft


class Caretaker:
    """Decides when a backup or a checkpoint is due."""

    def __init__(self, store: Store, post: Post) -> None:
        self._store, self._post = store, post
        self._kept_seq: int | None = None
        self._kept_game: int | None = None
        self._rested = 0.0

    def run(self, stop: Event) -> None:
        store, seq, next_look = self._store, 0, time.monotonic() + LOOK_SECONDS
        while not stop.wait(TICK_SECONDS):
            # Just after a move is when the next one is furthest away.
            if seq == (seq := store.seq) and store.database.wants_checkpoint:
                self._post(store.database.checkpoint)
            if (began := time.monotonic()) >= next_look:
                self._look(began)
                next_look = time.monotonic() + max(LOOK_SECONDS, 100 * (time.monotonic() - began))

    def _look(self, now: float) -> None:
        store = self._store
        if store.calendar.corrections():
            self._post(store.correct_dates)
        seq, game = store.seq, store.games.current
        finished = game.id if game and game.match.state.over else None
        just_ended = finished not in (None, self._kept_game)
        if seq not in (0, self._kept_seq) and (just_ended or now >= self._rested):
            self._kept_seq = seq if self._back_up() else None
            self._kept_game, self._rested = finished, now + REST_SECONDS

    def _back_up(self) -> bool:
        store = self._store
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
            self._post(store.check)
        except (CannotSave, OSError) as error:
            log.warning("No automatic backup was made. %s", error)
            return False
        return True
