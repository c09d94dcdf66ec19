"""A file that is sent to the wrong place is refused for what it is, and not for its first odd byte."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from companion.engine import Malformed, Message

_HEAD_BYTES = 4096

BACKUP = Message("is_backup", "It is a backup. Upload it in the workshop, under Backups.")
RECORD = Message("is_record", "It is a game’s record. Import it in the history.")
TAGS = Message("is_tags", "It is a list of tags. Import it in the workshop, under Tags.")
RESULTS = Message("is_results", "It is a table of results. Import it in the history.")
_PACKED = Message(
    "is_packed",
    "It is an archive, or a spreadsheet in its program’s own format. Unpack it, or save it as CSV.",
)
_PICTURE = Message("is_picture", "It is a picture or a PDF.")
_EMPTY = Message("is_empty", "It is empty.")

_SIGNS = {
    rb"\ASQLite format 3.{0,52}Brds": BACKUP,
    rb"\A(PK\x03\x04|\x1f\x8b|\xd0\xcf\x11\xe0)": _PACKED,
    rb"\A(\x89PNG|\xff\xd8\xff|GIF8|%PDF|.{1,4}ftyp)": _PICTURE,
    rb"\A\s*\Z": _EMPTY,
    rb'\A\W*\{.*"(game|players|actions)"\s*:': RECORD,
    rb"\A\W*id\W+date_utc\W": RESULTS,
    rb"\A[^\w{]*uid\W+piece\W": TAGS,
}


@contextmanager
def expecting(wanted: Message, data: bytes, also: Message | None = None) -> Iterator[None]:
    """If the block refuses a file that begins with `data`, and it is plainly of another kind, says which."""
    try:
        yield
    except Malformed:
        head = data[:_HEAD_BYTES].replace(b"\0", b"")  # so that UTF-16 looks like UTF-8
        kind = next((kind for sign, kind in _SIGNS.items() if re.match(sign, head, re.DOTALL | re.I)), None)
        if kind in (None, wanted, also):
            raise
        if wanted is BACKUP:
            raise Malformed("bad_backup", "That file is not a usable backup. {cause}", cause=kind) from None
        raise Malformed("wrong_file", "That is not the right file. {cause}", cause=kind) from None
