"""Where the parts sit on a full-size breadboard, and where their wires go."""

from collections.abc import Sequence

from wiring.header import HEADER
from wiring.plan import Plan
from wiring.rig import (
    BACK_GROUND,
    BACK_SUPPLY,
    CAPACITOR,
    CONVERTER,
    CONVERTER_LEGS,
    FRONT_GROUND,
    PI,
    SENSORS,
    End,
    Wire,
    button,
    resistor,
)
from wiring.sketch import COLOURS, FAINT, INK, Point, Sketch

BUTTON_PITCH = 6  # holes

_HOLE = 18  # pixels for 2.54 mm
_COLUMNS = 63
# Rows count in holes from the channel down the middle; the players sit in front.
_ROWS = (-5.5, -4.5, -3.5, -2.5, -1.5, 1.5, 2.5, 3.5, 4.5, 5.5)
_BACK, _FRONT = _ROWS[0], _ROWS[-1]
_RAILS = {BACK_SUPPLY: -9, BACK_GROUND: -8, FRONT_GROUND: 8, End("unused", "+"): 9}
_SIGNALS = {"LED": (38, 40), "Piezo": (44, 47)}
_CONVERTER = 53  # the column of leg 1
_FREE_RAIL_COLUMN = {BACK_SUPPLY: 49, BACK_GROUND: 51, FRONT_GROUND: 1}


def draw_breadboard(plan: Plan, wires: Sequence[Wire]) -> str:
    sketch = Sketch("The breadboard: its parts, and the header pin of each wire", 1210, 690)
    _draw_board(sketch)
    for name, column in _button_columns(plan).items():
        _draw_button(sketch, name, column)
    _draw_signals(sketch)
    if any(wire.end.part == CONVERTER for wire in wires):
        _draw_converter(sketch)
    holes = wire_holes(plan)
    for wire in wires:
        _draw_wire(sketch, wire, holes)
    return str(sketch)


def wire_holes(plan: Plan) -> dict[End, Point]:
    """For each leg on the board, the column and the outer row of its strip, where its wire plugs in."""
    holes: dict[End, Point] = {}
    for name, column in _button_columns(plan).items():
        holes[End(button(name), "back left")] = (column - 1, _BACK)
        holes[End(button(name), "front right")] = (column + 1, _FRONT)
    for signal, (plus, minus) in _SIGNALS.items():
        holes[End(resistor(signal), "back")] = (plus, _BACK)
        holes[End(resistor(signal), "front")] = holes[End(signal, "+")] = (plus, _FRONT)
        holes[End(signal, "−")] = (minus, _FRONT)
    for n, leg in enumerate(CONVERTER_LEGS):
        holes[End(CONVERTER, leg)] = (_CONVERTER + n, _FRONT) if n < 8 else (_CONVERTER + 15 - n, _BACK)
    return holes


def _button_columns(plan: Plan) -> dict[str, int]:
    return {name: 4 + BUTTON_PITCH * n for n, name in enumerate(plan.buttons)}


def _at(column: float, row: float) -> Point:
    return 29 + column * _HOLE, 360 + row * _HOLE


def _draw_board(sketch: Sketch) -> None:
    sketch.box(_at(-0.6, -10.4), (65.2 * _HOLE, 20.8 * _HOLE), "#f1eee6", radius=10, edge="#c9c4b5")
    sketch.box(_at(-0.6, -0.4), (65.2 * _HOLE, 0.8 * _HOLE), "#ddd8ca")
    for row in (*_ROWS, *_RAILS.values()):
        sketch.line([_at(1, row), _at(_COLUMNS + 0.1, row)], "#b9b4a6", 5.5, dashes=(0.01, _HOLE - 0.01))
    for (_, sign), row in _RAILS.items():
        colour, outwards = (COLOURS["red"], 0.6) if sign == "+" else (COLOURS["blue"], -0.6)
        stripe = row + (outwards if row > 0 else -outwards)
        sketch.line([_at(1, stripe), _at(_COLUMNS, stripe)], colour, 1.5)
        sketch.text(_at(_COLUMNS + 0.9, row), sign, 16, colour=colour, bold=True)
    sketch.text(_at(26, 14.5), "The players sit on this side.", 16, colour=FAINT)


def _draw_button(sketch: Sketch, name: str, column: int) -> None:
    for leg in (column - 1, column + 1):
        sketch.line([_at(leg, -2.5), _at(leg, 2.5)], FAINT, 7)
    sketch.box(_at(column - 2.2, -2.2), (4.4 * _HOLE, 4.4 * _HOLE), "#3a4048", radius=5)
    sketch.disc(_at(column, 0), 1.8 * _HOLE, COLOURS.get(name, COLOURS["white"]), edge=INK)
    dark = name in ("red", "green", "blue")
    sketch.text(_at(column, 0), name, 16, colour="#fff" if dark else INK, bold=True)


def _draw_signals(sketch: Sketch) -> None:
    for signal, (plus, minus) in _SIGNALS.items():
        sketch.line([_at(plus, -2.5), _at(plus, 1.5)], FAINT, 3)
        sketch.box(_at(plus - 0.45, -1.7), (0.9 * _HOLE, 2.4 * _HOLE), "#dcc08e", radius=7, edge=FAINT)
        for row, band in ((-1.15, "orange"), (-0.7, "orange"), (-0.25, "brown")):
            sketch.box(_at(plus - 0.45, row), (0.9 * _HOLE, 4), COLOURS[band])
        sketch.text(_at(plus + 0.8, 0), "330 Ω", anchor="start")
        middle, row = (plus + minus) / 2, 3.5
        sketch.line([_at(plus, row), _at(minus, row)], FAINT, 5)
        fill, ink = ("#ffb347", INK) if signal == "LED" else ("#3a4048", "#fff")
        sketch.disc(_at(middle, row), ((minus - plus) / 2 - 0.2) * _HOLE, fill, edge=INK)
        sketch.text(_at(middle, row), signal, 12, colour=ink, bold=True)
        sketch.text(_at(plus - 0.55, row), "+", 18, bold=True)


def _draw_converter(sketch: Sketch) -> None:
    for column in range(_CONVERTER, _CONVERTER + 8):
        sketch.line([_at(column, -1.5), _at(column, 1.5)], FAINT, 7)
    sketch.box(_at(_CONVERTER - 0.5, -1.2), (8 * _HOLE, 2.4 * _HOLE), INK, radius=3)
    sketch.disc(_at(_CONVERTER - 0.5, 0), 7, "#ddd8ca")
    sketch.text(_at(_CONVERTER + 3.5, 0), CONVERTER, 16, colour="#fff", bold=True)
    sketch.text(_at(_CONVERTER - 1.1, 0), "notch", 12, anchor="end")


def _draw_wire(sketch: Sketch, wire: Wire, holes: dict[End, Point]) -> None:
    start, end, colour = wire
    if start.part == PI:
        hole = (_FREE_RAIL_COLUMN[end], _RAILS[end]) if end in _RAILS else holes[end]
        _draw_lead(sketch, hole, colour, f"pin {start.terminal}, {HEADER[int(start.terminal)]}")
    elif start.part in SENSORS:
        _draw_lead(sketch, holes[end], colour, f"pad: {start.part.lower()}")
    elif end.part == SENSORS[0]:  # inside the pad, the other sensors share these two wires
        hole = (_COLUMNS - (start == BACK_SUPPLY), _RAILS[start])
        _draw_lead(sketch, hole, colour, f"pad: every {end.terminal}")
    elif end.part == CAPACITOR:
        _draw_capacitor_leg(sketch, _RAILS[start])
    elif (start in holes) != (end in holes):
        rail, leg = (start, end) if start in _RAILS else (end, start)
        sketch.wire([_at(*holes[leg]), _at(holes[leg][0], _RAILS[rail])], colour)


def _draw_capacitor_leg(sketch: Sketch, row: int) -> None:
    column, middle = _CONVERTER - 1, (_RAILS[BACK_SUPPLY] + _RAILS[BACK_GROUND]) / 2
    sketch.line([_at(column, row), _at(column, middle)], FAINT, 4)
    sketch.disc(_at(column, middle), 7, "#d9962f", edge=INK)
    if row > middle:
        sketch.text(_at(column + 0.4, -6.6), CAPACITOR, 13, anchor="end")


def _draw_lead(sketch: Sketch, hole: Point, colour: str, label: str) -> None:
    column, row = hole
    side = 1 if row > 0 else -1
    sketch.wire([_at(column, row), _at(column, side * 11.4)], colour)
    sketch.disc(_at(column, row), 5, INK)
    sketch.text(_at(column, side * 12), label, 15, anchor="end" if side > 0 else "start", upwards=True)
