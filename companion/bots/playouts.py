"""A bot for a game that brings no knowledge of its own: it tries each answer in random games."""

from collections.abc import Iterator
from math import log, sqrt
from random import Random

from companion.engine import Match, Message, State
from companion.engine.brain import Advice, Analysis, Progress, Stop, Timer

GAMES_A_CHOICE = {"easy": 1, "medium": 10}
MOST_GAMES_A_CHOICE = 1000
LONGEST_GAME = 1000  # actions; random play need not end


class Playouts:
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
