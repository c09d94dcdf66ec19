"""What a sweep has left open, as a request for the next pass."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from companion.engine import Counted, Message
from companion.sensors.reader.order import Order

NAMED = 8
"""More missing pieces than this are counted, not named."""


class NextPass(NamedTuple):
    """`gaps` are neighbours between which a missing piece may lie. `unsure` pieces may lie elsewhere."""

    message: Message
    gaps: Collection[tuple[str, str]] = ()
    unsure: Collection[str] = ()
    missing: Collection[str] = ()


def next_pass(
    order: Order,
    missing: list[str],
    untagged: list[str],
    piece_of: Callable[[str], str | None],
    before: NextPass | None,
) -> NextPass:
    """For an order that lacks pieces, or is in doubt. `before` is the request that the last pass answered."""
    if len(missing) > NAMED:
        return NextPass(
            Counted("sweep_on", "{n} piece to go. Sweep on.", "{n} pieces to go. Sweep on.", n=len(missing))
        )
    cuts, row = order.doubts(), order.row
    unsure = [key for place, key in enumerate(row) if place in cuts or place + 1 in cuts]
    if missing:
        holes = order.holes()
        gaps = [(row[cut - 1], row[cut]) for cut in holes if len(holes) <= len(missing) + 1]
        in_vain = before is not None and before.missing == missing
        return NextPass(
            _for_hidden(missing) if in_vain else _for_missing(missing, holes), gaps, unsure, missing
        )
    entered = [row.index(key) + 1 for key in untagged if key in unsure or not order.is_in_hole(key)]
    if entered and all(any(abs(cut - place) <= 2 for place in entered) for cut in cuts):
        return NextPass(_for_untagged(entered[0]), (), [row[place - 1] for place in entered])
    loose = [piece for key in unsure if order.is_loose(key) and (piece := piece_of(key))]
    if not loose and (joins := order.joins()):
        return NextPass(_for_join(joins[0]), (), row[: joins[0]][-3:])
    return NextPass(_for_doubt(loose, max(1, cuts[0] - 1), min(len(row), cuts[-1] + 2)), (), unsure)


def _for_missing(missing: list[str], places: list[int]) -> Message:
    if len(places) != len(missing):
        return Message("sweep_missing", "Missing: {piece}. Sweep again from the start.", piece=missing)
    return Message(
        "sweep_missing_near",
        "Missing: {piece}. Sweep again, above all near number {places}.",
        piece=missing,
        places=places,
    )


def _for_hidden(missing: list[str]) -> Message:
    """A tag between two that the chip prefers is never read while their reaches meet."""
    return Message(
        "sweep_hidden",
        "Still missing: {piece}. Move close neighbours apart, and sweep slowly.",
        piece=missing,
    )


def _for_join(place: int) -> Message:
    return Message(
        "sweep_join", "How does the path go on after number {place}? Sweep across that join.", place=place
    )


def _for_untagged(place: int) -> Message:
    return Message(
        "sweep_by_phone",
        "Number {place} was entered on the phone. If it lies there, hold “no”. If not, sweep again.",
        place=place,
    )


def _for_doubt(loose: list[str], first: int, last: int) -> Message:
    if loose:
        return Message(
            "sweep_loose", "Where does {piece} lie? Sweep over it and its neighbours.", piece=loose[0]
        )
    return Message(
        "sweep_unsure",
        "The order is not clear from number {first} to {last}. Sweep that stretch again.",
        first=first,
        last=last,
    )
