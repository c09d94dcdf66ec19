"""What the table remembers besides games and tags. Each setting is one row of JSON in the store."""

# ruff: noqa: RUF009 (`_setting` makes a field)

import json
import logging
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import asdict, dataclass, field, replace
from dataclasses import fields as fields_of
from functools import partial
from typing import Any, Generic, NotRequired, TypedDict, TypeVar, cast

from companion.engine import Refusal, fields

T = TypeVar("T")
Options = Mapping[str, Any]
"""A game's, which only its rules understand."""
Rows = Mapping[str, Any]
"""JSON values by name. In a change, None removes a row."""

_STORES_OWN = ("seq", "game", "made")
"""Rows that are no settings: the revision, the game in play, and a backup's date."""

LANGUAGES = {"en": "English", "de": "Deutsch", "ru": "Русский"}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stored(Generic[T]):
    """The key to a row of a sensor's own, which the store keeps without knowing it.

    The value is plain JSON or a dataclass. `load` rebuilds it from JSON, and raises if that makes no sense.
    """

    name: str
    load: Callable[[Any], T]
    default: T

    def __post_init__(self) -> None:
        if self.name in (*_CHECKS, *_STORES_OWN):
            raise ValueError(f"{self.name} is one of the table's own settings")


class Look(TypedDict, total=False):
    name: str
    icon: str


class Setup(TypedDict):
    players: list[str]
    options: Options
    bots: NotRequired[list[str | None]]
    mode: NotRequired[str]
    """While `options` has a mode with a card of its own: the one in which the game's card starts it."""


@dataclass(frozen=True)
class Rescue:
    backup: str | None
    started_anew: bool = False
    """Whether the database holds only what came after the loss, and not an older past."""


def _each(check: fields.Check) -> fields.Check:
    return lambda name, value: {key: check(name, item) for key, item in fields.mapping(name, value).items()}


def _setup(name: str, value: Any) -> Setup:
    setup = Setup(
        players=[fields.string(name, player) for player in value["players"]],
        options=fields.mapping(name, value.get("options", {})),
    )
    if "bots" in value:
        setup["bots"] = [fields.or_null(fields.string)(name, bot) for bot in value["bots"]]
    if "mode" in value:
        setup["mode"] = fields.string(name, value["mode"])
    return setup


def _rescue(name: str, value: Any) -> Rescue:
    return Rescue(fields.or_null(fields.string)(name, value["backup"]), value.get("started_anew") is True)


def _setting(check: fields.Check, default: Any = None) -> Any:
    return field(default_factory=lambda: copy(default), metadata={"check": check})


@dataclass(frozen=True)
class Settings:
    """Change one of the table's own with `dataclasses.replace`, and a sensor's with `put`."""

    verdict_delay_ms: int = _setting(fields.between(0, 10_000), 1500)
    language: str = _setting(fields.one_of(LANGUAGES), "en")
    """The voice's."""
    talk: str = _setting(fields.one_of(("brief", "explain")), "brief")
    volume: int = _setting(fields.between(0, 100), 80)
    seats: Mapping[str, Mapping[str, Options]] = _setting(_each(_each(fields.mapping)), {})
    """By game and player, the values of the options that run by seat, such as a head start."""
    names: Mapping[str, Look] = _setting(_each(fields.mapping), {})
    """By piece, what its owner calls it."""
    boards: Mapping[str, Options] = _setting(_each(fields.mapping), {})
    """By game, the options that describe the owner's box."""
    setups: Mapping[str, Setup] = _setting(_each(_setup), {})
    """By game, what it was last started with."""
    last: str | None = _setting(fields.string)
    """The game that was last started."""
    checklist: bool | None = _setting(fields.boolean)
    """True once a new owner has begun it, and False once it is done or skipped."""
    rescue: Rescue | None = _setting(_rescue)
    """After damage, the backup that is on offer."""
    others: Rows = field(default_factory=dict)
    """Every other row, as it is stored."""
    _loaded: dict[str, object] = field(default_factory=dict, init=False, compare=False, repr=False)

    def get(self, key: Stored[T]) -> T:
        """A row that is missing or makes no sense gives the key's default."""
        if key.name not in self._loaded:
            self._loaded[key.name] = _loaded(key.name, key.load, self.others.get(key.name), key.default)
        return cast(T, self._loaded[key.name])

    def put(self, key: Stored[T], value: T) -> "Settings":
        """New settings, with that value."""
        return self.updated({key.name: _as_json(value)})

    def with_board(self, game: str, options: Options) -> "Settings":
        """With these options added to a game's board."""
        return replace(self, boards={**self.boards, game: {**self.boards.get(game, {}), **options}})

    def with_options(self, game: str, options: Options) -> "Settings":
        """With other options in a game's last set-up."""
        return replace(self, setups={**self.setups, game: {**self.setups[game], "options": options}})

    @staticmethod
    def shape(*names: str) -> fields.Shape:
        """For a request that may give any of these."""
        return {f"{name}?": _CHECKS[name] for name in names}

    def updated(self, rows: Rows) -> "Settings":
        """With those stored rows."""
        if not rows:
            return self
        own = {
            name: _loaded(name, partial(check, name), rows[name], getattr(Settings(), name))
            for name, check in _CHECKS.items()
            if name in rows
        }
        others = {**self.others, **rows}.items()
        kept = {
            name: value for name, value in others if name not in (*own, *_STORES_OWN) and value is not None
        }
        return replace(self, **own, others=kept)

    def changes_from(self, old: "Settings") -> Rows:
        """The rows that differ."""
        was, now = (
            {name: getattr(each, name) for name in _CHECKS} | dict(each.others) for each in (old, self)
        )
        return {name: _as_json(now.get(name)) for name in was | now if now.get(name) != was.get(name)}


_CHECKS: fields.Shape = {each.name: each.metadata["check"] for each in fields_of(Settings) if each.metadata}


def _as_json(value: object) -> Any:
    return json.loads(json.dumps(value, default=asdict))


def _loaded(name: str, load: Callable[[Any], T], value: Any, default: T) -> T:
    try:
        return default if value is None else load(value)
    except (Refusal, AttributeError, LookupError, TypeError, ValueError):
        log.warning("The setting %s cannot be read, so it has its default.", name)
        return default
