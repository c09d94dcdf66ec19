"""The first step's one picture: the Pi and the reader as they lie on the table, and the wires between."""

from collections.abc import Sequence

from wiring.header import HEADER
from wiring.rig import Wire
from wiring.sketch import COLOURS, FAINT, INK, Point, Sketch

_PITCH, _GOLD, _WHITE = 26, "#f0c75e", "#fff"
_READER_PINS = ("GND", "VCC", "TXD (SDA)", "RXD (SCL)")


def _place(pin: int) -> Point:
    return 100 + (pin - 1) // 2 * _PITCH, 346 if pin % 2 else 320


def draw_four_wires(wires: Sequence[Wire]) -> str:
    sketch = Sketch("Four wires from the Pi's header to the PN532 reader", 780, 640)
    _draw_pi(sketch, [int(wire.start.terminal) for wire in wires])
    sketch.box((440, 20), (320, 220), "#b3261e", radius=12)
    sketch.text((675, 50), "PN532", 20, colour=_WHITE, bold=True)
    sketch.box((655, 130), (40, 44), INK, radius=3)
    for left in (661, 679):
        sketch.box((left, 154), (10, 15), _WHITE)
    sketch.text((675, 118), "ON", 12, colour=_WHITE)
    sketch.text((675, 196), "both switches off", 15, colour=_WHITE, bold=True)
    for wire in wires:
        pin, y = int(wire.start.terminal), 60 + 46 * _READER_PINS.index(wire.end.terminal)
        x, from_y = _place(pin)
        aside = x - 28 * (pin % 2)  # an inner pin's wire goes round the outer row
        sketch.wire([(x, from_y), (aside, from_y), (aside, y), (452, y)], wire.colour)
        sketch.disc((452, y), 7, _GOLD, edge=INK)
        sketch.text((468, y), wire.end.terminal, 16, anchor="start", colour=_WHITE, bold=True)
        sketch.text((428, y - 15), f"from pin {pin}", 16, anchor="end", bold=True)
        sketch.disc((x, from_y), 11.5, _GOLD, edge=INK)
        sketch.text((x, from_y), str(pin), 13, bold=True)
    sketch.text((390, 618), "Unplug the Pi first. Go by the names printed on your reader.", 16, bold=True)
    return str(sketch)


def _draw_pi(sketch: Sketch, wired: Sequence[int]) -> None:
    sketch.box((16, 430), (50, 60), INK, radius=4)
    sketch.box((46, 296), (690, 296), "#1f7a45", radius=16)
    sketch.box((84, 304), (19 * _PITCH + 32, 58), INK, radius=4)
    for pin in HEADER.keys() - set(wired):
        live = HEADER[pin] == "5V"
        sketch.disc(_place(pin), 11 if live else 5, COLOURS["red"] if live else FAINT)
        if live:
            sketch.text(_place(pin), "5V", 11, colour=_WHITE, bold=True)
    for y in (330, 415, 500):
        sketch.box((650, y), (110, 66), COLOURS["grey"], radius=3, edge=INK)
    sketch.text((705, 448), "USB", 15)
    sketch.text((58, 460), "SD card, underneath", 15, anchor="start", colour=_WHITE)
    sketch.text((84, 388), "Leave the two 5V pins empty.", 17, anchor="start", colour=_WHITE, bold=True)
    sketch.text((350, 530), "Raspberry Pi, from above", 20, colour=_WHITE, bold=True)
