import pytest
from playwright.sync_api import expect

from tests.browser.phones import audit
from tests.browser.scenes import LONG_NAMES, NAMES, SCENES, glade, hunting, midway, tomb
from tests.browser.touch import shown


@pytest.mark.parametrize("name", SCENES)
def test_everybody_can_use_it(phone, table, name):
    audit(SCENES[name](table, phone, LONG_NAMES))


@pytest.mark.parametrize("locale", ["en", "de", "ru"])
def test_a_glance_is_enough_on_a_small_phone(phone, table, locale):
    page = phone(locale=locale)
    for play, moment in (tomb, midway), (glade, hunting):
        shown(page, play(table, LONG_NAMES, moment))
        for part in page.locator(".question, .seat, .seat .crown, .goblin-button, .stone").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        assert page.locator("main").evaluate("(main) => main.scrollHeight <= main.clientHeight")


@pytest.mark.parametrize(("wish", "moves"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion_is_respected(phone, table, wish, moves):
    page = phone(reduced_motion=wish)
    shown(page, tomb(table, NAMES, midway))
    assert page.evaluate("document.getAnimations().length > 0") is moves
