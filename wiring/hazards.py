"""What would harm the Pi or a part, found by following the wires."""

from collections import Counter
from collections.abc import Iterator, Sequence

from wiring.header import HEADER, place_of
from wiring.plan import BUSES
from wiring.rig import PI, End, Wire, on_header

_SHARED = {on_header(place_of(pin)) for pin in BUSES["spi"].values()}


def hazards(wires: Sequence[Wire]) -> list[str]:
    return [*_used_twice(wires), *_five_volts(wires), *_shorts(wires)]


def _used_twice(wires: Sequence[Wire]) -> Iterator[str]:
    uses = Counter(end for wire in wires for end in (wire.start, wire.end) if end.part == PI)
    for end, count in uses.items():
        if count > 1 and end not in _SHARED:
            yield f"{_name(end)} (pin {end.terminal}) is used {count} times."


def _five_volts(wires: Sequence[Wire]) -> Iterator[str]:
    for end in sorted(_reached("5V", wires, through_parts=True)):
        if _name(end).startswith("GPIO"):
            yield f"5 V can reach {_name(end)}."


def _shorts(wires: Sequence[Wire]) -> Iterator[str]:
    for supply in ("3V3", "5V"):
        for other in sorted(
            {_name(end) for end in _reached(supply, wires, through_parts=False)} - {supply, ""}
        ):
            yield f"{supply} is wired straight to {other}."


def _name(end: End) -> str:
    return HEADER[int(end.terminal)] if end.part == PI else ""


def _reached(supply: str, wires: Sequence[Wire], *, through_parts: bool) -> set[End]:
    """The ends that a supply gets to. A part that is fed a voltage may drive any of its terminals with it."""
    links = [pair for start, end, _ in wires for pair in ((start, end), (end, start))]
    ground = _reached("GND", wires, through_parts=False) if through_parts else set()
    reached = {near for near, _ in links if _name(near) == supply}
    while True:
        fed = {end.part for end in reached} - {PI} if through_parts else set()
        further = {far for near, far in links if near in reached or near.part in fed} - ground
        if further <= reached:
            return reached
        reached |= further
