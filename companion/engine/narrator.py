"""What the table says of a game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import ClassVar, Generic, Literal, TypeVar

from companion.engine.messages import Message
from companion.engine.state import Action, State

S = TypeVar("S", bound=State)

TURN_WORDINGS = 4


@dataclass(frozen=True)
class Line:
    """One thing that the table says."""

    message: Message
    role: Literal["news", "key", "tip", "rule", "reason"] = "news"
    """News gives way to the next move, and a key line never does. A tip is said only the first few times
    in a game. A reason is said only to players who want everything explained. A rule is said once in a game,
    to them and to beginners: give it wherever it matters."""
    secret: bool = False
    """It names something that is hidden again after the next move, and is forgotten then."""
    explained: Message | None = None
    """What is said in its place to players who want everything explained."""


class Narrator(Generic[S]):
    """A game's game master. By itself it reads out the game's descriptions, events and questions."""

    PIECES: ClassVar[Mapping[str, str]] = {}
    """The parameters of messages that stand for pieces, each with a format for the piece: "card/{}"."""
    OWN_RULES: ClassVar[tuple[str, ...]] = ()
    """The modes that must be learnt by themselves, even by those who know the others."""
    OBVIOUS: ClassVar[tuple[str, ...]] = ()
    """The codes of questions that go without saying right after a move, where they count as reasons."""

    def goal(self, state: S) -> list[Message]:
        """How to win, for beginners. With `set_up` it should take half a minute at most."""
        return []

    def set_up(self, state: S) -> list[Message]:
        """Where the real pieces go, for beginners."""
        return []

    def opening(self, state: S) -> list[Line]:
        """What the players must know as a game begins or is taken up again, such as what was dealt."""
        return []

    def move(self, before: S, action: Action) -> list[Line]:
        """Who does what. It is said before a verdict, so it cannot know the outcome."""
        return [Line(before.describe(before.public(action) if before.secret else action))]

    def outcome(self, before: S, action: Action, after: S) -> list[Line]:
        """What came of the move. The table names the winners itself."""
        events = after.events[: -1 if after.over else None]
        told = [line.message for line in self.move(before, action)]
        role: Literal["key", "news"] = "key" if after.scores != before.scores else "news"
        return [Line(event, role, after.secret) for event in events if event not in told]

    def question(self, state: S, played: int) -> list[Line]:
        """What is asked and how to answer, or whose turn it is. `played` actions help to vary the words.

        The help card has all of it said, with every rule and tip.
        """
        return [Line(state.question(), "key")]

    def proposal(self, state: S, action: Action) -> Message:
        """A bot's move or a hint, so that it can be carried out with no screen."""
        return state.describe(action)

    def how_to_carry_out(self, state: S) -> Message:
        """The tip that follows a bot's move."""
        return Message("tip_bot", "Make the bot's move for it, and tap as usual.")

    def score(self, state: S, seat: int) -> Message:
        return Message("say_score", "{player} has {score}.", score=state.scores[seat], **state.who(seat))

    def scores(self, state: S) -> list[Message]:
        return [self.score(state, seat) for seat in state.seats]

    def gives_hints(self, state: S) -> bool:
        return state.BOTS and state.to_act is not None and not (state.by_chance or state.secret)

    def name(self, piece: str, icon: str | None) -> Message | None:
        """What a piece is called until its owner names it, given the icon that the owner chose."""
        return None

    def likely(self, state: S) -> Iterable[Message]:
        """Lines that this game will probably need, for a slow voice to prepare."""
        return ()

    def turn(self, state: S, seat: int, played: int) -> Message:
        """Whose turn it is, in one of a few ways."""
        who = state.who(seat)
        return (
            Message("say_turn", "Your turn, {player}.", **who),
            Message("say_turn_next", "Next is {player}.", **who),
            Message("say_turn_now", "Now {player}.", **who),
            Message("say_turn_over", "Over to {player}.", **who),
        )[(played + played // TURN_WORDINGS) % TURN_WORDINGS]

    def turns(self, state: S) -> list[Message]:
        """Every line that `turn` can give."""
        return [self.turn(state, seat, played) for seat in state.seats for played in range(TURN_WORDINGS)]
