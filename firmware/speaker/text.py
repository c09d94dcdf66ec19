"""From any text to one line in which a synthesiser finds only words."""

import re
import unicodedata

_LONGEST = 1000  # characters
_MARKUP = "[]<>{}\\|_*`"  # [[ begins phonemes, and < a tag; the others would be read out by name
_SPOKEN = ("Lu", "Ll", "Lo", "Nd", "So")  # letters, digits and emoji; a line with none crashes Piper
_CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїє"
_LATIN = {
    "en": "a b v g d e yo zh z i y k l m n o p r s t u f kh ts ch sh sh - y - e yu ya i yi ye",
    "de": "a b w g d e jo sch s i j k l m n o p r s t u f ch z tsch sch sch - y - e ju ja i ji je",
}


def speakable(text: str, language: str) -> str:
    """Empty if there is nothing to say."""
    line = " ".join("".join(map(_harmless, unicodedata.normalize("NFC", text[:_LONGEST]))).split())
    if language in _LATIN:  # these voices would spell a Russian name letter by letter
        letters = str.maketrans(dict(zip(_CYRILLIC, _LATIN[language].split(), strict=True)))
        line = re.sub(
            f"(?i)[{_CYRILLIC}]+", lambda word: word[0].lower().translate(letters).replace("-", ""), line
        )
    return line if any(unicodedata.category(sign) in _SPOKEN for sign in line) else ""


def _harmless(sign: str) -> str:
    kind = unicodedata.category(sign)
    if kind == "Cf":  # such as a soft hyphen
        return ""
    return " " if kind[0] in "CZ" or sign in _MARKUP else sign
