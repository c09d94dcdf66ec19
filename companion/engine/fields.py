"""Checks for the fields of actions, options and requests: each returns the value, or raises `Malformed`."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from companion.engine.messages import Malformed
from companion.engine.text import quote

Check = Callable[[str, Any], Any]
Shape = Mapping[str, Check]
"""Fields by name. A name that ends in "?" may be left out, or be null."""

MAX_NAME = 100


def read(value: Any, shape: Shape, name: str = "body") -> dict[str, Any]:
    """The checked fields of an object, which has no others."""
    given = mapping(name, value)
    for key in given:
        if not isinstance(key, str) or key.endswith("?") or not (key in shape or f"{key}?" in shape):
            raise Malformed("unknown_field", "{name} has no field {field}.", name=name, field=quote(key))
    found = {}
    for key, check in shape.items():
        field = key.removesuffix("?")
        if given.get(field) is not None:
            found[field] = check(field, given[field])
        elif key == field:
            raise Malformed("missing_field", "{name} needs the field {field}.", name=name, field=field)
    return found


def read_kind(value: Any, key: str, shapes: Mapping[str, Shape], name: str = "body") -> dict[str, Any]:
    """The same, where the field `key` says which shape the object has."""
    head = {key: one_of(shapes)}
    kind = read({key: mapping(name, value).get(key)}, head, name)[key]
    return read(value, {**head, **shapes[kind]}, name)


def anything(name: str, value: Any) -> Any:
    return value


def mapping(name: str, value: Any) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise Malformed("not_object", "{name} must be an object, not {value}.", name=name, value=quote(value))
    return value


def integer(name: str, value: Any) -> int:
    if type(value) is not int:
        raise Malformed(
            "not_integer", "{name} must be a whole number, not {value}.", name=name, value=quote(value)
        )
    return value


def between(least: int, most: int) -> Check:
    def check(name: str, value: Any) -> Any:
        if not least <= integer(name, value) <= most:
            raise Malformed(
                "out_of_range", "{name} must be from {least} to {most}.", name=name, least=least, most=most
            )
        return value

    return check


def boolean(name: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise Malformed(
            "not_boolean", "{name} must be true or false, not {value}.", name=name, value=quote(value)
        )
    return value


def string(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise Malformed("not_text", "{name} must be text, not {value}.", name=name, value=quote(value))
    if re.search("[\ud800-\udfff]", value):
        raise Malformed("broken_text", "{name} is not valid Unicode.", name=name)
    return value


def label(name: str, value: Any) -> str:
    """A name that somebody chose, kept exactly as it was typed."""
    text = string(name, value)
    if not text.strip() or len(text) > MAX_NAME:
        raise Malformed("bad_name", "A name must have 1 to {most} characters.", most=MAX_NAME)
    return text


def one_of(words: Collection[str]) -> Check:
    def check(name: str, value: Any) -> str:
        word = string(name, value).strip().lower()
        if word not in words:
            raise Malformed(
                "unknown_word",
                "{name} cannot be {value}. It is one of: {words}.",
                name=name,
                value=quote(value),
                words=list(words),
            )
        return word

    return check


def or_null(check: Check) -> Check:
    return lambda name, value: None if value is None else check(name, value)


def list_of(item: Check, least: int, most: int) -> Check:
    def check(name: str, value: Any) -> list[Any]:
        if not isinstance(value, list | tuple):
            raise Malformed("not_list", "{name} must be a list, not {value}.", name=name, value=quote(value))
        if least == most != len(value):
            raise Malformed("list_size", "The length of {name} must be {size}.", name=name, size=most)
        if not least <= len(value) <= most:
            raise Malformed(
                "list_length",
                "The length of {name} must be from {least} to {most}.",
                name=name,
                least=least,
                most=most,
            )
        return [item(name, entry) for entry in value]

    return check


def uid(name: str, value: Any) -> str:
    """A tag's UID as upper-case hex, from the spellings of other tools: 04:A1:…, 0x04 0xa1 …, ['0x4', …]."""
    text = string(name, value)[:200].strip().upper().removeprefix("UID").strip(":= ")
    parts = re.split(r"[\s:,;'\"\[\]()-]+", text)
    # Only with its prefix is a lone digit known to be a byte.
    digits = "".join(part[2:].zfill(2) if part.startswith("0X") and len(part) > 2 else part for part in parts)
    if not re.fullmatch(r"(?:[0-9A-F]{2}){4,10}", digits):
        raise Malformed(
            "bad_uid", "{value} is not a tag's UID, which is 4 to 10 bytes in hex.", value=quote(value)
        )
    return digits
