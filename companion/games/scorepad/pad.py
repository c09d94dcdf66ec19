"""The rules of a sheet of paper: a column for each player, and a row for each round."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, ClassVar, Self

from companion.engine import Action, Illegal, Message, Sound, State, fields, put
from companion.games.scorepad import words

MOST_POINTS = 999_999
MOST_ROUNDS = 999
RULES = ("lowest_wins", "target", "rounds")

Cells = tuple[int | None, ...]
"""One round, by seat. A blank counts as 0."""

_ROUND = fields.between(1, MOST_ROUNDS)


@dataclass
class Pad(State):
    """Each action names its round, and `points` its seat too, so it means the same whenever it arrives.

    What is on the paper always counts. An action with `after_end` is taken though the game is over, and the
    paper then decides anew whether it is. So no change of a cell or of the target removes another cell.
    """

    ACTIONS: ClassVar = {
        "points": {
            "round": _ROUND,
            "seat": fields.integer,
            "points?": fields.between(-MOST_POINTS, MOST_POINTS),
            "closes?": fields.boolean,
            "after_end?": fields.boolean,
        },
        "close": {"round": _ROUND, "after_end?": fields.boolean},
        "finish": {"after_end?": fields.boolean},
    }
    ANSWERS: ClassVar = {"points": ("points", "close", "finish")}
    AFTER_END: ClassVar = ANSWERS["points"]
    IDLE: ClassVar = ("close", "finish")
    BOTS: ClassVar = False

    rows: tuple[Cells, ...] = ()
    """Until the game is over, the last one is the open round."""
    written: tuple[int, int] | None = None
    """The round and the seat of the cell that the last action wrote."""
    rewritten: Mapping[tuple[int, int], int | None] = field(default_factory=dict)
    """By round and seat, what a cell held before it was last changed."""
    ended_by_hand: bool = False

    @property
    def round(self) -> int:
        return len(self.rows)

    @property
    def is_fresh(self) -> bool:
        """Whether the open round has no points yet."""
        return not self.over and self.rows[-1] == self._blank

    @property
    def ranking(self) -> list[int]:
        """The seats, the best first."""
        return sorted(self.seats, key=self.scores.__getitem__, reverse=not self.options["lowest_wins"])

    @property
    def winnable(self) -> bool:
        """Not with nothing written, nor alone with no target."""
        return bool(self.rows and (len(self.players) > 1 or self.options["target"]))

    @property
    def _blank(self) -> Cells:
        return (None,) * len(self.players)

    @property
    def _last_round(self) -> int:
        return self.options["rounds"] or MOST_ROUNDS

    @property
    def _target_reached(self) -> bool:
        return self.options["target"] is not None and max(self.scores) >= self.options["target"]

    def begin(self) -> None:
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
            for points in (-20, 0, 3, 12, 40)
        ]

    def on_points(
        self, round: int, seat: int, points: int = 0, closes: bool = False, after_end: bool = False
    ) -> None:
        self._reach(round, after_end)
        row = self.rows[round - 1]
        old = row[self.check_seat(seat)]
        if round < self.round or old is not None:
            self.rewritten = {**self.rewritten, (round, seat): old}
        self.scores = put(self.scores, seat, self.scores[seat] + points - (old or 0))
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

    def on_finish(self, after_end: bool = False) -> None:
        self._reach(self.round, after_end)
        self.written, self.ended_by_hand = None, True
        self._end_if_due()

    def _reach(self, round: int, after_end: bool) -> None:
        """Going on to the next round closes this one, so that a correction can take any points out."""
        if round == self.round + 1 and not self.over:
            self._close()
        if self.over:
            if not after_end or round > self._last_round:
                raise self.not_asked()
            self.rows, self.winners, self.events = (*self.rows, self._blank), (), ()
            self.ask("points", None)
        if round > self.round:
            raise Illegal("scorepad_round_ahead", "Round {round} has not begun yet.", round=round)

    def _close(self) -> None:
        if self._target_reached or self.round == self._last_round:
            self.end(self._winners())
        else:
            self.tell(words.standings(self.round, [self.standing(seat) for seat in self.ranking]))
            self.rows += (self._blank,)

    def _end_if_due(self) -> None:
        """The rules wait for the end of a round that has begun. The players need not."""
        by_rules = self.is_fresh and (self._target_reached or self.round > self._last_round)
        if by_rules or (self.ended_by_hand and not self.over):
            self.rows = self.rows[: -1 if self.is_fresh else None]
            self.end(self._winners())

    def _winners(self) -> list[int]:
        """Alone, there is only the target to beat: by reaching it, or by staying below it."""
        if not self.winnable:
            return []
        if len(self.players) == 1:
            return [0] if self._target_reached != self.options["lowest_wins"] else []
        best = self.scores[self.ranking[0]]
        return [seat for seat in self.seats if self.scores[seat] == best]

    def standing(self, seat: int) -> Message:
        return words.total(self.who(seat), self.scores[seat])

    def question(self) -> Message:
        return words.round_name(self.round, self.options["rounds"])

    def describe(self, action: Action) -> Message:
        if action["type"] == "finish":
            return Message("scorepad_do_finish", "The game is ended by hand.")
        if action["type"] == "close":
            return Message("scorepad_do_close", "Round {round} ends.", round=action["round"])
        return words.cell(self.who(action["seat"]), action["round"], action.get("points"))

    def implied(self, action: Action) -> Action:
        """It was played, so it stays, even where the corrected game would have ended before it."""
        return {"after_end": True}

    def changes_from(self, before: Self) -> list[Message]:
        rows = zip_longest(before.rows, self.rows, fillvalue=self._blank)
        mended = [rule for rule in RULES if self.options[rule] != before.options[rule]]
        return [words.rule(self, rule) for rule in mended] + [
            words.rewritten(self.who(seat), number, new[seat])
            for number, (old, new) in enumerate(rows, 1)
            for seat in self.seats
            if old[seat] != new[seat]
        ]

    def put_back(self, earlier: Self) -> list[Message]:
        """Nothing lies on the table, but whoever pressed the button must hear what is rubbed out."""
        return earlier.changes_from(self)

    def sounds(self) -> list[Sound]:
        return [("won" if self.over else "scored" if self.events else "tick", 0)]

    def details(self) -> dict[str, Any]:
        written = dict(zip(("round", "seat"), self.written, strict=True)) if self.written else None
        rewritten = [
            {"round": round, "seat": seat, "was": was} for (round, seat), was in self.rewritten.items()
        ]
        return {"rows": [list(row) for row in self.rows], "written": written, "rewritten": rewritten}
