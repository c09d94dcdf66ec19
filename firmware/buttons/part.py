"""The buttons, the buzzer and the LED as one part."""

from collections.abc import Iterator, Mapping
from typing import Any

from firmware import gpio
from firmware.buttons.debouncer import Debouncer
from firmware.clock import RigClock
from firmware.doctor import Finding, Remark
from firmware.part import Context, Part, Request
from firmware.readings import Fault
from firmware.signals import Beep, TunePlayer, sound

_JAMMED = 30.0  # seconds


class Panel(Part):
    name = "pins"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.fitted, self.clock = context.pins != "none", RigClock()  # pins keep real time on any bench
        self._buttons, self._tunes = Debouncer(self.emit, self.wake), TunePlayer()
        self._outputs: tuple[Any, Any] | None = None

    def obey(self, request: Request) -> None:
        if isinstance(request, Beep):
            self._tunes.add(request)
            self.wake.set()

    def step(self) -> float:
        if not self._outputs:
            self._outputs = self._claim_all()
            self.report(None)
        return min(self._buttons.step(), self._tunes.step(*self._outputs), 1)

    def explain(self, error: Exception) -> Fault:
        return gpio.explain(error)

    def close(self) -> None:
        self._outputs = None
        super().close()

    def findings(self) -> Iterator[Finding]:
        if not self.fitted:
            yield Finding("pins", "absent", Remark("pins_none", "No buttons, buzzer, LED or pad are set up."))
            return
        yield self.health(Remark("pins_ok", "The pins for the buttons, buzzer and LED are claimed."))
        if not self.works:
            return
        if jammed := [name for name, seconds in self._buttons.down().items() if seconds > _JAMMED]:
            message = Fault(
                "button_jammed",
                "Always down: {buttons}. On an arcade button with three tabs, use COM and NO. "
                "On a small button with four legs, use two that lie diagonally opposite.",
                buttons=jammed,
            )
            yield Finding("buttons", "fault", message)
        elif untried := self._buttons.untried:
            message = Remark(
                "buttons_untried",
                "Not yet pressed: {buttons}. If one does not show, check that button's pin and ground.",
                buttons=list(untried),
            )
            yield Finding("buttons", "waiting", message)
        else:
            yield Finding("buttons", "ok", Remark("buttons_ok", "Every button has been pressed."))

    def live(self, secrets: bool) -> Mapping[str, object]:
        return {"buttons": list(self._buttons.down())}

    def _claim_all(self) -> tuple[Any, Any]:
        from gpiozero import LED, InputDevice, PWMOutputDevice

        plan, factory = self.context.plan, self.context.gpio.factory()

        def claim(kind: Any, pin: int, **options: Any) -> Any:
            try:
                factory.pin(pin)  # a device that fails on a busy pin would keep it reserved
                return self.opened.enter_context(kind(pin, pin_factory=factory, **options))
            except Exception as error:
                raise gpio.explain(error, pin) from error

        buzzer, led = claim(PWMOutputDevice, plan.buzzer, frequency=None), claim(LED, plan.led)
        inputs = {name: claim(InputDevice, pin, pull_up=True) for name, pin in plan.buttons.items()}
        self._buttons = Debouncer(self.emit, self.wake)
        for name, device in inputs.items():
            self._buttons.listen(name, device)
            self.opened.callback(setattr, device.pin, "when_changed", None)
        self.opened.callback(sound, buzzer, led, 0)
        return buzzer, led
