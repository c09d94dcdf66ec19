"""Changes to the stored games, any of which may touch the game in play."""

from collections.abc import Mapping
from typing import Any

from companion.engine import Illegal, Match, Message, Record
from companion.engine.corrections import correct
from companion.engine.record import Dates
from companion.plugins import blamed_on
from companion.sensors.commands import Tell
from companion.store import titles
from companion.store.backups import Prepared
from companion.store.store import Store
from companion.table import setups
from companion.table.announcer import Announcer
from companion.table.play import GameInPlay, Stale
from companion.table.view import GameView
from companion.voice import script


class HistoryEditor:
    """For the writer's thread."""

    def __init__(self, store: Store, game: GameInPlay, announcer: Announcer) -> None:
        self._store, self._game, self._announcer = store, game, announcer

    def add(self, match: Match, dates: Dates | None = None) -> int:
        """Adds a game that was played elsewhere, and returns its number."""
        game_id = self._store.games.add([(GameView.of(match).match, dates, None)])
        self._game.beginners.note(match)
        return game_id

    def resume(self, game_id: int) -> None:
        saved = self._store.history.load(game_id)
        game = GameView.of(saved.match)
        self._store.games.resume(saved)
        self._game.put_on_table(game, script.resumed)

    def correct(self, game_id: int, played: int, change: Any) -> GameView:
        """A game that keeps no secret, as it was seen after `played` actions. The game in play goes on."""
        saved = self._store.history.load(game_id)
        if saved.match.state.secret:
            raise Illegal("no_preview", "Trying changes out would give away what is hidden in this game.")
        if played != len(saved.match.record.actions):
            raise Stale("changed_meanwhile", "Somebody has changed this game meanwhile. Look, and try again.")
        if (current := self._store.games.current) and current.id == game_id:
            self._game.correct(change)
            return GameView.of(self._game.match)
        with blamed_on(saved.match.game):
            game = GameView.of(correct(saved.match, change).match)
        self._store.games.amend(saved, game.match)
        return game

    def set_date(self, game_id: int, started: int) -> None:
        self._store.games.set_date(game_id, started)

    def restore(self, prepared: Prepared) -> None:
        self._store.restore(prepared)
        self._game.beginners.reload()
        saved = self._store.games.current
        self._game.put_on_table(GameView.of(saved.match) if saved else None, script.resumed)
        restored = Message("restored", "The backup is restored. What it replaced is among the backups.")
        self._announcer.add(Tell(restored), secret=False)

    def delete(self, game_id: int) -> None:
        self._store.games.delete(game_id)
        self._game.beginners.reload()
        self._game.reload()

    def rename(self, old: str, new: str) -> None:
        self._store.games.rename(old, new, setups.renamed(self._store.settings, old, new))
        self._game.beginners.reload()
        self._game.reload()

    def retitle(self, game_id: int, title: str, everywhere: bool) -> None:
        """Of one game, or of all that share its title. A new spelling is always for all of them."""
        store, settings = self._store, self._store.settings
        match = store.history.load(game_id).match
        game, seats = match.game, len(match.record.players)
        option, old = titles.option(game, seats, title), titles.key_in(game, match.record.options, seats)
        sharing = store.history.games_of(game.id, old)
        chosen = sharing if everywhere or titles.key_in(game, option, seats) == old else [game_id]
        setup = settings.setups.get(game.id)
        if setup and chosen == sharing and titles.key_in(game, setup["options"], seats) == old:
            settings = settings.with_options(game.id, {**setup["options"], **option})
        store.games.retitle(chosen, game, option, settings)
        self._game.reload()

    def keep_analysis(self, game_id: int, record: Record, analysis: Mapping[str, object]) -> None:
        self._store.games.keep_analysis(game_id, record, analysis)

    def hear_date(self, now: float) -> None:
        """Takes a phone's word for the date, if that can be believed."""
        self._store.calendar.hear(now)
        self._store.correct_dates()

    def note_download(self, backup: str) -> None:
        """On any thread. If that backup holds all there is, the reminder to download one rests."""
        if backup.startswith(f"{self._store.seq:09}-"):
            self._store.folder.note_downloaded(self._store.size)

    def check(self) -> None:
        """After a reader ran into damage."""
        self._store.check()
