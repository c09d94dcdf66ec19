"""The table's key, and letting in a phone that asks for it."""

import secrets
from typing import TYPE_CHECKING

from companion.engine import Illegal, Message

if TYPE_CHECKING:
    from companion.table.table import Table

WAIT_SECONDS = 60


def same(given: str, wanted: str) -> bool:
    return secrets.compare_digest(given.encode("utf-8", "replace"), wanted.encode("utf-8", "replace"))


class Door:
    def __init__(self, table: "Table", key: str | None) -> None:
        self._table, self._fixed = table, key is not None
        self.key = key or table.store.folder.key()
        self.token = secrets.token_urlsafe()
        """Opens like the key, for the commands of the user who runs the table."""
        self.code: str | None = None
        """Shown on the phone that is asking and on all others, so that people can tell who it is."""
        self._asking = ""
        self._granted: list[str] = []

    def opens_with(self, given: str) -> bool:
        return same(given, self.key) | same(given, self.token)

    def replace_key(self) -> None:
        if self._fixed:
            raise Illegal("fixed_key", "This table's key was given with --key. Change it there.")
        self.key = self._table.store.folder.new_key()
        self._granted.clear()

    def knock(self) -> dict[str, str]:
        if self.code:
            raise Illegal("door_busy", "Another phone is asking to join. Try again in a minute.")
        self._asking, self.code = secrets.token_urlsafe(), f"{secrets.randbelow(900) + 100}"
        self._table.senses.sound(("question", 0))
        self._table.writer.later("door", WAIT_SECONDS, self._close)
        return {"ticket": self._asking, "code": self.code}

    def answer(self, allow: bool) -> None:
        if not self.code:
            raise Illegal("nobody_asks", "No phone is asking to join.")
        if allow:
            self._granted.append(self._asking)
            self._table.senses.sound(("ok", 0))
            self._table.tell(Message("joined", "A phone has joined."))
            self._table.writer.later("tickets", WAIT_SECONDS, self._granted.clear)
        self._close()

    def _close(self) -> None:
        self._asking, self.code = "", None

    def status(self, ticket: str) -> str:
        if any(same(ticket, granted) for granted in self._granted):
            return "granted"
        return "waiting" if self.code and same(ticket, self._asking) else "refused"
