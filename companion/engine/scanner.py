"""What taps and presses mean in a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from companion.engine.messages import Illegal, Message
from companion.engine.narrator import Line
from companion.engine.state import Action, State

S = TypeVar("S", bound=State)

COLOURS = ("green", "red", "yellow", "blue")


@dataclass(frozen=True)
class Tap:
    piece: str
    """Without the game's id: "8a", "crystal/7"."""
    tag: str | None = None
    with_no: bool = False
    """Whether "no" was held down meanwhile."""


@dataclass(frozen=True)
class Press:
    button: str
    with_no: bool = False
    """Whether "no" is held down meanwhile, which makes it a call of `Scanner.hold`."""


@dataclass(frozen=True)
class Carry:
    """The magic crystal is lifted, and set down on a section."""

    section: int


@dataclass(frozen=True)
class Claim:
    """The card of the player in this seat is tapped."""

    seat: int


Move = Tap | Press | Carry | Claim
"""Anything that a hand does at the table."""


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
    sound: str | None = "ok"
    notice: Message | None = None
    asks: Message | None = None
    """A question for the voice, about a half-made action that phones show as its `prompt`."""
    overrules: bool = False
    """With `amends`: it takes the place of the latest action of its type, whatever has followed that.
    The notice's parameter `steps` then gets what to put back."""
    remark: Line | None = None
    """Said of a gesture that makes no action."""


SILENCE = Reply(sound=None)


class Scanner(Generic[S]):
    """Collects gestures until they make an action; each new state gets a new scanner.

    A gesture that makes no sense raises `Illegal`, and leaves the scanner as it was.
    """

    has_tray = False
    """Whether a calibrated tray works. The table keeps this, `lifted`, `read_at` and `now` up to date."""
    lifted = False
    """Whether the magic crystal has left the section on which it was last read."""
    read_at: int | None = None
    """That section, if it was clear."""
    now = 0.0
    """The table's time, in seconds."""

    def __init__(self, state: S, last: Action | None = None) -> None:
        self.state, self.last = state, last
        self.expected: Action | None = None
        """A bot's move, which the gestures must carry out."""

    @property
    def wants_pad(self) -> bool:
        return False

    def row(self) -> Mapping[str, int]:
        """While pieces are laid in one row, a tap each: how many of each are still to lay, 0 included.

        The table then lets the players sweep the reader along the row, and puts the lays in order itself.
        """
        return {}

    @property
    def wants_tray(self) -> bool:
        """Whether `lift` and `rest` are to be called."""
        return False

    @property
    def wants_cards(self) -> bool:
        """Whether a player's card is a `claim` now."""
        return False

    def tap(self, tap: Tap, pad: bool) -> Reply:
        """`pad` says that a call of `corner` will follow."""
        raise self.state.not_asked()

    def press(self, button: str) -> Reply:
        if button != "no":
            raise self.state.not_asked()
        return self.do({"type": "pass"}) if "pass" in self.state.ACTIONS else SILENCE

    def hold(self, button: str) -> Reply:
        """A long press of "no", or a colour pressed while "no" is held. Neither has been through `press`."""
        return self.press(button) if button == "no" and not self.state.over else SILENCE

    def corner(self, tag: str, colour: str | None) -> Reply:
        """The pad's reading of the piece last tapped; None is "not clear"."""
        return SILENCE

    def lift(self) -> Reply:
        """The magic crystal has left its section."""
        return SILENCE

    def rest(self, section: int | None, colour: str | None, paused: bool = False) -> Reply:
        """The tray's reading once it is set down, or None if not clear. It may have `paused` on its way."""
        return SILENCE

    def claim(self, seat: int) -> Reply:
        """The card of the player in this seat was tapped."""
        raise self.state.not_asked()

    def prompt(self) -> dict[str, Any] | None:
        """What the phones may show of the gestures so far."""
        return None

    def gestures(self, action: Action) -> Sequence[Move]:
        """How a person makes this action at the table; empty if only a phone can."""
        return [Press("no")] if action["type"] == "pass" else []

    def as_it_lies(self, action: Action, discs: Mapping[str, str]) -> Action:
        """For simulated players: the action as it comes out, given the corner of each tag's steel disc."""
        return action

    def by_luck(self) -> list[Action]:
        """For simulated players: actions that depend on real pieces of which the game knows nothing."""
        return []

    def turned(self) -> Mapping[str, int]:
        """For simulated players: by tag, the quarter turns clockwise that the game has had them make."""
        return {}

    def do(self, action: Action, suspense: bool = False) -> Reply:
        self.state.apply(action)
        self.check_expected(action)
        return Reply(action, suspense=suspense)

    def is_expected(self, action: Action) -> bool:
        return self.expected is None or self.expected.items() <= action.items()

    def check_expected(self, action: Action) -> None:
        if self.expected and not self.is_expected(action):
            move = self.state.describe(self.expected)
            raise Illegal("not_bots_move", "That is not the bot's move. {move}", move=move)
