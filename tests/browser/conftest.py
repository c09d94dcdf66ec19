import os

import pytest

from tests.browser.forked import Forked
from tests.browser.phones import CHROMIUM, Phones, chromium
from tests.support.served import SIMULATED


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on the PATH")
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def spares(browser):
    return []


@pytest.fixture
def table(tmp_path):
    """A simulated table. A test module can put another in its place."""
    with Forked(tmp_path / "data", *SIMULATED) as served:
        yield served


@pytest.fixture
def phone(browser, table, spares):
    """`phone("/#/new")` opens a page. An error in its console, or a request to another host, fails the test.

    A test that provokes an error takes it out of `phone.problems`.
    """
    phones = Phones(browser, table, spares)
    yield phones
    problems = list(phones.problems)
    phones.close()
    assert problems == []
