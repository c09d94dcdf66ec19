"""The output for the rig: the buzzer's signals, and what each part should be doing."""

from typing import cast

from companion.table.outputs import News
from firmware.hardware import Hardware
from firmware.part import Request
from firmware.signals import Beep, Signal


class RigOutput:
    def __init__(self, rig: Hardware) -> None:
        self._rig = rig
        self._sent: dict[type[Request], Request] = {}

    def announce(self, news: News) -> None:
        for request in news.requests:
            if request != self._sent.get(type(request)):
                self._sent[type(request)] = request
                self._rig.send(request)
        for name, pips in news.sounds:
            self._rig.send(Beep(cast(Signal, name), pips))
