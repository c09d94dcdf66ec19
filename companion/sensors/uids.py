"""A tag's UID as other tools and readers write it, and the enrolled tag that it stands for."""

import re
from collections.abc import Collection
from functools import reduce
from operator import xor
from typing import Any

from companion.engine import Malformed, Message, fields

_LENGTHS = (4, 7, 10)
"""In bytes. ISO 14443-3 has no others."""
_CASCADE = b"\x88"
"""A tag sends this before the first three bytes of a long UID. No UID begins with it."""
_NXP = b"\x04"
"""A long UID begins with its maker, and this one makes the usual stickers."""
_SPREADSHEET_NUMBER = re.compile(r"\d[.,]\d+E\+?\d+|\d+E\+\d+|\d+[.,]0+", re.IGNORECASE)
_BYTE_BY_BYTE = re.compile(r"([0-9A-F]{1,2}[-: ]){3,9}[0-9A-F]{1,2}", re.IGNORECASE)

UNSURE = Message(
    "uid_unsure",
    "The usual stickers have 7 bytes and begin with 04. Another number may be cut short, or decimal. "
    "Tap such a tag: if the table does not know it, enrol it by tapping.",
)


def read(name: str, value: Any) -> str:
    """The UID as the table's reader gives it. Any length will do, since a bridge's reader may have it."""
    text = fields.string(name, value)[:200].strip()
    if _BYTE_BY_BYTE.fullmatch(text):
        text = ":".join(byte.zfill(2) for byte in re.split("[-: ]", text))
    return _whole(fields.uid(name, text))


def read_listed(cell: str) -> str:
    """A UID of a list, which nobody taps as it is enrolled. So it must be one that the reader can give."""
    text = cell[:200].strip().removeprefix("=")
    if _is_decimal(text):
        raise Malformed(
            "uid_as_number",
            "{value} looks like a decimal number. Write the UID in hex, with colons.",
            value=text[:40],
        )
    return _readable(read("uid", text))


def _is_decimal(text: str) -> bool:
    """One number, or one for each byte. Hex with no letter in it is told by its length."""
    groups = re.findall(r"\w+", text)
    if not all(map(str.isdecimal, groups)):
        return bool(_SPREADSHEET_NUMBER.fullmatch(text))
    if len(groups) == 1:
        return len(groups[0]) not in (8, 14)
    return any(len(group) % 2 for group in groups) or bool(_SPREADSHEET_NUMBER.fullmatch(text))


def _whole(uid: str) -> str:
    data = _without_checks(given := bytes.fromhex(uid))
    # No sticker's maker has so high a number. Should one have, its tag is still found by `enrolled_as`.
    if len(data) == 7 and data[0] >= 0x80 and data.endswith(_NXP) and not uid.isdecimal():
        data = data[::-1]
    if data.startswith(_CASCADE) or (len(data) == 4 and given[::-1].startswith(_CASCADE + _NXP)):
        raise Malformed(
            "uid_cascade",
            "{value} is only the beginning of a UID, as an RC522 gives it, and stickers can share that. "
            "Give all 7 bytes, or enrol the tag by tapping.",
            value=uid,
        )
    return data.hex().upper()


def _readable(uid: str) -> str:
    if (length := len(uid) // 2) not in _LENGTHS:
        raise Malformed(
            "uid_length",
            "{value} has {length} bytes, but the table's own reader gives 4, 7 or 10. "
            "Zeros may have been dropped.",
            value=uid,
            length=length,
        )
    return uid


def _without_checks(data: bytes) -> bytes:
    """A tag sends four bytes at a time, and their XOR. Some tools keep that, and so does its memory."""
    sent = _CASCADE + data if len(data) == 9 else data
    parts = [sent[start : start + 5] for start in range(0, len(sent), 5)]
    if len(sent) % 5 or any(reduce(xor, part) for part in parts):
        return data
    if len(parts) == 1:
        return sent[:4]
    return sent[1:4] + sent[5:9] if sent.startswith(_CASCADE) else data


def _with_checks(data: bytes) -> list[bytes]:
    """All that `_without_checks` makes `data` of."""
    parts = {4: [data], 7: [_CASCADE + data[:3], data[3:]]}.get(len(data), [])
    sent = b"".join(part + bytes([reduce(xor, part)]) for part in parts)
    return [sent, sent[1:]] if len(parts) == 2 else [sent] if parts else []


def is_sure(uid: str) -> bool:
    """Four bytes may be a part of seven, and digits a decimal number: only a tap can tell."""
    return len(data := bytes.fromhex(uid)) == 7 and data.startswith(_NXP)


def enrolled_as(uid: str, enrolled: Collection[str]) -> str:
    """The UID by which the table knows this tag. One that is enrolled is itself.

    The order of four bytes cannot be told from their text, so a tag answers to both. Two stickers are no
    more likely to mirror each other than to have the same UID.
    """
    if uid in enrolled:
        return uid
    data = _without_checks(bytes.fromhex(uid))
    forms = (form.hex().upper() for each in (data, data[::-1]) for form in (each, *_with_checks(each)))
    return next((form for form in forms if form in enrolled), uid)


def fault_of(uid: str, enrolled: Collection[str]) -> Message | None:
    """Why an enrolled tag never plays on the table's own reader."""
    try:
        whole = _readable(_whole(uid))
    except Malformed as refusal:
        return refusal.message
    if whole != uid and whole in enrolled:
        return Message("uid_twin", "{value} is enrolled a second time, as {tag}.", value=uid, tag=whole)
    return None
