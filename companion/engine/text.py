"""Text as people's programs save it, and text made safe for a terminal."""

import json
import re
import unicodedata
from collections.abc import Callable
from typing import Any

from companion.engine.messages import Malformed

MAX_BYTES = 1024 * 1024
MAX_NESTING = 16

# An unclosed string runs to the end, so that no quote is scanned twice.
_STRINGS = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_DOCUMENT = re.compile(r"^[ \t]*[{\[]", re.MULTILINE)
_REORDERING = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def decode(data: bytes, errors: str = "strict", limit: int = MAX_BYTES) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark, and with any line endings.

    A code page is never guessed: from the few letters of a name, a guess is as often wrong as right.
    """
    if len(data) > limit:
        raise Malformed("too_large", "That is larger than the limit of {most} MB.", most=limit >> 20)
    try:
        text = data.decode(json.detect_encoding(data), errors)
    except UnicodeDecodeError as error:
        raise Malformed(
            "not_unicode",
            "Line {line} is not Unicode text. Save the file as UTF-8.",
            line=data.count(b"\n", 0, error.start) + 1,
        ) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_json(data: bytes) -> Any:
    text, depth = decode(data), 0
    for bracket in re.finditer(r"[\[\]{}]", _STRINGS.sub("", text)):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MAX_NESTING:
            raise Malformed("too_deep", "That is nested deeper than {most} levels.", most=MAX_NESTING)
    return parse_json(text, unique_keys)


def parse_json(text: str, to_object: Callable[[list[tuple[str, Any]]], object]) -> Any:
    """A JSON document. Title lines above it are passed over."""
    if start := _DOCUMENT.search(text):
        text = "\n" * text.count("\n", 0, start.start()) + text[start.start() :]
    try:
        return json.loads(text, object_pairs_hook=to_object, parse_int=_short_int)
    except json.JSONDecodeError as error:
        raise Malformed(
            "not_json",
            "That is not JSON: see line {line}, column {column} ({detail}).",
            line=error.lineno,
            column=error.colno,
            detail=error.msg,
        ) from None


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Malformed("field_twice", "The field {field} is given twice.", field=quote(key))
        found[key] = value
    return found


def _short_int(digits: str) -> int:
    if len(digits) > 18:
        raise Malformed("long_number", "A number has more than 18 digits.")
    return int(digits)


def printable(text: str) -> str:
    """The text on one line, with control characters spelled out so that a terminal does not obey them."""
    return "".join(ascii(letter)[1:-1] if _is_control(letter) else letter for letter in text)


def _is_control(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or letter in _REORDERING


def quote(value: object) -> str:
    """A short, harmless rendering of a value that was refused."""
    text = printable(json.dumps(value, ensure_ascii=False, default=str))
    return text if len(text) <= 40 else text[:39] + "…"
