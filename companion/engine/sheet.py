"""The rows of a finished game's score sheet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.engine.messages import Message
from companion.engine.state import Action, State


class Step(NamedTuple):
    """One action of a game, between its two states."""

    before: State
    action: Action
    after: State


@dataclass(frozen=True)
class Row:
    """One scoring."""

    what: Message
    points: Sequence[float | None]
    """By seat, what it added to the score. None leaves the place empty."""
    totals: Sequence[float]
    """By seat, the scores after it."""
    reasons: Sequence[Message] = ()


def score_changes(end: State, steps: Iterable[Step]) -> Iterator[Row]:
    """A row for each action that changed the scores, in its own words."""
    for before, action, after in steps:
        if tuple(after.scores) != tuple(before.scores):
            points = [new - old or None for old, new in zip(before.scores, after.scores, strict=True)]
            yield Row(before.describe(action), points, after.scores)


def plain_rule(end: State, option: str) -> list[Message]:
    """An option by its name and its value."""
    name, value = option.replace("_", " ").capitalize(), end.options[option]
    if value is True:
        return [Message("sheet_option_on", "{option}: yes", option=name)]
    if value is False:
        return [Message("sheet_option_off", "{option}: no", option=name)]
    return [Message("sheet_option", "{option}: {value}", option=name, value=value)]
