"""What the sensors report. A UID is upper-case hex with no separators."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

AWAY = 0.8
"""Seconds: a piece that rests or wobbles never comes with this much, and one gone for a second does."""


class Fault(Exception):
    """Something is wrong with a part. The text names the cause and the fix; the code lets a page word it."""

    def __init__(self, code: str, template: str, /, **params: Any) -> None:
        worded = {
            name: ", ".join(value) if isinstance(value, list) else value for name, value in params.items()
        }
        self.code, self.params, self.text = code, params, template.format(**worded)
        super().__init__(self.text)

    def __reduce__(self) -> tuple[Any, ...]:
        template = self.text.replace("{", "{{").replace("}", "}}")
        return partial(type(self), self.code, template, **self.params), ()


def reason(error: BaseException) -> str:
    """The libraries' own words, on one line."""
    return " ".join(str(error).split())[:200] or type(error).__name__


class Reading:
    """What a part reports, as a frozen dataclass. A new part keeps its own kinds in its folder."""


@dataclass(frozen=True)
class TagCame(Reading):
    """`away` is the seconds since the tag was last seen: inf if never, and 0 if it lay there at the start.

    `quiet` is the seconds since any tag was seen, and `at` the time on the reader's clock.
    """

    uid: str
    away: float = field(default=math.inf, repr=False, compare=False)
    quiet: float = field(default=math.inf, repr=False, compare=False)
    at: float = field(default=0.0, repr=False, compare=False)


@dataclass(frozen=True)
class TagAgain(Reading):
    """While tags are traced: one that has not left answers again, after another did."""

    uid: str
    quiet: float = field(default=0.0, repr=False, compare=False)
    at: float = field(default=0.0, repr=False, compare=False)


@dataclass(frozen=True)
class TagLeft(Reading):
    uid: str


@dataclass(frozen=True)
class Corner(Reading):
    """Follows a `TagCame` while the pad is watched. `channel` is None for "not clear"."""

    uid: str
    channel: int | None
    signals: tuple[float, ...]


@dataclass(frozen=True)
class CrystalRested(Reading):
    """The magic crystal has been set down and read. `section` and `colour` are None where not clear.

    It has `paused` if it stood on another section on its way, too briefly to be read there.
    """

    section: int | None
    colour: str | None
    paused: bool = False


@dataclass(frozen=True)
class CrystalLifted(Reading):
    """The magic crystal has left the place where it rested."""


@dataclass(frozen=True)
class FieldRested(Reading):
    """In place of `CrystalRested` while there is no calibration.

    `field` is µT by sensor, less `zero`, the raw field with no crystal. A dead sensor is None in both.
    """

    field: Sequence[Sequence[float] | None]
    zero: Sequence[Sequence[float] | None] | None = None


@dataclass(frozen=True)
class ButtonChanged(Reading):
    """Each press is `down`, then `held` once if it lasts a second, then `up`."""

    name: str
    change: Literal["down", "held", "up"]


@dataclass(frozen=True)
class PartChanged(Reading):
    """A part began to work (`fault` is None), or stopped."""

    part: str
    fault: Fault | None
