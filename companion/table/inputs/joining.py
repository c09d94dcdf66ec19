"""Letting in a phone that asks for the key."""

import secrets

from companion.engine import Illegal, Line, Message
from companion.table.commands import Beep, Commands, Say, Tell
from companion.table.key import same
from companion.table.timers import Timers

WAIT_SECONDS = 60


class Joining:
    """One phone at a time asks, and gets a ticket with which it fetches the answer."""

    def __init__(self, timers: Timers) -> None:
        self._timers = timers
        self.code: str | None = None
        """Shown on the phone that is asking and on all others, so that people can tell who it is."""
        self.ticket = ""
        self._granted: list[str] = []

    def ask(self) -> Commands:
        if self.code:
            raise Illegal("door_busy", "Another phone is asking to join. Try again in a minute.")
        self.ticket, self.code = secrets.token_urlsafe(), f"{secrets.randbelow(900) + 100}"
        self._timers.set("joining", WAIT_SECONDS, self._close)
        return [
            Beep("question"),
            Say([Line(Message("say_asks_to_join", "A phone asks to join. Hold green to let it in."))]),
        ]

    def answer(self, allow: bool) -> Commands:
        if not self.code:
            raise Illegal("nobody_asks", "No phone is asking to join.")
        ticket = self.ticket
        self._close()
        if not allow:
            return []
        self._granted.append(ticket)
        self._timers.set("tickets", WAIT_SECONDS, self.revoke)
        return [Beep(), Tell(Message("joined", "A phone has joined."))]

    def status(self, ticket: str) -> str:
        if any(same(ticket, granted) for granted in self._granted):
            return "granted"
        return "waiting" if self.code and same(ticket, self.ticket) else "refused"

    def revoke(self) -> None:
        """No ticket that was granted so far fetches the key any more."""
        self._granted.clear()

    def _close(self) -> None:
        self.ticket, self.code = "", None
