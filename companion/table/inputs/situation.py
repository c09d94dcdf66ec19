"""All that an input may know of the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.engine import Game, Illegal, Match
from companion.settings import Settings
from companion.table.inputs.gestures import Touch
from companion.table.inputs.stored import PadCalibration, TrayCalibration


@dataclass(frozen=True)
class Situation:
    """The table at one moment, to read."""

    seq: int
    """The revision that the players have been told."""
    match: Match | None
    """The game as the players have been told it."""
    settings: Settings
    tags: Mapping[str, str]
    """The enrolled pieces, by UID."""
    spare_tags: Mapping[str, str]
    """Those that a simulated table brings along."""
    calibration: PadCalibration | None
    suspense: bool
    """Whether a verdict is waiting to be told."""
    tray: TrayCalibration | None = None
    tray_sensors: Sequence[Sequence[float]] = ()
    """Where they are, while the tray works."""
    tray_is_stale: bool = False
    """Whether the tray has refused its calibration."""

    def require_match(self) -> Match:
        if not self.match:
            raise no_game()
        return self.match

    def tray_for(self, game: Game) -> TrayCalibration | None:
        return self.tray if self.tray and self.tray.game == game.id else None

    def piece_of(self, touch: Touch) -> str | None:
        return touch.piece or self.tags.get(touch.uid or "") or self.spare_tags.get(touch.uid or "")


def no_game() -> Illegal:
    return Illegal("no_game", "No game is running. Start one on the phone.")
