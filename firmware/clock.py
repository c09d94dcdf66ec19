"""Time as the threads of the reader and the tray know it, so that a test or a replay can pass in its own."""

import time
from collections.abc import Callable
from threading import Condition, Event, Thread


class RigClock:
    """Real time. `firmware.emulators.SteppedClock` is the other kind."""

    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float, wake: Event | None = None) -> None:
        """For the reader's thread. Ends early once `wake` is set."""
        if seconds > 0:
            (wake.wait if wake else time.sleep)(seconds)

    def until(self, condition: Callable[[], object], seconds: float, changed: Condition) -> bool:
        """For whoever watches the reader's thread: whether the condition came true in time."""
        with changed:
            return bool(changed.wait_for(condition, seconds))

    def repeat(self, step: Callable[[], float], wake: Event, stop: Event) -> Thread | None:
        """Calls `step` until `stop`: again as many seconds after its start as it returns, or upon `wake`."""

        def run() -> None:
            while not stop.is_set():
                began = self.now()
                if wake.wait(max(0.001, step() - (self.now() - began))):
                    wake.clear()

        thread = Thread(target=run, name="tray", daemon=True)
        thread.start()
        return thread

    def join(self, thread: Thread, seconds: float) -> None:
        thread.join(seconds)
