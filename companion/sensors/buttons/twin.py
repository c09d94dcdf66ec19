"""The hand that presses the emulated buttons, and the ear for the buzzer."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from companion.engine import Gesture, Hold, Press, fields
from companion.sensors.buttons import BUTTONS
from companion.sensors.task import Offer
from companion.sensors.twin import Twin

HOLD_SECONDS = 1.3


class Fingers(Twin):
    held: frozenset[str] = frozenset()
    clicked = 0.0
    """When a button was last clicked."""

    def push(self, button: str, how: str = "click") -> None:
        with self.world.hands:
            if how != "up":
                self.bench.press(button)
                self.held |= {button}
            if how == "hold":
                time.sleep(HOLD_SECONDS)
            if how != "down":
                self.bench.release(button)
                self.held -= {button}
            if how == "click":
                self.clicked = time.monotonic()
            self.world.settle()

    @contextmanager
    def holding_no(self) -> Iterator[None]:
        self.push("no", "down")
        try:
            yield
        finally:
            self.push("no", "up")

    def perform(self, gesture: Gesture, go_on: Callable[[], bool]) -> None:
        match gesture:
            case Press(button):
                self.push(button)
            case Hold("no"):
                self.push("no", "hold")
            case Hold(button):
                with self.holding_no():
                    self.push(button)

    def commands(self) -> Mapping[str, Offer]:
        how = fields.one_of(("click", "hold", "down", "up"))
        return {"button": Offer({"button": fields.one_of(BUTTONS), "how?": how}, self.push)}

    def view(self) -> Mapping[str, Any]:
        tones = self.bench.tones
        notes = [asdict(note) for note in tones.notes[-16:]]
        return {"held": sorted(self.held), "led": self.bench.led, "notes": notes, "tone_count": tones.count}


TWIN = Fingers
