"""A calibrated board: where its sections lie, and which colour is which corner."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any, get_args

import numpy as np

from firmware.tray.calibration import Calibration, calibrate
from firmware.tray.inputs import Field, Vector, read_field, read_sensors, read_walk, write_field
from firmware.tray.matching import Matcher
from firmware.tray.model import ORIENTATIONS, PLACES, QUARTERS, SWING, Magnet, Rests, Scatter, board_size

FORMAT = 1


class Locator:
    """One board on one tray, as a walk showed it. Make one with `calibrate` or `from_json`.

    Places are in mm from the board's centre: x to the right, y to the back, z up from the sections' top.
    """

    def __init__(self, calibration: Calibration, zero: Field | None = None) -> None:
        self._calibration = calibration
        self.zero = None if zero is None else write_field(*read_field(zero, len(self.sensors), "The zero"))
        """What the sensors read with no crystal during the walk, if that was given."""
        self.doubts = calibration.doubts
        """Sections whose colour the field does not confirm. Each is worth another entry, half-turned."""
        self.axes = ORIENTATIONS[calibration.orientation]
        """A reading times this is on the tray's axes."""
        self.matcher = Matcher(calibration)

    @classmethod
    def calibrate(
        cls, sensors: Iterable[Vector], walk: Iterable[tuple[int, str, Field]], zero: Field | None = None
    ) -> "Locator":
        """Learns from a walk of `(section, colour, field)`: every section, and one in all four rotations.

        Raises `WalkError` if the walk does not fit, and `ValueError` if it is incomplete.
        """
        places = read_sensors(sensors)
        return cls(calibrate(places, read_walk(walk, len(places))), zero)

    @property
    def sensors(self) -> list[tuple[float, float, float]]:
        """The sensors' places, as they were given."""
        return [(x, y, z) for x, y, z in self._calibration.sensors.tolist()]

    @property
    def places(self) -> dict[int, tuple[float, float]]:
        """The centre of each section."""
        centres = self._calibration.board[PLACES].reshape(-1, 2).tolist()
        return {section: (x, y) for section, (x, y) in enumerate(centres, 1)}

    @property
    def corners(self) -> tuple[str, ...]:
        """The colours clockwise, seen from above, from the back left."""
        first = int((QUARTERS @ self._calibration.board[SWING] @ [-1, 1]).argmax())
        return tuple(self._calibration.colours[(first - step) % 4] for step in range(4))

    def json(self) -> dict[str, Any]:
        """All that `from_json` needs, as plain data."""
        known = self._calibration
        return {
            "format": FORMAT,
            "sensors": known.sensors.tolist(),
            "numbers": known.numbers.tolist(),
            "magnet": known.magnet,
            "moment": known.moment,
            "scatter": asdict(known.scatter),
            "colours": list(known.colours),
            "walked": np.array(known.walked).tolist(),
            "alive": known.alive.astype(int).tolist(),
            "orientation": known.orientation,
            "zero": self.zero and [vector and list(vector) for vector in self.zero],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Locator":
        """The locator that gave `data`. Raises `ValueError` if that is damaged."""
        try:
            return cls(_read_calibration(data), data["zero"])
        except (ArithmeticError, LookupError, TypeError, ValueError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error).rstrip(".")
            raise ValueError(
                f"The tray's calibration cannot be read ({cause}). Walk the board again."
            ) from None


def _read_calibration(data: Mapping[str, Any]) -> Calibration:
    if data["format"] != FORMAT:
        raise ValueError(f"its format is {data['format']!r}, not {FORMAT}")
    sensors, numbers = read_sensors(data["sensors"]), np.array(data["numbers"], dtype=float)
    walked, alive = Rests(*np.array(data["walked"], dtype=np.intp)), np.array(data["alive"], dtype=float)
    colours, sizes = tuple(data["colours"]), np.array([data["moment"], *dict(data["scatter"]).values()])
    orientation = data.get("orientation", 0)  # older walks took the sensors' axes for the tray's
    board, sections = board_size(walked.sections), set(walked.sections)
    sound = {
        "orientation": orientation in range(len(ORIENTATIONS)),
        "numbers": numbers.shape == (board + 12 * len(sensors),) and (np.abs(numbers) < 1e4).all(),
        "magnet": data["magnet"] in get_args(Magnet),
        "moment or scatter": ((sizes > 0) & (sizes < 1e4)).all(),
        "colours": len(set(colours)) == len(colours) == 4 and all(isinstance(name, str) for name in colours),
        "walked": sections == set(range(len(sections))) and set(walked.turns) == set(range(4)),
        "alive": alive.shape == (len(walked.turns), len(sensors)),
    }
    if damaged := [name for name, holds in sound.items() if not holds]:
        raise ValueError(f"damaged: {', '.join(damaged)}")
    scatter = Scatter(**data["scatter"])
    return Calibration(
        sensors, numbers, data["magnet"], data["moment"], scatter, colours, walked, alive, int(orientation)
    )
