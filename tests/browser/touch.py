"""Playing by touch, for the tests that do."""

from playwright.sync_api import expect

from tests.browser.scenes import NAMES


def press(page, name, exact=True):
    page.get_by_role("button", name=name, exact=exact).first.tap()


def set_up(page, title, way, players=2):
    """From the shelf to the filled-in form."""
    page.get_by_role("link", name=title).tap()
    for seat, name in enumerate(NAMES[:players]):
        if seat >= 2:
            press(page, "Add a player")
        page.get_by_label(f"Name of player {seat + 1}").fill(name)
    page.get_by_role("radio", name=way).tap()


def start(page, table):
    press(page, "Start the game")
    return shown(page, table.wait(lambda state: state["game"]))


def shown(page, state):
    """Waits until the page has drawn the state."""
    page.wait_for_function("(seq) => document.querySelector('.view')?.dataset.seq >= seq", arg=state["seq"])
    return state


def after(page, table, state):
    """The state that a touch led to, once it is drawn."""
    return shown(page, table.wait(lambda now: (now["id"], now["played"]) != (state["id"], state["played"])))


def expect_result(page, state):
    expect(page.locator(".score")).to_have_text([str(score) for score in state["scores"]])
    expect(page.get_by_role("heading", level=1)).to_contain_text(state["players"][state["winners"][0]])
    expect(page.get_by_role("heading", level=1)).to_contain_text("win")
    expect(page.get_by_role("link", name="Look back")).to_have_attribute("href", f"#/history/{state['id']}")
