"""Measures Boardside beside its floors, and prints each figure with its target. Exits with 1 on a miss."""

import os
import platform
import sqlite3
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import (
    boards,
    careless,
    crowd,
    gestures,
    hasty,
    imports,
    long_history,
    opening,
    power,
    quests,
    slips,
    sweeps,
    talk,
    taps,
    tray_watch,
    voice,
)
from benchmarks.figures import Figure

ROWS = {
    "tap": taps.latency,
    "load": taps.under_load,
    "missed": taps.missed,
    "idle": taps.idle,
    "tray": tray_watch.cost,
    "phones": crowd.fan_out,
    "history": long_history.compare,
    "import": imports.cost,
    "import-taps": imports.taps,
    "stop": crowd.stop,
    "sound": voice.first_sound,
    "voice": voice.cost,
    "talk": talk.length,
    "echo": talk.echoes,
    "memory": crowd.memory,
    "power": power.cuts,
    "whisper": talk.understood,
    "sweep": sweeps.paths,
    "gestures": gestures.count,
    "careless": careless.games,
    "hasty": hasty.games,
    "boards": boards.accuracy,
    "opening": opening.visits,
    "slips": slips.mended,
    "quests": quests.won,
}
COUNTS = ("boards", "echo", "whisper", "sweep", "gestures", "careless", "hasty", "opening", "slips", "quests")
"""These take long, do not depend on the machine's speed, and run only when they are named."""
UNTIMED = ("memory", "power", *COUNTS)
"""These run side by side, after the others."""


def measure(row: str, share: float, on: Path) -> list[Figure]:
    began = time.monotonic()
    # Not in /tmp, which may be memory, where a sync costs nothing.
    with TemporaryDirectory(prefix=".benchmark-", dir=on.resolve()) as scratch:
        figures = list(ROWS[row](Path(scratch), share))
    print(f"{row} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    return figures


def measure_all(rows: list[str], share: float, on: Path) -> Iterator[list[Figure]]:
    one = partial(measure, share=share, on=on)
    yield from map(one, (row for row in rows if row not in UNTIMED))
    with ProcessPoolExecutor(len(UNTIMED), get_context("fork")) as processes:
        yield from processes.map(one, (row for row in rows if row in UNTIMED))


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)} (default: all but the counts)"
    )
    parser.add_argument("--share", type=float, default=1, help="of the usual samples; 0.1 gives a first look")
    parser.add_argument(
        "--on", type=Path, default=Path.cwd(), metavar="DIR", help="a directory on the disk to measure"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(ROWS):
        parser.error(f"there is no row {', '.join(sorted(unknown))}")
    print(
        f"{platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}\n"
    )
    print("| what | Boardside | beside | ratio | target | verdict |\n|---|---|---|---|---|---|")
    missed, rows = False, arguments.rows or [row for row in ROWS if row not in COUNTS]
    for figure in chain.from_iterable(measure_all(rows, arguments.share, arguments.on)):
        print(figure.line(), flush=True)
        missed |= figure.holds is False
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
