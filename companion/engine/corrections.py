"""Putting right a mistake that was noticed late: what each kind of change does to the list of actions."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.engine import fields
from companion.engine.match import Match
from companion.engine.messages import Illegal
from companion.engine.refit import Correction, Entry, clash, entries_of
from companion.engine.state import Action

_SHAPES: dict[str, fields.Shape] = {
    "insert": {"at": fields.integer, "action": fields.mapping},
    "replace": {"at": fields.integer, "action": fields.mapping},
    "amend": {"at": fields.integer, "fields": fields.mapping},
    "remove": {"at": fields.integer},
    "shift": {"at": fields.integer, "to": fields.integer},
    "swap": {"at": fields.integer, "with": fields.integer},
    "board": {"option": fields.string, "value": fields.anything},
    "rules": {"options": fields.mapping, "joins?": fields.label},
}
_ANSWER: fields.Shape = {"at": fields.integer, "action": fields.mapping}

Edit = dict[str, Any]


def correct(match: Match, change: Any, answers: Sequence[Any] = (), assumes: bool = True) -> Correction:
    """The game with one change, and with `answers` to the questions that the change raises.

    Actions are numbered from 1. A change to the laying out, the board or the rules is refused if a move
    contradicts it.
    """
    edit, given = _read(match, change), [fields.read(answer, _ANSWER, "answers") for answer in answers]
    said = {answer["at"]: dict(answer["action"]) for answer in given}
    if "joins" in edit:
        seated = replace(match.record, players=(*match.record.players, edit["joins"]))
        wider = Match.replay(match.game, replace(seated, options=_options(match, edit)))
        match = wider.play(*wider.state.catch_up(match.state))
    start = Match.replay(match.game, replace(match.record, options=_options(match, edit), actions=()))
    entries = list(entries_of(match))
    if edit["type"] == "swap":
        likely, other = _swapped(match, entries, edit["at"], edit["with"])
        with suppress(Illegal):
            return Correction(match, start, likely, said)
        return Correction(match, start, other, said)
    if edit["type"] in ("board", "rules"):
        correction = Correction(match, start, entries, said)
        if edit["type"] == "rules" and correction.dropped:  # as is all that follows an earlier end
            raise clash(*correction.dropped[0])
        return correction
    subject = edit["action"] if "action" in edit else match.record.actions[edit["at"] - 1]
    laid, entries = subject["type"] == match.state.LAYING, _edited(entries, edit)
    entries = _renumbered(match, entries, edit) if laid else entries
    return Correction(match, start, entries, said, strict=laid, assumes=assumes)


def _read(match: Match, change: Any) -> Edit:
    edit, state = fields.read_kind(change, "type", _SHAPES, "change"), match.state
    last = len(match.record.actions) + (edit["type"] == "insert")
    for number in (edit[key] for key in ("at", "to", "with") if key in edit):
        if not 1 <= number <= last:
            raise Illegal("no_such_action", "This game has no action {number}.", number=number)
        if number < last and not state.REFITS:
            raise Illegal("only_last", "Here only the last move can be corrected. Undo goes further back.")
    if "action" in edit:
        edit["action"] = state.parse(edit["action"])
    if edit["type"] in ("amend", "replace"):
        old = match.record.actions[edit["at"] - 1]
        if edit["type"] == "amend":
            return edit | {"type": "replace", "action": state.parse(old | dict(edit["fields"]))}
        if old["type"] == edit["action"]["type"] == state.LAYING:
            # Whoever corrects a piece cannot see what it hides, so that stays as it was read.
            hidden = old.keys() - state.public(old).keys()
            edit["action"] = state.parse({key: old[key] for key in hidden} | edit["action"])
    return edit


def _edited(entries: list[Entry], edit: Edit) -> list[Entry]:
    index, edited = edit["at"] - 1, list(entries)
    if edit["type"] == "shift":
        # It goes where the players put it, and does not look for its old question.
        edited.insert(edit["to"] - 1, replace(edited.pop(index), answered=None))
    else:
        edited[index : index + (edit["type"] != "insert")] = (
            [Entry(edit["action"])] if "action" in edit else []
        )
    return edited


def _options(match: Match, edit: Edit) -> Mapping[str, Any]:
    options = edit.get("options", {})
    if fixed := sorted(options.keys() - set(match.game.mendable)):
        raise Illegal("rule_is_fixed", "{name} cannot be changed once a game has begun.", name=fixed[0])
    if edit["type"] == "board":
        # One option at a time: with two, a refusal for the one could tell what the other has brought about.
        options = {fields.one_of(match.game.board)("option", edit["option"]): edit["value"]}
    return {**match.record.options, **options}


def _swapped(match: Match, entries: list[Entry], one: int, other: int) -> tuple[list[Entry], list[Entry]]:
    """A move to either piece may have meant that piece or its place. Gives the likelier reading first."""
    first, second, state = entries[one - 1], entries[other - 1], match.state
    if one == other or not first.action["type"] == second.action["type"] == state.LAYING:
        raise Illegal("swap_two_pieces", "Only two pieces that were laid out can change places.")
    stay = list(entries)
    if first.action == second.action:
        return stay, stay
    for at, goes, comes in (one, first, second), (other, second, first):
        part = {key: comes.action[key] for key in state.SWAPS}
        stay[at - 1] = Entry(goes.action | part) if part else comes
    follow = _moved(match, stay, {one: other, other: one})
    moves = [new for new, old in zip(follow, stay, strict=True) if new != old]
    if any("tag" in entry.action for entry in moves):  # the piece itself made the move
        return follow, follow
    tag_moves = not state.SWAPS and "tag" in first.action | second.action
    likely, unlikely = (follow, stay) if tag_moves else (stay, follow)
    return _either(likely, unlikely), _either(unlikely, likely)


def _either(entries: list[Entry], others: list[Entry]) -> list[Entry]:
    return [a if a == b else replace(a, alternative=b.action) for a, b in zip(entries, others, strict=True)]


def _renumbered(match: Match, entries: list[Entry], edit: Edit) -> list[Entry]:
    """The later moves stay with their pieces, not with the old places."""
    lays = (entry for entry in entries if entry.action["type"] == match.state.LAYING)
    places, at = {entry.number: place for place, entry in enumerate(lays, 1) if entry.number}, edit["at"]
    if edit["type"] != "insert" and at not in places:
        places[at] = at if edit["type"] == "replace" else _duplicate(match.record.actions, at, places)
    return _moved(match, entries, places)


def _moved(match: Match, entries: list[Entry], places: Mapping[int, int]) -> list[Entry]:
    def moved(action: Action) -> Action:
        named = (key for key in match.game.places if key in action)
        return action | {key: places.get(action[key], action[key]) for key in named}

    return [replace(entry, action=moved(entry.action)) for entry in entries]


def _duplicate(actions: Sequence[Action], at: int, places: Mapping[int, int]) -> int:
    """Where a piece that was entered twice really lies. Moves to a piece with no duplicate lead nowhere."""
    same = (old for old in (at - 1, at + 1) if old in places and actions[old - 1] == actions[at - 1])
    return next((places[old] for old in same), -1)
