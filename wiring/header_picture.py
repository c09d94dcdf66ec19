"""The header from above, with what each pin is wired to."""

from collections.abc import Sequence

from wiring.header import HEADER
from wiring.rig import Wire, on_header
from wiring.sketch import COLOURS, FAINT, INK, Sketch

_MIDDLE, _TOP, _PITCH = 430, 112, 30


def draw_header(wires: Sequence[Wire]) -> str:
    sketch = Sketch("The Pi's 40-pin header, and what each pin is wired to", 860, 770)
    sketch.text((_MIDDLE, 28), "The header, from above", 20, bold=True)
    hold = (
        "Hold the Pi with the header on the right and the SD card at the top. Even pins lie along the edge."
    )
    sketch.text((_MIDDLE, 56), hold, colour=FAINT)
    sketch.text((_MIDDLE, _TOP - 29), "SD card end", 12, colour=FAINT)
    sketch.box((_MIDDLE - 33, _TOP - 18), (66, 19 * _PITCH + 36), INK, radius=6)
    for place in HEADER:
        _draw_pin(sketch, place, [wire for wire in wires if wire.start == on_header(place)])
    sketch.text((_MIDDLE, 735), "Switch the Pi off before you move a wire.", bold=True)
    return str(sketch)


def _draw_pin(sketch: Sketch, place: int, wires: Sequence[Wire]) -> None:
    side, y = (-1 if place % 2 else 1), _TOP + (place - 1) // 2 * _PITCH

    def write(offset: int, words: str, colour: str, bold: bool = False) -> None:
        at = _MIDDLE + side * offset, y
        sketch.text(at, words, anchor="end" if side < 0 else "start", colour=colour, bold=bold)

    sketch.disc((_MIDDLE + side * 15, y), 12, "#f0c75e" if wires else "#59616b")
    sketch.text((_MIDDLE + side * 15, y), str(place), 12, colour=INK if wires else "#fff", bold=bool(wires))
    if HEADER[place] == "5V":
        write(44, "5V: never use it", COLOURS["red"], bold=True)
    else:
        write(44, HEADER[place], INK if wires else FAINT, bold=bool(wires))
    if wires:
        sketch.wire([(_MIDDLE + side * 112, y), (_MIDDLE + side * 160, y)], wires[0].colour)
        write(172, ", ".join(f"{wire.end.part}: {wire.end.terminal}" for wire in wires), INK)
