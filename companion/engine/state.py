"""Where a game stands, and how an action leads on from there."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from companion.engine import fields
from companion.engine.messages import Illegal, Message

Action = dict[str, Any]
Sound = tuple[str, int]
"""A signal for the buzzer, and the number of pips that follow it."""


@dataclass
class State(ABC):
    """The rules of one game in one mode, and a position in it.

    `apply` hands a shallow copy to the method `on_<type>`, which changes it. So every field holds an
    immutable value, and a state that has been returned never changes.
    """

    ACTIONS: ClassVar[Mapping[str, fields.Shape]]
    """The fields of each type of action."""
    ANSWERS: ClassVar[Mapping[str, tuple[str, ...]]]
    """The types of action that answer each value of `asks`."""
    AFTER_END: ClassVar[tuple[str, ...]] = ()
    """The types of action that reach the rules even when the game is over."""
    CHANCE: ClassVar[tuple[str, ...]] = ()
    """The values of `asks` that a shuffle answers."""
    DEALT: ClassVar[tuple[str, ...]] = ()
    """Those of them that come first, and that no real piece answers: the table does, as the game starts."""
    LAYING: ClassVar[str] = "lay"
    """The `asks`, and the type of action, of laying the pieces out. Each such action fills the next place."""
    IDLE: ClassVar[tuple[str, ...]] = ("pass",)
    """The types of action that move nothing, so that a correction may drop them without a word."""
    FOLLOW_UPS: ClassVar[tuple[str, ...]] = ()
    """The values of `asks` that a move may raise. A correction keeps each answer with its own question."""
    SWAPS: ClassVar[tuple[str, ...]] = ()
    """The fields that change places when two laid pieces are swapped. With none, all of them do."""
    BOTS: ClassVar[bool] = True
    """Whether this mode knows enough of the table for bots and a coach."""
    REFITS: ClassVar[bool] = True
    """False where the table's questions follow from earlier actions: only the last can then be corrected."""
    FEWEST: ClassVar[int | None] = None
    """How few can play this mode, if that is not as the game says."""
    CARRIES: ClassVar[bool] = False
    """Whether a new game starts with what is `carried` from each player's last one of this mode."""

    players: tuple[str, ...]
    options: Mapping[str, Any]
    asks: str | None = None
    to_act: int | None = None
    scores: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    events: tuple[Message, ...] = ()
    """What the last action brought about."""
    bot_seats: tuple[int, ...] = field(default=(), kw_only=True)
    """For rules that must stand in for pieces that a bot cannot have."""

    @property
    def over(self) -> bool:
        return self.asks is None

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def laying(self) -> bool:
        """Whether the pieces are still being laid out."""
        return self.asks == self.LAYING

    @property
    def on_screen(self) -> bool:
        """Whether there is no real board, so that nobody has anything to move, clear or tap."""
        return bool(self.options.get("on_screen"))

    @property
    def by_chance(self) -> bool:
        return self.asks in self.CHANCE

    @property
    def secret(self) -> bool:
        """Whether the record would give away something that the players must not know yet."""
        return False

    @classmethod
    def parse(cls, action: Any) -> Action:
        """The action in its plain form. Raises `Malformed`."""
        return fields.read_kind(action, "type", cls.ACTIONS, "action")

    def apply(self, action: Any) -> Self:
        """The state after the action. Raises `Malformed` or `Illegal`."""
        arguments = self.parse(action)
        kind = arguments.pop("type")
        if kind not in (self.AFTER_END if self.asks is None else self.ANSWERS[self.asks]):
            raise self.not_asked()
        after = copy(self)
        after.events = ()
        getattr(after, f"on_{kind}")(**arguments)
        return after

    def check_new(self, action: Action) -> None:
        """Raises `Illegal` for an action that a stored game may hold, but that may not be played any more."""
        return

    def not_asked(self) -> Illegal:
        if self.over:
            return Illegal("game_over", "The game is over.")
        return Illegal("not_asked", "That is not asked now. {question}", question=self.question())

    @abstractmethod
    def begin(self) -> None:
        """Sets the scores and the first question of a new game."""

    @abstractmethod
    def legal(self) -> list[Action]:
        """Every answer to what is asked, without the fields that may be left out."""

    @abstractmethod
    def question(self) -> Message:
        """What is asked, in words. Not called once the game is over."""

    @abstractmethod
    def describe(self, action: Action) -> Message:
        """An answer to what is asked, in words."""

    def examples(self) -> list[Action]:
        """What the conformance test plays. Where a field is free, such as a number, give it some values."""
        return self.legal()

    def details(self) -> dict[str, Any]:
        """This game's part of the view. A key that Boardside uses itself is left out."""
        return {}

    def public(self, action: Action) -> Action:
        """What a list of past actions may show of one while the game is secret."""
        return action

    def sounds(self) -> list[Sound]:
        """What the buzzer says of the last action."""
        return [("won" if self.over else "ok", 0)]

    def put_back(self, earlier: Self) -> list[Message]:
        """What to do at the real table to get from here to an earlier state."""
        return []

    @property
    def winnable(self) -> bool:
        """False for a finished game that had no win to give. The history then counts it as no loss."""
        return True

    def result(self) -> list[float | None]:
        """The scores as they are shown and kept. None for a seat that ended the game with no score."""
        return list(self.scores)

    def skills(self) -> list[float | None]:
        """By seat, a share from 0 to 1 that the history follows over time."""
        return [None for _ in self.seats]

    def carried(self, seat: int) -> dict[str, Any]:
        """Of a finished game: this seat's values, for the next one, of options that are lists by seat."""
        return {}

    def skip(self) -> Action | None:
        """The answer that stands for "nobody did anything", if there is one."""
        return {"type": "pass"} if {"type": "pass"} in self.legal() else None

    def assume(self) -> Action | None:
        """The answer that a correction goes on with, until the players give theirs."""
        return self.skip()

    def assumption(self, action: Action) -> Message | None:
        """What the rules take for granted because the action leaves a field out, if that may be wrong."""
        return None

    def implied(self, action: Action) -> Action:
        """The fields that the action could leave out since they were known. A correction may need them."""
        return {}

    def changes_from(self, before: Self) -> list[Message]:
        """How the pieces lie differently here than before a correction. It must keep any secret."""
        return []

    def put_back_for(self, corrected: Self, dropped: list[Action]) -> list[Message]:
        """What to do at the real table after a correction, which has dropped actions that really happened."""
        return []

    def catch_up(self, before: Self) -> list[Action]:
        """A player has joined, and the game was played again. What brings it to where it stood `before`."""
        raise Illegal("no_joining", "Nobody can join this game once it has begun.")

    def remember(self, earlier: Self, actions: tuple[Action, ...]) -> tuple[Action, ...]:
        """The `actions` that led to `earlier`, with what has been learnt since and must outlast an undo."""
        return actions

    def who_won(self) -> Message:
        """The result of a game that is over, in words."""
        if len(self.winners) == 1:
            return Message("won", "{player} wins!", **self.who(self.winners[0]))
        if self.winners:
            return Message("won_shared", "{players} share the win!", players=self.names(self.winners))
        return Message("game_over", "The game is over.")

    def view(self) -> dict[str, Any]:
        """All that may be shown."""
        return self.details() | {
            "players": list(self.players),
            "options": dict(self.options),
            "asks": self.asks,
            "laying": self.laying,
            "to_act": self.to_act,
            "question": None if self.over else self.question().json(),
            "scores": self.result(),
            "over": self.over,
            "winners": list(self.winners),
            "events": [event.json() for event in self.events],
        }

    # For the rules' own use, on the copy that `apply` hands them.

    @property
    def actor(self) -> int:
        assert self.to_act is not None
        return self.to_act

    def who(self, seat: int | None = None) -> dict[str, Any]:
        """The parameters by which a message names a player; by default, the one who is asked."""
        seat = self.actor if seat is None else seat
        return {"seat": seat, "player": self.players[seat]}

    def names(self, seats: Iterable[int]) -> list[str]:
        return [self.players[seat] for seat in seats]

    def check_seat(self, seat: int) -> int:
        if seat not in self.seats:
            raise Illegal("no_such_seat", "Nobody sits in seat {number}.", number=seat)
        return seat

    def seats_from(self, first: int) -> list[int]:
        return [(first + step) % len(self.players) for step in self.seats]

    def ask(self, what: str, seat: int | None) -> None:
        self.asks, self.to_act = what, seat

    def tell(self, event: Message) -> None:
        self.events += (event,)

    def end(self, winners: Iterable[int]) -> None:
        self.asks, self.to_act, self.winners = None, None, tuple(sorted(winners))
        self.tell(self.who_won())


def put(items: tuple[Any, ...], index: int, item: Any) -> tuple[Any, ...]:
    """The tuple with one item replaced."""
    return (*items[:index], item, *items[index + 1 :])
