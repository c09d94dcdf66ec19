"""A bot's turn: it thinks elsewhere, and its move waits for a person to carry it out."""

import logging
from typing import TYPE_CHECKING, Any

from companion.engine import Action, Match, Message

if TYPE_CHECKING:
    from companion.table.table import Table

THINKING_MS = 800

log = logging.getLogger(__name__)


class BotSeat:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self._job: Any = None
        self.action: Action | None = None
        self.view: dict[str, Any] | None = None

    @property
    def thinking(self) -> bool:
        return self._job is not None

    def follow(self, match: Match | None) -> None:
        old, self._job, self.action, self.view = self._job, None, None, None
        if old:
            old.cancel()
        if match and match.bot:
            self.view = {"action": None, "say": None}
            self._job = job = self._table.thinker.advise(match.record, match.bot, THINKING_MS)
            job.add_done_callback(lambda _: self._table.writer.post(lambda: self._decided(job, match)))

    def _decided(self, job: Any, match: Match) -> None:
        if job is not self._job:
            return
        self._job = self.view = None
        try:
            self.action = job.result(0).action
        except Exception:
            log.exception("A bot could not think")
            self._table.tell(Message("bot_failed", "The bot could not think. Please choose its move for it."))
        if self.action:
            self.view = {"action": self.action, "say": match.state.describe(self.action).json()}
