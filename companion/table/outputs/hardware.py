"""The output for the rig: the buzzer's signals, and which sensors are needed."""

from typing import cast

from companion.table.outputs import News
from firmware.hardware import Hardware
from firmware.pad.part import WatchPad
from firmware.reader.part import Rest, Trace
from firmware.signals import Beep, Signal
from firmware.tray.part import WatchTray


class RigOutput:
    """Sounds the buzzer, has pad and tray watched when wanted, and lets the reader rest between games."""

    def __init__(self, rig: Hardware) -> None:
        self._rig = rig
        self._needs: tuple[object, ...] = ()
        self._tracing = False
        self._tray: tuple[object, ...] = (False, None)

    def announce(self, news: News) -> None:
        if (needs := (news.wants_tags, news.wants_pad, news.calibration)) != self._needs:
            self._needs = needs
            self._rig.send(Rest(not news.wants_tags))
            self._rig.send(WatchPad(news.wants_pad, news.calibration.sizes if news.calibration else None))
        if news.wants_trace != self._tracing:
            self._tracing = news.wants_trace
            self._rig.send(Trace(news.wants_trace))
        if news.tray != self._tray:
            self._tray = watched, calibration = news.tray
            self._rig.send(WatchTray(watched, calibration.locator if calibration else None))
        for name, pips in news.sounds:
            self._rig.send(Beep(cast(Signal, name), pips))
