"""Titles in the history, and the score sheet on paper."""

import io

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.phones import audit

PLAYERS = [f"{number} North by north and then a very long way on" for number in range(1, 9)]
OUTSIDE_THEIR_CELLS = """() => [...document.querySelectorAll("td > *, th > *")].filter((part) => {
  const [own, cell] = [part, part.parentNode].map((each) => each.getBoundingClientRect());
  return own.left < cell.left || own.right > cell.right;
}).length"""


def keep(table, title, rounds):
    actions = [
        {"type": "points", "round": number, "seat": seat, "points": 1000 * (seat - 4)}
        for number in range(1, rounds + 1)
        for seat in range(len(PLAYERS))
    ]
    options = {"title": title, "rounds": rounds}
    table.post(
        "/api/history", {"game": "scorepad", "players": PLAYERS, "options": options, "actions": actions}
    )


def test_a_title_is_found_mended_and_printed(table, phone):
    for title, rounds in ("Skyjo", 1), ("Skjyo", 40), ("Uno", 2):
        keep(table, title, rounds)
    page = phone("/#/history", theme="dark", script="print = () => (window.printed = true)")
    page.get_by_label("Show the games of").select_option(label="Skjyo")
    expect(page.locator(".past-game h2")).to_have_text(["Skjyo"])
    page.locator(".past-game").tap()
    page.get_by_role("button", name="Change the title").tap()
    page.get_by_role("textbox", name="Title").fill("skyjo")
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Skyjo")

    page.get_by_role("link", name="Score sheet").tap()
    page.get_by_role("button", name="Print").tap()
    assert page.evaluate("window.printed")
    expect(page.locator("h1")).to_have_css("color", "rgb(0, 0, 0)")
    for paper in "A4", "Letter":
        sheets = [each.extract_text() for each in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]
        assert len(sheets) > 1 and all("Skyjo" in each and "8 North" in each for each in sheets)
        assert "−160,000" in sheets[-1] and "Print" not in sheets[0]
    page.set_viewport_size({"width": 680, "height": 900})  # A4 within its margins
    page.emulate_media(media="print")
    assert page.evaluate(OUTSIDE_THEIR_CELLS) == 0

    page.emulate_media(media="screen")
    page.get_by_role("link", name="Back").tap()
    expect(page.get_by_role("button", name="Change the title")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("No game has this title.")).to_be_visible()
    audit(page)
    page.get_by_role("link", name="Players").tap()
    expect(page.locator(".figures").first).to_contain_text("Highest lately: −4000")
