"""Which parts of the rig work."""

from companion.engine import Message
from companion.table.commands import Commands, Tell
from companion.table.faults import message_of
from firmware.readings import PartChanged


class Parts:
    """Follows the firmware's reports, and has the players told when a part fails or comes back."""

    def __init__(self) -> None:
        self.faults: dict[str, Message | None] = {}
        """For each part that has been tried, None if it works."""

    def works(self, part: str) -> bool:
        return part in self.faults and self.faults[part] is None

    @property
    def tray_reads(self) -> bool:
        """A tray goes on while enough of its sensors do."""
        return self.works("tray") or self._code("tray") == "tray_sensor_dead"

    @property
    def tray_is_stale(self) -> bool:
        """Its sensors work, but the calibration does not fit them."""
        return self._code("tray") == "tray_uncalibrated"

    def _code(self, part: str) -> str | None:
        return fault.code if (fault := self.faults.get(part)) else None

    def hear(self, changed: PartChanged) -> Commands:
        was_faulty = self.faults.get(changed.part) is not None
        problem = self.faults[changed.part] = message_of(changed.fault) if changed.fault else None
        if changed.part == "pad":  # most tables have no pad, and the doctor speaks for it
            return []
        if problem or not was_faulty:
            return [Tell(problem)] if problem else []
        if changed.part == "reader":
            return [Tell(Message("reader_back", "The reader is working again."))]
        if changed.part == "tray":
            return [Tell(Message("tray_back", "The tray is working again."))]
        return [Tell(Message("pins_back", "The buttons are working again."))]
