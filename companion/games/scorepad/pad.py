"""The rules of a sheet of paper: a column for each player, and a row for each round."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, ClassVar, Self

from companion.engine import Action, Illegal, Malformed, Message, Row, Sound, State, Step, fields, put
from companion.games.scorepad import words

MOST_PLAYERS = 20
MOST_POINTS = 999_999_999
MOST_ROUNDS = 999
RULES = ("lowest_wins", "target", "rounds", "together", "teams", "categories")

Cells = tuple[float | None, ...]
"""One round, by seat. A blank counts as 0."""

_ROUND = fields.between(1, MOST_ROUNDS)


def exact(points: float) -> float:
    """Without the binary error of a sum, and whole if it can be. A float holds every hundredth of a total."""
    rounded = round(points, 2)
    return int(rounded) if rounded == int(rounded) else rounded


def _points(name: str, value: Any) -> float:
    if isinstance(value, float) and abs(value) <= MOST_POINTS:
        if exact(value) != value:
            raise Malformed("scorepad_decimals", "Points have two decimals at most.")
        return exact(value)
    return int(fields.between(-MOST_POINTS, MOST_POINTS)(name, value))


def teams_of(options: Mapping[str, Any], players: int) -> list[int] | None:
    """Those who play together are one team."""
    teams: list[int] | None = [0] * players if options["together"] else options["teams"]
    return teams


@dataclass
class Pad(State):
    """Each action names its round, and `points` its seat too, so it means the same whenever it arrives.

    What is on the paper always counts. An action with `after_end` is taken though the game is over, and the
    paper then decides anew whether it is. So no change of a cell or of the target removes another cell.

    A side wins or loses: a team, everybody together, or a player alone. The sides' totals decide which,
    unless the players name the winners.
    """

    ACTIONS: ClassVar = {
        "points": {
            "round": _ROUND,
            "seat": fields.integer,
            "points?": _points,
            "closes?": fields.boolean,
            "after_end?": fields.boolean,
        },
        "close": {"round": _ROUND, "after_end?": fields.boolean},
        "finish": {
            "winners?": fields.list_of(fields.integer, 0, MOST_PLAYERS),
            "tie_break?": fields.boolean,
            "after_end?": fields.boolean,
        },
    }
    ANSWERS: ClassVar = {"points": ("points", "close", "finish")}
    AFTER_END: ClassVar = ANSWERS["points"]
    IDLE: ClassVar = ("close", "finish")
    BOTS: ClassVar = False

    scores: tuple[Any, ...] = ()
    """Each seat's own points, which may have decimals."""
    sides: tuple[tuple[int, ...], ...] = ()
    rows: tuple[Cells, ...] = ()
    """Until the game is over, the last one is the open round."""
    written: tuple[int, int] | None = None
    """The round and the seat of the cell that the last action wrote."""
    rewritten: Mapping[tuple[int, int], float | None] = field(default_factory=dict)
    """By round and seat, what a cell held before it was last changed."""
    ended_by_hand: bool = False
    has_closed_round: bool = False
    named: frozenset[int] | None = None
    """The winners, if the players have said who they are."""
    tie_break: bool = False
    """Those were chosen among the leaders, and win only for as long as they are among them."""

    @property
    def round(self) -> int:
        return len(self.rows)

    @property
    def is_fresh(self) -> bool:
        """Whether the open round has no points yet."""
        return not self.over and self.rows[-1] == self._blank

    @property
    def ranking(self) -> list[tuple[int, ...]]:
        """The sides, the best first."""
        return sorted(self.sides, key=self._total, reverse=not self.options["lowest_wins"])

    @property
    def winnable(self) -> bool:
        """The totals name nobody with nothing written, nor for one side with no target."""
        return self.named is not None or bool(self.rows and (len(self.sides) > 1 or self.options["target"]))

    @property
    def _blank(self) -> Cells:
        return (None,) * len(self.players)

    @property
    def rounds(self) -> int | None:
        return len(self.options["categories"] or ()) or self.options["rounds"]

    @property
    def _last_round(self) -> int:
        return self.rounds or MOST_ROUNDS

    @property
    def _target_reached(self) -> bool:
        target = self.options["target"]
        return target is not None and max(map(self._total, self.sides)) >= target

    @property
    def _target_ends_it(self) -> bool:
        """Named rows are one scoring, which is never cut short."""
        return self._target_reached and not self.options["categories"]

    def _total(self, side: tuple[int, ...]) -> float:
        return exact(sum(self.scores[seat] for seat in side))

    def side_of(self, seat: int) -> tuple[int, ...]:
        return next(side for side in self.sides if self.check_seat(seat) in side)

    def result(self) -> list[float | None]:
        """Where the winners were named in the first round, its blanks never came to count as 0."""
        if self.named is None or self.has_closed_round:
            return list(self.scores)
        written = {seat for row in self.rows for seat in self.seats if row[seat] is not None}
        return [self.scores[seat] if seat in written else None for seat in self.seats]

    def begin(self) -> None:
        if self.options["together"] and self.options["teams"]:
            raise Malformed("scorepad_teams_together", "Play in teams or all together, not both.")
        teams = teams_of(self.options, len(self.players)) or self.seats
        self.sides = tuple(
            tuple(seat for seat in self.seats if teams[seat] == team) for team in dict.fromkeys(teams)
        )
        self.scores, self.rows = (0,) * len(self.players), (self._blank,)
        self.ask("points", None)

    def legal(self) -> list[Action]:
        if self.over:
            return []
        rounds = range(self.round, 0, -1)
        cells = [
            {"type": "points", "round": number, "seat": seat} for number in rounds for seat in self.seats
        ]
        return [{"type": "finish"}, {"type": "close", "round": self.round}, *cells]

    def examples(self) -> list[Action]:
        """Each blank of the open round, and one cell of the first to write over."""
        if self.over:
            return []
        blanks = [(self.round, seat) for seat in self.seats if self.rows[-1][seat] is None]
        return self.legal()[:2] + [
            {"type": "points", "round": number, "seat": seat, "points": points}
            for number, seat in (*blanks, (1, 0))
            for points in (-20, 0, 3.5, 12, 40)
        ]

    def on_points(
        self, round: int, seat: int, points: float = 0, closes: bool = False, after_end: bool = False
    ) -> None:
        self._reach(round, after_end)
        row = self.rows[round - 1]
        old = row[self.check_seat(seat)]
        if round < self.round or old is not None:
            self.rewritten = {**self.rewritten, (round, seat): old}
        self.scores = put(self.scores, seat, exact(self.scores[seat] + points - (old or 0)))
        self.rows, self.written = put(self.rows, round - 1, put(row, seat, points)), (round, seat)
        if round == self.round and (closes or None not in self.rows[-1]):
            self._close()
        self._end_if_due()

    def on_close(self, round: int, after_end: bool = False) -> None:
        self._reach(round, after_end)
        if round < self.round:
            raise Illegal("scorepad_round_over", "Round {round} is over already.", round=round)
        self.written = None
        self._close()
        self._end_if_due()

    def on_finish(
        self, winners: list[int] | None = None, tie_break: bool = False, after_end: bool = False
    ) -> None:
        """Who is named wins with their whole side."""
        self.ended_by_hand |= not (self.over and tie_break)
        self._reach(self.round, after_end or winners is not None)
        named = frozenset(member for seat in winners or () for member in self.side_of(seat))
        self.written, self.named, self.tie_break = None, None if winners is None else named, tie_break
        self._end_if_due()

    def _reach(self, round: int, after_end: bool) -> None:
        """Going on to a later round closes this one, so that a correction can take any points out."""
        while self.over or self.round < round:
            self.events = ()
            if self.over:
                if not after_end or round > self._last_round:
                    raise self.not_asked()
                self.rows, self.winners = (*self.rows, self._blank), ()
                self.ask("points", None)
            elif after_end or round == self.round + 1:
                self._close()
            else:
                raise Illegal("scorepad_round_ahead", "Round {round} has not begun yet.", round=round)

    def _close(self) -> None:
        self.has_closed_round = True
        if self._target_ends_it or self.round == self._last_round:
            self._end()
        else:
            self.tell(words.standings(self, self.round, list(map(self.standing, self.ranking))))
            self.rows += (self._blank,)

    def _end_if_due(self) -> None:
        """The rules wait for the end of a round that has begun. The players need not."""
        by_rules = self.is_fresh and (self._target_ends_it or self.round > self._last_round)
        if by_rules or (self.ended_by_hand and not self.over):
            self.rows = self.rows[: -1 if self.is_fresh else None]
            self._end()
        elif not self.over:
            self.named = None

    def _end(self) -> None:
        if self.tie_break and not (self.named and self.named <= self._leaders()):
            self.named = None
        self.end(self._leaders() if self.named is None else self.named)

    def _leaders(self) -> set[int]:
        """One side alone has only the target to beat: by reaching it, or by staying below it."""
        if not self.winnable:
            return set()
        if len(self.sides) == 1:
            return set(self.seats if self._target_reached != self.options["lowest_wins"] else ())
        best = self._total(self.ranking[0])
        return {seat for side in self.sides if self._total(side) == best for seat in side}

    def who_won(self) -> Message:
        if len(self.winners) > 1 and self.winners in self.sides:
            return Message("scorepad_won", "{players} win together!", players=self.names(self.winners))
        if self.winnable and not self.winners:
            return Message("scorepad_lost", "The game is lost.")
        return super().who_won()

    def standing(self, side: tuple[int, ...]) -> Message:
        return words.total(self, side, self._total(side))

    def question(self) -> Message:
        return words.question(self, self.round, self.rounds)

    def describe(self, action: Action) -> Message:
        if winners := [seat for seat in self.seats if seat in action.get("winners", ())]:
            return Message("scorepad_do_name", "The win goes to {players}.", players=self.names(winners))
        if "winners" in action:
            return Message("scorepad_lost", "The game is lost.")
        if action["type"] == "finish":
            return Message("scorepad_do_finish", "The game is ended by hand.")
        if action["type"] == "close":
            return Message("scorepad_do_close", "Round {round} ends.", round=action["round"])
        return words.cell(self, action["seat"], action["round"], action.get("points"))

    def catch_up(self, before: Self) -> list[Action]:
        """The round that was full has a blank for the newcomer, and must not open again."""
        return [{"type": "close", "round": self.round}] if not self.over and self.round < before.round else []

    def implied(self, action: Action) -> Action:
        """It was played, so it stays, even where the corrected game would have ended before it."""
        return {"after_end": True}

    def rule(self, option: str) -> Message:
        return words.rule(self, option, self.sides, self.rounds)

    def changes_from(self, before: Self) -> list[Message]:
        rows = zip_longest(before.rows, self.rows, fillvalue=())
        mended = [rule for rule in RULES if self.options[rule] != before.options[rule]]
        seated = self.players[len(before.players) :]
        return [
            *(Message("scorepad_joins", "{player} joins the game.", player=player) for player in seated),
            *dict.fromkeys(map(self.rule, mended)),
            *(
                words.rewritten(self, seat, number, new)
                for number, cells in enumerate(rows, 1)
                for seat, (old, new) in enumerate(zip_longest(*cells))
                if old != new and seat in self.seats
            ),
        ]

    def put_back(self, earlier: Self) -> list[Message]:
        """Nothing lies on the table, but whoever pressed the button must hear what is rubbed out."""
        return earlier.changes_from(self)

    def sounds(self) -> list[Sound]:
        return [("won" if self.winners else "scored" if self.events else "tick", 0)]

    def sheet(self, steps: Iterable[Step]) -> Iterator[Row]:
        totals: list[float] = [0 for _ in self.seats]
        for number, cells in enumerate(self.rows, 1):
            totals = [exact(total + (points or 0)) for total, points in zip(totals, cells, strict=True)]
            yield Row(words.row(self, number), cells, totals)

    def details(self) -> dict[str, Any]:
        written = dict(zip(("round", "seat"), self.written, strict=True)) if self.written else None
        rewritten = [
            {"round": round, "seat": seat, "was": was} for (round, seat), was in self.rewritten.items()
        ]
        rows, named = [list(row) for row in self.rows], self.named is not None
        return {"rows": rows, "written": written, "rewritten": rewritten, "named": named}
