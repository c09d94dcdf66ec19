"""Names the colour of the corner that the pad has felt."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.engine import Gesture, Illegal, Message, Tap
from companion.sensors import uids
from companion.sensors.commands import Commands
from companion.sensors.pad import PAD, DiscRead, OnPad, PadUse
from companion.sensors.sensor import Sensor
from companion.sensors.situation import Situation
from companion.sensors.task import Offer, calibrating
from firmware.pad.part import WatchPad
from firmware.pad.sensor import NO_PAD
from firmware.part import Request
from firmware.readings import Corner, Reading, TagCame


class Pad(Sensor):
    """Most tables have none, so only the doctor speaks of its faults."""

    part = "pad"
    _came: str | None = None
    _tapped: str | None = None
    """The tag that came last, if that counted as a tap. A bridge's tag never comes to the pad."""

    def hear(self, reading: Reading, at: Situation) -> Commands:
        match reading:
            case TagCame(uid):
                self._came, self._tapped = uids.enrolled_as(uid, at.tags), None
            case Corner(uid, channel, signals):
                tag, known = uids.enrolled_as(uid, at.tags), at.stored(PAD)
                # A piece that only wobbled may make a reading clear, but cannot spoil one.
                if (tag == self._tapped or channel is not None) and (known or at.in_task):
                    colour = known.colours[channel] if known and channel is not None else None
                    return [DiscRead(tag, colour, signals)]
        return []

    def overhear(self, gesture: Gesture, at: Situation) -> Commands:
        if isinstance(gesture, Tap):
            self._came, self._tapped = None, self._came if gesture.tag == self._came else None
        return [gesture]

    def status(self, at: Situation) -> OnPad | None:
        return OnPad() if self._tapped and at.works(self.part) and at.stored(PAD) else None

    def requests(self, at: Situation) -> Sequence[Request]:
        known = None if at.in_task else at.stored(PAD)
        return [WatchPad(DiscRead in at.wants and bool(known or at.in_task), known.sizes if known else None)]

    def tasks(self, at: Situation) -> Mapping[str, Offer]:
        unused = Illegal("no_pad_needed", "This game does not use the pad.")
        return {"calibrate": calibrating(PadUse, at, unused)}

    def check(self, at: Situation) -> Mapping[str, Any]:
        return {"calibrated": at.stored(PAD) is not None}

    def is_absent(self, fault: Message, at: Situation) -> bool:
        return fault.code in NO_PAD and not at.settings.get(PAD)


SENSOR = Pad
