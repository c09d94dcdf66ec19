"""From any text to one line in which a synthesiser finds only words."""

import re
import unicodedata
from itertools import groupby

from anyascii import anyascii

_LONGEST = 1000  # characters
_MARKUP = "[]<>{}\\|_*`^~#"  # [[ begins phonemes, and < a tag; the others would be read out by name
_PICTURES = ("So", "Sk")  # emoji, and their skin tones
_AS_EMOJI = re.compile(r"\D\ufe0f")
_LATIN = "[a-zß-ÿ0-9]+"
_READABLE = {"ru": f"{_LATIN}|[а-яёіїє0-9\u0301]+"}
"""The words that a voice reads. It would spell any other, as in "Chinese letter, Chinese letter"."""


def speakable(text: str, language: str) -> str:
    """Empty if there is nothing to say: a line with no letter or digit crashes Piper."""
    line = ""
    signs = "".join(map(_harmless, unicodedata.normalize("NFC", _AS_EMOJI.sub(" ", text[:_LONGEST]))))
    for is_word, run in groupby(signs, lambda sign: unicodedata.category(sign)[0] in "LMN"):
        part = "".join(run)
        is_foreign = is_word and not re.fullmatch(_READABLE.get(language, _LATIN), part.lower())
        line += _transliterated(part) if is_foreign else part
    # Before a small letter, German would read "12." as "twelfth".
    line = re.sub(r"(?<=\d\. )\w", lambda letter: letter[0].upper(), " ".join(line.split()))
    return line if any(map(str.isalnum, line)) else ""


def _transliterated(word: str) -> str:
    """Arabic and Hebrew write no vowels, and a word with none would be spelled."""
    letters = ["".join(filter(str.isalnum, anyascii(letter))) for letter in word]
    return ("" if re.search(r"(?i)[aeiouy\d]", "".join(letters)) else "a").join(filter(None, letters))


def _harmless(sign: str) -> str:
    kind = unicodedata.category(sign)
    if kind == "Cf":  # such as a soft hyphen
        return ""
    return " " if kind[0] in "CZ" or kind in _PICTURES or sign in _MARKUP else sign
