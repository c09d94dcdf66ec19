"""The tray on the bench: the field under a board, the chips that feel it, and a hand for the crystal."""

from threading import RLock

from firmware.clock import RigClock
from firmware.emulators.field import TrayField


class EmulatedTray:
    """Each move begins now, and returns the seconds that the hand will take. `field` has the room's traps."""

    def __init__(self, field: TrayField, clock: RigClock) -> None:
        self.field, self._clock = field, clock
        self._lock = RLock()
        self.places, self.corners = field.places, field.corners

    @property
    def section(self) -> int | None:
        """Where the crystal stands, or is about to: 0 is the centre, and None anywhere else."""
        return self.field.section

    def shows(self, section: int) -> str:
        return self.field.shows(section)

    def set_down(self, section: int, *, off: float = 2.0, arc: float = 40.0) -> float:
        """Carry the crystal to a section, about `off` mm from its centre. With no `arc` it is slid there."""
        with self._lock:
            now = self._clock.now()
            return self.field.set_down(section, now, off=off, arc=arc) - now

    def put(self, x: float, y: float) -> float:
        with self._lock:
            now = self._clock.now()
            return self.field.put(x, y, now) - now

    def lift(self, height: float = 80.0) -> float:
        with self._lock:
            now = self._clock.now()
            return self.field.lift(now, height) - now

    def hold(self, section: int, height: float) -> float:
        with self._lock:
            now = self._clock.now()
            return self.field.hold(section, height, now) - now

    def take_away(self) -> float:
        with self._lock:
            now = self._clock.now()
            return self.field.take_away(now) - now

    def turn(self, section: int, quarters: int = 1) -> None:
        """Turn a section clockwise."""
        with self._lock:
            self.field.turn(section, quarters)

    def shuffle(self) -> None:
        with self._lock:
            self.field.shuffle()
