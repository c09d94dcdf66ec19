"""A share of wins, with its confidence interval."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist


def interval(wins: Sequence[float]) -> tuple[float, float]:
    """Wilson's 95% interval."""
    games, share, z = len(wins), sum(wins) / len(wins), NormalDist().inv_cdf(0.975)
    middle = share + z**2 / (2 * games)
    half = z * sqrt(share * (1 - share) / games + z**2 / (4 * games**2))
    return (middle - half) / (1 + z**2 / games), (middle + half) / (1 + z**2 / games)


def describe(wins: Sequence[float]) -> str:
    low, high = interval(wins)
    return f"{sum(wins) / len(wins):.1%} ({100 * low:.1f} to {100 * high:.1f})"
