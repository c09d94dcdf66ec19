"""What the bots and the coach know about Tutankhamun."""

from collections.abc import Iterator

from companion.engine import Advice, Analysis, Brain, Match, Progress, Stop, Timer
from companion.games.tutankhamun.bot.coach import review
from companion.games.tutankhamun.bot.levels import picks
from companion.games.tutankhamun.bot.position import action_of, position_of
from companion.games.tutankhamun.bot.reasons import reason

__all__ = ["BRAIN"]


class Searcher:
    def advise(self, match: Match, level: str, stop: Stop) -> Iterator[Advice]:
        position = position_of(match.state)
        for pick in picks(position, level, stop):
            yield Advice(action_of(position, pick.choice), reason(position, pick))

    def analyse(self, match: Match, timer: Timer, progress: Progress) -> Analysis:
        return review(match, timer, progress)


BRAIN: Brain = Searcher()
