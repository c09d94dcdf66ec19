"""Changes to the games, one of which is in play."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from sqlite3 import Connection
from typing import Protocol

from companion.engine import Game, Illegal, Match, Message, Record
from companion.engine.record import Dates
from companion.settings import Options, Settings
from companion.store import rows, titles
from companion.store.dates import PAUSE, TOLERANCE, Calendar
from companion.store.errors import NotFound
from companion.store.history import write_analysis
from companion.store.rows import Saved
from companion.store.settings import Contents, Tags

Write = Callable[[Connection], Saved | None]
"""A change to the games. If it changes the game in play, or puts another in play, it returns that."""


class Saver(Protocol):
    """What the games need of the store."""

    calendar: Calendar
    contents: Contents
    fault: Message | None

    def save(
        self, settings: Settings | None = ..., tags: Tags | None = ..., write: Write = ..., shown: bool = ...
    ) -> None: ...
    def save_quietly(self, write: Write) -> None: ...


class Games:
    """For the writer's thread. New `settings` are saved in the same transaction."""

    def __init__(self, store: Saver) -> None:
        self._store, self._calendar = store, store.calendar
        self.highest_id = 0
        """Of all games that there have been, so that a link or an export never comes to mean another."""
        self._last_played: int | None = None
        """By the calendar's uptime, when the game in play was last changed or put on the table."""

    @property
    def current(self) -> Saved | None:
        """The game in play. Its match stays the same object until it changes."""
        return self._store.contents.game

    def start(self, match: Match, settings: Settings | None = None) -> None:
        def write(db: Connection) -> Saved:
            saved = self._insert(db, match, Dates(self._calendar.now(), sure=self._calendar.sure, minutes=0))
            self._calendar.note(saved.id, "started")
            return self._write_result(db, saved)

        self._store.save(settings, write=write)
        self._last_played = self._calendar.uptime()

    def add(self, games: Sequence[tuple[Match, Dates | None, str | None]], batch: int | None = None) -> int:
        """Adds games from elsewhere, each with its source, to the history alone. Returns the last id."""
        now = self._calendar.now()

        def write(db: Connection) -> None:
            if batch:
                _mark(db, batch, was_whole=False, whole=False)
            for match, dates, source in games:
                when = replace(dates, ended=dates.ended or dates.started) if dates else Dates(now, now, False)
                if self._calendar.sure and (when.ended or 0) > now + TOLERANCE:
                    when = replace(when, sure=False)
                rows.write_result(db, saved := self._insert(db, match, when, "dated" if dates else "undated"))
                db.execute("UPDATE games SET source = ?, batch = ? WHERE id = ?", (source, batch, saved.id))

        self._store.save(write=write, shown=not batch)
        return self.highest_id

    def begin_import(self) -> int:
        """Its number is one that no game has had, so it is never given again once it has games."""
        row = self.highest_id + 1, self._calendar.now()

        def write(db: Connection) -> None:
            db.execute("INSERT INTO imports VALUES (?, ?, 0)", row)

        self._store.save(write=write, shown=False)
        return row[0]

    def mark_import(self, batch: int, whole: bool) -> None:
        """The one commit by which an import is made, or taken back."""
        self._store.save(write=lambda db: _mark(db, batch, not whole, whole))

    def clear_imports(self, most: int = -1) -> bool:
        """Deletes games of the imports that are not whole. Returns whether there may be more."""
        doomed, deleted = "SELECT id FROM imports CROSS JOIN games USING (batch) WHERE NOT whole LIMIT ?", []

        def write(db: Connection) -> None:
            deleted.append(db.execute(f"DELETE FROM games WHERE id IN ({doomed})", (most,)).rowcount == most)
            db.execute("DELETE FROM imports WHERE NOT whole AND NOT ?", deleted[-1:])

        self._store.save_quietly(write)
        return any(deleted) and not self._store.fault

    def change(
        self,
        match: Match,
        *,
        together: bool = False,
        before_correction: Record | None = None,
        tags: Mapping[str, str | None] | None = None,
        settings: Settings | None = None,
    ) -> None:
        """Gives the game in play other actions or options. `together` joins the new actions for undoing."""
        before, now = self.current, self._calendar.uptime()
        assert before
        after = replace(before.changed_to(match, together), before_correction=before_correction)
        new_result = rows.standing(match.state) != rows.standing(before.match.state) or match.state.over
        waited = 0 if self._last_played is None or before.match.state.over else now - self._last_played

        def write(db: Connection) -> Saved:
            rows.write_changes(db, after, before)
            if 0 < waited <= PAUSE:
                db.execute("UPDATE games SET seconds = seconds + ? WHERE id = ?", (waited, after.id))
            return self._write_result(db, after) if new_result else after

        self._store.save(settings, tags, write)
        self._last_played = now

    def amend(self, before: Saved, match: Match) -> None:
        """Changes a game that is not in play. It keeps its dates, even if it has to be ended again."""
        after = replace(before.changed_to(match, False), before_correction=None)

        def write(db: Connection) -> None:
            db.execute(
                "UPDATE games SET settled_end = ended WHERE id = ? AND ended AND date_sure", (after.id,)
            )
            rows.write_changes(db, after, before)
            self._write_result(db, after)

        self._store.save(write=write)

    def set_date(self, game_id: int, started: int) -> None:
        if self._calendar.sure and started > self._calendar.now() + TOLERANCE:
            raise Illegal("date_ahead", "That day has not come yet.")

        def write(db: Connection) -> Saved | None:
            rows.set_date(db, game_id, started)
            in_play = (game := self.current) and game.id == game_id
            return replace(game, dates=rows.dates_of(db, game_id)) if game and in_play else None

        self._store.save(write=write)
        self._calendar.corrected({(game_id, "started"): started})

    def resume(self, saved: Saved) -> None:
        """Puts a game in play that the writer has just loaded. Taking its import back then leaves it."""

        def write(db: Connection) -> Saved:
            db.execute("UPDATE games SET batch = NULL WHERE id = ?", (saved.id,))
            return self._write_result(db, saved)

        self._store.save(write=write)
        self._last_played = self._calendar.uptime()

    def delete(self, game_id: int) -> None:
        self._store.save(write=lambda db: rows.delete(db, game_id))

    def rename(self, old: str, new: str, settings: Settings | None = None) -> None:
        """Renames a player in every game."""

        def write(db: Connection) -> Saved | None:
            rows.rename(db, old, new)
            renamed = (game := self.current) and rows.seated(db, game.id)[0] != game.match.record.players
            return rows.load(db, game.id) if game and renamed else None

        self._store.save(settings, write=write)

    def retitle(self, game_ids: Sequence[int], game: Game, title: Options, settings: Settings) -> None:
        """Gives those games the option that `titles.option` has checked."""

        def write(db: Connection) -> Saved | None:
            titles.change(db, game_ids, game, title)
            return rows.load(db, self.current.id) if self.current and self.current.id in game_ids else None

        self._store.save(settings, write=write)

    def keep_analysis(self, game_id: int, record: Record, analysis: Mapping[str, object]) -> None:
        self._store.save_quietly(partial(write_analysis, game_id, record, analysis))

    # For the store

    def take_stock(self, db: Connection) -> None:
        """Of a database that has just been opened or restored."""
        self.highest_id, self._last_played = max(self.highest_id, rows.highest_id(db)), None
        self._calendar.go_on_from(rows.last_date(db, sure=False), rows.last_date(db, sure=True))

    def tidy_up(self) -> None:
        """A store may have half an import. One of format 1 may have a last action, and not yet the result."""
        self.clear_imports()
        if game := self.current:
            self._store.save_quietly(lambda db: self._write_result(db, game))

    def write_again(self, db: Connection) -> Saved | None:
        """Writes the game in play from memory, if the database has lost it."""
        rows.skip_ids(db, self.highest_id)
        if not (game := self.current) or rows.exists(db, game.id):
            return None
        dates = game.dates if game.match.state.over else replace(game.dates, minutes=None)
        rows.insert(db, game := replace(game, dates=dates))
        return self._write_result(db, game)

    def _insert(self, db: Connection, match: Match, dates: Dates, imported: str | None = None) -> Saved:
        saved = Saved(rows.highest_id(db) + 1, match, dates)
        rows.insert(db, saved, imported)
        self.highest_id = max(self.highest_id, saved.id)
        return saved

    def _write_result(self, db: Connection, saved: Saved) -> Saved:
        if rows.write_result(db, saved):
            if rows.end(db, saved.id, self._calendar.now(), self._calendar.sure):
                self._calendar.note(saved.id, "date_sure")
            self._calendar.note(saved.id, "ended")
        return replace(saved, dates=rows.dates_of(db, saved.id)) if saved.match.state.over else saved


def _mark(db: Connection, batch: int, was_whole: bool, whole: bool) -> None:
    query = "UPDATE imports SET whole = ? WHERE batch = ? AND whole = ?"
    if batch >= 2**63 or not db.execute(query, (whole, batch, was_whole)).rowcount:
        raise NotFound("no_such_import", "That import has been taken back, or a backup has replaced it.")
