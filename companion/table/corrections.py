"""A correction in the players' words: what changes at the table, what is left out, and what is asked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from companion.engine import Counted, Illegal, Line, Match, Message, State
from companion.engine.corrections import Correction, correct
from companion.engine.refit import Question
from companion.plugins import blamed_on
from companion.table.view import Json, shortened
from companion.voice import script

MOST_SAID = 8
"""Of the things that a correction changes, the voice names so many. The phones list the rest."""


@dataclass(frozen=True)
class Outcome:
    """A correction, told against the game as the players know it."""

    correction: Correction
    changes: list[Message]
    questions: list[Json]
    lines: list[Line]

    @classmethod
    def of(cls, match: Match, change: Any, answers: Sequence[Any]) -> "Outcome":
        """Raises `Malformed` or `Illegal`."""
        with blamed_on(match.game):
            try:
                correction = correct(match, change, answers)
            except Illegal as refusal:
                raise _clash(refusal) from None
            before, after = match.state, correction.match
            lines = [
                Message("say_corrected", "The game is corrected."),
                *after.state.changes_from(before)[:MOST_SAID],
                *correction.assumed[:MOST_SAID],
                *_count_dropped(len(correction.dropped)),
            ]
            return cls(
                correction,
                changes(before, after.state),
                [_question(question) for question in correction.questions],
                [*map(Line, lines), *script.standing(after)],
            )

    @property
    def notice(self) -> Message:
        """What every phone shows once the correction is made."""
        dropped = shortened([_left_out(message) for message in self.correction.dropped])
        told = [*shortened(self.correction.assumed), *dropped, *shortened(self.changes)]
        return Message("corrected", "The game is corrected. {changes}", changes=told, dropped=dropped)

    def json(self) -> Json:
        """The answer to the request. `dropped` keeps the code that programs know it by."""
        return {
            "changes": [message.json() for message in self.changes],
            "dropped": [each.json() | {"text": _left_out(each).text} for each in self.correction.dropped],
            "assumed": [message.json() for message in self.correction.assumed],
            "questions": self.questions,
        }


def changes(before: State, after: State) -> list[Message]:
    """Whose points, whose turn and whose pieces differ."""
    return [*_scores(before, after), *_turn(before, after), *after.changes_from(before)]


def _scores(before: State, after: State) -> Iterator[Message]:
    for seat, (was, score) in enumerate(zip(before.scores, after.scores, strict=True)):
        if was != score:
            yield Message(
                "change_score",
                "The score of {player} is {score}, not {was}.",
                score=score,
                was=was,
                **after.who(seat),
            )


def _turn(before: State, after: State) -> Iterator[Message]:
    if after.over and (not before.over or before.winners != after.winners):
        yield after.who_won()
    elif before.over and not after.over:
        yield Message("change_goes_on", "Nobody has won yet: the game goes on.")
    if after.to_act not in (None, before.to_act):
        yield Message("change_turn", "It is the turn of {player}.", **after.who())


def _left_out(dropped: Message) -> Message:
    number, deed, cause = (dropped.params[name] for name in ("number", "deed", "cause"))
    if cause.code == "not_asked":
        return Message(
            "left_out_unasked", "Left out, as it no longer comes up: {deed}", number=number, deed=deed
        )
    return Message("left_out", "Left out: “{deed}” {cause}", number=number, deed=deed, cause=cause)


def _count_dropped(count: int) -> Iterator[Message]:
    if count:
        yield Counted(
            "say_dropped",
            "{n} later move is left out. Undo takes the correction back.",
            "{n} later moves are left out. Undo takes the correction back.",
            n=count,
        )


def _clash(refusal: Illegal) -> Illegal:
    """An action's number means nothing at the table."""
    if "deed" not in (params := refusal.message.params):
        return refusal
    deed, cause = params["deed"], params["cause"]
    if cause.code == "game_over":
        told = Message("ends_sooner", "Then the game would have ended before this: “{deed}”", deed=deed)
    else:
        told = Message("clashes", "It clashes with this: “{deed}” {cause}", deed=deed, cause=cause)
    return Illegal("in_action", "{told}", **{**params, "told": told})


def _question(question: Question) -> Json:
    state = question.state
    return {
        "at": question.at,
        "needed": question.needed,
        "ask": state.question().json(),
        "choices": [{"action": action, "say": state.describe(action).json()} for action in state.legal()],
    }
