"""Quick mode: no path. The engine hears what is taken and cleared, or only who holds what at a scoring."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from companion.engine import Action, Counted, Illegal, Message, fields
from companion.games.tutankhamun import words
from companion.games.tutankhamun.hands import QUESTIONS, REPLIES, Hands
from companion.games.tutankhamun.scoring import Contest
from companion.games.tutankhamun.tiles import ON_PATH, VALUES, Tile, any_tile

_by_seat = fields.list_of(fields.between(0, 8), 2, 6)


@dataclass
class Quick(Hands):
    ACTIONS: ClassVar = {
        "take": {"tile": any_tile, "seat?": fields.integer, "tag?": fields.uid},
        "pyramid": {"seat?": fields.integer},
        "clear": {"tile": any_tile, "tag?": fields.uid},
        "score": {"tile": any_tile, "held?": _by_seat, "lids?": _by_seat, "mask?": fields.integer},
        "theft": {"victim": fields.integer},
        "finish": {},
        **REPLIES,
    }
    ANSWERS: ClassVar = {
        "take": ("take", "pyramid", "clear", "score", "theft", "finish"),
        "clear": ("clear", "score", "finish"),
        **QUESTIONS,
    }
    BOTS: ClassVar = False

    gone: tuple[Tile, ...] = ()
    arrived: tuple[int, ...] = ()
    followed: bool = False
    """Whether turns are being entered."""
    moving: bool = False
    """Whether the turn passes once the open questions are settled."""

    def begin(self) -> None:
        super().begin()
        self.ask("take", 0)

    def left(self, kind: str) -> int:
        return ON_PATH[kind] - sum(tile.kind == kind for tile in self.gone)

    def unscored(self) -> list[str]:
        """The kinds that a last clearing would score for somebody."""
        return [
            kind for kind in VALUES if self.options["final_clearing"] and any(self.contest_for(kind).held)
        ]

    def choices(self) -> list[Action]:
        kinds = [kind for kind in ON_PATH if self.left(kind)]
        actions: list[Action] = [{"type": "clear", "tile": kind} for kind in kinds]
        actions += [{"type": "score", "tile": kind} for kind in kinds if kind in VALUES]
        if self.asks == "take":
            actions += [*({"type": "take", "tile": kind} for kind in kinds), {"type": "pyramid"}]
            actions += [{"type": "theft", "victim": seat} for seat in self.seats if self.left("coins")]
        return actions + ([] if self.unscored() else [{"type": "finish"}])

    def lift(self, tile: Tile) -> None:
        if tile.kind == "mask":
            raise Illegal(
                "mask_not_on_path", "The mask is not on the path: it goes to the first at the pyramid."
            )
        if tile.tag and tile in self.gone:
            raise Illegal("tile_gone", "That tile has left the path.")
        self.check_left(tile.kind)
        self.gone += (tile,)

    def check_left(self, kind: str) -> None:
        if not self.left(kind):
            raise Illegal("none_left", "No tile of {tile} is left on the path.", tile=kind)

    def start_turn(self, seat: int | None) -> None:
        self.turn = self.turn if seat is None else self.check_seat(seat)
        if self.turn in self.arrived:
            raise Illegal("at_pyramid", "{player} is at the pyramid already.", **self.who(self.turn))
        self.mover, self.followed, self.moving = self.turn, True, True

    def on_take(self, tile: str, seat: int | None = None, tag: str | None = None) -> None:
        self.start_turn(seat)
        self.lift(Tile(tile, tag))
        self.take(self.gone[-1])

    def on_pyramid(self, seat: int | None = None) -> None:
        self.start_turn(seat)
        self.arrived += (self.turn,)
        self.arrive(first=len(self.arrived) == 1)

    def on_clear(self, tile: str, tag: str | None = None) -> None:
        self.lift(Tile(tile, tag))
        self.tell(self.describe({"type": "clear", "tile": tile}))
        if self.is_last(tile):
            self.open_contest(tile)

    def on_score(
        self, tile: str, held: list[int] | None = None, lids: list[int] | None = None, mask: int | None = None
    ) -> None:
        """With only `tile`, scores the hands that the engine knows, and asks for the mask and lids."""
        if tile not in VALUES:
            raise Illegal("not_treasure", "That is not a treasure tile.")
        self.check_left(tile)
        self.gone += (Tile(tile),) * self.left(tile)
        if held is None and lids is None and mask is None:
            return self.open_contest(tile)
        known = self.contest_for(tile)
        contest = Contest(tile, tuple(held or known.held), tuple(lids or known.lids), mask)
        self.check_contest(contest)
        for seat in self.seats:
            for kind, played in ("lid", contest.lids[seat]), ("mask", int(seat == mask)):
                for _ in range(min(played, self.holds(seat, kind))):
                    self.spend(seat, kind)
        return self.settle(contest)

    def check_contest(self, contest: Contest) -> None:
        if not len(contest.held) == len(contest.lids) == len(self.players):
            raise Illegal("one_each", "Give one number for each player.")
        if sum(contest.held) > (most := VALUES[contest.kind]):
            raise Illegal("too_many_held", "The box has only {most} of {tile}.", most=most, tile=contest.kind)
        if sum(contest.lids) + sum(sum(past["lids"]) for past in self.scorings) > ON_PATH["lid"]:
            raise Illegal("too_many_lids", "There are only three lids, and each is played once.")
        if contest.mask is not None:
            self.check_seat(contest.mask)
            if any(past["mask"] is not None for past in self.scorings):
                raise Illegal("mask_spent", "The mask has been played already.")

    def on_theft(self, victim: int) -> None:
        self.lift(Tile("coins"))
        self.tell(self.describe({"type": "theft", "victim": self.check_seat(victim)}))
        self.count_down(self.for_coins(victim))

    def on_finish(self) -> None:
        if kinds := self.unscored():
            raise Illegal("unscored", "Clear the path first: the {tile} has not scored yet.", tile=kinds[0])
        self.end_at_pyramid()

    def carry_on(self) -> None:
        walking = [seat for seat in self.seats_from(self.turn + self.moving) if seat not in self.arrived]
        self.moving = False
        if walking:
            self.turn = walking[0]
            self.ask("take", self.turn if self.followed else None)
        elif self.options["final_clearing"] and any(map(self.left, VALUES)):
            self.ask("clear", None)
        else:
            self.end_at_pyramid()

    # What the players see

    def describe(self, action: Action) -> Message:
        seat = action.get("seat", self.turn)
        if action["type"] == "take":
            return self.taking(seat, action["tile"])
        return words.to_pyramid(self, seat) if action["type"] == "pyramid" else super().describe(action)

    def assumption(self, action: Action) -> Message | None:
        if action["type"] != "score" or "held" in action or any(self.contest_for(action["tile"]).held):
            return None
        return Message("nobody_held", "Nobody held {tile}, so it scores for nobody.", tile=action["tile"])

    def put_back(self, earlier: Self) -> list[Message]:
        lifted = Counter(tile.kind for tile in self.gone[len(earlier.gone) :])
        steps: list[Message] = [
            Counted("back_on_path", "Put the {tile} back.", "Put {n} {tile} tiles back.", n=count, tile=kind)
            for kind, count in lifted.items()
        ]
        steps += [
            Message("back_from_pyramid", "Move the pawn of {player} back from the pyramid.", **self.who(seat))
            for seat in self.arrived[len(earlier.arrived) :]
        ]
        steps += [words.mask_back()] * bool(self.arrived and not earlier.arrived)
        return steps + super().put_back(earlier)

    def details(self) -> dict[str, Any]:
        return super().details() | {
            "arrived": list(self.arrived),
            "left": {kind: self.left(kind) for kind in ON_PATH},
            "can_finish": not self.unscored(),
        }
