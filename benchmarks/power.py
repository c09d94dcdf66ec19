"""Power cuts at every moment of an evening, and the same with syncing turned off."""

import logging
import random

from benchmarks.figures import Figure, scaled
from tests.durability.evening import Evening


def harms(scratch, syncing, share):
    scratch.mkdir()
    evening = Evening(scratch, syncing)
    moments = sorted(evening.every_moment().items())
    chosen = random.Random(1).sample(moments, min(len(moments), scaled(len(moments), share)))
    found = list(evening.cuts(dict(chosen)))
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
