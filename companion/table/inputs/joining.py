"""Letting in a phone that asks for the key."""

import secrets
from dataclasses import dataclass

from companion.engine import Illegal, Line, Message
from companion.sensors.commands import Beep, Commands, Say, Tell
from companion.sensors.timers import Timers
from companion.table.key import same

WAIT_SECONDS = 60
FETCH_SECONDS = 3600
"""A phone that was let in may be asleep, or on another page. Once it has its key, the ticket soon ends."""


@dataclass
class Knock:
    """One phone's request."""

    asker: str | None
    """A secret that the phone chose, by which it is known when it asks again."""
    ticket: str
    code: str
    """Shown on the phone that is asking and on all others, so that people can tell who it is."""
    ends: float = 0.0
    """Once granted, when the ticket stops fetching the key."""


class Joining:
    """One phone at a time asks, and gets a ticket with which it fetches the answer."""

    def __init__(self, timers: Timers) -> None:
        self._timers = timers
        self._waiting: Knock | None = None
        self._granted: list[Knock] = []

    @property
    def code(self) -> str | None:
        """That of the phone that waits for an answer."""
        return self._waiting.code if self._waiting else None

    def ask(self, asker: str | None = None) -> tuple[Knock, Commands]:
        """A phone that asks again gets the ticket that it has, and the table is not told twice."""
        for knock in filter(None, (self._waiting, *self._still_granted())):
            if asker and knock.asker and same(asker, knock.asker):
                return knock, []
        if self._waiting:
            raise Illegal("door_busy", "Another phone is asking to join. Try again in a minute.")
        self._waiting = Knock(asker, secrets.token_urlsafe(), f"{secrets.randbelow(900) + 100}")
        self._timers.set("joining", WAIT_SECONDS, self._close)
        asks = Line(Message("say_asks_to_join", "A phone asks to join. Hold green to let it in."))
        return self._waiting, [Beep("question"), Say([asks])]

    def answer(self, allow: bool) -> Commands:
        if not (knock := self._waiting):
            raise Illegal("nobody_asks", "No phone is asking to join.")
        self._close()
        if not allow:
            return []
        knock.ends = self._timers.now() + FETCH_SECONDS
        self._granted = [*self._still_granted(), knock]
        return [Beep(), Tell(Message("joined", "A phone has joined."))]

    def status(self, ticket: str) -> str:
        for knock in self._still_granted():
            if same(ticket, knock.ticket):
                knock.ends = min(knock.ends, self._timers.now() + WAIT_SECONDS)  # this reply may be lost
                return "granted"
        return "waiting" if self._waiting and same(ticket, self._waiting.ticket) else "refused"

    def revoke(self) -> None:
        """No ticket that was granted so far fetches the key any more."""
        self._granted.clear()

    def _still_granted(self) -> list[Knock]:
        return [knock for knock in self._granted if self._timers.now() < knock.ends]

    def _close(self) -> None:
        self._waiting = None
