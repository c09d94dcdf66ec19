"""Gives each press one meaning."""

from dataclasses import replace

from companion.engine import COLOURS, Gesture, Hold, Line, Message, Press, Tap
from companion.sensors.buttons import CARDS, PRESSED, Admit, by_cards
from companion.sensors.commands import Beep, Commands, PowerOff, Save, Say
from companion.sensors.sensor import Sensor
from companion.sensors.situation import Situation
from companion.sensors.timers import Timers
from firmware.readings import ButtonChanged, PartChanged, Reading

WAIT_SECONDS = 3
"""For which undo and "no" are held to power off, and for which a long "no" waits for a colour to join it."""
HOLD_SECONDS = 10
"""For which the Hold card waits for the tap that it makes a long one."""


class Buttons(Sensor):
    """A colour acts as it goes down. A button that may turn out to mean something else waits: undo and "no",
    and green while a phone asks to join."""

    part = "pins"
    working_again = Message("pins_back", "The buttons are working again.")

    def __init__(self, timers: Timers) -> None:
        super().__init__(timers)
        self._down: set[str] = set()
        self._waiting: dict[str, Gesture] = {}
        """What each of these buttons means if it is let go now."""
        self._hold_ends = 0.0

    def hear(self, reading: Reading, at: Situation) -> Commands:
        match reading:
            case PartChanged("pins"):  # a button that was down when the pins failed is never reported up
                self._down, self._waiting = set(), {}
            case ButtonChanged(name, "down"):
                first = [Save(at.settings.put(PRESSED, True))] if by_cards(at) else []
                return [*self._went_down(name, phone_asks=Admit in at.wants), *first]
            case ButtonChanged(name, "up"):
                self._down.discard(name)
                return [self._waiting.pop(name)] if name in self._waiting else []
            case ButtonChanged("green", "held") if self._waiting.pop("green", None):
                return [Admit()]
            case ButtonChanged("no", "held") if not self._both_down():
                if "no" in self._waiting:
                    self._waiting["no"] = Hold("no")
                self.timers.set("buttons", WAIT_SECONDS, self._overdue)
        return []

    def overhear(self, gesture: Gesture, at: Situation) -> Commands:
        if not isinstance(gesture, Tap):
            return [gesture]
        now = self.timers.now()
        held, self._hold_ends = now < self._hold_ends or "no" in self._down, 0.0
        if gesture.full_name == "table/hold":
            self._hold_ends = now + HOLD_SECONDS
            return [Beep(), Say([Line(Message("say_held", "Now tap the other card, or the piece."))])]
        if button := CARDS.get(gesture.full_name):
            long = Admit() if button == "green" and Admit in at.wants else Hold(button)
            return [*self._before_another(), long if held else Press(button)]
        return [*self._before_another(), replace(gesture, with_no=held)] if gesture.tag else [gesture]

    def is_absent(self, fault: Message, at: Situation) -> bool:
        return by_cards(at)

    def _went_down(self, name: str, phone_asks: bool) -> Commands:
        self._down.add(name)
        if name not in COLOURS and self._both_down():
            self._waiting.clear()
            self.timers.set("buttons", WAIT_SECONDS, self._overdue)
            return []
        earlier = self._before_another()
        if name in COLOURS and "no" in self._down:
            return [*earlier, Hold(name)]
        if name in COLOURS and not (name == "green" and phone_asks):
            return [*earlier, Press(name)]
        self._waiting[name] = Press(name)
        return earlier

    def _both_down(self) -> bool:
        return {"undo", "no"} <= self._down

    def _overdue(self) -> Commands:
        if self._both_down():
            return [PowerOff()]
        return [self._waiting.pop("no")] if self._waiting.get("no") == Hold("no") else []

    def _before_another(self) -> Commands:
        """Another gesture begins: "no" was held for it, and the other waiting buttons came first."""
        self._waiting.pop("no", None)
        earlier: Commands = [*self._waiting.values()]
        self._waiting = {}
        return earlier


SENSOR = Buttons
