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
# False if a test has put in a clock of its own, which cannot be taken out again.
_WIPE = """() => {
    localStorage.clear();
    sessionStorage.clear();
    return String(Date.now).includes("now() { [native code] }");
}"""
_RUN_AXE = """async (rules) => ({
    violations: (await axe.run({ ...rules, resultTypes: ["violations"] })).violations,
})"""
_TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("main, dialog")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.tagName)"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
        flags += ["--in-process-gpu", "--disable-gpu", "--disable-software-rasterizer"]  # the pages need none
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        try:
            yield browser
        finally:
            browser.close()


class Phones:
    """Opens pages, each with cookies of its own. `problems` gathers their errors and foreign requests.

    A new page costs a second of warming up. So plain ones are taken from `spares`, and go back there wiped.
    """

    def __init__(self, browser, table, spares=None):
        self.browser, self.table = browser, table
        self.origin = f"http://{HOST}:{table.port}"
        self.problems, self._pages, self._spares = [], [], spares
        self._listeners = {
            "console": lambda message: message.type == "error" and self.problems.append(message.text),
            "pageerror": lambda error: self.problems.append(str(error)),
            "request": self._check_host,
        }

    def __call__(self, path="/", key=True, size=SMALL, theme="light", script=None, **options):
        """`script` runs before the page's own. Further options are Playwright's, such as `locale`."""
        plain = size == SMALL and not script and not options and self._spares is not None
        page = self._spares.pop() if plain and self._spares else self._new_page(size, script, options)
        self._pages.append((page, plain))
        page.emulate_media(color_scheme=theme)
        for event, listener in self._listeners.items():
            page.on(event, listener)
        address, mark, screen = path.partition("#")
        page.goto(self.origin + address + (f"?key={self.table.key}" if key else "") + mark + screen)
        return page

    def _new_page(self, size, script, options):
        options = {"locale": "en-GB", "reduced_motion": "reduce", "has_touch": True} | options
        context = self.browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        context.set_default_timeout(PATIENCE_MS)
        if script:
            context.add_init_script(script)
        return context.new_page()

    def _check_host(self, request):
        if not request.url.startswith((self.origin + "/", "blob:")):
            self.problems.append(f"a request to {request.url}")

    def close(self):
        while self._pages:
            page, plain = self._pages.pop()
            if plain and page.url.startswith(self.origin) and page.evaluate(_WIPE):
                for event, listener in self._listeners.items():
                    page.remove_listener(event, listener)
                page.unroute_all()
                page.goto("about:blank")
                page.context.clear_cookies()
                self._spares.append(page)
            else:
                page.context.close()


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
