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

    def hear(self, changed: PartChanged) -> Commands:
        was_faulty = self.faults.get(changed.part) is not None
        problem = self.faults[changed.part] = message_of(changed.fault) if changed.fault else None
        if changed.part == "pad":  # most tables have no pad, and the doctor speaks for it
            return []
        if problem or not was_faulty:
            return [Tell(problem)] if problem else []
        if changed.part == "reader":
            return [Tell(Message("reader_back", "The reader is working again."))]
        return [Tell(Message("pins_back", "The buttons are working again."))]
