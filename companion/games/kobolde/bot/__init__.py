"""What the bots and the coach know about Schatz der Kobolde."""

from collections.abc import Iterator

from companion.engine import Advice, Analysis, Brain, Match, Progress, Stop, Timer
from companion.games.kobolde.bot import play
from companion.games.kobolde.bot.coach import review
from companion.games.kobolde.bot.memory import remembered, strength_of
from companion.games.kobolde.laid import Laid

__all__ = ["BRAIN"]


class Rememberer:
    def advise(self, match: Match, level: str, stop: Stop) -> Iterator[Advice]:
        state = match.state
        assert isinstance(state, Laid)
        known = remembered(state, strength_of(state, level, match.record.bots))
        yield play.step(state, known) if state.asks == "step" else play.quarter_turn(state, known)

    def analyse(self, match: Match, timer: Timer, progress: Progress) -> Analysis:
        assert isinstance(match.state, Laid)
        progress(1, 1)
        return review(match.state)


BRAIN: Brain = Rememberer()
