"""A result from a file, which becomes a game on the score pad."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.engine import Action, Malformed, Message, Record
from companion.engine.record import Dates
from companion.games import GAMES


class Seat(NamedTuple):
    name: str
    """Empty for a seat that is nobody in the statistics."""
    score: float | None
    won: bool
    team: str


@dataclass(frozen=True, slots=True)
class Play:
    source: str
    """What its file knows it by, in every export."""
    title: str
    dates: Dates
    seats: Sequence[Seat]
    lowest_wins: bool = False
    winnable: bool = True
    number: str | None = None
    """Its id in the history of the table that exported it."""

    def record(self, stand_in: Callable[[int], str]) -> Record:
        """One row of points, and the winners by name. A team that did not win or lose as one is no team."""
        if not (seats := self.seats):
            raise Malformed("no_players", "It has no players.")
        options: dict[str, object] = {"title": self.title, "lowest_wins": self.lowest_wins}
        teams = sorted({seat.team for seat in seats})
        if all(teams) and len({(seat.team, seat.won) for seat in seats}) == len(teams):
            numbers = [teams.index(seat.team) for seat in seats]
            options |= {"teams": numbers} if any(numbers) else {"together": True}
        points: list[Action] = [
            {"type": "points", "round": 1, "seat": number, "points": seat.score}
            for number, seat in enumerate(seats)
            if seat.score is not None
        ]
        winners = [number for number, seat in enumerate(seats) if seat.won] if self.winnable else None
        names = tuple(seat.name or stand_in(number) for number, seat in enumerate(seats))
        keeper = next(game for game in GAMES.values() if game.title_option)  # the built-in games come first
        return Record(keeper.id, names, options, (*points, {"type": "finish", "winners": winners}))


Entries = Iterable[tuple[Message, Callable[[], Play]]]
"""Where each play is in its file, and how to read it: that may fail for one, and work for the others."""
