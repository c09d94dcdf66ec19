"""What the counts of the pad's four linear Hall sensors say: which corner has the steel disc."""

from collections.abc import Sequence

from firmware.readings import Fault

NO_PAD = ("pad_missing", "bus_off")
"""The codes that the pad has on a table that was built without one."""

CHANNELS = 4
MIDDLE = 512  # what a sensor gives with no magnet
_LINEAR = range(62, 962)  # a DRV5055 keeps 0.2 V from either rail
_WEAKEST = 4.0  # counts
_SHARE = 0.4  # of the calibrated size
_LEAD = 3.0  # over the runner-up

Counts = tuple[float, ...]


def check(counts: Counts) -> None:
    """Raise a Fault for counts that no working pad gives."""
    dead = [channel for channel, count in enumerate(counts) if round(count) not in _LINEAR]
    if len(dead) == CHANNELS:
        raise Fault(
            "pad_missing", "No dealing pad answers. If you built one, check the MCP3008's power and wires."
        )
    if dead:
        raise Fault(
            "pad_sensor",
            "The pad's sensor on CH{channel} is out of range. Check its wires, and that it is a DRV5055A3.",
            channel=dead[0],
        )


def above(zero: Counts, counts: Counts) -> Counts:
    """Steel strengthens the field. With the magnets' other pole up, that lowers the count."""
    return tuple(
        round(count - rest if rest >= MIDDLE else rest - count, 2)
        for rest, count in zip(zero, counts, strict=True)
    )


def steady(before: Counts, after: Counts) -> bool:
    slack = max(1.5, 0.1 * max(after))
    return all(abs(a - b) <= slack for a, b in zip(before, after, strict=True))


def zeroed_on_a_disc(signals: Counts, by_older_zero: Counts) -> bool:
    """Whether a channel lies far below its zero, though all is clear by the zero before."""
    return min(signals) < -_WEAKEST and corner(by_older_zero, None) is not None


def corner(signals: Sequence[float], sizes: Sequence[float] | None) -> int | None:
    """The channel under the disc, or None if that is not clear."""
    best = max(range(CHANNELS), key=signals.__getitem__)
    # A channel far below its zero casts doubt on the zero, so it counts as a rival too.
    rival = max(abs(signal) for channel, signal in enumerate(signals) if channel != best)
    needed = _SHARE * sizes[best] if sizes else _WEAKEST
    return best if signals[best] >= max(needed, _LEAD * rival) else None


def calibrate(samples: Sequence[Sequence[float]]) -> tuple[tuple[int, ...], tuple[float, ...]]:
    """The channel of each rotation so far, and the sizes by channel: 0 for one that is yet to win."""
    sizes: dict[int, float] = {}
    for signals in samples:
        if len(signals) != CHANNELS or max(signals) < _WEAKEST:
            raise Fault(
                "pad_too_weak",
                "The pad hardly feels the steel disc. Lay the section flat in the fence; "
                "if that does not help, thin the cover or move the sensors under the disc.",
            )
        if (channel := corner(signals, None)) is None:
            raise Fault(
                "pad_two_corners",
                "Two corners answer at once. Move the magic crystal away, and lay it again.",
            )
        if channel in sizes:
            raise Fault(
                "pad_same_corner",
                "The same corner was read twice. Turn the section a quarter turn, and lay it again.",
            )
        sizes[channel] = signals[channel]
    return tuple(sizes), tuple(sizes.get(channel, 0.0) for channel in range(CHANNELS))
