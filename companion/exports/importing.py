"""Bringing games in from a file: a BG Stats export, a table of results, or a record."""

import gc
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import islice
from typing import Any, TypeVar

from companion.engine import Malformed, Match, Message, Record, Refusal
from companion.engine.record import LAST_DATE, Dates
from companion.engine.text import decode, read_json
from companion.exports import bgstats, file_kinds, results
from companion.exports.plays import Entries, Play
from companion.games import replay
from companion.store.people import people, person_of
from companion.store.store import Store
from companion.table.view import GameView
from companion.voice.wording import Wording

T = TypeVar("T")
Marks = dict[str, object]

MAX_BYTES = 35 * 1024 * 1024
"""Reading a file takes over six times its size, and that must fit a Pi with 512 MB."""
AT_ONCE = 4
"""Games in one job of the writer, which is the most that a tap can find ahead of it."""
MOST_LISTED = 100
_ALIKE = (
    ("minute", "title", "people", "result"),
    ("sent", "title", "people", "result"),  # it went to BG Stats by the link, which dates it by its end
    ("number", "title", "people"),  # it was corrected, renamed or retitled since the table exported it
    ("number", "title", "result"),
    ("number", "people", "result"),
)
"""A stored game of another source is the same play if it agrees in one of these ways, the surest first."""


class Importer:
    """For one import at a time. `ask` runs a job on the writer's thread."""

    def __init__(self, store: Store, ask: Callable[[Callable[[], Any]], Any] = lambda job: job()) -> None:
        self._store, self._ask, words = store, ask, Wording(store.settings.language, None, {})
        self._stand_in = cache(lambda seat: words(Message("card_player", "Player {number}", number=seat + 1)))

    def run(self, data: bytes, preview: bool) -> dict[str, Any]:
        """Adds what the history does not have yet, and tells what that is."""
        gc.disable()  # no tap is heard while a collection walks a whole file's objects
        try:
            return self._run(data, preview)
        finally:
            gc.enable()

    def _run(self, data: bytes, preview: bool) -> dict[str, Any]:
        self._clear_up()  # what a full disk has left of an import must not pass for known games
        with file_kinds.expecting(file_kinds.RECORD, data, file_kinds.RESULTS):
            if (entries := _entries(decode(data, limit=MAX_BYTES))) is None:
                return self._run_record(read_json(data), preview)
            plays, left_out = self._read(entries)
        new = sorted(self._new(plays), key=lambda play: play.dates.started)
        games = ((replay(play.record(self._stand_in)), play.dates, play.source) for play in new)
        batch = self._add(games) if new and not preview else None
        return _report(batch, [play.title for play in new], len(plays) - len(new), left_out)

    def _run_record(self, document: Any, preview: bool) -> dict[str, Any]:
        match, dates = GameView.of(replay(Record.from_json(document))).match, Dates.from_json(document)
        same = self._store.history.duplicate(match.record, dates)
        new = [] if same and same.certain else [match.game.title_of(match.state.options)]
        batch = self._add([(match, dates, None)]) if new and not preview else None
        return _report(batch, new, 1 - len(new), []) | ({"same_as": same.id} if same else {})

    def _read(self, entries: Entries) -> tuple[list[Play], list[tuple[Message, Message]]]:
        plays, left_out = [], []
        for where, read in self._giving_way(entries):
            try:
                replay((play := read()).record(self._stand_in))
                if not 0 <= play.dates.started <= (play.dates.ended or 0) <= LAST_DATE:
                    raise Malformed("odd_dates", "Its date or its length makes no sense.")
                plays.append(play)
            except Refusal as refusal:
                if refusal.code == "ambiguous":  # that is how the whole file is spelt
                    raise
                left_out.append((where, refusal.message.params.get("cause", refusal.message)))
            except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
                left_out.append((where, Message("play_unreadable", "A part of it is missing or unreadable.")))
        return plays, left_out

    def _new(self, plays: list[Play]) -> list[Play]:
        """A stored game accounts for one play only: real files have rematches that agree in every mark."""
        sources, wanted = self._store.history.sources(), {play.source: play for play in plays}
        known, by_uuid = set(sources.values()), all(play.number is None for play in plays)
        left = [
            (play, _marks_of(play)) for play in self._giving_way(wanted.values()) if play.source not in known
        ]
        stored = []
        for game in self._giving_way(self._store.history.finished() if left else ()):
            source, started = sources.get(game["id"], ""), game["started"]
            if source not in wanted and not (by_uuid and source.startswith(bgstats.SOURCE)):
                persons, result = people(game["players"], game["bots"]), (game["scores"], game["winners"])
                marks = _marks(str(game["id"]), started, game["title"], persons, *result)
                stored.append(marks | ({} if source else {"sent": (game["ended"] or 0) // 60}))
        for way in _ALIKE:
            free = defaultdict(list)
            for marks in stored:
                free[tuple(map(marks.get, way))].append(marks)
            left = [
                each for each in left if not ((same := free.get(tuple(map(each[1].get, way)))) and same.pop())
            ]
            stored = [marks for same in free.values() for marks in same]
        return [play for play, _ in left]

    def _add(self, games: Iterable[tuple[Match, Dates | None, str | None]]) -> int:
        batch: int = self._ask(self._store.games.begin_import)
        try:
            for some in _slices(games):
                self._ask(partial(self._store.games.add, some, batch))
            self._ask(partial(self._store.games.mark_import, batch, whole=True))
        finally:
            self._clear_up()
        return batch

    def take_back(self, batch: int) -> dict[str, Any]:
        self._ask(partial(self._store.games.mark_import, batch, whole=False))
        self._clear_up()
        self._ask(self._store.save)  # so that the phones look again
        return {"imports": self._store.history.imports()}

    def _clear_up(self) -> None:
        while self._ask(partial(self._store.games.clear_imports, 2 * AT_ONCE)):
            pass

    def _giving_way(self, items: Iterable[T]) -> Iterator[T]:
        """Waits whenever the writer has work, which would otherwise have to share the interpreter."""
        for some in _slices(items):
            self._ask(lambda: None)
            yield from some


def _slices(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, AT_ONCE)), [])


def _entries(text: str) -> Entries | None:
    """None for a record."""
    if re.search(r'"plays"\s*:', text):
        return bgstats.read_export(text)
    return None if re.search(r"^[ \t]*\{", text[:4096], re.MULTILINE) else results.read_results(text)


def _marks_of(play: Play) -> Marks:
    names, scores, won, _ = zip(*play.seats, strict=True)
    winners = [seat for seat, winner in enumerate(won) if winner]
    marks = _marks(play.number, play.dates.started, play.title, people(names, ()), scores, winners)
    return marks | {"sent": marks["minute"]}


def _marks(number: str | None, started: int, title: str, persons: list[str], *result: Iterable[Any]) -> Marks:
    """A spreadsheet drops the seconds of a date, or its whole time."""
    who, what = tuple(persons), tuple(map(tuple, result))
    when = {"number": (number, started // 86400), "minute": started // 60}
    return {**when, "title": person_of(title), "people": who, "result": what}


def _report(
    batch: int | None, titles: list[str], known: int, left_out: list[tuple[Message, Message]]
) -> dict[str, Any]:
    return {
        "id": batch,
        "added": len(titles),
        "titles": [{"title": title, "plays": plays} for title, plays in Counter(titles).most_common()],
        "known": known,
        "left_out": len(left_out),
        "reasons": [{"where": where.json(), "why": why.json()} for where, why in left_out[:MOST_LISTED]],
    }
