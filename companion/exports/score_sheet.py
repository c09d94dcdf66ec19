"""What a finished game's score sheet says, in words."""

from collections.abc import Iterable
from datetime import UTC, datetime
from functools import partial
from itertools import chain, pairwise
from typing import Any, NamedTuple

from babel.numbers import format_decimal

from companion.engine import Illegal, Match, Message, Row, State, Step
from companion.exports.timeline import Timeline
from companion.store.history import FullSummary
from companion.store.rows import trying
from companion.voice.wording import Wording, title_of


class Line(NamedTuple):
    what: str
    cells: list[tuple[str, str]]
    """By seat, the points and the total."""
    reasons: str


def whole(timeline: Timeline, summary: FullSummary, words: Wording) -> dict[str, Any]:
    """The sheet of a game in the history, with its heading."""
    match = timeline.match
    if not (match.state.over and summary["over"]):
        raise Illegal("sheet_unfinished", "This game is not over yet. Its score sheet comes at the end.")
    with trying(match.game.id):
        told = contents(match, timeline.states(), words)
    return told | {
        "game": summary,
        "title": summary["title"] if summary["titled"] else title_of(match.game, words.language),
        "seats": sorted(match.state.seats, key=lambda seat: summary["ranks"][seat]),
        "date": summary["date_sure"] and datetime.fromtimestamp(summary["started"], UTC),
    }


def contents(match: Match, states: Iterable[State], words: Wording) -> dict[str, Any]:
    """`states` are those at the start and after each action."""
    start = next(later := iter(states))
    pairs = zip(pairwise(chain([start], later)), match.record.actions, strict=True)
    steps = (Step(before, action, after) for (before, after), action in pairs)
    opening = Row(Message("sheet_start", "At the start"), [None for _ in start.seats], start.scores)
    rows = chain([opening] if any(start.scores) else [], match.game.sheet(match.state, steps))
    end, told = match.state, [match.state.who_won(), *match.game.narrator().scores(match.state)]
    needs_words = match.game.teams_by(end.options, len(end.players)) or not end.winners
    game, defaults = match.game, match.game.defaults(len(end.players))
    no_rules = ("mode", game.title_option, *game.board)
    changed = [name for name in defaults if name not in no_rules and end.options[name] != defaults[name]]
    return {
        "result": " ".join(map(words, told)) if needs_words else "",
        "scores": [number(score, words.language) for score in end.result()],
        "rules": [words(rule) for name in changed for rule in game.house_rule(end, name)],
        "lines": [_line(row, end, words) for row in rows],
    }


def _line(row: Row, end: State, words: Wording) -> Line:
    totals = [None if score is None else row.totals[seat] for seat, score in enumerate(end.result())]
    written = partial(number, language=words.language)
    cells = [(written(row.points[seat], plus="+"), written(totals[seat])) for seat in end.seats]
    return Line(words(row.what), cells, " ".join(map(words, row.reasons)))


def number(value: float | None, language: str, plus: str = "") -> str:
    """A hyphen is easily missed on paper."""
    if value is None:
        return ""
    digits = format_decimal(abs(value), locale=language, group_separator=abs(value) >= 10_000)
    return ("\N{MINUS SIGN}" if value < 0 else plus * (value > 0)) + digits
