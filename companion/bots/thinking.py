"""Finds what is known about a game, and asks it. Everything here runs in the caller's thread."""

from collections.abc import Callable, Iterator
from functools import cache
from math import log, sqrt
from random import Random
from typing import Any, NamedTuple

from companion.engine import Illegal, Match, Message, Record, State, fields
from companion.engine.brain import Advice, Analysis, Brain, Progress, Stop, Timer
from companion.plugins import own_brain

GAMES_A_CHOICE = {"easy": 1, "medium": 10}
MOST_GAMES_A_CHOICE = 1000
LONGEST_GAME = 1000  # actions; random play need not end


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
    if not state.over:
        outcome = Message("analysis_unfinished", "The game is not finished.")
    elif not state.winners:
        outcome = Message("analysis_no_winner", "Nobody won.")
    else:
        outcome = Message("analysis_winners", "Won by {players}.", players=state.names(state.winners))
    return {
        "game": match.game.id,
        "players": list(state.players),
        "winners": list(state.winners),
        "lines": [line.json() for line in (outcome, *analysis.lines)],
        **analysis.details,
    }


class Playouts:
    """A bot for a game that brings no knowledge of its own: it tries each answer in random games."""

    def advise(self, match: Match, level: str, stop: Stop) -> Iterator[Advice]:
        state, chance = match.state, Random(len(match.record.actions))
        legal = state.legal()
        yield Advice(chance.choice(legal), Message("why_guess", "This is only a guess."))
        # Playing on from a state with secrets would be peeking.
        if state.secret or len(legal) == 1:
            return
        wins, games = [0.0] * len(legal), [0] * len(legal)
        for played in range(GAMES_A_CHOICE.get(level, MOST_GAMES_A_CHOICE) * len(legal)):
            tried = played if played < len(legal) else _most_promising(wins, games)
            winners = _play_out(state.apply(legal[tried]), chance, stop)
            if stop():
                break
            games[tried] += 1
            wins[tried] += 1 / len(winners) if state.to_act in winners else 0
        if any(games):
            best = max(range(len(legal)), key=wins.__getitem__)
            yield Advice(legal[best], Message("why_playouts", "This did best in games played on at random."))

    def analyse(self, match: Match, timer: Timer, progress: Progress) -> Analysis:
        return Analysis([Message("analysis_none", "This game has no coach yet.")], {})


def _most_promising(wins: list[float], games: list[int]) -> int:
    """The UCB1 rule."""
    spread = 2 * log(sum(games))
    return max(range(len(games)), key=lambda n: wins[n] / games[n] + sqrt(spread / games[n]))


def _play_out(state: State, chance: Random, stop: Stop) -> tuple[int, ...]:
    for _ in range(LONGEST_GAME):
        if state.over or stop():
            break
        state = state.apply(chance.choice(state.legal()))
    return state.winners
