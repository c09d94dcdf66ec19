"""The changes that the table makes to its games."""

from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Connection
from typing import Any

from companion.engine import Match
from companion.store import contents, games
from companion.store.folder import Folder
from companion.store.games import Saved
from companion.table.safe import Safe, Settings, Tags


@contextmanager
def open_ledger(folder: Folder) -> Iterator["Ledger"]:
    with folder.locked():
        ledger = Ledger(folder)
        try:
            ledger.load()
            yield ledger
        finally:
            ledger.close()


class Ledger(Safe):
    def setting_with(self, name: str, key: str, value: Any) -> Settings:
        """A setting that is an object, with one entry changed, or removed if the value is empty."""
        return contents.merged(self.setting(name, {}), {key: value or None})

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
            games.update(db, saved, same, self.clock.now(), self.game.match)
            if match.state.over and not self.game.match.state.over:
                self.clock.note(saved.id, "ended")
            return saved

        self._commit(write, settings, tags)

    def resume(self, game_id: int) -> None:
        # Read apart from the change: one game that cannot be replayed does not condemn the rest.
        with self.database.reading() as db:
            game = games.load(db, game_id)
        self._commit(lambda db: game)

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
