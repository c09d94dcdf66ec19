"""The printed parts and the paper templates have the sizes that they promise."""

import io
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import trimesh
from PIL import Image
from pypdf import PdfReader
from scipy import ndimage

from companion.engine import COLOURS
from hardware import cards, solids
from hardware.drawings import drawings
from hardware.make import KIT, scad_sizes
from hardware.paper import card_layers, templates
from hardware.sensors import trouble
from hardware.sizes import SENSOR_THICKNESS, SizeError, load_sizes
from hardware.tray import draw_tray, lay_out, tray_templates
from tools.catalogues import BUILT_IN
from wiring.draw import DEALING_PAD, GUIDE
from wiring.plan import make_plan
from wiring.tray import COUNTS, DEPTH, sensor_places

SIZES = load_sizes()
STALE = "Run `python -m hardware.make`."
OWN = "Section_Width = 52\r\nsection_corner = 26\r\ndisc_from_centre = 18\r\nmagnet_diameter = 12\r\n"
OWN += "board_width = 385\r\nboard_height = 9\r\n"

needs_openscad = pytest.mark.skipif(not shutil.which("openscad"), reason="OpenSCAD is not installed")
needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="pdftoppm is not installed")


@pytest.fixture(scope="module", params=["shipped", pytest.param("own", marks=needs_openscad)])
def kit(request, tmp_path_factory):
    """Sizes, and the meshes made from them."""
    sizes, folder = SIZES, KIT / "print"
    if request.param == "own":
        path = tmp_path_factory.mktemp("kit") / "mine.toml"
        path.write_text(OWN, "utf-16")
        subprocess.run([sys.executable, "-m", "hardware.make", path], check=True, cwd=KIT.parent)
        sizes, folder = load_sizes(path), path.with_name("mine-print")
    return sizes, {part: trimesh.load_mesh(folder / f"{part}.stl") for part in solids.PARTS}


def crossings(mesh, origin, direction):
    """How far a ray goes to each surface that it passes."""
    hits = mesh.ray.intersects_location([origin], [direction])[0]
    return sorted({round(float(distance), 2) for distance in np.linalg.norm(hits - origin, axis=1)})


def test_each_part_is_one_closed_solid_that_lies_on_the_bed(kit):
    for mesh in kit[1].values():
        assert mesh.is_volume
        assert mesh.body_count == 1
        assert mesh.bounds[0][2] == pytest.approx(0, abs=1e-4)


def test_a_section_fits_the_fence_and_lies_on_the_thin_cover(kit):
    sizes, meshes = kit
    assert crossings(meshes["top"], (0, 0, 1), (0, 1, 0))[0] == pytest.approx(
        sizes.section_width / 2 + sizes.play, abs=0.15
    )
    assert crossings(meshes["top"], (1, 2, -1), (0, 0, 1)) == pytest.approx([1, 1 + sizes.cover])


def test_the_spacer_is_solid_between_each_magnet_and_its_sensor(kit):
    sizes, meshes = kit
    for x, y in sizes.sensor_places:
        magnet, sensor = crossings(meshes["core"], (x + 0.1, y + 0.2, 0), (0, 0, 1))
        assert magnet >= sizes.magnet_thickness
        assert sensor - magnet == pytest.approx(sizes.spacer, abs=0.11)


def test_the_magnets_are_shut_in_on_every_side(kit):
    sizes, meshes = kit
    directions = [way for way in trimesh.creation.icosphere(2).vertices if way[2] >= 0]
    for x, y in sizes.sensor_places:
        for direction in directions:
            inner, outer, *_ = crossings(meshes["core"], (x, y, 0.5), direction)
            assert outer - inner >= 1
        assert crossings(meshes["base"], (x, y, -1), (0, 0, 1)) == pytest.approx([1, 2.6])


def test_the_reader_fits_the_wand_and_the_wand_fits_the_base(kit):
    sizes, meshes = kit
    inside, outside = crossings(meshes["wand"], (0, 0, 5), (1, 0, 0))
    assert sizes.reader_width / 2 < inside < outside < crossings(meshes["base"], (0, 0, 5), (1, 0, 0))[0]
    assert meshes["base"].extents[2] - meshes["wand"].extents[2] == pytest.approx(sizes.air, abs=0.01)


def test_the_tray_holds_the_sensors_as_deep_as_the_table_believes_and_fences_the_board(kit):
    sizes, meshes = kit
    chip = crossings(meshes["holder"], (1, 2, 0), (0, 0, 1))[-1] + 2
    post = meshes["post"].extents[2]
    assert post + sizes.board_height - chip == pytest.approx(DEPTH, abs=0.01)
    assert crossings(meshes["corner"], (-11, 1, 0), (0, 0, 1))[-1] == pytest.approx(post, abs=0.01)
    right, _ = max(lay_out(sizes, sensor_places()).posts[:4])
    fence = right + crossings(meshes["corner"], (0, 1, post + 1), (1, 0, 0))[0]
    assert 0 < fence - sizes.board_width / 2 <= 1.5


@needs_openscad
@pytest.mark.parametrize("part", solids.PARTS)
def test_the_shipped_stl_is_made_from_the_source(tmp_path, part):
    solids.export(SIZES, part, tmp_path / "part.stl")
    fresh, shipped = trimesh.load_mesh(tmp_path / "part.stl"), trimesh.load_mesh(KIT / f"print/{part}.stl")
    assert (fresh.volume, fresh.area) == pytest.approx((shipped.volume, shipped.area), rel=1e-3), STALE


def test_the_shipped_files_follow_the_sizes():
    assert (KIT / "print/sizes.scad").read_text("utf-8") == scad_sizes(SIZES), STALE
    layout = lay_out(SIZES, make_plan().tray_sensors)
    for name, drawing in (drawings(SIZES) | {"tray.svg": draw_tray(SIZES, layout)}).items():
        assert (KIT / "pictures" / name).read_text("utf-8") == drawing, STALE


def printed(pdf):
    """Each page at ten pixels to the millimetre, as its ink."""
    for page in range(1, len(PdfReader(io.BytesIO(pdf)).pages) + 1):
        command = ["pdftoppm", "-gray", "-r", "254", "-f", str(page), "-l", str(page), "-"]
        yield np.asarray(Image.open(io.BytesIO(subprocess.check_output(command, input=pdf)))) < 240


def extents(ink):
    """Width and height of each separate figure, in mm."""
    figures = ndimage.find_objects(ndimage.label(ink)[0])
    return [((across.stop - across.start) / 10, (down.stop - down.start) / 10) for down, across in figures]


def count(size, found):
    return sum(each == pytest.approx(size, abs=0.45) for each in found)


@needs_poppler
@pytest.mark.parametrize("sizes", [SIZES, replace(SIZES, section_width=78, crystal_width=36, card=1)])
def test_the_paper_is_true_to_scale_and_fits_a4_and_letter(sizes):
    found = []
    for ink in printed(templates(sizes)):
        rows, columns = np.nonzero(ink)
        assert min(rows.min(), columns.min()) >= 100
        assert rows.max() <= 2794 - 100 and columns.max() <= 2100 - 100
        assert count((100.2, 4.2), extents(ink)) == 1  # the ruler
        found += extents(ink)
    assert count((sizes.coaster + 0.2,) * 2, found) == 16
    assert count((13.2, 13.2), found) == 16
    assert count((sizes.pad_width + 0.2,) * 2, found) == len(card_layers(sizes))
    assert count((sizes.magnet_diameter + sizes.play,) * 2, found) == 4
    assert count((6 * 15.24 + 0.2, 25.2), found) == 1


@needs_poppler
def test_the_gauge_is_one_sheet_with_discs_and_crosses_of_their_true_sizes():
    (ink,) = printed((KIT / "print/gauge.pdf").read_bytes())
    found = extents(ink)
    assert [count((size, size), found) for size in (12, 15, 18, 20, 22, 25)] == [1] * 6
    (crosses,) = [
        ink[figure] for figure in ndimage.find_objects(ndimage.label(ink)[0]) if ink[figure].shape[1] > 1800
    ]
    lines = [across.start / 10 for (across,) in ndimage.find_objects(ndimage.label(crosses[50])[0])]
    assert np.diff(lines) == pytest.approx([35] * 4, abs=0.15)


@needs_poppler
def test_the_trays_plan_has_a_sensor_where_the_pin_plan_has_it():
    sizes = replace(SIZES, board_width=300, board_length=280)
    layout = lay_out(sizes, sensor_places())
    ink = next(printed(tray_templates(sizes, layout)))
    centres = [
        ((across.start + across.stop) / 20, (down.start + down.stop) / 20)
        for (down, across), size in zip(
            ndimage.find_objects(ndimage.label(ink)[0]), extents(ink), strict=True
        )
        if count((25.8, 18.2), [size])
    ]
    x, y, _ = sensor_places()[0]  # the sheet's frame, at (12, 38), is the base's back left corner
    assert centres == [pytest.approx((12 + layout.base[0] / 2 + x, 38 + layout.base[1] / 2 - y), abs=0.3)]


def test_every_number_of_sensors_fits_under_its_board_and_too_wide_a_spread_is_named():
    for number in COUNTS:
        for size in (260, 330, 450):
            sizes = replace(SIZES, board_width=size, board_length=size)
            assert len(lay_out(sizes, sensor_places(number, size)).posts) >= 8
    with pytest.raises(SizeError, match=r"Lower tray\.spread"):
        lay_out(SIZES, sensor_places(6, 600))


@needs_poppler
@pytest.mark.parametrize("language", ["de", "ru"])  # their words are the longest
def test_the_cards_are_true_to_scale_and_nothing_sticks_out(language):
    found = []
    for ink in printed(cards.shipped(language).read_bytes()):
        rows, columns = np.nonzero(ink)
        assert min(rows.min(), columns.min()) >= 100
        assert rows.max() <= 2794 - 100 and columns.max() <= 2100 - 100
        found += extents(ink)
    assert count((100.2, 4.2), found) == 5
    assert (
        count((cards.WIDTH + 0.2, cards.HEIGHT + 0.2), found) == len(BUILT_IN) + 1 + 6 + 4 + 2 + 7 + 1
    )  # one is the quest's, and one is blank


def test_buttons_seats_and_cards_have_one_order_of_colours():
    def order(text):
        return tuple(dict.fromkeys(re.findall(rf"\b({'|'.join(cards.SEATS)})\b", text)))

    def between(text, start, end):
        return text.partition(start)[2].partition(end)[0]

    guide, script = GUIDE.read_text("utf-8"), (cards.STATIC / "lib/widgets.js").read_text("utf-8")
    breadboard = (KIT.parent / "wiring/diagrams/breadboard-1.svg").read_text("utf-8")
    labelled = re.findall(r' x="([\d.]+)"[^>]*>(\w+)</text>', breadboard)
    places = {
        "the labels": PdfReader(KIT / "print/paper.pdf").pages[1].extract_text(),
        "the breadboard": " ".join(name for _, name in sorted(labelled, key=lambda label: float(label[0]))),
        "the parts list": between(guide, "Arcade buttons", "|"),
        "the guide": between(guide, "Snap the buttons in", "."),
        "the breadboard's steps": between(DEALING_PAD.read_text("utf-8"), "Press the six buttons", "."),
        "the table of pins": " ".join(re.findall("Button “(.+)”", guide)),
    }
    assert {place: order(text) for place, text in places.items()} == dict.fromkeys(places, COLOURS)
    pawns = re.findall(r'id="pawn-\d".*?#shape-(\w+)', (cards.STATIC / "art/icons.svg").read_text("utf-8"))
    assert order(between(script, "COLOURS", "/**")) == tuple(pawns[: len(cards.SEATS)]) == cards.SEATS
    # Tables that are built already keep their wires.
    assert make_plan().buttons == {"red": 17, "yellow": 27, "green": 22, "blue": 23, "undo": 24, "no": 16}


@pytest.mark.parametrize("card", [1, 1.5, 2, 2.5, 3])
def test_a_pad_of_greyboard_works_too(card):
    layers = {name: count * card for name, count, _ in card_layers(replace(SIZES, card=card))}
    spacer = layers["Sensors"] + layers.get("Wires", 0) + layers["Spacer"] - SENSOR_THICKNESS
    assert trouble(replace(SIZES, spacer=spacer)) is None


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("cover = 0,4", "Write each size like"),
        ('cover = "thin"', "cover: give a number"),
        ("cover = nan", "cover: give a number"),
        ("sticker = 0", "sticker: give a number"),
        ("section_corner = 30", "section_corner: "),
        ("disc_from_centre = 30", "disc_from_centre: "),
        ("disc_from_centre = 7", "magnet_diameter: "),
        ("board_width = 33", "board_width"),
        ("board_play = 5", "board_play: "),
        ("spacer = 2", "spacer: "),
        ("section_width = 80", "section_width"),
    ],
)
def test_a_size_that_cannot_be_built_is_named(tmp_path, text, said):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(SizeError, match=said):
        load_sizes(tmp_path / "mine.toml")
