"""A bot's turn: it thinks elsewhere, and its move waits for a person to carry it out, if there is a board."""

import logging
import random
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from companion.bots import Advice, Thinker
from companion.engine import Action, Line, Match, Message
from companion.sensors.commands import Commands, Play, Say, Tell
from companion.sensors.timers import Soon, Timers
from companion.table.view import BotView
from companion.voice import script

THINKING_MS = 800
RETRY_SECONDS = 15
PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 1.2, 8
LETTERS_A_SECOND = 25
"""With no board, a bot shows its move for long enough to read what the last one brought, and makes it."""

log = logging.getLogger(__name__)


class BotSeat:
    """Whichever bot is asked."""

    def __init__(self, timers: Timers, thinker: Thinker, soon: Soon) -> None:
        self._timers, self._thinker, self._soon = timers, thinker, soon
        self._job: Future[Advice] | None = None
        self.view: BotView | None = None
        self.lines: list[Line] = []
        """Its move, as it is said."""

    @property
    def thinking(self) -> bool:
        return self._job is not None

    @property
    def action(self) -> Action | None:
        return self.view["action"] if self.view else None

    def follow(self, match: Match | None) -> None:
        old, self._job, self.view, self.lines = self._job, None, None, []
        if old:
            old.cancel()
        self._timers.cancel("bot")
        if match and match.bot:
            self.view = BotView(action=None, say=None)
            self._job = self._thinker.advise(match, match.bot, THINKING_MS)
            self._job.add_done_callback(lambda job: self._soon(partial(self._decided, job, match)))
        elif match and match.state.on_screen and match.state.to_act in match.state.bot_seats:
            self._propose(match, lambda: random.choice(match.state.legal()))

    def _decided(self, job: Future[Advice], match: Match) -> Commands:
        if job is not self._job:
            return []
        self._job = self.view = None
        return self._propose(match, lambda: job.result(0).action)

    def _propose(self, match: Match, choice: Callable[[], Action]) -> Commands:
        try:
            action = choice()
            if match.state.on_screen:
                match.play(action)  # nobody will be there to add what it lacks
            self.view = BotView(action=action, say=match.state.describe(action).json())
        except Exception:
            log.exception("A bot could not think")
            return [Tell(Message("bot_failed", "The bot could not think. Please choose its move for it."))]
        if match.state.on_screen:
            letters = sum(len(event.json()["text"]) for event in match.state.events)
            seconds = min(PAUSE_SECONDS + letters / LETTERS_A_SECOND, LONGEST_PAUSE_SECONDS)
            self._timers.set("bot", seconds, partial(self._move, action))
            return []
        self.lines = script.proposal(match, action)
        return [Say(self.lines)]

    def _move(self, action: Action) -> Commands:
        self._timers.set("bot", RETRY_SECONDS, partial(self._move, action))  # in case it cannot be saved
        return [Play(action)]
