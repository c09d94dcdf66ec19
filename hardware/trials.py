"""A simulated box on a tray, with the real `Follower` watching: for predictions, benchmarks and tests."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random

import numpy as np

from firmware.emulators.field import TrayField
from firmware.readings import CrystalRested, FieldRested, Reading
from firmware.tray import Follower, Locator, WalkError
from firmware.tray.inputs import FEWEST_ALIVE, Field, read_field

RATE = 50  # samples a second
SECTIONS = range(1, 17)
PATIENCE = 6.0  # s that a player waits for a verdict
NAMING = 2.2  # s until the colour is pressed, in the walk

Entry = tuple[int, str, Field]


@dataclass
class Tally:
    """How steps ended. `silent` ones got no reading and `doubled` ones several; `waits` are in seconds."""

    right: int = 0
    wrong: int = 0
    asked: int = 0
    silent: int = 0
    doubled: int = 0
    waits: list[float] = field(default_factory=list)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(own + its for own, its in zip(vars(self).values(), vars(other).values(), strict=True)))

    @property
    def steps(self) -> int:
        return self.right + self.wrong + self.asked + self.silent

    def share(self, count: int) -> float:
        """In percent of the steps."""
        return 100 * count / max(self.steps, 1)


class Trial:
    """Hands that walk a board and play on it. `now` is the time, and `dead` the sensors that say nothing."""

    def __init__(self, tray: TrayField, seed: int = 0) -> None:
        self.tray, self.lot, self.now = tray, Random(seed), 0.0
        self.dead: set[int] = set()
        self.follower = Follower(tray.sensors)
        self.zero: Field | None = None
        self.locator: Locator | None = None
        self.redone = 0

    def watch(self, until: float, stop: type | None = None) -> list[Reading]:
        """Feeds the follower up to this time, or until it gives a reading of the type `stop`."""
        times = np.arange(self.now + 1 / RATE, until, 1 / RATE)
        readings: list[Reading] = []
        for self.now, sample in zip(times.tolist(), self.tray.samples(times).tolist(), strict=True):  # noqa: B020
            new = self.follower.feed(self.now, [None if n in self.dead else v for n, v in enumerate(sample)])
            readings += new
            if stop and new and isinstance(new[-1], stop):
                break
        return readings

    def entry(self, section: int, quarters: int = 0) -> Entry:
        """One entry of the walk, with the section turned first. Raises `WalkError` if nothing is felt."""
        if quarters:
            self.watch(self.tray.lift(self.now) + 1)
            self.tray.turn(section, quarters)
        for _ in range(3):
            readings = self.watch(self.tray.set_down(section, self.now) + NAMING)
            if not (readings and isinstance(readings[-1], FieldRested)):
                readings = self.watch(self.now + PATIENCE, FieldRested)
            if readings and isinstance(last := readings[-1], FieldRested):
                self.zero = last.zero
                return section, self.tray.shows(section), last.field
            self.watch(self.tray.take_away(self.now) + 2)
        raise WalkError(f"The sensors do not feel the crystal on section {section}.")

    def walk(self, corners: bool = True) -> list[Entry]:
        """Every section, a central one in its other rotations, and the four outermost half-turned."""
        self.watch(self.now + 3)
        outwards = sorted(SECTIONS, key=lambda section: math.hypot(*self.tray.places[section]))
        walk = [self.entry(section) for section in SECTIONS] + [self.entry(outwards[0], 1) for _ in range(3)]
        return walk + [self.entry(section, 2) for section in outwards[-4:] if corners]

    def calibrate(self, corners: bool = True) -> Locator:
        """Walks, and mends the walk if need be."""
        return self.mend(self.walk(corners))

    def mend(self, walk: list[Entry]) -> Locator:
        """Takes refused entries again and doubted sections once more, for three rounds at most."""
        for tries_left in (3, 2, 1, 0):
            try:
                self.locator = Locator.calibrate(self.tray.sensors, walk, self.zero)
                sections = [entry[0] for entry in walk]
                doubts = [section for section in self.locator.doubts if sections.count(section) == 1]
                if not (doubts and tries_left):
                    break
                walk += [self.entry(section, 2) for section in doubts]
                self.redone += len(doubts)
            except WalkError as error:
                if not (error.misfits and tries_left):
                    raise
                for entry, section, _ in error.misfits:
                    others = {e[1] for n, e in enumerate(walk) if e[0] == section and n != entry}
                    lacking = [n for n, colour in enumerate(self.tray.corners) if colour not in others]
                    shows = self.tray.corners.index(self.tray.shows(section))
                    walk[entry] = self.entry(section, min((n - shows) % 4 for n in lacking or [shows]) or 4)
                    self.redone += 1
        assert self.locator
        return self.locator

    def begin(self, on: int = 0) -> list[Reading]:
        """A game on another day: the sections dealt anew, and the crystal in the centre or on a section."""
        self.tray.shuffle()
        self.now = self.tray.set_down(on, self.now) + self.lot.uniform(3600, 100_000)
        self.follower = Follower(self.tray.sensors, self.locator)
        return self.watch(self.now + 4)

    def next_section(self) -> int:
        """One of the four nearest to where the crystal stands."""
        here = self.tray.places.get(self.tray.section or 0, (0, 0))
        others = (section for section in SECTIONS if section != self.tray.section)
        return self.lot.choice(sorted(others, key=lambda n: math.dist(here, self.tray.places[n]))[:4])

    def step(self, section: int, *, arc: float = 40, stay: float = 1) -> Tally:
        """Moves the crystal, waits for the verdict, and leaves it standing for `stay` seconds more."""
        down = self.tray.set_down(section, self.now, arc=arc)
        readings = self.watch(down + PATIENCE, CrystalRested)
        wait = self.now - down
        verdicts = [r for r in readings + self.watch(self.now + stay) if isinstance(r, CrystalRested)]
        if not verdicts:
            return Tally(silent=1)
        read, shows = verdicts[0], self.tray.shows(section)
        right = (read.section, read.colour) == (section, shows)
        wrong = read.section not in (None, section) or read.colour not in (None, shows)
        return Tally(right, wrong, not (right or wrong), 0, len(verdicts) > 1, [wait])

    def play(self, steps: int, *, arc: float = 40) -> Tally:
        """Steps through all sections in random order, with now and then a long think or a quarter turn."""
        tally = Tally()
        for section in self._route(steps):
            if self.lot.random() < 0.1:
                self.tray.turn(section)
            tally += self.step(section, arc=arc, stay=15 if self.lot.random() < 0.05 else 1)
        return tally

    def _route(self, steps: int) -> Iterable[int]:
        left: list[int] = []
        for _ in range(steps):
            left = left or self.lot.sample(SECTIONS, len(SECTIONS))
            yield left.pop(0 if left[-1] == self.tray.section else -1)


def locate(locator: Locator, field: Field) -> tuple[int, str] | None:
    """The section and the colour in one still field, less that with no crystal. None for "not clear"."""
    vectors, alive = read_field(field, len(locator.sensors))
    if alive.sum() < FEWEST_ALIVE:
        return None
    _, _, section, colour = locator.matcher.judge(
        locator.matcher.explain(vectors @ locator.axes, alive), alive
    )
    return None if section is None or colour is None else (section, colour)
