"""What the bots and the coach know about Schatz der Kobolde."""

from collections.abc import Iterator

from companion.engine import Advice, Analysis, Brain, Match, Progress, Stop, Timer
from companion.games.kobolde.bot.coach import review
from companion.games.kobolde.bot.play import quarter_turn, remembered, step, strength_of
from companion.games.kobolde.laid import Laid
from companion.games.kobolde.steps import Steps

__all__ = ["BRAIN"]


class Rememberer:
    def advise(self, match: Match, level: str, stop: Stop) -> Iterator[Advice]:
        state = match.state
        assert isinstance(state, Steps)
        known = remembered(state, strength_of(state, level, match.record.bots))
        if isinstance(state, Laid) and state.asks == "turn":
            yield quarter_turn(state, known)
        else:
            yield step(state, known)

    def analyse(self, match: Match, timer: Timer, progress: Progress) -> Analysis:
        assert isinstance(match.state, Steps)
        progress(1, 1)
        return review(match.state)


BRAIN: Brain = Rememberer()
