"""Time as the parts' threads know it, so that a test or a replay can pass in its own."""

import time
from collections.abc import Callable
from threading import Condition, Event, Thread


class RigClock:
    """Real time. `firmware.emulators.SteppedClock` is the other kind."""

    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float, wake: Event | None = None) -> None:
        """Ends early once `wake` is set."""
        if seconds > 0:
            (wake.wait if wake else time.sleep)(seconds)

    def until(self, condition: Callable[[], object], seconds: float, changed: Condition) -> bool:
        """For whoever watches the reader's thread: whether the condition came true in time."""
        with changed:
            return bool(changed.wait_for(condition, seconds))

    def repeat(self, name: str, step: Callable[[], float], wake: Event, stop: Event) -> Thread:
        """Calls `step` until `stop`: again as many seconds after its start as it returns, or upon `wake`."""

        def run() -> None:
            while not stop.is_set():
                began = self.now()
                if pause := step():
                    self.sleep(max(0.001, began + pause - self.now()), wake)
                    wake.clear()

        thread = Thread(target=run, name=name, daemon=True)
        thread.start()
        return thread

    def join(self, thread: Thread, seconds: float) -> None:
        thread.join(seconds)
