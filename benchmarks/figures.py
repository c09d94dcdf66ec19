"""A line of the report."""

import math
from collections.abc import Sequence
from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    own: str
    beside: str = ""
    ratio: float | None = None
    target: str = ""
    holds: bool | None = None

    def line(self) -> str:
        ratio = "" if self.ratio is None else f"{self.ratio:.2f}×"
        verdict = {True: "holds", False: "MISSED", None: ""}[self.holds]
        return f"| {self.what} | {self.own} | {self.beside} | {ratio} | {self.target} | {verdict} |"


def percentile(samples: Sequence[float], rank: int) -> float:
    return sorted(samples)[math.ceil(len(samples) * rank / 100) - 1]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.{0 if seconds > 0.1 else 1}f} ms"


def compared(
    what: str,
    own: Sequence[float],
    name: str,
    other: Sequence[float],
    within: float | None = None,
    rank: int = 50,
) -> Figure:
    ours, theirs = percentile(own, rank), percentile(other, rank)
    figure = Figure(f"{what}, p{rank}", ms(ours), f"{name}: {ms(theirs)}", ours / theirs)
    return figure._replace(target=f"within {within}×", holds=ours <= within * theirs) if within else figure


def scaled(count: int, share: float) -> int:
    return max(3, round(count * share))
