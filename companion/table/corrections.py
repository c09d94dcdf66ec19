"""A correction in the players' words: what to put back, what changes, what is left out, and what is asked."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from companion.engine import Action, Counted, Line, Match, Message, Sound, State
from companion.engine.corrections import correct
from companion.engine.refit import Correction, Entry, Question
from companion.table.view import Json, choice, shortened
from companion.voice import script

MOST_SAID = 8
"""Of the things that a correction changes, the voice names so many. The phones list more."""
MOST_CHOICES = 300


class Outcome(NamedTuple):
    """The corrected game, and what the table makes known of it. No list in it grows with the game."""

    match: Match
    notice: Message
    lines: list[Line]
    sounds: list[Sound]
    reply: Json


def corrected(old: Match, fix: Correction) -> Outcome:
    match, steps = fix.match, _steps(old, fix.match, fix.dropped)
    if steps and True in fix.gaps:  # the answer may bring back what is left out
        steps = [Message("unless", "If the question on the phone stays unanswered: {steps}", steps=steps)]
    first, differences = [*steps, *_reassigned(fix)], match.state.changes_from(old.state)
    changes = [*first, *_standing(old.state, match.state), *shortened(differences)]
    assumed, dropped = shortened(fix.assumed), shortened([_left_out(*each) for each in fix.dropped])
    said = [Message("say_corrected", "The game is corrected."), *first, *differences[:MOST_SAID]]
    left_out = Counted(
        "say_dropped",
        "{n} later move is left out. Undo takes the correction back.",
        "{n} later moves are left out. Undo takes the correction back.",
        n=len(fix.dropped),
    )
    said += [*assumed[:MOST_SAID], *[left_out] * bool(dropped)]
    lists = {"changes": changes, "dropped": dropped, "assumed": assumed}
    reply: Json = {name: [each.json() for each in messages] for name, messages in lists.items()}
    reply["questions"] = [_question(*gap) | {"needed": needed} for needed, gap in fix.gaps.items()]
    notice = Message("corrected", "The game is corrected. {changes}", changes=changes + assumed + dropped)
    return Outcome(match, notice, [*map(Line, said), *script.standing(match)], [("ok", 0)], reply)


def overruled(old: Match, action: Action, notice: Message | None) -> Outcome:
    """It corrects the latest action of its type. The players are there to be asked, so nothing is assumed."""
    at = max(n for n, each in enumerate(old.record.actions, 1) if each["type"] == action["type"])
    fix = correct(old, {"type": "replace", "at": at, "action": action}, assumes=False)
    match, steps = fix.match, _steps(old, fix.match, fix.dropped)
    notice = notice or Message("corrected", "The game is corrected. {changes}", changes=steps)
    notice = Message(notice.code, notice.template, **notice.params | {"steps": steps})
    lines = [*script.verdict(match, at), Line(notice), *script.asked(match)]
    return Outcome(match, notice, lines, match.state_after(at).sounds(), {})


def reverted(old: Match, match: Match) -> Outcome:
    steps, differences = _steps(old, match, []), match.state.changes_from(old.state)
    changes = [*steps, *_standing(old.state, match.state), *shortened(differences)]
    said = [Message("say_reverted", "The correction is taken back."), *steps, *differences[:MOST_SAID]]
    notice = Message("reverted", "The correction is taken back. {changes}", changes=changes)
    return Outcome(match, notice, [*map(Line, said), *script.standing(match)], [("undone", 0)], {})


def _steps(old: Match, match: Match, dropped: list[tuple[Entry, Message]]) -> list[Message]:
    """Never shortened: a piece that is not put back would lie wrongly."""
    if (state := match.state).over or state.laying or state.on_screen:
        return []
    return old.state.put_back_for(state, [entry.action for entry, _ in dropped])


def _reassigned(fix: Correction) -> Iterator[Message]:
    for (was, seat), count in Counter(fix.reassigned).items():
        yield Counted(
            "change_moves",
            "{n} move by {other} now counts for {player}.",
            "{n} moves by {other} now count for {player}.",
            n=count,
            other=fix.match.state.players[was],
            **fix.match.state.who(seat),
        )


def _standing(before: State, after: State) -> Iterator[Message]:
    """Whose points and whose turn differ."""
    for seat, (was, score) in enumerate(zip(before.scores, after.scores, strict=False)):
        if was != score:
            params = {"score": score, "was": was, **after.who(seat)}
            yield Message("change_score", "The score of {player} is {score}, not {was}.", **params)
    if after.over and (not before.over or before.winners != after.winners):
        yield after.who_won()
    elif before.over and not after.over:
        yield Message("change_goes_on", "Nobody has won yet: the game goes on.")
    if after.to_act not in (None, before.to_act):
        yield Message("change_turn", "It is the turn of {player}.", **after.who())


def _left_out(entry: Entry, cause: Message) -> Message:
    params = {"number": entry.number, "move": entry.told, "cause": cause}
    if cause.code == "not_asked":
        return Message("left_out_unasked", "Left out, as it no longer comes up: {move}", **params)
    return Message("left_out", "Left out: “{move}” {cause}", **params)


def _question(at: int, state: State, question: Question) -> Json:
    choices = [choice(state, each) for each in question.choices[:MOST_CHOICES]]
    return {"at": at, "ask": question.message.json(), "choices": choices}
