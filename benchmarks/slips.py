"""Games with one human slip, put right through the routes by players who answer what they are asked."""

from collections import Counter
from functools import partial

from benchmarks.figures import Figure, scaled
from tests.support.plays import REFITTED
from tests.support.rigged import Rigged
from tests.support.slips import late_swap, slip_and_mend


def mended(scratch, share):
    total = scaled(200, share)
    with Rigged(scratch, sensors=False) as table:
        trials = {f"{name}, {mode}": partial(slip_and_mend, table, name, mode) for name, mode in REFITTED}
        for what, trial in (trials | {"kobolde, a late swap": partial(late_swap, table)}).items():
            met, wrong = Counter(), []
            for seed in range(total):
                try:
                    met += trial(seed)
                except AssertionError:
                    wrong.append(seed)
            kinds = ", ".join(f"{kind}: {count}" for kind, count in sorted(met.items()))
            own = f"{len(wrong)} {wrong or ''}".strip()
            yield Figure(f"wrong results of {total}: {what}", own, kinds, None, "none", not wrong)
