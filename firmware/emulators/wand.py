"""The emulated reader in space: tags lie on the table, and a hand carries the antenna over them."""

import math
import random
from collections.abc import Iterable

from firmware.emulators.pn532 import EmulatedPN532

Point = tuple[float, float]

PITCH = 40.0
REACH = (18.0, 32.0)  # an estimate for stickers of 20 mm under the common board's coil of 40 mm


class Wand:
    """Lengths are in mm. Each movement follows the one before, on the reader's clock, and returns at once.

    A tag is in the field while the antenna's centre is within its reach. Of several, the chip picks by UID.
    """

    def __init__(self, reader: EmulatedPN532, seed: int = 0) -> None:
        self.missed = 0.0  # the chance that a tag stays mute for one visit of the antenna
        self.late = 0.0  # the chance that it wakes only when the antenna has come a random part of the way
        self.mute: set[str] = set()  # tags that miss every visit
        self.places: dict[str, Point] = {}
        self.reach: dict[str, float] = {}
        self._reader, self._random = reader, random.Random(seed)
        self._at: Point | None = None
        self._until = 0.0
        self._near: set[str] = set()

    @property
    def seconds_left(self) -> float:
        """Until the hand has made all its movements."""
        return max(0.0, self._until - self._reader.clock.now())

    def lay(
        self, uids: Iterable[str], start: Point = (0, 0), pitch: float = PITCH, reach: Point = REACH
    ) -> None:
        """A row to the right. Each tag's reach is drawn between the least and the most."""
        for number, uid in enumerate(uids):
            self.places[uid] = (start[0] + number * pitch, start[1])
            self.reach[uid] = self._random.uniform(*reach)

    def lower(self, x: float, y: float = 0) -> None:
        """Comes down on the table from above."""
        self.lift()
        self._at = (x, y)
        for uid, place in self.places.items():
            if math.dist(place, self._at) < self.reach[uid]:
                self._enter(uid, self._until, 0)

    def move(self, x: float, y: float = 0, speed: float = 200) -> None:
        """In a straight line, at so many mm a second."""
        if self._at is None or not 0 < speed < math.inf:
            raise ValueError("The wand must be lowered first, and move at a speed above 0.")
        self.pause(0)
        (x0, y0), length = self._at, math.dist(self._at, (x, y))
        for uid, (tag_x, tag_y) in self.places.items() if length else ():
            along = ((tag_x - x0) * (x - x0) + (tag_y - y0) * (y - y0)) / length
            aside = abs((tag_x - x0) * (y - y0) - (tag_y - y0) * (x - x0)) / length
            half = math.sqrt(max(0.0, self.reach[uid] ** 2 - aside**2))
            enters, leaves = max(0.0, along - half), max(0.0, along + half)
            if uid not in self._near and enters < min(leaves, length):
                self._enter(uid, self._until + enters / speed, (min(leaves, length) - enters) / speed)
            if uid in self._near and leaves <= length:
                self._leave(uid, self._until + leaves / speed)
        self._at, self._until = (x, y), self._until + length / speed

    def pause(self, seconds: float) -> None:
        """Stays where it is, on the table or in the air."""
        self._until = max(self._until, self._reader.clock.now()) + seconds

    def lift(self) -> None:
        """Out of every tag's reach."""
        self.pause(0)
        for uid in sorted(self._near):
            self._leave(uid, self._until)
        self._at = None

    def sweep(self, *uids: str, speed: float = 200) -> None:
        """Comes down on the first of these tags, moves to each of the others in turn, and lifts."""
        self.lower(*self.places[uids[0]])
        self.pause(0.2)
        for uid in uids[1:]:
            self.move(*self.places[uid], speed)
        self.pause(0.2)
        self.lift()

    def _enter(self, uid: str, time: float, stay: float) -> None:
        self._near.add(uid)
        if uid not in self.mute and self._random.random() >= self.missed:
            asleep = self._random.uniform(0, stay) if self._random.random() < self.late else 0
            self._reader.schedule(time + asleep, uid, True)

    def _leave(self, uid: str, time: float) -> None:
        self._near.remove(uid)
        self._reader.schedule(time, uid, False)
