"""Small screens and old browsers show the same game, large enough to read and to touch."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.scenes import LONG_NAMES, NAMES, PATHS, glade, hunting, midway, shuffled_board, tomb
from tests.browser.touch import shown
from tests.support.plays import draws

SHORT = (320, 568), (360, 560), (360, 640)
SIDES = """(all) => all.map((one) => one.getBoundingClientRect())
    .flatMap(({ width, height }) => [width, height])"""
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("body *")]
    .filter((one) => one.checkVisibility() && [...one.childNodes].some((node) => node.data?.trim()))
    .map((one) => parseFloat(getComputedStyle(one).fontSize)))"""
# Takes out of the style sheets what a browser would drop that lacks these.
AGE = r"""() => {
    const age = (parent) => [...parent.cssRules].reverse().forEach((rule) => {
        if (/:has\(|^@container/.test(rule.selectorText ?? rule.cssText.split("{")[0]))
            return parent.deleteRule([...parent.cssRules].indexOf(rule));
        if (rule.cssRules) age(rule);
        for (const name of ["translate", "scale", "rotate", "container-type"])
            rule.style?.removeProperty(name);
    });
    [...document.styleSheets].forEach(age);
}"""
CENTRES = """(all) => all.map((one) => one.getBoundingClientRect())
    .flatMap(({ left, right, top, bottom }) => [(left + right) / 2, (top + bottom) / 2].map(Math.round))"""
# For each path, the sections under any of its points.
CROSSED = """() => {
    const places = [...document.querySelectorAll(".recess")].map((one) => one.getBoundingClientRect());
    return [...document.querySelectorAll(".trail > .edge")].map((line) => {
        const [length, toScreen] = [line.getTotalLength(), line.getScreenCTM()];
        const half = parseFloat(getComputedStyle(line).strokeWidth) * toScreen.a / 2;
        const points = Array.from({ length: 81 }, (_, n) => line.getPointAtLength(length * n / 80))
            .map((point) => point.matrixTransform(toScreen));
        return places.flatMap(({ left, right, top, bottom }, index) => points.some(({ x, y }) =>
            x + half > left && x - half < right && y + half > top && y - half < bottom)
            ? [(index + 1) % 17] : []);
    });
}"""


def at_each_size(page, sizes=SHORT):
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        yield width, height


def test_on_a_short_screen_the_sections_fit_a_finger_and_a_scoring_leaves_the_tools(phone, table):
    page = phone(size=SHORT[0], locale="de")
    for begin in (
        lambda: glade(table, LONG_NAMES, hunting),
        lambda: table.new_game("kobolde", LONG_NAMES[:4], shuffled_board()),
    ):
        shown(page, begin())
        for size in at_each_size(page):
            assert min(page.locator(".stone").evaluate_all(SIDES)) >= 44, size
            expect(page.locator(".stage button").last).to_be_in_viewport(ratio=0.99)
    scoring = {"type": "score", "tile": "8a", "held": [2, 2, 1, 1, 1, 1]}
    shown(page, table.new_game("tutankhamun", LONG_NAMES, [scoring], mode="quick"))
    for _ in at_each_size(page):
        for part in ".fresh li >> nth=-1", ".tools > .segments >> nth=0", ".swatch >> nth=5":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_the_tv_can_be_read_on_a_phone_and_the_crown_knows_a_head_start(phone, table):
    page = phone("/tv", size=SHORT[0])
    shown(page, tomb(table, NAMES, midway))
    for size in at_each_size(page, [(360, 640), (640, 360), (1280, 720)]):
        expect(page.locator(".view.wide")).to_have_count(int(size == (1280, 720)))
        assert page.evaluate(SMALLEST_TEXT) >= 11, size
        expect(page.locator(".cell:enabled")).to_have_count(0)
    finds = [{"type": "find", "seat": seat} for seat in (0, 0, 1)]
    shown(page, table.new_game("kobolde", actions=finds, mode="quick", head_start=[0, 2]))
    expect(page.locator(".seat:has(.crown) .seat-name")).to_have_text(["South"])


def test_no_path_of_the_editor_touches_a_section_that_it_does_not_join(phone, table):
    every = [list(pair) for pair in combinations(range(17), 2)]
    table.put("/api/boards/kobolde", {"paths": every})
    page = phone("/#/workshop/board")
    expect(page.locator(".trail")).to_have_count(len(every))
    assert [sorted(crossed) for crossed in page.evaluate(CROSSED)] == every


def test_an_old_browser_has_each_piece_and_button_in_the_same_place(phone, table):
    page = phone()
    for begin in (
        lambda: tomb(table, NAMES, midway),
        lambda: table.new_game("kobolde", NAMES[:3], shuffled_board() + draws(1, 2, 3), paths=PATHS),
    ):
        state = begin()
        page.reload()
        shown(page, state)
        parts = page.locator("button, .seat, .walker, .magic")
        before = parts.evaluate_all(CENTRES)
        page.evaluate(AGE)
        assert parts.evaluate_all(CENTRES) == before


@pytest.mark.parametrize("locale", ["de", "ru"])
def test_a_backups_caption_has_room_for_its_words(phone, table, locale):
    table.post("/api/backups")
    caption = phone("/#/workshop/backups", locale=locale).locator(".copies .caption").first
    assert caption.bounding_box()["width"] > 140
