"""Changes to the stored games, any of which may touch the game in play."""

from companion.engine import Match, Message
from companion.engine.record import Dates
from companion.store import Prepared, Store
from companion.table.announcer import Announcer
from companion.table.commands import Tell
from companion.table.play import GameInPlay
from companion.table.view import GameView
from companion.voice import script


class HistoryEditor:
    """For the writer's thread."""

    def __init__(self, store: Store, game: GameInPlay, announcer: Announcer) -> None:
        self._store, self._game, self._announcer = store, game, announcer

    def add(self, match: Match, dates: Dates | None = None) -> int:
        """Adds a game that was played elsewhere, and returns its number."""
        return self._store.keep(GameView.of(match).match, dates)

    def resume(self, game_id: int) -> None:
        saved = self._store.load(game_id)
        game = GameView.of(saved.match)
        self._store.resume(saved)
        self._game.put_on_table(game, script.resumed)

    def restore(self, prepared: Prepared) -> None:
        self._store.restore(prepared)
        saved = self._store.game
        self._game.put_on_table(GameView.of(saved.match) if saved else None, script.resumed)
        restored = Message("restored", "The backup is restored. What it replaced is among the backups.")
        self._announcer.add(Tell(restored), secret=False)

    def delete(self, game_id: int) -> None:
        self._store.delete(game_id)
        self._game.reload()

    def rename(self, old: str, new: str) -> None:
        self._store.rename(old, new)
        self._game.reload()

    def retitle(self, game_id: int, title: str, everywhere: bool) -> None:
        self._store.retitle(game_id, title, everywhere)
        self._game.reload()
