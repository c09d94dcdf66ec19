"""What hands do at the table, and what that means in a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from companion.engine.messages import Illegal, Message
from companion.engine.narrator import Line
from companion.engine.state import Action, State

S = TypeVar("S", bound=State)
T = TypeVar("T")

COLOURS = ("green", "red", "yellow", "blue")


class Gesture:
    """What a hand did, as a frozen dataclass. A sensor may add kinds of its own."""


@dataclass(frozen=True)
class Tap(Gesture):
    piece: str
    """Without the game's id, such as "8a". Empty for a tag that is not enrolled."""
    tag: str | None = None
    with_no: bool = False
    """Whether "no" was held down meanwhile."""
    game: str = ""
    """Whose piece it is."""

    @property
    def full_name(self) -> str:
        return f"{self.game}/{self.piece}"


@dataclass(frozen=True)
class Press(Gesture):
    button: str


@dataclass(frozen=True)
class Hold(Gesture):
    """A long press of "no", or a colour pressed while "no" is held. Neither has been a `Press`."""

    button: str


@dataclass(frozen=True)
class Claim(Gesture):
    """The card of the player in this seat is tapped."""

    seat: int


@dataclass(frozen=True)
class Waited(Gesture):
    """The time is over that a reply `waits`."""


@dataclass(frozen=True, kw_only=True)
class SensorUse:
    """What a game declares for one kind of sensor. Each sensor that needs this has a subclass."""

    mode: str | None = None
    """The mode that is played with this sensor."""
    also: tuple[str, ...] = ()
    """Further modes that are."""
    pieces: tuple[str, ...] = ()
    """The pieces that it reads."""

    def examples(self) -> Sequence[object]:
        """For the conformance test: gestures that the sensor may make, and what a scanner may sense of it."""
        return ()


@dataclass(frozen=True)
class Reply:
    """What the table should do about a gesture. With an action, the new state chooses the sound."""

    action: Action | None = None
    amends: bool = False
    """The action takes the place of the last one."""
    suspense: bool = False
    """The action's verdict waits for the real pieces to speak first."""
    expires: bool = False
    """The gesture is forgotten if nothing follows it soon."""
    waits: float = 0
    """After so many seconds the scanner gets `Waited`, unless a later reply has had an action or a sound."""
    sound: str | None = "ok"
    notice: Message | None = None
    asks: Message | None = None
    """A question for the voice, about a half-made action that phones show as its `prompt`."""
    overrules: bool = False
    """With `amends`: it takes the place of the latest action of its type, whatever has followed that.
    The notice's parameter `steps` then gets what to put back."""
    remark: Line | None = None
    """Said of a gesture that makes no action."""
    insists: bool = False
    """The notice is a question, and is asked again after every refusal, until a later reply has a sound."""


SILENCE = Reply(sound=None)


class Scanner(Generic[S]):
    """Collects gestures until they make an action; each new state gets a new scanner.

    A gesture that makes no sense raises `Illegal`, and leaves the scanner as it was.
    """

    sensed: Sequence[object] = ()
    """The status of each working sensor that has one. The table keeps this and `now` up to date."""
    now = began = 0.0
    """The table's time in seconds, and what it was when this scanner was made."""

    def __init__(self, state: S, last: Action | None = None) -> None:
        self.state, self.last = state, last
        self.expected: Action | None = None
        """A bot's move, which the gestures must carry out."""
        self.proposal: Message | None = None
        """That move as the table has said it."""

    @property
    def wants(self) -> tuple[type[Gesture], ...]:
        """The kinds of gesture that it takes now, besides `Tap`, `Press` and `Hold`."""
        return ()

    def handle(self, gesture: Gesture) -> Reply:
        """The one way in. A subclass hands on what it has no use for."""
        match gesture:
            case Press("no"):
                return self.do({"type": "pass"}) if "pass" in self.state.ACTIONS else SILENCE
            case Hold("no") if not self.state.over:
                return self.handle(Press("no"))
            case Tap() | Press() | Claim():
                raise self.state.not_asked()
        return SILENCE

    def senses(self, kind: type[T]) -> T | None:
        """The status of that kind, if its sensor works."""
        return next((status for status in self.sensed if isinstance(status, kind)), None)

    def row(self) -> Mapping[str, int]:
        """While pieces are laid in one row, a tap each: how many of each are still to lay, 0 included.

        The table then lets the players sweep along the row, and puts the lays in order itself.
        """
        return {}

    def prompt(self) -> dict[str, Any] | None:
        """What the phones may show of the gestures so far."""
        return None

    def gestures(self, action: Action) -> Sequence[Gesture]:
        """How a person makes this action at the table; empty if only a phone can."""
        return [Press("no")] if action["type"] == "pass" else []

    def by_luck(self) -> list[Action]:
        """For simulated players: actions that depend on real pieces of which the game knows nothing."""
        return []

    def do(self, action: Action, suspense: bool = False) -> Reply:
        self.state.apply(action)
        self.check_expected(action)
        return Reply(action, suspense=suspense)

    def is_expected(self, action: Action) -> bool:
        return self.expected is None or self.expected.items() <= action.items()

    def check_expected(self, action: Action) -> None:
        if self.expected and not self.is_expected(action):
            move = self.proposal or self.state.describe(self.expected)
            raise Illegal("not_bots_move", "That is not the bot's move. {move}", move=move)
