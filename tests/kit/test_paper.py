"""Every sheet says all its words, legibly, in every language, and the stickers suit the pieces."""

import io
import math
import re
import shutil
import subprocess
from dataclasses import replace
from itertools import combinations
from string import Formatter

import pytest
from pypdf import PdfReader

from companion.settings import LANGUAGES
from companion.voice.wording import Wording
from hardware import cards
from hardware.box import box_templates
from hardware.gauge import BOARDS, gauge
from hardware.make import KIT
from hardware.paper import Paper, file_name, load_texts, templates
from hardware.sizes import load_sizes
from hardware.stickers import sticker_advice
from hardware.tray import MOUNT, lay_out, tray_templates
from tools.catalogues import BUILT_IN
from wiring.plan import make_plan
from wiring.tray import COUNTS, sensor_places

SIZES = load_sizes()
SENSORS = make_plan().tray_sensors
MAKERS = {
    "box": lambda language: box_templates(SIZES, language),
    "cards": lambda language: cards.cards(language, SIZES),
    "gauge": lambda language: gauge(SIZES, language),
    "paper": lambda language: templates(SIZES, language),
    "tray": lambda language: tray_templates(SIZES, lay_out(SIZES, SENSORS), language),
}
WORDED = [path.stem for path in sorted(KIT.glob("*.toml")) if "en" in load_texts(path.stem)]
MM = 72 / 25.4

every_file = pytest.mark.parametrize(("name", "language"), [(n, each) for n in MAKERS for each in LANGUAGES])


def shipped(name, language):
    return cards.shipped(language) if name == "cards" else KIT / "print" / file_name(name, language)


def flat(texts):
    found = {}
    for key, text in texts.items():
        found |= {f"{key}.{n}": t for n, t in text.items()} if isinstance(text, dict) else {key: text}
    return found


def pages(pdf):
    return [(page.extract_text(), len(page.get_contents().operations)) for page in PdfReader(pdf).pages]


@pytest.mark.parametrize("name", WORDED)
def test_every_text_is_in_every_language_with_the_same_gaps(name):
    gaps = {
        language: {key: {gap for _, gap, *_ in Formatter().parse(t) if gap} for key, t in flat(texts).items()}
        for language, texts in load_texts(name).items()
    }
    assert gaps == dict.fromkeys(LANGUAGES, gaps["en"])


@every_file
def test_the_shipped_file_is_fresh_and_has_every_letter_of_its_texts(name, language):
    """A letter that the font lacks is not in the page's text either."""
    sheets = pages(shipped(name, language))
    assert sheets == pages(io.BytesIO(MAKERS[name](language))), "Run `python -m hardware.make`."
    found = " ".join([PdfReader(shipped(name, language)).metadata.title, *(text for text, _ in sheets)])
    wanted = [
        part for text in flat(load_texts(name)[language]).values() for part, *_ in Formatter().parse(text)
    ]
    if name == "cards":
        wanted += [Wording(language, None, {}).piece(f"table/game/{game.name}") for game in BUILT_IN]
    found = "".join(found.split())
    assert [part for part in wanted if re.sub(r"\s|\*\*", "", part) not in found] == []


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
@every_file
def test_words_are_legible_and_clear_of_each_other_and_of_the_margins(name, language):
    boxes = subprocess.check_output(["pdftotext", "-bbox", shipped(name, language), "-"], encoding="utf-8")
    word = re.compile(r'xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)<')
    sheets = [
        [(t, *(float(n) / MM for n in box)) for *box, t in word.findall(p)] for p in boxes.split("<page")
    ]
    assert all(sheets[1:])
    for words in sheets[1:]:
        assert [t for t, _, top, _, bottom in words if bottom - top < 5.4 / MM * 1.16] == []  # of 5.4 points
        assert [
            (one[0], other[0])
            for one, other in combinations(words, 2)
            if all(min(one[n + 2], other[n + 2]) - max(one[n], other[n]) > 0.3 for n in (1, 2))
        ] == []
        if name != "tray" or words is sheets[-1]:  # its plan runs on beyond the frame, unseen
            assert [t for t, left, _, right, low in words if left < 11.9 or right > 198.1 or low > 265] == []


def test_a_line_too_long_for_its_place_is_set_smaller():
    paper = Paper()
    paper.add_page()
    paper.write_at((100, 100), "Rückgängig", 20, room=15)
    assert paper.get_string_width("Rückgängig") == pytest.approx(15)
    paper.output()  # closes the fonts


def test_numbers_have_the_decimal_mark_of_their_language():
    said = [pages(shipped("paper", language))[2][0] for language in ("en", "de", "ru")]
    assert [re.search(r"14.1", text)[0] for text in said] == ["14.1", "14,1", "14,1"]


@pytest.mark.parametrize(
    ("sizes", "said"),
    [
        (
            {"tile_width": 19},
            "tile_width: a sticker of 20 mm is wider than a tile of 19 mm. Buy stickers of 18",
        ),
        ({"tile_width": 30}, "tile_width: to sweep the path, leave up to 5 mm between"),
        ({"token_width": 11}, "token_width: .* No common sticker fits"),
        ({"section_width": 19.5}, "section_width: .* of 19.5 mm. Buy stickers of 18"),
        ({"crystal_width": 16}, "crystal_width: .* Buy stickers of 15 mm .* coaster"),
    ],
)
def test_a_piece_that_is_too_small_is_named_with_what_to_do(sizes, said):
    roomy = replace(SIZES, crystal_width=SIZES.sticker)
    assert sticker_advice(roomy) == []
    assert re.match(said, sticker_advice(replace(roomy, **sizes))[0])


@pytest.mark.parametrize("width", BOARDS)
@pytest.mark.parametrize("length", BOARDS)
def test_the_shipped_plan_serves_every_board_that_the_gauge_says(width, length):
    usual = lay_out(SIZES, SENSORS)
    own = lay_out(replace(SIZES, board_width=width, board_length=length), SENSORS)
    assert (own.sensors, own.multiplexer, own.coupler) == (usual.sensors, usual.multiplexer, usual.coupler)
    assert len(own.posts) >= 8


@pytest.mark.parametrize("number", COUNTS)
@pytest.mark.parametrize("size", [260, 330, 450])
def test_the_short_cable_reaches_the_coupler_and_the_lead_is_tied_down_under_the_board(number, size):
    layout = lay_out(replace(SIZES, board_width=size, board_length=size), sensor_places(number, size))
    assert (
        math.dist(layout.multiplexer, layout.coupler) <= 100
    )  # the cable need not even start at the near edge
    for tie in layout.ties:
        assert max(map(abs, tie)) + MOUNT / 2 <= size / 2
        assert all(math.dist(tie, other) >= MOUNT for other in layout.posts + layout.sensors)
