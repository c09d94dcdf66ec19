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
    pieces = [piece_of(key) for key in row]
    unsure = [key for place, key in enumerate(row) if place in cuts or place + 1 in cuts]
    if missing:
        holes = order.holes()
        gaps = [(row[cut - 1], row[cut]) for cut in holes if len(holes) <= len(missing) + 1]
        in_vain = before is not None and before.missing == missing
        message = _for_missing(missing, [_spot(pieces, hole) for hole in holes], in_vain)
        return NextPass(message, gaps, unsure, missing)
    entered = [row.index(key) + 1 for key in untagged if key in unsure or not order.is_in_hole(key)]
    if entered and all(any(abs(cut - place) <= 2 for place in entered) for cut in cuts):
        message = Message(
            "sweep_by_phone",
            "{spot} If the piece entered on the phone lies between them, hold “no”. If not, sweep again.",
            spot=_spot(pieces, entered[0]),
        )
        return NextPass(message, (), [row[place - 1] for place in entered])
    if loose := [piece for key in unsure if order.is_loose(key) and (piece := piece_of(key))]:
        message = Message(
            "sweep_loose", "Where does {piece} lie? Sweep over it and its neighbours.", piece=loose[0]
        )
    elif joins := order.joins():
        spot, unsure = _spot(pieces, joins[0] - 1), row[: joins[0]][-3:]
        message = Message(
            "sweep_join", "{spot} How does the path go on from there? Sweep across that join.", spot=spot
        )
    else:
        spots = [_spot(pieces, cut) for cut in sorted({cuts[0], cuts[-1]})]
        message = Message(
            "sweep_unsure", "The order is not clear. {spots} Sweep that stretch again.", spots=spots
        )
    return NextPass(message, (), unsure)


def _spot(pieces: list[str | None], place: int) -> Message:
    """The real row has no numbers, so a place is told by its third, and by the pieces on either side."""
    part = (
        Message("sweep_start", "near the start"),
        Message("sweep_middle", "near the middle"),
        Message("sweep_end", "near the end"),
    )[3 * place // (len(pieces) + 1)]
    beside = [*filter(None, pieces[:place])][-1:] + [*filter(None, pieces[place:])][:1]
    return Message("sweep_spot", "Look {part}, for: {piece}.", part=part, piece=beside)


def _for_missing(missing: list[str], spots: list[Message], in_vain: bool) -> Message:
    if in_vain:  # a tag between two that the chip prefers is never read while their reaches meet
        return Message(
            "sweep_hidden",
            "Still missing: {piece}. Move close neighbours apart, and sweep slowly.",
            piece=missing,
        )
    if len(spots) != len(missing):
        return Message("sweep_missing", "Missing: {piece}. Sweep again from the start.", piece=missing)
    return Message(
        "sweep_missing_near", "Missing: {piece}. {spots} Sweep there again.", piece=missing, spots=spots
    )
