"""The dealing pad, which feels in which corner of a tapped piece a steel disc is hidden."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from companion.engine import COLOURS, Action, Gesture, Match, fields
from companion.sensors.situation import refusal_of
from companion.sensors.task import Calibrated
from companion.settings import Stored
from firmware.pad.sensor import calibrate
from firmware.readings import Fault

Signals = tuple[float, ...]
"""What the pad's sensors felt of one piece."""


@dataclass(frozen=True)
class DiscRead(Gesture):
    """Follows the tap of a piece on the pad. `colour` is that of its disc's corner; None is "not clear"."""

    tag: str
    colour: str | None
    signals: Signals = ()


class OnPad:
    """The pad's status while the piece that was last tapped lies on it, so that a `DiscRead` follows."""


@dataclass(frozen=True, kw_only=True)
class PadUse(Calibrated):
    """Its `pieces` hide a disc. The two functions are for simulated players."""

    as_it_lies: Callable[[Match, Action, Mapping[str, str]], Action] = lambda match, action, discs: action
    """The action as it comes out, given the colour of each tag's disc."""
    turned: Callable[[Match], Mapping[str, int]] = lambda match: {}
    """By tag, the quarter turns clockwise that the game has had the players make."""

    def examples(self) -> Sequence[object]:
        return [OnPad(), *(DiscRead("04AA0000", colour) for colour in (None, *COLOURS))]


@dataclass(frozen=True)
class PadCalibration:
    """By channel of the pad: the size of a disc's signal, and the colour of that corner."""

    sizes: tuple[float, ...] | None
    colours: tuple[str, ...]

    @classmethod
    def of(cls, samples: Sequence[Signals], colours: Sequence[str]) -> "PadCalibration":
        """From a sample for each colour, as far as they go. Raises `Illegal` if they are not clear."""
        try:
            channels, sizes = calibrate(samples)
        except Fault as fault:
            raise refusal_of(fault) from None
        return cls(sizes, tuple(colour for _, colour in sorted(zip(channels, colours, strict=False))))


def _load(value: Any) -> PadCalibration:
    sizes, colours = value["sizes"], fields.list_of(fields.string, 4, 4)("colours", value["colours"])
    numbers = fields.list_of(lambda _, size: float(size), 4, 4)
    return PadCalibration(None if sizes is None else tuple(numbers("sizes", sizes)), tuple(colours))


PAD: Stored[PadCalibration | None] = Stored("calibration", _load, None)
