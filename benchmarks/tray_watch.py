"""What it costs to watch the tray, and how soon a crystal that is set down has its verdict."""

import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random

from benchmarks.figures import Figure, percentile, scaled
from firmware.emulators import Bench
from firmware.emulators.field import TrayField
from firmware.readings import CrystalRested, Reading
from firmware.rig import Rig
from firmware.tray.part import WatchTray
from hardware.trials import Trial

BOARDS, STEPS = 4, 10
IDLE, PATIENCE = 5.0, 8.0  # seconds


def cost(_: Path, share: float) -> Iterator[Figure]:
    boards = [_play(seed, scaled(STEPS, share)) for seed in range(max(1, round(BOARDS * share)))]
    waits = [wait for board in boards for wait in board[0]]
    watching, idle = (max(board[n] for board in boards) for n in (1, 2))
    yield Figure("crystal set down → verdict, p50", f"{percentile(waits, 50):.1f} s")
    slowest = max(waits)
    yield Figure(
        f"the same, the slowest of {len(waits)}", f"{slowest:.1f} s", target="3 s at most", holds=slowest <= 3
    )
    beside = f"not watching: {idle:.2%}"
    yield Figure(
        "CPU while it watches the tray", f"{watching:.1%}", beside, None, "under 5%", watching < 0.05
    )


def _play(seed: int, steps: int) -> tuple[list[float], float, float]:
    """The wait for each verdict, and the tray thread's share of a core while it watches and afterwards."""
    calibration = Trial(TrayField(seed)).calibrate().json()
    bench, verdicts, waits = Bench(seed=seed, tray=True), SimpleQueue[float](), []
    assert bench.tray

    def hear(reading: Reading) -> None:
        if isinstance(reading, CrystalRested):
            verdicts.put(time.monotonic())

    with Rig(bench.plan, hear, reader="none", pins="none", bench=bench) as rig:
        rig.send(WatchTray(True, calibration))
        time.sleep(3)
        began = _clocks()
        for section in Random(seed).sample(range(1, 17), min(steps, 16)):
            while not verdicts.empty():
                verdicts.get()
            landed, told = time.monotonic() + bench.tray.set_down(section), float("inf")
            with suppress(Empty):
                told = verdicts.get(timeout=PATIENCE)
            waits.append(told - landed)
            time.sleep(1)
        watching = _share(began)
        rig.send(WatchTray(False, calibration))
        began = _clocks()
        time.sleep(IDLE)
        return waits, watching, _share(began)


def _clocks() -> tuple[float, float]:
    (thread,) = (each for each in threading.enumerate() if each.name == "tray")
    return time.clock_gettime(time.pthread_getcpuclockid(thread.ident or 0)), time.monotonic()


def _share(began: tuple[float, float]) -> float:
    used, now = _clocks()
    return (used - began[0]) / (now - began[1])
