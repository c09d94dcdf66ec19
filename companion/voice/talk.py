"""What the table has said lately, and what it is about to say."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import Any, TypedDict

from companion.engine import Line
from companion.voice.wording import Wording

REMEMBERED = 8
"""Lines in `said`, beyond which only those of the latest announcement stay."""
TIPS = {"brief": 1, "explain": 3}
"""How often a tip is said in a game."""


class LineView(TypedDict):
    id: int
    code: str
    params: dict[str, Any]
    text: str
    keep: bool
    cuts: bool


class Talk:
    """Gathers lines until the table announces, and keeps the latest for the phones."""

    def __init__(self, first_id: int) -> None:
        self._ids = count(first_id)
        self._said: list[tuple[LineView, bool]] = []
        """Each with whether it is secret."""
        self._waiting: list[Line] = []
        self._cuts = False
        self._offered: Counter[str] = Counter()
        """How often each tip and rule has come up in this game."""
        self._has_beginner = self._teaching = False

    @property
    def said(self) -> list[LineView]:
        return [line for line, _ in self._said]

    def say(self, lines: Iterable[Line], cuts: bool = False) -> None:
        """With `cuts`, stale talk gives way to these lines."""
        self._waiting += lines
        self._cuts |= cuts

    def hide(self) -> None:
        self._said = [(line, secret) for line, secret in self._said if not secret]

    def skip_lesson(self) -> None:
        self._cuts |= self._teaching

    def new_game(self, has_beginner: bool) -> None:
        self._offered.clear()
        self._has_beginner = has_beginner

    def flush(self, talk: str, english: Wording) -> tuple[list[Line], bool]:
        """The lines to say now, as much as the players want, and whether they cut. They join `said`."""
        lines = [
            replace(line, message=line.explained) if line.explained and talk == "explain" else line
            for line in self._waiting
            if self._is_wanted(line, talk)
        ]
        cuts, self._cuts, self._waiting = self._cuts, False, []
        self._teaching = (self._teaching and not cuts) or any(line.role == "rule" for line in lines)
        for number, line in enumerate(lines):
            message = line.message
            view = LineView(
                id=next(self._ids),
                code=message.code,
                params=message.json()["params"],
                text=english(message),
                keep=line.role == "key",
                cuts=cuts and not number,
            )
            self._said.append((view, line.secret))
        if lines:
            del self._said[: -max(REMEMBERED, len(lines))]
        return lines, cuts

    def _is_wanted(self, line: Line, talk: str) -> bool:
        if line.role not in ("tip", "rule"):
            return line.role != "reason" or talk == "explain"
        self._offered[line.message.code] += 1
        most = TIPS[talk] if line.role == "tip" else int(self._has_beginner or talk == "explain")
        return self._offered[line.message.code] <= most
