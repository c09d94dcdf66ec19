"""Chromium as a phone on the table's network."""

import shutil
from contextlib import contextmanager

from axe_playwright_python.base import AxeResults
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

# Browsers trust "localhost" with more than a phone gets on plain HTTP.
HOST = "boardside.local"
# The shell is the same engine with no windows, each of which costs the whole browser a second.
CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))), None
)
SMALL, LARGE, TV = (360, 640), (390, 844), (1280, 720)
PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)

_SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
    .filter((target) => target.checkVisibility() && !target.disabled && !target.closest("p, .unseen"))
    .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map((target) => `${target.offsetWidth}x${target.offsetHeight} ${target.outerHTML.slice(0, 120)}`)"""
_RUN_AXE = """async (rules) => ({
    violations: (await axe.run({ ...rules, resultTypes: ["violations"] })).violations,
})"""
_TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("main, dialog")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.tagName)"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        try:
            yield browser
        finally:
            browser.close()


class Phones:
    """Opens pages, each with cookies of its own. `problems` gathers their errors and foreign requests."""

    def __init__(self, browser, table):
        self.browser, self.table = browser, table
        self.origin = f"http://{HOST}:{table.port}"
        self.problems, self._contexts = [], []

    def __call__(self, path="/", key=True, size=SMALL, theme="light", script=None, **options):
        """`script` runs before the page's own. Further options are Playwright's, such as `locale`."""
        options = {"locale": "en-GB", "reduced_motion": "reduce", "has_touch": True} | options
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = self.browser.new_context(
            base_url=self.origin, viewport=viewport, color_scheme=theme, **options
        )
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and self.problems.append(message.text))
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("request", self._check_host)
        address, mark, screen = path.partition("#")
        page.goto(address + (f"?key={self.table.key}" if key else "") + mark + screen)
        return page

    def _check_host(self, request):
        if not request.url.startswith((self.origin + "/", "blob:")):
            self.problems.append(f"a request to {request.url}")

    def close(self):
        while self._contexts:
            self._contexts.pop().close()


def audit(page):
    """Fails on what axe-core finds in either theme, a small touch target, or sideways scrolling."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    # A theme changes nothing but colours, so the other rules are checked once.
    for theme, rules in ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}), ("light", {}):
        page.emulate_media(color_scheme=theme)
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        results = AxeResults(page.evaluate(_RUN_AXE, rules))
        assert not results.violations_count, f"{theme}: {results.generate_report()}"
    assert page.evaluate(_SMALL_TARGETS) == []
    assert page.evaluate(_TOO_WIDE) == []
