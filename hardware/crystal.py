"""Whether a magic crystal is strong enough for the tray, by a phone's magnetometer.

`python -m hardware.crystal` shows what the figure rests on. Lengths are in mm, and fields in µT.
"""

from dataclasses import dataclass, replace

import numpy as np

from firmware.emulators.box import Pendulum, dipole_field
from firmware.emulators.field import TrayField
from hardware.accuracy import play_on
from hardware.trials import Tally

GAP = 50
"""From the phone's glass up to the crystal's foot. Nearer, the two unknown heights would count for more."""
ENOUGH, TOO_WEAK = 30, 15
"""Changes of the phone's Z reading. Between them the tray should work, but may refuse its calibration."""
DEPTHS = (2.0, 7.0)  # of a phone's sensor under its glass: an estimate
LOWEST = 2.0  # that a magnet's centre can hang over the crystal's foot


def reading(moment: float, height: float, depth: float) -> float:
    """The change right under an upright magnet, which hangs `height` over the crystal's foot."""
    return abs(float(dipole_field(np.array([0, 0, moment]), np.array([0, 0, GAP + height + depth]))[2]))


def weakest_to_read(change: float) -> float:
    """The moment that gives this reading if all else favours it, in A·m²."""
    return change / reading(1, LOWEST, DEPTHS[0])


@dataclass(frozen=True)
class _Weakened(Pendulum):
    strength: float

    @property
    def moment(self) -> float:
        return self.pole * self.strength


def _box_with(moment: float, seed: int) -> TrayField:
    tray = TrayField(seed, magnet="free" if seed % 2 else "rigid")
    tray.box = replace(tray.box, pendulum=_Weakened(**vars(tray.box.pendulum), strength=moment))
    return tray


def play_with(moment: float, boxes: int) -> tuple[Tally, int]:
    """How the steps end with such a magnet in each box's own swing, and how many walks are refused."""
    return play_on(_box_with(moment, seed) for seed in range(boxes))


def main(boxes: int = 12) -> None:
    print("| reading | weakest magnet | right | wrong | walks refused |\n|--:|--:|--:|--:|--:|")
    for change in (TOO_WEAK / 2, TOO_WEAK, ENOUGH):
        tally, refused = play_with(moment := weakest_to_read(change), boxes)
        shares = f"{tally.share(tally.right):.1f}% | {tally.share(tally.wrong):.1f}%"
        print(f"| {change:g} µT | {moment:.3f} A·m² | {shares} | {refused} of {boxes} |", flush=True)


if __name__ == "__main__":
    main()
