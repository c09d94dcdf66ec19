"""What an input can ask of the table, which carries these out in order. A gesture asks to be handled."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from companion.engine import Action, Gesture, Line, Match, Message
from companion.sensors.situation import Situation
from companion.settings import Rows, Settings


class Command:
    """Each kind is a frozen dataclass, and has its case in `Table.obey`."""


@dataclass(frozen=True)
class Play(Command):
    """Make a move. With `suspense` it is saved at once, and told once the real pieces have spoken."""

    action: Action
    amends: bool = False
    suspense: bool = False


@dataclass(frozen=True)
class Overrule(Command):
    """The real pieces contradict a verdict: put this in the place of the latest action of its type."""

    action: Action
    notice: Message | None


@dataclass(frozen=True)
class Lay(Command):
    """After a sweep, these are the game's actions. The settings' `rows` are saved with them."""

    actions: Sequence[Action]
    rows: Rows
    signal: str
    notice: Message | None = None


@dataclass(frozen=True)
class Undo(Command):
    """Take back what the players see as one move."""


@dataclass(frozen=True)
class Start(Command):
    """Put a new game on the table."""

    match: Match


@dataclass(frozen=True)
class PowerOff(Command):
    """Say goodbye, and shut the Pi down."""


@dataclass(frozen=True)
class Save(Command):
    """Store new settings, or tags. A tag whose piece is None is forgotten."""

    settings: Settings | None = None
    tags: Mapping[str, str | None] = field(default_factory=dict)


@dataclass(frozen=True)
class ReplaceTag(Command):
    """Put a new sticker in a lost one's place, in the game in play too."""

    old: str
    new: str
    piece: str


@dataclass(frozen=True)
class EndTask(Command):
    """Leave the workshop. As a command, it does not happen if a save before it fails."""


@dataclass(frozen=True)
class Later(Command):
    """Give `then` the situation after a while, unless the task has had another gesture or has been left."""

    seconds: float
    then: Callable[[Situation], "Commands"]


@dataclass(frozen=True)
class Compute(Command):
    """Run a task's slow job off the writer's thread. `then` gets its result and the situation, and returns
    commands, unless the task has been left meanwhile."""

    job: Callable[[], Any]
    then: Callable[[Any, Situation], "Commands"]


@dataclass(frozen=True)
class Hide(Command):
    """Forget the lines that name what could be seen until now."""


@dataclass(frozen=True)
class Tell(Command):
    """Show and say a notice, or with None take the last one down."""

    message: Message | None
    tone: str = "info"


@dataclass(frozen=True)
class Say(Command):
    """Say these lines. With `cuts`, stale talk gives way to them."""

    lines: Sequence[Line]
    cuts: bool = False


@dataclass(frozen=True)
class Beep(Command):
    """Sound one of the buzzer's signals."""

    signal: str = "ok"


Commands = list[Command | Gesture]
