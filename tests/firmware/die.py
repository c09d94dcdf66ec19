"""A toy part, written as a new one would be: a die that reports its face."""

from dataclasses import dataclass

from firmware.doctor import Remark
from firmware.part import Part, Request
from firmware.readings import Reading


@dataclass(frozen=True)
class DieRolled(Reading):
    face: int


@dataclass(frozen=True)
class WatchDie(Request):
    on: bool


class EmulatedDie:
    face = 1

    def read(self):
        return self.face


class Die(Part):
    name = "die"

    def __init__(self, context):
        super().__init__(context)
        self.fitted = context.bench is not None
        self._watched, self._face = False, None

    def obey(self, request):
        if isinstance(request, WatchDie):
            self._watched = request.on

    def step(self):
        face = self.context.bench.emulator(EmulatedDie).read()
        self.report(None)
        if self._watched and face != self._face:
            self._face = face
            self.emit(DieRolled(face))
        return 0.05

    def findings(self):
        yield self.health(Remark("die_ok", "The die answers."))

    def live(self, secrets):
        return {"die": self._face if secrets else None}
