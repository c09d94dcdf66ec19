"""What the table knows for good. Each change is on disk before it is in memory."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from companion.engine import Match, Message
from companion.store import backups, contents, files, games
from companion.store.contents import Contents
from companion.store.database import Database, check, untouched
from companion.store.errors import CannotSave, Damaged, explained
from companion.store.folder import Folder
from companion.store.games import Saved
from companion.table.clock import Clock

Settings = Mapping[str, Any]
Tags = Mapping[str, str | None]

log = logging.getLogger(__name__)


@contextmanager
def open_ledger(folder: Folder) -> Iterator["Ledger"]:
    with folder.locked():
        ledger = Ledger(folder)
        try:
            ledger.load()
            yield ledger
        finally:
            ledger.database.close()


class Ledger:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.database = Database(folder.database)
        self.backups = backups.Backups(folder.backups)
        self.clock = Clock()
        self.contents = Contents({}, {}, None)
        self.fault: Message | None = None
        """Why the last change could not be saved."""

    @property
    def seq(self) -> int:
        return int(self.contents.settings.get("seq", 0))

    @property
    def game(self) -> Saved | None:
        return self.contents.game

    def setting(self, name: str, default: Any = None) -> Any:
        return self.contents.settings.get(name, default)

    def setting_with(self, name: str, key: str, value: Any) -> Settings:
        """A setting that is an object, with one entry changed, or removed if the value is empty."""
        return contents.merged(self.setting(name, {}), {key: value or None})

    def load(self) -> None:
        try:
            self.database.open()
            with untouched(self.database.path) as db:
                self.contents = contents.read(db)
        except Damaged as damage:
            return self.rescue(damage)
        self.database.connect()
        if not self.seq and (self.folder.highest_seq() or self.backups.newest()):
            self._begin_again()  # the file was deleted
        return None

    # Changes

    def save(self, settings: Settings | None = None, tags: Tags | None = None) -> None:
        """None as a value removes a setting or a tag."""
        self._commit(lambda db: self.game, settings, tags)

    def start(self, match: Match) -> None:
        setup = {
            key: value for key, value in match.record.json().items() if key in ("players", "options", "bots")
        }
        settings = {"last": match.game.id, "setups": self.setting_with("setups", match.game.id, setup)}
        self._commit(lambda db: self._add(db, match), settings)

    def keep(self, match: Match) -> int:
        """Adds a game to the history alone."""
        game_id = 0

        def write(db: Connection) -> Saved | None:
            nonlocal game_id
            game_id = self._add(db, match).id
            return self.game

        self._commit(write)
        return game_id

    def _add(self, db: Connection, match: Match) -> Saved:
        saved = games.add(db, match, self.clock.now(), self.clock.sure)
        self.clock.note(saved.id, "started")
        if match.state.over:
            self.clock.note(saved.id, "ended")
        return saved

    def change(
        self, match: Match, together: bool = False, settings: Settings | None = None, tags: Tags | None = None
    ) -> None:
        """The game in play has other actions now. `together` joins the new ones for the undo button."""

        def write(db: Connection) -> Saved:
            assert self.game
            old, new = self.game.match.record.actions, match.record.actions
            same = next(
                (n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new))
            )
            joined = {number for number in self.game.joined if number <= same}
            saved = Saved(
                self.game.id,
                match,
                frozenset(joined.union(range(same + 2, len(new) + 1) if together else ())),
            )
            games.update(db, saved, same, self.clock.now())
            if match.state.over and not self.game.match.state.over:
                self.clock.note(saved.id, "ended")
            return saved

        self._commit(write, settings, tags)

    def resume(self, game_id: int) -> None:
        self._commit(lambda db: games.load(db, game_id))

    def delete(self, game_id: int) -> None:
        def write(db: Connection) -> Saved | None:
            games.delete(db, game_id)
            return None if self.game and self.game.id == game_id else self.game

        self._commit(write)

    def rename(self, old: str, new: str) -> None:
        def write(db: Connection) -> Saved | None:
            games.rename(db, old, new)
            return self.game and games.load(db, self.game.id)

        setups = {
            game: setup | {"players": [new if name == old else name for name in setup["players"]]}
            for game, setup in self.setting("setups", {}).items()
        }
        self._commit(write, {"setups": setups})

    def _commit(
        self,
        write: Callable[[Connection], Saved | None],
        settings: Settings | None = None,
        tags: Tags | None = None,
    ) -> None:
        """`write` returns the game that is in play afterwards."""
        try:
            try:
                self._transact(write, settings or {}, tags or {})
            except Damaged as damage:
                self.rescue(damage)
                self._transact(write, settings or {}, tags or {})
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
            return self.backups.make(db, self.seq, kind, self.clock.now())

    def restore(self, path: Path) -> None:
        """What it replaces is kept as a backup."""
        with backups.opened(path) as source, explained(), files.draft_in(self.folder.path) as draft:
            backups.copy(source, draft)
            try:
                self.back_up("before-restore")
            except Damaged as damage:
                self.rescue(damage)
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
        self.contents = restored

    def check(self) -> None:
        """After a reader ran into damage. One game that cannot be replayed does not condemn the rest."""
        try:
            with self.database.reading() as db:
                check(db)
        except Damaged as damage:
            self.rescue(damage)

    def rescue(self, damage: Damaged) -> None:
        """Sets the database aside, and starts another with all that is in memory."""
        aside = self.database.set_aside()
        log.warning("%s It is set aside in %s.", damage, aside)
        self.database.open()
        self._begin_again()

    def _begin_again(self) -> None:
        old, self.contents = self.contents, replace(self.contents, game=None)
        seq = max(self.seq, self.folder.highest_seq()) + 1
        settings = {**old.settings, "seq": seq, "rescue": {"backup": self.backups.newest()}}
        settings.pop("game", None)
        self.clock.forget()
        try:
            self._transact(lambda db: old.game and self._add(db, old.game.match), settings, old.tags)
        except CannotSave:
            self.contents = old
            raise
