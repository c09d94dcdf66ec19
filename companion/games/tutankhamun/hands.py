"""The rules that both modes share: holding tiles, thefts, the mask, lids, scoring and winning."""

from abc import abstractmethod
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from companion.engine import Action, Illegal, Message, Sound, State, fields, put
from companion.games.tutankhamun import words
from companion.games.tutankhamun.scoring import Contest, lid_could_help, mask_could_help, reasons
from companion.games.tutankhamun.tiles import VALUES, Tile, any_tile

QUESTIONS = {"steal": ("steal", "pass"), "mask": ("mask", "pass"), "lid": ("lid", "pass")}
REPLIES: dict[str, fields.Shape] = {
    "steal": {"victim": fields.integer, "tile": any_tile, "tag?": fields.uid},
    "mask": {},
    "lid": {"tag?": fields.uid},
    "pass": {},
}


@dataclass
class Hands(State):
    FOLLOW_UPS: ClassVar = tuple(QUESTIONS)

    hands: tuple[tuple[Tile, ...], ...] = ()
    turn: int = 0
    """Whose turn it is, whoever is asked meanwhile."""
    mover: int = 0
    """Who moved last. In quick mode the turn passes before that player's clearing is entered."""
    contest: Contest | None = None
    scorings: tuple[dict[str, Any], ...] = ()
    countdown: tuple[tuple[int, ...], ...] = ()
    """The scores at the start, and after each change."""

    @abstractmethod
    def left(self, kind: str) -> int:
        """How many tiles of a kind are still on the path."""

    @abstractmethod
    def carry_on(self) -> None:
        """Goes on with the turn, once a theft or a scoring is settled."""

    @abstractmethod
    def choices(self) -> list[Action]:
        """The legal actions while no question is open."""

    def begin(self) -> None:
        self.hands = tuple(() for _ in self.seats)
        self.scores = tuple(self.options["start_score"] for _ in self.seats)
        self.countdown = (self.scores,)

    def legal(self) -> list[Action]:
        if self.asks == "steal":
            return self.thefts() + ([] if self.options["must_steal"] else [{"type": "pass"}])
        if self.asks in QUESTIONS:
            return [{"type": self.asks}, {"type": "pass"}]
        return [] if self.over else self.choices()

    def assume(self) -> Action | None:
        return self.skip() or (self.thefts()[0] if self.asks == "steal" else None)

    def holds(self, seat: int, kind: str) -> int:
        return [tile.kind for tile in self.hands[seat]].count(kind)

    def hand(self, seat: int) -> Counter[str]:
        return Counter(tile.kind for tile in self.hands[seat])

    def mask_owner(self) -> int | None:
        return next((seat for seat in self.seats if self.holds(seat, "mask")), None)

    def give(self, seat: int, tile: Tile) -> None:
        self.hands = put(self.hands, seat, (*self.hands[seat], tile))

    def spend(self, seat: int, kind: str, tag: str | None = None) -> Tile:
        hand = list(self.hands[seat])
        tile = Tile(kind, tag) if tag and (kind, tag) in hand else next(t for t in hand if t.kind == kind)
        hand.remove(tile)
        self.hands = put(self.hands, seat, tuple(hand))
        return tile

    def taking(self, seat: int, kind: str) -> Message:
        return Message("took", "{player} takes the {tile}.", tile=kind, **self.who(seat))

    def take(self, tile: Tile) -> None:
        self.tell(self.taking(self.turn, tile.kind))
        if tile.kind != "coins":
            self.give(self.turn, tile)
        if tile.kind == "coins" and self.thefts():
            self.ask("steal", self.turn)
        elif self.is_last(tile.kind):
            self.open_contest(tile.kind)
        else:
            self.carry_on()

    def arrive(self, first: bool) -> None:
        self.tell(Message("arrived", "{player} reaches the pyramid.", **self.who(self.turn)))
        if first:
            self.take(Tile("mask"))
        else:
            self.carry_on()

    def is_last(self, kind: str) -> bool:
        return kind in VALUES and not self.left(kind)

    # Coins

    def thefts(self) -> list[Action]:
        wanted = [kind for kind in VALUES if self.holds(self.turn, kind)]
        return [
            {"type": "steal", "victim": victim, "tile": kind}
            for victim in self.seats
            for kind in wanted
            if victim != self.turn and self.holds(victim, kind)
        ]

    def on_steal(self, victim: int, tile: str, tag: str | None = None) -> None:
        self.check_theft(self.check_seat(victim), tile)
        self.give(self.turn, self.spend(victim, tile, tag))
        params = {"tile": tile, "rival": self.players[victim], **self.who()}
        stole = Message(
            "stole", "{player} steals the {tile} from {rival}, who scores 1 for the coins.", **params
        )
        self.tell(stole)
        self.count_down(self.for_coins(victim))

    def check_theft(self, victim: int, kind: str) -> None:
        if victim == self.turn:
            raise Illegal("own_tile", "That tile is yours already.")
        if kind not in VALUES:
            raise Illegal("not_treasure", "That is not a treasure tile.")
        if not self.holds(victim, kind):
            raise Illegal("not_held", "{player} holds no {tile} tile.", tile=kind, **self.who(victim))
        if not self.holds(self.turn, kind):
            raise Illegal("not_collected", "You can only steal a kind that you hold too.")

    def for_coins(self, victim: int) -> list[int]:
        """By seat, the points for a theft."""
        point = int(self.options["theft_wins"] or self.scores[victim] > 1)
        return [point * (seat == victim) for seat in self.seats]

    # Scoring

    def contest_for(self, kind: str) -> Contest:
        return Contest(kind, tuple(self.holds(seat, kind) for seat in self.seats), (0,) * len(self.players))

    def open_contest(self, kind: str) -> None:
        self.contest = contest = self.contest_for(kind)
        if (owner := self.mask_owner()) is not None and mask_could_help(contest.held, owner):
            self.ask("mask", owner)
        else:
            self.ask_for_lid(contest)

    def ask_for_lid(self, contest: Contest) -> None:
        self.contest = contest
        for seat in self.seats_from(self.mover):
            may = self.holds(seat, "lid") and seat not in contest.passed
            if may and lid_could_help(contest.counts, contest.lids, seat):
                return self.ask("lid", seat)
        return self.settle(contest)

    def on_mask(self) -> None:
        assert self.contest
        self.tell(self.describe({"type": "mask"}))
        self.spend(self.actor, "mask")
        self.ask_for_lid(replace(self.contest, mask=self.actor))

    def on_lid(self, tag: str | None = None) -> None:
        assert self.contest
        self.tell(self.describe({"type": "lid"}))
        self.spend(self.actor, "lid", tag)
        lids = put(self.contest.lids, self.actor, self.contest.lids[self.actor] + 1)
        self.ask_for_lid(replace(self.contest, lids=lids, passed=frozenset()))

    def on_pass(self) -> None:
        if self.asks == "steal" and self.options["must_steal"]:
            raise Illegal("must_steal", "By your house rule, whoever takes coins must steal.")
        self.tell(self.describe({"type": "pass"}))
        if self.contest is None:
            self.carry_on()
        elif self.asks == "mask":
            self.ask_for_lid(self.contest)
        else:
            self.ask_for_lid(replace(self.contest, passed=self.contest.passed | {self.actor}))

    def settle(self, contest: Contest) -> None:
        points = contest.points(self.options["crowded_tie"])
        why = reasons(contest, points, self.players)
        self.contest = None
        self.hands = tuple(tuple(tile for tile in hand if tile.kind != contest.kind) for hand in self.hands)
        self.scorings += (contest.json() | {"points": points, "reasons": [reason.json() for reason in why]},)
        self.tell(Message("scored", "Scoring {tile}: {reasons}", tile=contest.kind, reasons=why))
        self.count_down(points)

    def count_down(self, points: list[int]) -> None:
        reached = [score - gain for score, gain in zip(self.scores, points, strict=True)]
        self.scores = tuple(max(score, 0) for score in reached)
        if any(points):
            self.countdown += (self.scores,)
        if min(reached) <= 0:
            line = min(reached) if self.options["overshoot"] else 0
            self.end(seat for seat in self.seats if reached[seat] <= line)
        else:
            self.carry_on()

    def end_at_pyramid(self) -> None:
        self.end(seat for seat in self.seats if self.scores[seat] == min(self.scores))

    # What the players see and hear

    def question(self) -> Message:
        return words.question(self, self.contest.kind if self.contest else None)

    def describe(self, action: Action) -> Message:
        return words.describe(self, action)

    def sounds(self) -> list[Sound]:
        scored = [("scored", 0)] if any(event.code == "scored" for event in self.events) else []
        if self.asks in QUESTIONS:
            return [*scored, ("question", self.actor + 1)]
        return scored if scored and not self.over else super().sounds()

    def handed_back(self, earlier: Self) -> list[Message]:
        return [
            words.hand_back(self, seat, kind, count)
            for seat in self.seats
            for kind, count in (earlier.hand(seat) - self.hand(seat)).items()
        ]

    def put_back(self, earlier: Self) -> list[Message]:
        return self.handed_back(earlier) + [
            Message("back_score", "The score of {player} is {score} again.", score=score, **self.who(seat))
            for seat, score in enumerate(earlier.scores)
            if score != self.scores[seat]
        ]

    def put_back_for(self, corrected: Self, dropped: list[Action]) -> list[Message]:
        """The tiles that a theft, a lid, the mask or a scoring took away, where that no longer counts."""
        kinds = {action.get("tile", action["type"]) for action in dropped}
        kinds |= {each["tile"] for each in self.scorings} - {each["tile"] for each in corrected.scorings}
        return [step for step in self.handed_back(corrected) if step.params["tile"] in kinds]

    def changes_from(self, before: Self) -> list[Message]:
        was, now = ({scoring["tile"]: None for scoring in state.scorings} for state in (before, self))
        told = [words.scored(kind, kind in now) for kind in was | now if (kind in was) != (kind in now)]
        for seat in self.seats:
            had, has = before.hand(seat), self.hand(seat)
            # That a scoring empties the hands, and one taken back fills them, goes without saying.
            kinds = [kind for kind in had | has if had[kind] != has[kind] and (kind in was) == (kind in now)]
            told += [words.holding(self, seat, kind, had[kind], has[kind]) for kind in kinds]
        return told

    def details(self) -> dict[str, Any]:
        scored = {scoring["tile"] for scoring in self.scorings}
        return {
            "turn": self.turn,
            "kinds": [self.standing(kind) | {"scored": kind in scored} for kind in VALUES],
            "lids": [self.holds(seat, "lid") for seat in self.seats],
            "mask": self.mask_owner(),
            "contest": self.contest and self.contest.json(),
            "answers": self.legal() if self.asks in QUESTIONS else [],
            "scorings": list(self.scorings),
            "countdown": [list(scores) for scores in self.countdown],
        }

    def standing(self, kind: str) -> dict[str, Any]:
        contest = self.contest_for(kind)
        points = contest.points(self.options["crowded_tie"])
        return {"tile": kind, "left": self.left(kind), "held": list(contest.held), "would_score": points}
