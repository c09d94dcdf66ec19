"""The guide's drawings of the pad and the pieces, to scale."""

import math

from hardware import sizes as fixed
from hardware.sizes import Sizes
from wiring.rig import SENSOR_COLOURS
from wiring.sketch import COLOURS, FAINT, INK, Point, Sketch

AMBER, SAND, SKY, LEAF, STEEL = "#eeb06a", "#f8e2a4", "#8bbdec", "#a9d6a2", "#8d949c"


def drawings(sizes: Sizes) -> dict[str, str]:
    return {"measure.svg": _measure(sizes), "section.svg": _cut_through(sizes), "core.svg": _core(sizes)}


def _span(sketch: Sketch, start: Point, end: Point) -> None:
    sketch.line([start, end], COLOURS["blue"], 2)
    for point in (start, end):
        sketch.disc(point, 3.5, COLOURS["blue"])


def _pointer(sketch: Sketch, target: Point, at: Point, words: str) -> None:
    sketch.line([target, (at[0] - 8, at[1])], FAINT)
    sketch.disc(target, 2.5, INK)
    sketch.text(at, words, 15, anchor="start")


def _measure(sizes: Sizes) -> str:
    sketch = Sketch("What to measure on a path section, and where its sticker goes", 900, 400)
    scale = 240 / sizes.section_width
    for x, title in ((160, "A section, from above"), (720, "and from below")):
        sketch.text((x, 30), title, 17, bold=True)
        sketch.box((x - 120, 60), (240, 240), LEAF, radius=sizes.section_corner * scale, edge=INK)
    along = sizes.sensor_places[1][0] * scale
    disc = (160 + along, 180 - along)
    sketch.disc(disc, sizes.disc_diameter / 2 * scale, "#cfd4da", edge=FAINT)
    for side in (-1, 1):
        sketch.line([(160 - side * 112, 68), (160 + side * 112, 292)], FAINT, dashes=(4, 5))
    _span(sketch, (160, 180), disc)
    _span(sketch, (40, 318), (280, 318))
    sketch.text((160, 337), "section_width", 15)
    _pointer(sketch, (disc[0] + 8, disc[1] - 10), (320, 95), "the hidden steel disc")
    _pointer(sketch, (160 + along / 2, 180 - along / 2), (320, 165), "disc_from_centre")
    _pointer(sketch, (274, 294), (320, 270), "section_corner, a radius")
    sketch.box((40, 362), (240, sizes.section_thickness * scale), LEAF, edge=INK)
    _pointer(sketch, (280, 367), (320, 367), "section_thickness")
    radius = sizes.sticker / 2 * scale
    sketch.box((712 - radius, 172 - radius), (2 * radius + 16, 2 * radius + 16), "#e6f0fb", edge=SKY)
    sketch.disc((720, 180), radius, "#fff", edge=INK)
    sketch.text((720, 180), "sticker", 15)
    sketch.text((720, 325), "Removable tape first, then the sticker.", 15)
    sketch.text((720, 347), "Keep it in the centre: it must not", 15)
    sketch.text((720, 369), "give the disc's corner away.", 15)
    return str(sketch)


def _cut_through(sizes: Sizes) -> str:
    magnet_top = sizes.cover + fixed.SENSOR_THICKNESS + sizes.spacer
    floor = magnet_top + sizes.magnet_thickness + sizes.play
    reader = floor + sizes.air
    table = reader + sizes.reader_height + 1.2
    scale, half = 520 / sizes.pad_width, sizes.sensor_places[1][0]
    sketch = Sketch("A cut through the pad", 900, round(max(330, 110 + table * scale)))

    def at(x: float, depth: float) -> Point:
        return 290 + x * scale, 75 + depth * scale

    def slab(width: float, depth: float, height: float, fill: str, x: float = 0) -> None:
        sketch.box(at(x - width / 2, depth), (width * scale, height * scale), fill, edge=INK)

    edge = (sizes.pad_width - sizes.section_width) / 2 - sizes.play
    skirt = (sizes.pad_width - sizes.wand[0]) / 2 - sizes.play
    slab(sizes.pad_width, 0, sizes.cover, AMBER)
    slab(sizes.pad_width, sizes.cover, floor - sizes.cover, SAND)
    slab(sizes.pad_width, floor, fixed.FLOOR, AMBER)
    slab(sizes.wand[0], reader, table - reader, SKY)
    slab(sizes.wand[0] - 2 * fixed.WALL, reader, sizes.reader_height, "#fff")
    slab(sizes.reader_width, reader, 1.6, COLOURS["red"])
    slab(sizes.section_width, -sizes.section_thickness, sizes.section_thickness, LEAF)
    slab(
        sizes.disc_diameter,
        -(sizes.section_thickness + sizes.disc_thickness) / 2,
        sizes.disc_thickness,
        STEEL,
        half,
    )
    for side in (-1, 1):
        fence = sizes.section_thickness + 1
        slab(edge, -fence, fence, AMBER, side * (sizes.pad_width - edge) / 2)
        slab(
            skirt,
            floor + fixed.FLOOR,
            table - floor - fixed.FLOOR,
            AMBER,
            side * (sizes.pad_width - skirt) / 2,
        )
        slab(fixed.SENSOR_WIDTH, sizes.cover, fixed.SENSOR_THICKNESS, INK, side * half)
        slab(sizes.magnet_diameter, magnet_top, sizes.magnet_thickness, "#cfd4da", side * half)
    notes = [
        (at(half + 2, -sizes.section_thickness / 2), "the steel disc, inside the section"),
        (at(sizes.pad_width / 2 - 1, sizes.cover / 2), f"cover: {sizes.cover:g} mm"),
        (at(half + 2, sizes.cover + 1), "Hall sensor, marked face up"),
        (at(half, magnet_top - sizes.spacer / 2), f"solid spacer: {sizes.spacer:g} mm"),
        (at(half + 3, magnet_top + 1), "magnet, shut in on every side"),
        (at(half, reader - 1), f"floor and air: {sizes.air:g} mm"),
        (at(half + 4, reader + 0.8), "PN532 in its wand"),
    ]
    for n, (target, words) in enumerate(notes):
        _pointer(sketch, target, (620, 35 + 38 * n), words)
    return str(sketch)


def _core(sizes: Sizes) -> str:
    sketch = Sketch("The core from above, with its sensors and their wires", 900, 580)
    scale = 480 / sizes.pad_width

    def at(x: float, y: float) -> Point:
        return 270 + x * scale, 320 - y * scale

    sketch.box((30, 80), (480, 480), SAND, radius=4 * scale, edge=INK)
    reach = sizes.trench
    trench = [at(-reach, -reach), at(-reach, reach), at(reach, reach), at(reach, -reach)]
    for path in (trench, [at(0, reach), at(0, sizes.pad_width / 2 - 2.4)]):
        sketch.line(path, "#dcc078", fixed.TRENCH_WIDTH * scale)
    for n, colour in enumerate(("red", "black")):
        r = reach + 1.6 - 1.1 * n
        sketch.wire([at(-r, -reach), at(-r, r), at(r, r), at(r, -reach)], colour)
        sketch.wire([at(n - 0.5, r), (at(n - 0.5, 0)[0], 45)], colour)
    for channel, ((x, y), colour) in enumerate(zip(sizes.sensor_places, SENSOR_COLOURS, strict=True)):
        side, up = math.copysign(1, x), math.copysign(1, y)
        r, out = reach - (0.6 if up < 0 else 1.7), side * (1.5 if up < 0 else 2.5)
        turn = [at(side * r, up * r), at(side * r, r)]
        sketch.wire([*turn, at(out, r), (at(out, 0)[0], 45)], colour)
        for shift in (-0.9, 0, 0.9):
            leg = [
                at(x + side * shift, y - up * shift),
                at(side * (reach + shift - 1), up * (reach - shift - 1)),
            ]
            sketch.line(leg, STEEL, 4)
        sketch.disc(at(x, y), 2.4 * scale, INK)
        sketch.text(at(x, y), str(channel), 20, colour="#fff", bold=True)
    for corner in trench:
        sketch.disc(corner, 3.2 * scale, "#fff", edge=INK)
        sketch.text(corner, "joints", 13)
    sketch.text((270, 25), "back: six wires to the breadboard", 15, bold=True)
    sketch.text(at(0, -reach), "No wire across the front", 15)
    _sensor_legs(sketch, 710)
    return str(sketch)


def _sensor_legs(sketch: Sketch, x: float) -> None:
    sketch.text((x, 95), "At each sensor", 17, bold=True)
    sketch.text((x, 120), "the marked face towards you", 15, colour=FAINT)
    for n, (name, colour) in enumerate((("1 VCC", "red"), ("2 GND", "black"), ("3 OUT", "yellow"))):
        leg, wire = x + 40 * (n - 1), x + 75 * (n - 1)
        sketch.line([(leg, 240), (leg, 290), (wire, 330), (wire, 380)], STEEL, 8)
        sketch.wire([(wire, 380), (wire, 460)], colour)
        sketch.text((wire, 482), name, 15, bold=True)
    sketch.box((x - 62, 145), (124, 100), INK, radius=5)
    sketch.text((x, 195), "DRV5055A3", 16, colour="#fff")
    sketch.line([(x - 75, 355), (x, 355)], STEEL, 4)
    sketch.disc((x - 37, 355), 15, "#d9962f", edge=INK)
    sketch.text((x - 86, 355), "100 nF", 15, anchor="end")
    sketch.text((x, 520), "Cut the legs to 6 mm.", 15)
    sketch.text((x, 542), "Insulate every joint.", 15)
