"""Measures Boardside beside its floors, and prints each figure with its target. Exits with 1 on a miss."""

import os
import platform
import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import crowd, long_history, power, taps

ROWS = {
    "tap": taps.latency,
    "missed": taps.missed,
    "idle": taps.idle,
    "phones": crowd.fan_out,
    "memory": crowd.memory,
    "history": long_history.compare,
    "stop": crowd.stop,
    "power": power.cuts,
}


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)} (default: all)")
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
    missed = False
    for row in arguments.rows or ROWS:
        # Not in /tmp, which may be memory, where a sync costs nothing.
        with TemporaryDirectory(prefix=".benchmark-", dir=arguments.on.resolve()) as scratch:
            for figure in ROWS[row](Path(scratch), arguments.share):
                print(figure.line(), flush=True)
                missed |= figure.holds is False
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
