"""Keeps memory and disk alike, through failed writes, damage, upgrades and restores. The disk comes first."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from companion.engine import Message, Refusal
from companion.settings import Rescue, Rows, Settings
from companion.store import backups, files, rows
from companion.store import settings as stored
from companion.store.backups import Backups, Prepared
from companion.store.database import Database, editing
from companion.store.dates import Calendar, DateSource
from companion.store.errors import CannotSave, Damaged, damaged, explained
from companion.store.folder import Folder
from companion.store.games import Games, Write
from companion.store.history import History
from companion.store.settings import Contents, Tags

log = logging.getLogger(__name__)


@contextmanager
def open_store(folder: Folder, dates: DateSource | None = None) -> Iterator["Store"]:
    """Locks the folder and opens its store, or a new one in the place of a damaged one."""
    with folder.locked(), closing(Store(folder, dates or DateSource())) as store:
        store.open()
        yield store


class Store:
    """The settings and the tags, with the `games`, their `history` and the `backups`.

    One thread makes the changes. Each is one transaction that raises `seq`, and is on disk when it returns;
    or it raises a refusal and has changed nothing. Any thread may read.
    """

    def __init__(self, folder: Folder, dates: DateSource) -> None:
        self.folder, self.database, self.calendar = folder, Database(folder.database), Calendar(dates)
        self.games, self.history = Games(self), History(self.database)
        self.backups = Backups(folder, self.database, self.calendar)
        self.contents = Contents()
        self.fault: Message | None = None
        """Why the last change could not be saved."""
        self._damage: Damaged | None = None
        """Found, and not yet set aside."""
        self._only_in_memory = False

    @property
    def seq(self) -> int:
        return self.contents.seq

    @property
    def settings(self) -> Settings:
        return self.contents.settings

    @property
    def tags(self) -> Mapping[str, str]:
        """The piece of each UID."""
        return self.contents.tags

    @property
    def size(self) -> int:
        """How much there is to lose: the tags, and the games that were ever begun."""
        return len(self.tags) + self.games.highest_id

    def save(
        self,
        settings: Settings | None = None,
        tags: Tags | None = None,
        write: Write | None = None,
        shown: bool = True,
    ) -> None:
        """Takes whole new settings, the tags that change, and a change to the games. `shown` raises `seq`."""
        changes = settings.changes_from(self.settings) if settings else {}
        self._attempt(lambda: self._commit(self.seq + shown, write, changes, tags))

    def save_quietly(self, write: Write | None = None) -> None:
        """For what the state does not show: `seq` stays, and a disk that fails raises nothing."""
        self._try(lambda: self._commit(self.seq, write, {}))

    def correct_dates(self) -> None:
        """Every commit corrects the dates that were given in doubt, if it can."""
        if self.calendar.corrections():
            self.save_quietly()

    def _commit(self, seq: int, write: Write | None, changes: Rows, tags: Tags | None = None) -> None:
        new = replace(self.contents, seq=seq)
        self.folder.reserve(seq)
        with self.database.writing() as db:
            rows.redate(db, dates := self.calendar.corrections())
            if write and (game := write(db)):
                new = replace(new, game_id=game.id, game=game, unavailable=None)
            elif write and not rows.exists(db, new.game_id):
                new = replace(new, game_id=None, game=None, unavailable=None)
            if dates and new.game:
                new = replace(new, game=replace(new.game, dates=rows.dates_of(db, new.game.id)))
            in_play = {} if new.game_id == self.contents.game_id else {"game": new.game_id}
            stored.write(db, {**changes, **in_play, "seq": seq}, tags)
        self.folder.note_saved(seq)
        self.calendar.corrected(dates)
        known = {uid: piece for uid, piece in {**self.tags, **tags}.items() if piece} if tags else self.tags
        self.contents = replace(new, settings=self.settings.updated(changes), tags=known)

    # Another file in the database's place

    def restore(self, prepared: Prepared) -> None:
        """The database becomes a backup itself. A rescue keeps what the table has, and adds what it lost."""

        def swap() -> None:
            rescue = self.settings.rescue
            with editing(prepared.path) as db:
                if rescue and rescue.started_anew and rescue.backup == prepared.name:
                    with self.database.reading() as current:
                        backups.merge(current, db)
                seq = max(self.seq, stored.read_rows(db)["seq"]) + 1
                stored.write(db, {"seq": seq, "rescue": None, "made": None})
                rows.skip_ids(db, self.games.highest_id)
                contents = stored.read(db)
            self.folder.reserve(seq)
            self._replace_file(prepared.path, "before-restore", contents)
            self.folder.note_saved(seq)

        self._attempt(swap)
        self.history = History(self.database)
        with self.database.reading() as db:
            self.games.take_stock(db)
        self.games.tidy_up()

    def _replace_file(self, draft: Path, kind: str, contents: Contents) -> None:
        """One rename, so that a power cut leaves either file whole."""
        with editing(draft) as db:
            db.execute("PRAGMA journal_mode = WAL")
        with explained():
            files.sync(draft)
        with self.database.closed(), self.backups.retiring(self.seq, kind):
            draft.replace(self.database.path)
            self.contents, self.database.is_old = contents, False

    # Opening, closing and damage

    def open(self) -> None:
        self.backups.finish_retiring()
        try:
            had_log = self.database.log_size > 0
            self.database.open()
            with self.database.reading() as db:
                self.contents = stored.read(db)
                self.games.take_stock(db)
            # SQLite takes damage in its log for the log's end, and says nothing.
            if had_log and self.seq < self.folder.last_seq():
                with suppress(CannotSave):
                    self.backups.make("automatic")
                raise damaged("its latest changes cannot be read")
        except Damaged as damage:
            self._condemn(damage)
        else:
            self.database.connect()
            if self.seq < self._seen_seq() or (not self.seq and any(self.folder.path.glob("damaged-*"))):
                self._offer_backup(started_anew=not self.seq)  # the file was deleted, or swapped for an older
        self._try(lambda: None)
        self.games.tidy_up()

    def close(self) -> None:
        if self.database.meddled_with:  # closing writes the log into the file
            self.check()
        self.database.close()

    def check(self) -> None:
        """For the writer, after a reader ran into damage."""
        self._try(self.database.check)

    def _attempt(self, step: Callable[[], object]) -> None:
        """Takes the step on a sound database of the current format, which may have to be a new one."""
        try:
            try:
                if self.database.meddled_with:
                    self.database.check()
                self._repair()
                step()
            except Damaged as damage:
                self._condemn(damage)
                self._repair()
                step()
        except CannotSave as refusal:
            self.fault = refusal.message
            raise
        self.fault = None

    def _try(self, step: Callable[[], object]) -> None:
        with suppress(Refusal):  # it shows as `fault`, and the next change tries again
            self._attempt(step)

    def _condemn(self, damage: Damaged) -> None:
        self._damage = damage
        self._offer_backup(started_anew=True)

    def _seen_seq(self) -> int:
        return max(self.folder.last_seq(), self.backups.highest_seq())

    def _offer_backup(self, started_anew: bool) -> None:
        seq = max(self.seq, self._seen_seq(), self.folder.highest_seq())
        name, highest_id = self.backups.newest()
        settings = replace(self.settings, rescue=Rescue(name, started_anew))
        self.contents, self._only_in_memory = replace(self.contents, seq=seq, settings=settings), True
        self.games.highest_id = max(self.games.highest_id, highest_id)

    def _repair(self) -> None:
        """Sets a damaged database aside, migrates an old one, and writes what is only in memory."""
        if self._damage:
            aside = self.database.set_aside()
            log.warning("%s It is set aside in %s.", self._damage, aside)
            self._damage = None
            if self.settings.rescue and (offered := self.settings.rescue.backup):
                with suppress(OSError):  # so that it outlives an offer that is declined by mistake
                    (aside / offered).hardlink_to(self.backups.directory / offered)
        if self._only_in_memory:
            self.database.open()
        if self.database.is_old:
            with explained(), files.draft_in(self.folder.path) as draft:
                with self.database.reading() as db:
                    backups.copy(db, draft)
                self._replace_file(draft, "before-upgrade", self.contents)
        if self._only_in_memory:
            everything = {**self.settings.changes_from(Settings()), "game": self.contents.game_id}
            self._commit(self.seq + 1, self.games.write_again, everything, self.tags)
            self._only_in_memory = False
