"""Predicts how well the tray reads a board of your size, with simulated magnets, discs and sensors."""

import argparse
import math
import sys
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path
from typing import get_args

from firmware.emulators.box import Mounting
from firmware.emulators.field import TrayField
from firmware.tray import WalkError
from hardware.trials import SECTIONS, Tally, Trial
from wiring.tray import COUNTS, SPREADS, sensor_places

Places = dict[int, tuple[float, float]]

WIDTHS = (220, 600)  # mm
STEPS = 32
LEAST_RIGHT, MOST_WRONG = 96, 0.5  # percent


def read_places(path: Path, width: float) -> Places:
    """From a line `x y` for each section's centre, in mm from the board's front left corner."""
    try:
        lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}.") from None
    places = []
    for number, line in enumerate(lines, 1):
        if words := line.partition("#")[0].replace(",", " ").split():
            try:
                x, y = map(float, words)
            except ValueError:
                raise ValueError(f"{path}, line {number}: write two numbers, like `45 120.5`.") from None
            if not (0 <= x <= width and 0 <= y <= width):
                raise ValueError(f"{path}, line {number}: that is not on a board {width:g} mm wide.")
            places.append((x - width / 2, y - width / 2))
    if len(places) != len(SECTIONS):
        raise ValueError(f"{path}: it has {len(places)} places, but the board has {len(SECTIONS)} sections.")
    if min(math.dist(*pair) for pair in combinations(places, 2)) < 30:
        raise ValueError(f"{path}: two sections are less than 30 mm apart. Are the places in mm?")
    return dict(zip(SECTIONS, places, strict=True))


def simulate(
    width: float, sensors: int, spread: float, places: Places | None, magnet: Mounting, boxes: int
) -> tuple[Tally, int]:
    return play_on(
        TrayField(seed, sensor_places(sensors, spread), magnet=magnet, size=width, places=places)
        for seed in range(boxes)
    )


def play_on(trays: Iterable[TrayField]) -> tuple[Tally, int]:
    """How the steps ended, and how many walks were refused."""
    tally, refused = Tally(), 0
    for trial in map(Trial, trays):
        try:
            trial.calibrate()
        except WalkError:
            refused += 1
        else:
            trial.begin()
            tally += trial.play(STEPS)
    return tally, refused


def _parse(words: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m hardware.accuracy", description=__doc__)
    parser.add_argument("width", type=float, help="of the board, in mm")
    parser.add_argument("--sensors", type=int, choices=COUNTS, default=6, help="(default: 6)")
    parser.add_argument("--spread", type=float, metavar="MM", help="of the sensors (default: the width)")
    parser.add_argument("--places", type=Path, metavar="FILE", help=read_places.__doc__)
    parser.add_argument("--boxes", type=int, default=8, help="for each kind of magnet (default: 8)")
    given = parser.parse_args(words)
    if not WIDTHS[0] <= given.width <= WIDTHS[1]:
        parser.error(f"give the width in mm, from {WIDTHS[0]} to {WIDTHS[1]}")
    given.spread = given.width if given.spread is None else given.spread
    if not SPREADS[0] <= given.spread <= SPREADS[-1]:
        parser.error(f"give the spread in mm, from {SPREADS[0]} to {SPREADS[-1]}")
    if given.boxes < 1:
        parser.error("--boxes must be 1 or more")
    try:
        given.places = given.places and read_places(given.places, given.width)
    except ValueError as error:
        parser.error(str(error))
    return given


def main(words: list[str] | None = None) -> None:
    given, good = _parse(words), True
    print(
        f"Simulated: a board of {given.width:g} mm, {given.sensors} sensors spread for {given.spread:g} mm.\n"
    )
    print("| magnet | right | wrong | asked or unanswered | walks refused |\n|---|---|---|---|---|")
    for magnet in get_args(Mounting):
        tally, refused = simulate(given.width, given.sensors, given.spread, given.places, magnet, given.boxes)
        right, wrong, rest = map(tally.share, (tally.right, tally.wrong, tally.asked + tally.silent))
        shares = f"{right:.1f}% | {wrong:.1f}% | {rest:.1f}%" if tally.steps else "- | - | -"
        print(f"| {magnet} | {shares} | {refused} of {given.boxes} |", flush=True)
        if magnet != "sideways":  # which would make a poor pendulum, and is shown only in case
            good &= right >= LEAST_RIGHT and wrong <= MOST_WRONG and not refused
    if not good:
        more = "Try --sensors 8." if given.sensors < COUNTS[-1] else "The dealing pad works with any board."
        sys.exit(f"\nThis tray may not read your board well. {more}")
    print("\nThis tray should read your board.")


if __name__ == "__main__":
    main()
