"""Which person sits in a seat, whatever was typed for it."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import count

from companion.catalogues import SHELL, catalogue
from companion.settings import LANGUAGES

NOBODY = ""
"""The person of a bot's seat, and of one that was given no name."""
_STAND_IN = "Player {number}"
# Fillers and variation selectors, which Unicode counts as letters and marks.
_UNSEEN = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]")

Bots = Sequence[str | None]


@lru_cache(maxsize=1024)
def person_of(name: str) -> str:
    """The same for names that differ only in case, in spacing, or in what cannot be seen."""
    letters = _UNSEEN.sub("", unicodedata.normalize("NFKC", name))
    seen = "".join(
        each for each in letters if each.isspace() or unicodedata.category(each) not in ("Cc", "Cf")
    )
    return " ".join(unicodedata.normalize("NFKC", seen.casefold()).split())


@cache
def _stand_ins() -> set[str]:
    """What set-up and the cards call a seat with no name, in every language, less its number."""
    entries = (catalogue(SHELL, language).get(_STAND_IN, "card_player") for language in LANGUAGES)
    texts = [_STAND_IN, *(str(entry.string) for entry in entries if entry)]
    return {person_of(text.format(number="#")) for text in texts}


def people(players: Sequence[str], bots: Bots) -> list[str]:
    """The person in each seat. The second of two namesakes is a person of their own, as in "anna (2)"."""
    given = [NOBODY if bots and bots[seat] else person_of(name) for seat, name in enumerate(players)]
    found: list[str] = []
    for person in given:
        pattern, numbers = re.subn(r"\b\d\d?\b", "#", person)
        if not person or (numbers == 1 and pattern in _stand_ins()):
            found.append(NOBODY)
        elif person in found:
            numbered = (f"{person} ({number})" for number in count(2))
            found.append(next(each for each in numbered if each not in given and each not in found))
        else:
            found.append(person)
    return found


def called(person: str, typed: str) -> str:
    """A person's name, from what was typed for one of their seats."""
    plain = person_of(typed)
    return typed.rstrip() + person[len(plain) :] if person.startswith(plain + " (") else typed


def renamed(players: Sequence[str], bots: Bots, old: str, new: str) -> tuple[str, ...]:
    """The players, with `new` in the seat of the person `old`, and in nobody's that carry that very name."""
    return tuple(
        new if (person == person_of(old) if person else name == old) else name
        for name, person in zip(players, people(players, bots), strict=True)
    )
