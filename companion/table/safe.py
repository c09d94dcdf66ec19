"""Keeps memory and disk alike, through failed writes, damage and restores. The disk comes first."""

import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from companion.engine import Match, Message
from companion.store import backups, contents, files, games
from companion.store.contents import Contents
from companion.store.database import Database, untouched
from companion.store.errors import CannotSave, Damaged, damaged, explained
from companion.store.folder import Folder
from companion.store.games import Saved
from companion.table.clock import Clock

Settings = Mapping[str, Any]
Tags = Mapping[str, str | None]

log = logging.getLogger(__name__)


class Safe:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.database = Database(folder.database)
        self.backups = backups.Backups(folder.backups)
        self.clock = Clock()
        self.contents = Contents({}, {}, None)
        self.fault: Message | None = None
        """Why the last change could not be saved."""
        self._damage: Damaged | None = None
        """Found, and not yet set aside."""
        self._only_in_memory = False

    @property
    def seq(self) -> int:
        return int(self.contents.settings.get("seq", 0))

    @property
    def game(self) -> Saved | None:
        return self.contents.game

    def setting(self, name: str, default: Any = None) -> Any:
        return self.contents.settings.get(name, default)

    def load(self) -> None:
        try:
            self._read()
        except Damaged as damage:
            self._condemn(damage)
            return self._mend(lambda: None)
        self.database.connect()
        if self.seq < self._seen_seq() or (not self.seq and self.database.was_ever_set_aside):
            self._offer_backup()  # the file was deleted, or an older one was put in its place
            self._mend(lambda: self.save({"rescue": self.setting("rescue")}))
        return None

    def _read(self) -> None:
        had_log = self.database.has_log
        self.database.open()
        with untouched(self.database.path) as db:
            self.contents = contents.read(db)
        # SQLite takes damage in its log for the log's end, and says nothing.
        if had_log and self.seq < self.folder.last_seq():
            with suppress(CannotSave):
                self.back_up("automatic")
            raise damaged("its latest changes cannot be read")

    def close(self) -> None:
        if self.database.meddled_with:  # closing writes the log into the file
            self.check()
        self.database.close()

    # Changes

    def save(self, settings: Settings | None = None, tags: Tags | None = None) -> None:
        """None as a value removes a setting or a tag."""
        self._commit(lambda db: self.game, settings, tags)

    def _add(self, db: Connection, match: Match, was: Saved | None = None) -> Saved:
        saved = games.add(db, match, self.clock.now(), self.clock.sure, was)
        self.clock.note(saved.id, "started")
        if match.state.over:
            self.clock.note(saved.id, "ended")
        return saved

    def _commit(
        self,
        write: Callable[[Connection], Saved | None],
        settings: Settings | None = None,
        tags: Tags | None = None,
    ) -> None:
        """`write` returns the game that is in play afterwards."""
        self._attempt(lambda: self._transact(write, settings or {}, tags or {}))

    def _attempt(self, step: Callable[[], object]) -> None:
        """Takes the step on a sound database, which may have to be a new one."""
        try:
            try:
                if self.database.meddled_with:
                    self.database.check()
                self._rebuild()
                step()
            except Damaged as damage:
                self._condemn(damage)
                self._rebuild()
                step()
        except CannotSave as refusal:
            self.fault = refusal.message
            raise
        self.fault = None

    def _transact(self, write: Callable[[Connection], Saved | None], settings: Settings, tags: Tags) -> None:
        changes = {"seq": self.seq + 1, **settings}
        self.folder.reserve(changes["seq"])
        with self.database.writing() as db:
            game = write(db)
            if game is not self.game:
                changes = {"game": game and game.id, "before_correction": None} | changes
            contents.write(db, changes, tags)
            dates = self.clock.corrections()
            for (game_id, column), date in dates.items():
                games.redate(db, game_id, column, date)
        self.folder.note_saved(changes["seq"])
        if dates:
            self.clock.forget()
        old = self.contents
        self.contents = Contents(
            contents.merged(old.settings, changes), contents.merged(old.tags, tags), game
        )

    # Backups and damage

    def back_up(self, kind: str) -> str:
        """Safe on any thread."""
        with self.database.reading() as db:
            offered = self.setting("rescue", {}).get("backup")
            return self.backups.make(db, self.seq, kind, self.clock.now(), offered)

    def restore(self, path: Path) -> None:
        """What it replaces is kept as a backup."""
        with backups.opened(path) as source, explained(), files.draft_in(self.folder.path) as draft:
            backups.copy(source, draft)
            self._attempt(lambda: self.back_up("before-restore"))
            self._take_over(draft)
        self.clock.forget()

    def _take_over(self, draft: Path) -> None:
        # The revision is raised in the draft, so that one atomic step brings both.
        prepared = Database(draft)
        try:
            with prepared.writing() as db:
                seq = max(self.seq, contents.read(db).settings.get("seq", 0)) + 1
                contents.write(db, {"seq": seq, "rescue": None}, {})
                restored = contents.read(db)
            self.folder.reserve(seq)
            self.database.overwrite_with(db)
        finally:
            prepared.close()
        self.folder.note_saved(seq)
        self.contents = restored

    def check(self) -> None:
        """After a reader ran into damage. One game that cannot be replayed does not condemn the rest."""
        self._mend(self.database.check)

    def _mend(self, step: Callable[[], object]) -> None:
        with suppress(CannotSave):  # it shows as `fault`, and the next change tries again
            self._attempt(step)

    def _condemn(self, damage: Damaged) -> None:
        self._damage = damage
        self._offer_backup()

    def _seen_seq(self) -> int:
        return max(self.folder.last_seq(), self.backups.highest_seq())

    def _offer_backup(self) -> None:
        seq = max(self.seq, self._seen_seq(), self.folder.highest_seq())
        offer = {"seq": seq, "rescue": {"backup": self.backups.newest()}}
        self.contents = replace(self.contents, settings=contents.merged(self.contents.settings, offer))

    def _rebuild(self) -> None:
        """Sets a damaged database aside, and starts another with all that is in memory."""
        if self._damage:
            aside = self.database.set_aside()
            log.warning("%s It is set aside in %s.", self._damage, aside)
            self._damage, self._only_in_memory = None, True
            if offered := self.setting("rescue")["backup"]:
                with suppress(OSError):  # so that it outlives an offer that is declined by mistake
                    (aside / offered).hardlink_to(self.backups.directory / offered)
        if self._only_in_memory:
            self.database.open()
            self.clock.forget()
            game, settings = self.game, {**self.contents.settings, "seq": self.seq + 1}
            self._transact(lambda db: game and self._add(db, game.match, game), settings, self.contents.tags)
            self._only_in_memory = False
