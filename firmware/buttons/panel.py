"""The pins' thread: it claims the buttons, buzzer, LED and pad, plays the signals, and tries again."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from threading import Event, Lock, Thread
from typing import Any

from firmware import faults, gpio
from firmware.buttons.debouncer import Debouncer
from firmware.health import Health
from firmware.pad.corners import Corners
from firmware.pad.sensor import CornerSensor
from firmware.readings import Reading
from firmware.signals import Signals
from wiring.plan import Plan

_RETRY = 1.0


class Panel:
    def __init__(
        self,
        plan: Plan,
        pins: gpio.Pins,
        corners: Corners,
        health: Health,
        emit: Callable[[Reading], object],
        spi_lock: Lock,
        stop: Event,
    ) -> None:
        self._plan, self._pins, self._corners, self._health = plan, pins, corners, health
        self._emit, self._spi_lock, self._stop = emit, spi_lock, stop
        self.signals = Signals(stop)
        self.buttons = Debouncer(emit)
        self.tried = Event()

    def run(self) -> None:
        while not self._stop.is_set():
            try:
                with ExitStack() as claimed:
                    self._serve(claimed)
            except Exception as error:
                self._health.report("pins", gpio.explain(error))
                self.tried.set()
                self._stop.wait(_RETRY)

    def _serve(self, claimed: ExitStack) -> None:
        from gpiozero import LED, InputDevice, PWMOutputDevice

        factory = claimed.enter_context(self._pins.open())

        def claim(kind: Any, pin: int, **options: Any) -> Any:
            try:
                factory.pin(pin)  # a device that fails on a busy pin would keep it reserved
                return claimed.enter_context(kind(pin, pin_factory=factory, **options))
            except Exception as error:
                raise gpio.explain(error, pin) from error

        buzzer, led = claim(PWMOutputDevice, self._plan.buzzer, frequency=None), claim(LED, self._plan.led)
        inputs = {name: claim(InputDevice, pin, pull_up=True) for name, pin in self._plan.buttons.items()}
        listener = self._listen(inputs, claimed)
        self._health.report("pins", None)
        while not self._stop.is_set() and listener.is_alive():
            if not self._health.works("pad"):
                self._try_pad(factory, claimed)
            self.tried.set()
            self.signals.play_next(buzzer, led, _RETRY)

    def _listen(self, inputs: dict[str, Any], claimed: ExitStack) -> Thread:
        self.buttons = buttons = Debouncer(self._emit)
        for name, device in inputs.items():
            buttons.listen(name, device)

        def run() -> None:
            with suppress(Exception):  # a pin failed: `_serve` sees the thread end, and claims all anew
                buttons.run()

        listener = Thread(target=run, name="buttons", daemon=True)
        listener.start()
        claimed.callback(listener.join)
        claimed.callback(buttons.stop)
        return listener

    def _try_pad(self, factory: Any, claimed: ExitStack) -> None:
        if self._corners.sensor is None:
            try:
                self._pins.check_spi(self._plan.pad_select)
                self._corners.sensor = CornerSensor(factory, self._plan.pad_select, self._spi_lock)
            except Exception as error:
                self._health.report("pad", faults.pad_unreadable(error))
                return
            claimed.callback(self._close_pad, self._corners.sensor)
        self._corners.set_zero(self._corners.measure())

    def _close_pad(self, sensor: CornerSensor) -> None:
        self._corners.sensor = None
        self._health.forget("pad")
        sensor.close()
