"""Finds what is known about a game, and asks it. Everything here runs in the caller's thread."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from companion.bots.playouts import Playouts
from companion.engine import Illegal, Match, Message, Record, State, fields
from companion.engine.brain import Advice, Analysis, Brain, Progress, Stop, Timer
from companion.plugins import own_brain


class Advise(NamedTuple):
    record: Record
    level: str
    deadline: float
    """By `time.monotonic`, which all processes share."""


class Analyse(NamedTuple):
    record: Record
    seconds: float


@cache
def brain_of(package: str) -> Brain:
    return own_brain(package) or Playouts()


def until(clock: Callable[[], float], deadline: float) -> Stop:
    return lambda: clock() >= deadline


def advise(match: Match, level: str, stop: Stop) -> Iterator[Advice]:
    """Better and better answers to what is asked. The first comes at once."""
    if not match.game.levels:
        raise Illegal("no_bots", "Bots cannot play this game, so play it with people.")
    state, level = match.state, fields.one_of(match.game.levels)("level", level)
    if state.over:
        raise state.not_asked()
    if not (legal := state.legal()):
        raise Illegal("no_answer", "The rules allow no move here.")
    if state.by_chance or state.to_act is None or not state.BOTS:
        action = next((action for action in legal if action["type"] == state.asks), legal[0])
        yield Advice(
            action, Message("why_any", "There is nothing to work out here: this is one possibility.")
        )
    else:
        yield from brain_of(match.game.package).advise(match, level, stop)


def check_open(match: Match) -> None:
    if match.state.secret:
        raise Illegal("analysis_secret", "Finish the game first: an analysis would give its secrets away.")


def analyse(match: Match, timer: Timer, progress: Progress) -> dict[str, Any]:
    state = match.state
    check_open(match)
    if not state.BOTS:
        why = Message(
            "analysis_quick", "In quick mode nobody knows where things lay, so there is no analysis."
        )
        analysis = Analysis([why], {})
    else:
        analysis = brain_of(match.game.package).analyse(match, timer, progress)
    return {
        "game": match.game.id,
        "players": list(state.players),
        "winners": list(state.winners),
        "lines": [line.json() for line in (_outcome(state), *analysis.lines)],
        **analysis.details,
    }


def _outcome(state: State) -> Message:
    if not state.over:
        return Message("analysis_unfinished", "The game is not finished.")
    if not state.winners:
        return Message("analysis_no_winner", "Nobody won.")
    return Message("analysis_winners", "Won by {players}.", players=state.names(state.winners))
