"""An export of 15,000 plays beside one of 1,500, and taps while it is imported."""

import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.figures import Figure, compared, scaled
from benchmarks.long_history import timed
from benchmarks.phones import BarePhone, revision
from benchmarks.taps import SETTLE_SECONDS, boardside, taps_of_games, timed_tap
from companion.exports.importing import MAX_BYTES
from tests.support.bgstats import long_export
from tests.support.served import Served

IMPORT = "/api/history/import"
MOST_MEGABYTES = 300
"""What a Pi with 512 MB has to spare beside its system and the voice."""
PATIENCE = 1800


def bare(path):
    table = Served(path, "--reader", "none", "--pins", "none")
    table.patience = PATIENCE
    return table


def peak(what, table):
    used = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{table.process.pid}/status").read_text())[1]) // 1024
    return Figure(
        f"peak memory, {what}", f"{used} MB", "", None, f"{MOST_MEGABYTES} MB", used <= MOST_MEGABYTES
    )


def cost(scratch, share):
    file = long_export(10 * (count := scaled(1500, share)))
    with bare(scratch / "short") as short, bare(scratch / "long") as long:
        times = [timed(long.post, IMPORT, file)], [timed(short.post, IMPORT, long_export(count))]
        yield compared(f"importing {10 * count:,} plays", times[0], f"{count:,} plays", times[1], 13)
        assert long.post(IMPORT, long.request("GET", "/api/results.csv").data)["known"] == 10 * count
        yield peak(f"those {len(file) >> 20} MB and then their CSV", long)
        short.post(IMPORT + "?preview=1", full := long_export(int(0.99 * MAX_BYTES / len(file) * 10 * count)))
        yield peak(f"the preview of {len(full) >> 20} MB", short)


def taps(scratch, share):
    """With the import on a twin, the cores and the disk are as busy."""
    chance, file = random.Random(1), long_export(scaled(15_000, share))
    with (
        boardside(scratch) as (bench, table),
        bare(scratch / "twin") as twin,
        BarePhone(table.port) as phone,
        ThreadPoolExecutor() as pool,
    ):
        table.patience = PATIENCE
        uids, times = taps_of_games(table), {table: [], twin: []}
        for target, its_times in times.items():
            work = pool.submit(target.post, IMPORT, file)
            while not work.done():
                uid = next(uids)
                time.sleep(SETTLE_SECONDS + chance.uniform(0, 0.05))
                its_times.append(timed_tap(bench, phone, uid, revision(table.state["seq"] + 1)))
            work.result()
    what = f"{len(times[table])} taps during an import"
    yield compared(what, times[table], "that import on a twin", times[twin], 1.25)
    yield compared(what, times[table], "that import on a twin", times[twin], rank=99)
