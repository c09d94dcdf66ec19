"""A bad network between a page and its table."""

import json
from contextlib import suppress

from playwright.sync_api import Error

from tests.support.served import until


class Wire:
    """Holds back the page's requests to an address, until the test says what becomes of each."""

    def __init__(self, page, table, path="/api/actions"):
        self.page, self.table, self.path, self.held = page, table, path, []
        self._delivered = []
        page.route(f"**{path}", lambda route: self.held.append(route))

    def take(self):
        """The oldest request that is held."""
        until(lambda: self.page.wait_for_timeout(10) or self.held)
        return self.held.pop(0)

    def deliver(self, route, key=True):
        """The table gets the request, and the page no reply yet."""
        name = {"Idempotency-Key": route.request.headers.get("idempotency-key", "")}
        answer = self.table.request("POST", self.path, json.loads(route.request.post_data), key, name)
        self._delivered.append((route, answer))
        return answer

    def lose_reply(self, key=True):
        route = self.take()
        answer = self.deliver(route, key)
        route.abort()
        return answer

    def mend(self):
        """All that is held goes on its way, and nothing is held any more."""
        for route, answer in self._delivered:
            with suppress(Error):  # it was lost, or the page has given it up
                route.fulfill(status=answer.status, json=answer.json)
        self.page.unroute(f"**{self.path}")
        for route in self.held:
            with suppress(Error):
                route.continue_()


def forgive(phone, *faults):
    """Takes the errors that a test has provoked out of the console's."""
    phone.problems[:] = [
        problem for problem in phone.problems if not any(fault in problem for fault in faults)
    ]


def double_tap(page, control, apart_ms=150):
    """Two touches in one place, by the page's clock, which is stopped for them."""
    page.clock.install(time=0)
    page.clock.pause_at(3)
    box = control.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.clock.run_for(apart_ms)
    page.clock.resume()
