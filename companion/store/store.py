"""Keeps memory and disk alike, through failed writes, damage and restores. The disk comes first."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection
from typing import IO, Any

from companion.engine import Match, Message, Record
from companion.engine.record import Dates
from companion.settings import Settings
from companion.store import additions, analyses, backups, contents, games, history, people, titles, twins
from companion.store.backups import Backups, Prepared
from companion.store.contents import NO_CORRECTION, Contents, Rows, Tags
from companion.store.database import Database, untouched
from companion.store.dates import PAUSE, TOLERANCE, Calendar, DateSource
from companion.store.errors import CannotSave, Damaged, NotFound, Unplayable, damaged
from companion.store.folder import Folder
from companion.store.games import Pace, Saved

Write = Callable[[Connection], Saved | None]
"""A change to the games. It returns the game that is in play afterwards."""

log = logging.getLogger(__name__)


@contextmanager
def open_store(folder: Folder, dates: DateSource | None = None) -> Iterator["Store"]:
    """Locks the folder and opens its store, or a new one in the place of a damaged one."""
    with folder.locked():
        store = Store(folder, dates or DateSource())
        try:
            store.open()
            yield store
        finally:
            store.close()


class Store:
    """The games, the tags and the settings.

    One thread makes the changes. Each is one transaction that raises `seq`, and is on disk when it returns;
    or it raises a refusal and has changed nothing. Any thread may read.
    """

    def __init__(self, folder: Folder, dates: DateSource) -> None:
        self.folder = folder
        self.database = Database(folder.database)
        self.backups = Backups(folder)
        self.calendar = Calendar(dates)
        self.fault: Message | None = None
        """Why the last change could not be saved."""
        self._contents = Contents()
        self._told: Saved | None = None
        """While a change is withheld, the game before it. Readers look here last, since it is set first."""
        self._told_seq = 0
        """The last revision before the withheld change."""
        self._result_owed = False
        """The rows with the result of the game in play are behind its actions."""
        self._playable: dict[int, Message | None] = {}
        """For the games that were listed, why each cannot be replayed."""
        self._highest_id = 0
        self._damage: Damaged | None = None
        """Found, and not yet set aside."""
        self._only_in_memory = False
        self._is_current = False
        """Whether the database is known to have its additions."""
        self._last_played: int | None = None
        """By the calendar's uptime, when the game in play was last changed or put on the table."""

    @property
    def seq(self) -> int:
        return self._contents.seq

    @property
    def settings(self) -> Settings:
        return self._contents.settings

    @property
    def tags(self) -> Mapping[str, str]:
        """The piece of each UID."""
        return self._contents.tags

    @property
    def game(self) -> Saved | None:
        """The game in play, with a withheld change. It stays the same object until it changes."""
        return self._contents.game

    @property
    def unavailable(self) -> Message | None:
        """Why the game in play cannot be replayed. `game` is None then."""
        return self._contents.unavailable

    @property
    def withholding(self) -> bool:
        return self._told is not None

    # Changes

    def save(self, settings: Settings | None = None, tags: Tags | None = None) -> None:
        """Takes whole new settings, and the tags that change: None removes one."""
        self._commit(lambda db: self.game, settings.changes_from(self.settings) if settings else {}, tags)

    def start(self, match: Match, settings: Settings | None = None) -> None:
        """Puts a new game in play, and remembers its set-up."""
        record, name = match.record.json(), match.game.id
        setup = {key: record[key] for key in ("players", "options", "bots") if key in record}
        rows = dict(settings.changes_from(self.settings)) if settings else {}
        rows |= {"last": name, "setups": {**self.settings.setups, name: setup}}
        self._commit(lambda db: self._add(db, match), rows, reveal=True)
        self._last_played = self.calendar.uptime()

    def keep(self, match: Match, dates: Dates | None = None) -> int:
        """Adds a game that was played elsewhere to the history alone, and returns its id."""
        now = self.calendar.now()
        if dates and self.calendar.sure and (dates.ended or dates.started) > now + TOLERANCE:
            dates = replace(dates, sure=False)

        def write(db: Connection) -> Saved | None:
            added.append(games.bring_in(db, match, dates, now))
            self._highest_id = max(self._highest_id, added[-1])
            return self.game

        added: list[int] = []
        self._commit(write)
        return added[-1]

    def change(
        self,
        match: Match,
        *,
        together: bool = False,
        correction: bool = False,
        instead: bool = False,
        withhold: bool = False,
        tags: Tags | None = None,
        settings: Settings | None = None,
    ) -> None:
        """Gives the game in play other actions.

        `together` joins the new ones for the undo button. `correction` remembers the old ones as
        `before_correction`, with their options, unless it is made `instead` of the last one.
        With `withhold`, every read but `game` answers as before until `reveal`.
        """
        before, told = self.game, self._told
        assert before
        after, old = before.changed_to(match, together), before.match.record
        new_result = games.standing(match.state) != games.standing(before.match.state) or match.state.over
        now = self.calendar.uptime()
        waited = 0 if self._last_played is None or before.match.state.over else now - self._last_played

        def write(db: Connection) -> Saved:
            games.write_actions(db, after, before)
            if match.record.options != old.options:
                games.write_options(db, after)
            if 0 < waited <= PAUSE:
                games.add_time(db, after.id, waited)
            if new_result and not withhold:
                self._write_result(db, after)
            return after

        rows: Rows = {}
        if correction and not instead:
            rows = {"before_correction": old.actions, "options_before_correction": dict(old.options)}
        elif not correction and "before_correction" in self._contents.rows:
            rows = NO_CORRECTION
        # The next game must not bring back the rules that this one was rid of.
        setup = self.settings.setups.get(old.game)
        if setup and match.record.options != old.options == setup.get("options"):
            mended = {**setup, "options": dict(match.record.options)}
            rows = {**rows, "setups": {**self.settings.setups, old.game: mended}}
        if settings:
            rows = {**settings.changes_from(self.settings), **rows}
        if withhold:
            games.results(match.state)  # rules that fail here must fail now, and not in `reveal`
            self._told_seq, self._told = self.seq, told or before
        try:
            self._commit(write, rows, tags, reveal=True, withheld=before if withhold else None)
        except BaseException:
            self._told = told
            raise
        self._result_owed, self._last_played = withhold and new_result, now

    def reveal(self) -> None:
        """Lets the reads show a withheld change. If the disk fails, the next change writes its result."""
        self._told = None
        if self._result_owed:
            self._mend(lambda: self._transact(lambda db: self.game, {"seq": self.seq}, {}))

    def resume(self, saved: Saved) -> None:
        """Puts a game from `load` in play."""

        def write(db: Connection) -> Saved:
            if self.game and self.game.id == saved.id:
                return self.game
            same = games.read(db, saved.id) == (saved.match.record, saved.joined)
            game = saved if same else games.load(db, saved.id)  # it may have changed since it was loaded
            if not games.has_result(db, game):  # it was withheld when its package went missing
                self._write_result(db, game)
            return game

        self._commit(write, reveal=True)
        self._last_played = self.calendar.uptime()

    def delete(self, game_id: int) -> None:
        in_play = self._contents.rows.get("game") == game_id

        def write(db: Connection) -> Saved | None:
            games.delete(db, game_id)
            return None if in_play else self.game

        self._commit(write, {"game": None, **NO_CORRECTION} if in_play else {}, reveal=in_play)

    def rename(self, old: str, new: str) -> None:
        """Renames a player in every game."""

        def write(db: Connection) -> Saved | None:
            games.rename(db, old, new)
            return self.game and self.game.renamed(old, new)

        setups = {
            game: {
                **setup,
                "players": list(people.renamed(setup.get("players", ()), setup.get("bots", ()), old, new)),
            }
            for game, setup in self.settings.setups.items()
        }
        told = self._told and self._told.renamed(old, new)
        self._commit(write, {"setups": setups})
        self._told = told

    def retitle(self, game_id: int, title: str, everywhere: bool = False) -> None:
        """Mends the title of one game, or of all that share it. A new spelling is always for all of them."""
        match = self.load(game_id).match
        game, seats = match.game, len(match.record.players)
        given, old = titles.option(game, seats, title), titles.key_in(game, match.record.options, seats)
        with self._reading_history() as db:
            sharing = titles.games_of(db, game.id, old)
        mended = sharing if everywhere or titles.key_in(game, given, seats) == old else [game_id]

        def mend(saved: Saved | None) -> Saved | None:
            return saved.with_options(given) if saved and saved.id in mended else saved

        def write(db: Connection) -> Saved | None:
            titles.mend(db, mended, game, given)
            return in_play

        in_play, told, rows = mend(self.game), mend(self._told), {}
        # Neither the next game nor taking back a correction must bring the mistake back.
        setup = self.settings.setups.get(game.id)
        if (
            setup
            and mended == sharing
            and titles.key_in(game, options := setup.get("options", {}), seats) == old
        ):
            rows["setups"] = {**self.settings.setups, game.id: {**setup, "options": {**options, **given}}}
        if in_play is not self.game and (before := self.settings.options_before_correction) is not None:
            rows["options_before_correction"] = {**before, **given}
        self._commit(write, rows)
        self._told = told

    def keep_analysis(self, game_id: int, record: Record, analysis: analyses.Analysis) -> None:
        """The state does not show it, so `seq` stays. If the disk fails, it is just not kept."""

        def write(db: Connection) -> Saved | None:
            analyses.write(db, game_id, record, analysis)
            return self.game

        self._mend(lambda: self._transact(write, {"seq": self.seq}, {}))

    def hear_date(self, now: float) -> None:
        """Takes a phone's word for the date, if that can be believed."""
        self.calendar.hear(now)
        self.correct_dates()

    def correct_dates(self) -> None:
        """Mends the dates that were given while the clock was wrong."""
        if self.calendar.corrections():
            # The state shows no date, so `seq` stays, and a phone that opens the page makes no request stale.
            self._mend(lambda: self._transact(lambda db: self.game, {"seq": self.seq}, {}))

    def _add(self, db: Connection, match: Match, was: Saved | None = None) -> Saved:
        game_id = games.add(db, match, self.calendar.now(), self.calendar.sure, was.id if was else None)
        self.calendar.note(game_id, "started")
        self._highest_id = max(self._highest_id, game_id)
        saved = was or Saved(game_id, match)
        games.write_actions(db, saved)
        self._write_result(db, (was and self._told) or saved)
        return saved

    def _write_result(self, db: Connection, saved: Saved) -> None:
        if games.write_result(db, saved):
            if games.end(db, saved.id, self.calendar.now(), self.calendar.sure):
                self.calendar.note(saved.id, "date_sure")
            self.calendar.note(saved.id, "ended")

    def _commit(
        self,
        write: Write,
        rows: Rows | None = None,
        tags: Tags | None = None,
        reveal: bool = False,
        withheld: Saved | None = None,
    ) -> None:
        self._attempt(lambda: self._transact(write, rows or {}, tags or {}, reveal))
        if reveal:
            self._told = withheld

    def _transact(self, write: Write, rows: Rows, tags: Tags, reveal: bool = False) -> None:
        old, rows = self._contents, {"seq": self.seq + 1, **rows}
        paying = self._result_owed and (reveal or not self._told)
        self.folder.reserve(rows["seq"])
        with self.database.writing() as db:
            if not self._is_current:
                additions.bring_up_to_date(db)
            games.redate(db, dates := self.calendar.corrections())
            if paying and old.game:
                self._write_result(db, old.game)
            game = write(db)
            if game and game.id != old.rows.get("game"):
                rows |= {"game": game.id, **NO_CORRECTION}
            contents.write(db, rows, tags)
        self.folder.note_saved(rows["seq"])
        self._is_current = True
        self.calendar.corrected(dates)
        self._result_owed &= not paying
        unavailable = None if "game" in rows else old.unavailable
        self._contents = replace(old.changed(rows, tags), game=game, unavailable=unavailable)
        if game:
            self._playable.pop(game.id, None)

    # Reads

    @contextmanager
    def _reading_history(self) -> Iterator[Connection]:
        with self.database.reading() as db, additions.with_additions(db) as current:
            yield current

    def load(self, game_id: int, pace: Pace = iter) -> Saved:
        """A game as the players know it. Raises `NotFound` or `Unplayable`."""
        if not ((game := self.game) and game.id == game_id):
            with self.database.reading() as db:
                stored = games.read(db, game_id)
            game = games.replayed(game_id, *stored, pace)
        return self._as_told(game_id) or game

    def record(self, game_id: int) -> Record | None:
        """Needs no rules, so an unavailable game has one too. None while the game is secret."""
        with self.database.reading() as db:
            (record, _), (secret,) = games.read(db, game_id), games.find(db, game_id, "secret")
        told = self._as_told(game_id)
        return None if secret else told.match.record if told else record

    def dates(self, game_id: int) -> Dates | None:
        """For a game's record. None if it was imported with none."""
        with self._reading_history() as db:
            found, (imported,) = history.summary(db, game_id), games.find(db, game_id, "imported")
        dates = Dates(found["started"], found["ended"], found["date_sure"], found["minutes"])
        return None if imported == "undated" else dates

    def twin(self, record: Record, dates: Dates | None, pace: Pace = iter) -> twins.Twin | None:
        """The stored game that a record seems to be a copy of."""
        with self._reading_history() as db:
            return twins.find(db, record, dates, pace)

    def analysis(self, game_id: int, record: Record) -> analyses.Analysis | None:
        """The one that was kept for the game as the record has it."""
        with self._reading_history() as db:
            return analyses.read(db, game_id, record)

    def summary(self, game_id: int, pace: Pace = iter) -> dict[str, Any]:
        """The first one of a game replays it, at that pace."""
        with self._reading_history() as db:
            found = history.summary(db, game_id)
        return self._completed(found, pace)

    def history(
        self, before: int, pace: Pace = iter, game: str | None = None, title: str | None = None
    ) -> dict[str, Any]:
        """A page of summaries, from the newest game with a lower id. `game` and `title` narrow it."""
        with self._reading_history() as db:
            page = history.page(db, before, game, title)
        return page | {"games": [self._completed(found, pace) for found in page["games"]]}

    def finished(self) -> Iterator[dict[str, Any]]:
        """The stored summary of each finished game, oldest first."""
        with self._reading_history() as db:
            yield from history.finished(db)

    def players(self) -> list[dict[str, Any]]:
        with self._reading_history() as db:
            return history.players(db)

    def titles(self, game: str | None = None) -> list[dict[str, Any]]:
        with self._reading_history() as db:
            return history.played_titles(db, game)

    def _as_told(self, game_id: int) -> Saved | None:
        return told if (told := self._told) and told.id == game_id else None

    def _completed(self, summary: dict[str, Any], pace: Pace) -> dict[str, Any]:
        game_id, playable = summary["id"], self._playable
        if told := self._as_told(game_id):
            summary["played"] = len(told.match.record.actions)
        if game_id not in playable:
            try:
                self.load(game_id, pace)
                playable[game_id] = None
            except Unplayable as refusal:
                playable[game_id] = refusal.message
            except NotFound:  # deleted this moment
                pass
        why = playable.get(game_id)
        return summary | {"unavailable": why and why.json()}

    # Backups

    def back_up(self, kind: str = "manual") -> str:
        """Makes a backup on any thread, and returns its name."""
        with self.backups.lock, self.database.reading() as db:
            offered = self.settings.rescue["backup"] if self.settings.rescue else None
            return self.backups.make(db, kind, self.calendar.now(), offered)

    def receive(self, file: IO[bytes]) -> str:
        """Keeps a file among the backups if it is one, and returns its name."""
        return self.backups.receive(file, self.seq, self.calendar.now())

    def is_secret(self, backup: Path) -> bool:
        """Whether a backup would give away what the players must not know yet."""
        return bool(self.secrets_in(backup))

    def secrets_in(self, backup: Path) -> list[dict[str, Any]]:
        """An outline of each game that makes it so."""
        with backups.reading(backup) as db:
            found, rows, told = history.secret_games(db), contents.read_rows(db), self._told
            if told and rows.get("seq", 0) > self._told_seq and rows.get("game") == told.id:
                found = sorted({*found, told.id}, reverse=True)
            return [history.outline(db, game_id) for game_id in found]

    @contextmanager
    def preparing(self, backup: Path) -> Iterator[Prepared]:
        """Does the slow part of a restore on any thread. Backups wait: they would hold it up."""
        with self.backups.lock, backups.preparing(backup, self.folder.path) as prepared:
            yield prepared

    def restore(self, prepared: Prepared) -> None:
        """Puts a backup in the database's place, which becomes a backup itself. Its size does not matter."""

        def swap() -> None:
            seq = max(self.seq, prepared.contents.seq) + 1
            rows = {"seq": seq, "rescue": None, "made": None}
            self.folder.reserve(seq)
            prepared.finish(rows, self._highest_id)
            with self.database.closed(), self.backups.retiring(self.seq, self.calendar.now()):
                prepared.path.replace(self.database.path)
                self._contents, self._told = prepared.contents.changed(rows), None
                self._result_owed, self._playable, self._last_played = False, {}, None
            self.folder.note_saved(seq)

        self._attempt(swap)
        self._take_stock()
        self.reveal()

    # Opening, closing and damage

    def open(self) -> None:
        self.backups.finish_retiring()
        try:
            self._read()
        except Damaged as damage:
            self._condemn(damage)
            return self._mend(lambda: None)
        self.database.connect()
        if self.seq < self._seen_seq() or (not self.seq and self.database.was_ever_set_aside):
            self._offer_backup()  # the file was deleted, or an older one was put in its place
            self._mend(lambda: self._transact(lambda db: self.game, {"rescue": self.settings.rescue}, {}))
        elif not self._is_current:
            self._mend(lambda: self._transact(lambda db: self.game, {"seq": self.seq}, {}))
        return self.reveal()

    def _read(self) -> None:
        had_log = self.database.has_log
        self.database.open()
        with untouched(self.database.path) as db:
            self._contents = contents.read(db)
        self._take_stock()
        # SQLite takes damage in its log for the log's end, and says nothing.
        if had_log and self.seq < self.folder.last_seq():
            with suppress(CannotSave):
                self.back_up("automatic")
            raise damaged("its latest changes cannot be read")

    def _take_stock(self) -> None:
        with self.database.reading() as db:
            self._highest_id = max(self._highest_id, games.highest_id(db))
            self._result_owed = self.game is not None and not games.has_result(db, self.game)
            self._is_current = additions.are_current(db)
            knows_imports = additions.knows_imports(db)
            self.calendar.go_on_from(*(games.last_date(db, sure, knows_imports) for sure in (False, True)))

    def close(self) -> None:
        if self.database.meddled_with:  # closing writes the log into the file
            self.check()
        self.database.close()

    def check(self) -> None:
        """For the writer, after a reader ran into damage."""
        self._mend(self.database.check)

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

    def _mend(self, step: Callable[[], object]) -> None:
        with suppress(CannotSave, Damaged):  # it shows as `fault`, and the next change tries again
            self._attempt(step)

    def _condemn(self, damage: Damaged) -> None:
        self._damage = damage
        self._offer_backup()

    def _seen_seq(self) -> int:
        return max(self.folder.last_seq(), self.backups.highest_seq())

    def _offer_backup(self) -> None:
        seq = max(self.seq, self._seen_seq(), self.folder.highest_seq())
        self._contents = self._contents.changed({"seq": seq, "rescue": {"backup": self.backups.newest()}})

    def _rebuild(self) -> None:
        """Sets a damaged database aside, and starts another with all that is in memory."""
        if self._damage:
            aside = self.database.set_aside()
            log.warning("%s It is set aside in %s.", self._damage, aside)
            self._damage, self._only_in_memory, self._playable = None, True, {}
            if offered := self.settings.rescue["backup"] if self.settings.rescue else None:
                with suppress(OSError, CannotSave, Damaged):
                    # So that it outlives an offer that is declined by mistake.
                    (aside / offered).hardlink_to(self.backups.directory / offered)
                    with untouched(aside / offered) as db:
                        self._highest_id = max(self._highest_id, games.highest_id(db))
        if self._only_in_memory:
            self.database.open()
            game = self.game
            self._result_owed = self.withholding

            def write(db: Connection) -> Saved | None:
                games.skip_ids(db, self._highest_id)
                return game and self._add(db, game.match, game)

            self._transact(
                write, {**self._contents.rows, "seq": self.seq + 1, "game": game and game.id}, self.tags
            )
            self._only_in_memory = False
