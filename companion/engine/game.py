"""What a game's package tells the rest of Boardside."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from companion.engine import fields
from companion.engine.messages import Message
from companion.engine.narrator import Narrator
from companion.engine.scanner import Scanner, SensorUse
from companion.engine.sheet import Row, Step, plain_rule, score_changes
from companion.engine.state import State

U = TypeVar("U", bound=SensorUse)
Options = Mapping[str, tuple[fields.Check, Any]]
"""Each option's check and its default."""


@dataclass(frozen=True, kw_only=True)
class Game:
    """A game as its entry point gives it."""

    id: str
    title: str
    called: Message | None = None
    """The title as a message, where it is to be translated."""
    package: str
    """The package that holds the game's `static/` files and its `bot`."""
    players: range
    modes: Mapping[str, type[State]]
    """The rules of each mode. The first is the default."""
    cards: Mapping[str, Message] = field(default_factory=dict)
    """Modes with a card of their own. Its name has the code `card_<mode>`; `<id>-<mode>-cover` shows it."""
    options: Callable[[int], Options] = lambda players: {}
    """The options for a number of players."""
    board: tuple[str, ...] = ()
    """The options that describe the owner's box, and so are no house rules."""
    mendable: tuple[str, ...] = ()
    """The house rules that a correction may change in the game in play."""
    by_seat: tuple[str, ...] = ()
    """The options that are lists by seat. Each value stays with its player when cards start a game."""
    narrator: type[Narrator[Any]] = Narrator
    """What the table says."""
    scanners: Mapping[str, type[Scanner[Any]]] = field(default_factory=dict)
    """By mode. A mode with none is played by phone."""
    pieces: Mapping[str, int] = field(default_factory=dict)
    """How many of each piece carry a tag."""
    sensors: tuple[SensorUse, ...] = ()
    """For each sensor that must learn this game's board or pieces."""
    places: tuple[str, ...] = ()
    """The fields of actions that name a place by the order in which it was laid, from 1."""
    levels: tuple[str, ...] = ("easy", "medium", "hard")
    highest_wins: bool = True
    highest_wins_by: Callable[[Mapping[str, Any]], bool] | None = None
    """Where the options decide that. It is given all of them, with their defaults."""
    teams_by: Callable[[Mapping[str, Any], int], list[int] | None] = lambda options, players: None
    """Each seat's team, from the options and the number of players. A team's score is its seats' sum."""
    title_option: str | None = None
    """The option that says what is played, if the rules serve for many games. The history counts by it."""
    merits: Callable[[Mapping[str, Any], Sequence[Any]], Sequence[int]] | None = None
    """How well each seat did, from the options and the scores, if scores alone mislead. More is better."""
    sheet: Callable[[Any, Iterable[Step]], Iterable[Row]] = score_changes
    """The rows of the score sheet, from the final state and the steps that led there."""
    house_rule: Callable[[Any, str], Iterable[Message]] = plain_rule
    """What the score sheet says of an option of the final state that differs from its default."""
    bgg_id: int | None = None
    order: int = 100
    """Games are offered by this and then by id, the built-in ones before all plug-ins."""

    def traits(self, mode: str) -> dict[str, Any]:
        """What the pages must know of a mode: its type of action for laying out, `BOTS`, and its fewest."""
        rules = self.modes[mode]
        lay = rules.LAYING if rules.LAYING in rules.ANSWERS else None
        return {"lay": lay, "bots": rules.BOTS, "fewest": self.seats(mode)[0]}

    def seats(self, mode: str | None = None) -> range:
        """How many can play that mode, or any."""
        fewest = min(self.modes[each].FEWEST or self.players[0] for each in ([mode] if mode else self.modes))
        return range(fewest, self.players.stop)

    def uses(self, kind: type[U]) -> list[U]:
        return [use for use in self.sensors if isinstance(use, kind)]

    def title_in(self, mode: str) -> Message | str:
        return self.cards.get(mode) or self.called or self.title

    def title_of(self, options: Mapping[str, Any]) -> str:
        """What is played with these options, defaults included: the title typed, or else the game's own."""
        typed = options.get(self.title_option) if self.title_option else None
        return " ".join(str(typed or "").split()) or self.title

    def highest_wins_with(self, options: Mapping[str, Any]) -> bool:
        return bool(self.highest_wins_by(options)) if self.highest_wins_by else self.highest_wins

    def shape(self, players: int) -> Options:
        return {"mode": (fields.one_of(self.modes), next(iter(self.modes))), **self.options(players)}

    def defaults(self, players: int) -> dict[str, Any]:
        return {name: default for name, (_, default) in self.shape(players).items()}

    def check_options(self, players: int, options: Any) -> dict[str, Any]:
        shape = {f"{name}?": check for name, (check, _) in self.shape(players).items()}
        return fields.read(options, {"on_screen?": fields.boolean, **shape}, "options")

    def start(
        self,
        players: Sequence[str],
        options: Mapping[str, Any] | None = None,
        bots: Sequence[str | None] = (),
    ) -> State:
        """The state before the first action. Raises `Malformed`."""
        mode = (options or {}).get("mode") or next(iter(self.modes))
        seats = self.seats(fields.one_of(self.modes)("mode", mode))
        names = fields.list_of(fields.label, seats[0], seats[-1])("players", players)
        chosen = self.defaults(len(names)) | self.check_options(len(names), options or {})
        state = self.modes[chosen["mode"]](tuple(names), chosen)
        state.bot_seats = tuple(seat for seat, level in enumerate(bots[: len(names)]) if level)
        state.begin()
        return state
