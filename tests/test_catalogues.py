"""If one of these fails after a change of words, run `python -m tools.catalogues` and translate."""

import re
from collections import defaultdict

import pytest

from companion.catalogues import SOURCE, catalogue
from companion.settings import LANGUAGES
from tools.catalogues import OWNERS, extracted, server_texts, sources

each_package = pytest.mark.parametrize("owner", OWNERS, ids=lambda owner: owner.name)


@pytest.fixture(scope="module")
def in_the_code():
    return extracted()


def entries(messages):
    """The browser only gets the texts of scripts, so where a text stands matters too."""
    return {
        (message.context, message.id, any(file.endswith(".js") for file, _ in message.locations))
        for message in messages
        if message.id
    }


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def placeholders(text):
    return set(re.findall(r"\{[^}]*\}|%\(\w+\)s", text))


@each_package
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalogue_has_the_texts_of_the_code(in_the_code, owner, language):
    assert entries(catalogue(owner, language)) == entries(in_the_code[owner])


@each_package
@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {SOURCE}))
def test_each_text_is_translated_with_its_placeholders_and_plurals(owner, language):
    messages = catalogue(owner, language)
    for message in list(messages)[1:]:
        wanted, translated = placeholders(forms(message.id)[-1]), forms(message.string)
        assert all(translated) and not message.fuzzy, message.id
        assert len(translated) == (messages.num_plurals if message.pluralizable else 1), message.id
        # German has a word for "one", but the first Russian form is also that of 21.
        free = {"{n}"} if language == "de" and message.pluralizable else set()
        free.add("{detail}")  # the system's own words, which are English
        assert all(placeholders(form) | free == wanted | free for form in translated), message.id


def test_a_code_has_one_wording():
    wordings = defaultdict(set)
    for code, english, _ in server_texts():
        wordings[code].add(english)
    assert {"took", "stale", "first_place"} <= wordings.keys()
    assert {code: texts for code, texts in wordings.items() if len(texts) > 1} == {}


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {SOURCE}))
def test_the_packages_agree_on_the_texts_that_they_share(language):
    """A page merges their catalogues, so the last one loaded would win."""
    wordings = defaultdict(set)
    for message in (message for owner in OWNERS for message in catalogue(owner, language) if message.id):
        wordings[message.context, message.id].add(message.string)
    assert {text: strings for text, strings in wordings.items() if len(strings) > 1} == {}


def test_every_text_in_a_script_is_extracted(in_the_code):
    known = {forms(message.id)[0] for messages in in_the_code.values() for message in messages}
    for script in (file for file in sources() if file.suffix == ".js" and "vendor" not in file.parts):
        calls = re.findall(r'(?<![\w.])tn?\(\s*(?:"([^"\\]*)")?', script.read_text("utf-8"))
        assert [text for text in calls if not text or text not in known] == [], script
