"""Both boards are played to the end in Firefox and in WebKit, which is Safari's engine."""

import os
import shutil

import pytest

from tests.browser import stock
from tests.browser.scenes import PATHS
from tests.support.plays import GOBLINS, board, draws

BROWSERS = {"firefox": ("firefox-esr",), "webkit": ("WebKitWebDriver", "Xvfb")}
LISTEN = """window.problems = [];
    for (const name of ["error", "unhandledrejection", "securitypolicyviolation"])
        addEventListener(name, (event) =>
            window.problems.push(String(event.message ?? event.reason ?? name)));"""
DRAWN = """return document.querySelector(".view")?.dataset.seq >= arguments[0]
    && !document.querySelector(".just-changed, .party")"""
# Of the pieces: how many, the shortest side of any, and how many reach into another.
MEASURE = """const boxes = [...document.querySelectorAll(arguments[0])]
        .map((one) => one.getBoundingClientRect());
    const meet = (a, b) =>
        a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return [boxes.length, Math.min(...boxes.flatMap(({ width, height }) => [width, height])),
        boxes.filter((a) => boxes.some((b) => meet(a, b))).length];"""
TEXTS = "return [...document.querySelectorAll(arguments[0])].map((one) => one.textContent)"


@pytest.fixture(params=BROWSERS)
def page(request, tmp_path):
    if missing := [program for program in BROWSERS[request.param] if not shutil.which(program)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{missing[0]} is not on the PATH")
    (home := tmp_path / "home").mkdir()
    with getattr(stock, request.param)(home) as opened:
        yield opened


def shown(page, state):
    page.wait(DRAWN, state["seq"])
    return state


def move(page, table, state, *selectors):
    for selector in selectors:
        page.click(selector)
    return shown(page, table.wait(lambda now: (now["id"], now["played"]) != (state["id"], state["played"])))


def check_pieces(page, selector, count):
    found, shortest, overlapping = page.run(MEASURE, selector)
    assert (found, overlapping) == (count, 0) and shortest >= 36


def check_result(page, state):
    assert page.run(TEXTS, ".score") == [str(score) for score in state["scores"]]
    assert state["players"][state["winners"][0]] in page.run(TEXTS, "h1")[0]


def test_a_game_is_set_up_and_both_boards_are_played_to_the_end(table, page):
    table.put("/api/settings", {"verdict_delay_ms": 0})
    page.open(f"{table.url}/?key={table.key}")
    page.run(LISTEN)
    set_up = ("a[href='#/new/tutankhamun']", ".way:last-child input", ".start button")
    state = move(page, table, table.state, *set_up)
    check_pieces(page, ".cell > .tile", 69)
    state = move(page, table, state, "button.cell:enabled")
    assert state["pawns"] == [1, 0]
    while not state["over"]:
        state = move(page, table, state, ".answers button" if state["answers"] else "button.goal")
    check_result(page, state)

    dealt = board() + draws(7, 16)
    state = shown(page, table.new_game("kobolde", actions=dealt, paths=PATHS, crystals_to_win=1))
    check_pieces(page, ".stone", 16)
    for to in 6, 7:
        section = f".stone[aria-label^='Section {to},']"
        state = move(page, table, state, f".goblin-button.hue-{GOBLINS[to - 1]}", section)
    assert state["winners"] == [0]
    check_result(page, state)
    assert page.run("return window.problems") == []
