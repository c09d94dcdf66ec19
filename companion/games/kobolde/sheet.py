"""The score sheet: the finds, the house rules, and who came how close to winning."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from companion.engine import Message, Row, Step
from companion.games.kobolde import words
from companion.games.kobolde.finds import Finds
from companion.games.kobolde.steps import Steps


def merits(options: Mapping[str, Any], scores: Sequence[int]) -> list[int]:
    """A head start counts like that many finds."""
    if options["mode"] == "quest":  # all win or lose together
        return [0 for _ in scores]
    return [score + start for score, start in zip(scores, options["head_start"], strict=True)]


def rows(end: Finds, steps: Iterable[Step]) -> Iterator[Row]:
    """One step can bring two finds: a wrong guess may leave the magic crystal at the next player's."""
    totals = [0 for _ in end.seats]
    for event in (event for step in steps for event in step.after.events if event.code == "found"):
        finder, crystal = event.params["seat"], event.params["crystal"]
        totals[finder] += 1
        what = words.has_found(end, finder, crystal) if crystal else event
        yield Row(what, [1 if seat == finder else None for seat in end.seats], tuple(totals))


def house_rule(end: Finds, option: str) -> list[Message]:
    value = end.options[option]
    match option:
        case _ if option in ("best", "level") or (end.options["mode"] == "quest" and option != "hints"):
            return []
        case "crystals_to_win":
            return [Message("sheet_to_win", "Lucky crystals to win: {count}.", count=value)]
        case "head_start":
            return [
                Message("sheet_head_start", "Head start of {player}: {count}.", count=count, **end.who(seat))
                for seat, count in enumerate(value)
                if count
            ]
        # Set-up keeps the others, though quick mode has no use for them.
        case _ if not isinstance(end, Steps):
            return []
        case "lenient":
            return [Message("sheet_lenient", "Gentle finds.")]
        case "quarter_turn":
            return [Message("sheet_quarter_turn", "Quarter turn after a find.")]
        case "hints" if value == "seen":
            return [Message("sheet_hints_seen", "Memory help: shown sections are marked.")]
    return [Message("sheet_hints_colours", "Memory help: shown goblins stay in sight.")]
