"""How long the thinker takes, as a ratio to the time that it was given.

python -m benchmarks.strength.timing
"""

from statistics import median
from time import monotonic

from companion.bots import Thinker
from companion.bots.thinker import ANALYSIS_SECONDS

from .tutankhamun import bot, opening, play

TRIES = 10
MATCH = opening("timing", 2)


def ratio(thinker, ms, at_once=1):
    began = monotonic()
    for job in [thinker.advise(MATCH.record, ms=ms) for _ in range(at_once)]:
        job.result()
    return 1000 * (monotonic() - began) / ms


def first_use():
    with Thinker() as thinker:
        return ratio(thinker, 200)


def report(name, measure):
    ratios = [measure() for _ in range(TRIES)]
    print(f"{name}: median {median(ratios):.2f}, worst {max(ratios):.2f}")


def main():
    report("200 ms, first use", first_use)
    finished = play(MATCH, [bot("easy")] * 2).record
    with Thinker() as thinker:
        report("200 ms", lambda: ratio(thinker, 200))
        report("20 ms", lambda: ratio(thinker, 20))
        report("200 ms, four at once", lambda: ratio(thinker, 200, at_once=4))
        began, analysis = monotonic(), thinker.analyse(finished)
        report("200 ms, during an analysis", lambda: ratio(thinker, 200))
        analysis.result()
        print(f"the analysis: {(monotonic() - began) / ANALYSIS_SECONDS:.2f}")


if __name__ == "__main__":
    main()
