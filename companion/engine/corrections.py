"""Putting right a mistake that was noticed late, while keeping what was played since."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from companion.engine import fields
from companion.engine.match import Match
from companion.engine.messages import Illegal, Message
from companion.engine.state import Action, State

_SHAPES: dict[str, fields.Shape] = {
    "insert": {"at": fields.integer, "action": fields.mapping},
    "replace": {"at": fields.integer, "action": fields.mapping},
    "remove": {"at": fields.integer},
    "shift": {"at": fields.integer, "to": fields.integer},
}


@dataclass(frozen=True)
class Correction:
    match: Match
    dropped: list[Message]
    """Each later action that is no longer legal, with the reason."""


def correct(match: Match, change: Any) -> Correction:
    """Inserts, replaces, removes or shifts the action numbered `at`, from 1.

    A change to the laying out keeps the later moves with their pieces, not with the old places.
    """
    edit = _read(match, change)
    numbered = _edited(match.record.actions, edit)
    subject = edit["action"] if "action" in edit else match.record.actions[edit["at"] - 1]
    if subject["type"] == match.state.LAYING:
        return _replayed(match, _renumbered(match, numbered, edit), strict=True)
    return _replayed(match, numbered, strict=False)


Numbered = list[tuple[int | None, Action]]
"""Actions with their old numbers; None marks the one that the correction brings."""


def _read(match: Match, change: Any) -> dict[str, Any]:
    edit = fields.read_kind(change, "type", _SHAPES, "change")
    last = len(match.record.actions) + (edit["type"] == "insert")
    for number in edit["at"], edit.get("to", 1):
        if not 1 <= number <= last:
            raise Illegal("no_such_action", "This game has no action {number}.", number=number)
    if "action" in edit:
        edit["action"] = match.state.parse(edit["action"])
    lay = match.state.LAYING
    if edit["type"] == "replace" and edit["action"]["type"] == lay:
        # Whoever corrects a piece cannot see what it hides, so that stays as it was read.
        old = match.record.actions[edit["at"] - 1]
        hidden = old.keys() - match.state.public(old).keys() if old["type"] == lay else ()
        edit["action"] = match.state.parse({key: old[key] for key in hidden} | edit["action"])
    return edit


def _edited(actions: Sequence[Action], edit: dict[str, Any]) -> Numbered:
    numbered: Numbered = list(enumerate(actions, 1))
    index = edit["at"] - 1
    if edit["type"] == "shift":
        numbered.insert(edit["to"] - 1, numbered.pop(index))
    else:
        numbered[index : index + (edit["type"] != "insert")] = (
            [(None, edit["action"])] if "action" in edit else []
        )
    return numbered


def _renumbered(match: Match, numbered: Numbered, edit: dict[str, Any]) -> Numbered:
    lays = [(old, action) for old, action in numbered if action["type"] == match.state.LAYING]
    places = {old: new for new, (old, _) in enumerate(lays, 1)}
    at = edit["at"]
    if edit["type"] != "insert" and at not in places:
        places[at] = at if edit["type"] == "replace" else _twin(match.record.actions, at, places)

    def moved(action: Action) -> Action:
        named = (key for key in match.game.places if key in action)
        return action | {key: places.get(action[key], action[key]) for key in named}

    return [(old, moved(action)) for old, action in numbered]


def _twin(actions: Sequence[Action], at: int, places: dict[int | None, int]) -> int:
    """Where a piece that was entered twice really lies. Moves to a piece with no twin lead nowhere."""
    twins = (old for old in (at - 1, at + 1) if old in places and actions[old - 1] == actions[at - 1])
    return next((places[old] for old in twins), -1)


def _replayed(match: Match, numbered: Numbered, strict: bool) -> Correction:
    state = match.state_after(0)
    kept: list[Action] = []
    dropped = []
    for number, action in numbered:
        try:
            skips, skipped = _skip_to(state, action)
            state = skipped.apply(action)
            kept += [*skips, action]
        except Illegal as refusal:
            if number is None:
                raise
            if action["type"] in state.IDLE:
                continue
            # With a move left out, every later one would go to the wrong player.
            if strict and refusal.code not in ("not_asked", "game_over"):
                raise refusal.in_action(number) from None
            dropped.append(refusal.in_action(number).message)
    if state.laying and not match.state.laying and (skip := state.skip()):
        kept.append(skip)
    match.check_room(len(kept) - len(match.record.actions))
    return Correction(match.with_actions(kept), dropped)


def _skip_to(state: State, action: Action) -> tuple[list[Action], State]:
    """Declines the questions that only the correction raises: nobody answered them at the table."""
    skips = []
    while state.asks and action["type"] not in state.ANSWERS[state.asks] and (skip := state.skip()):
        skips.append(skip)
        state = state.apply(skip)
    return skips, state
