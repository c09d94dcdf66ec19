"""Power cuts at every moment of an evening, and the same with syncing turned off.

A killed process proves little, since the kernel still writes its cache. So a library beneath the unchanged
server notes every write, sync and change of names, and all that is sent. After each call the disk is rebuilt:
a write that was not synced is kept, lost or torn, and a change of names is kept or lost. A cut does harm
unless the store opens undamaged, takes a change, and has every revision, key and backup that had been sent.
"""

import logging
import os
import random
from itertools import chain
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure, scaled
from tests.store.evening import Evening

CORES = os.cpu_count()
_evening = None
"""The processes that cut the power inherit it."""


def _cut(moments):
    # The disk after a cut is only read and mended, so it may lie in memory, where a sync costs nothing.
    with TemporaryDirectory(dir="/dev/shm") as place:
        return list(_evening.cuts(dict(moments), Path(place)))


def harms(scratch, syncing, share):
    global _evening
    scratch.mkdir()
    _evening = Evening(scratch, syncing)
    moments = sorted(_evening.every_moment().items())
    chosen = random.Random(1).sample(moments, min(len(moments), scaled(len(moments), share)))
    with get_context("fork").Pool(CORES) as processes:
        found = [*chain.from_iterable(processes.map(_cut, [chosen[n::CORES] for n in range(CORES)]))]
    return [harm for harm in found if harm], len(found)


def cuts(scratch, share):
    logging.getLogger("companion").setLevel(logging.ERROR)  # or each store that the control damages says so
    own, total = harms(scratch / "synced", True, share)
    careless, tried = harms(scratch / "unsynced", False, share / 10)
    yield Figure(
        "power cuts that did harm",
        ": ".join([f"{len(own)} of {total:,}", *own[:1]]),
        f"with no syncing: {len(careless)} of {tried}",
        target="none, and some with no syncing",
        holds=not own and bool(careless),
    )
