"""The tag list as a CSV file, both ways."""

import re
from collections.abc import Iterable, Iterator, Mapping

from companion import cards
from companion.engine import Malformed, Refusal
from companion.engine.text import decode
from companion.exports.csv_file import DELIMITERS, read_rows, write_csv
from companion.games import GAMES
from companion.sensors import uids
from companion.sensors.reader.tags import MAX_TAGS, check_lasting, too_many
from companion.table import pieces

_HEADINGS = {"uid": "uid", "tag": "uid", "piece": "piece"}
_AS_WRITTEN = re.compile(r"[0-9A-F]{2}(:[0-9A-F]{2}){3,9}")


def _written(uid: str) -> str:
    """With colons, so that no spreadsheet reads it as a number."""
    return bytes.fromhex(uid).hex(":").upper()


def write_tags(tags: Mapping[str, str]) -> bytes:
    rows = [(_written(uid), piece) for uid, piece in tags.items()]
    return write_csv(("uid", "piece"), sorted(rows, key=lambda row: row[::-1]))


def read_tags(data: bytes, enrolled: Iterable[str] = ()) -> dict[str, str]:
    """What a table wrote is taken as it stands, though it would be refused from another tool.

    That is the UID of an `enrolled` tag, and any UID of a file with the very bytes of a table's heading.
    """
    own, is_saved = {_written(uid): uid for uid in enrolled}, data.startswith(write_tags({}))
    tags: dict[str, str] = {}
    # UIDs and pieces are ASCII, so a spreadsheet's code page can only spoil a title or a remark.
    for line, cell, piece in _tag_rows(decode(data, errors="replace")):
        try:
            is_ours = is_saved and _AS_WRITTEN.fullmatch(cell)
            uid = own.get(cell) or check_lasting(cell.replace(":", "") if is_ours else uids.read_listed(cell))
            piece = pieces.piece("piece", piece)
            if tags.setdefault(uid, piece) != piece:
                raise Malformed("tag_twice", "The tag {tag} is listed as two different pieces.", tag=uid)
            if len(tags) > MAX_TAGS:
                raise too_many()
        except Refusal as refusal:
            raise Malformed("in_line", "Line {line}: {cause}", line=line, cause=refusal.message) from None
    return tags


def _tag_rows(text: str) -> Iterator[tuple[int, str, str]]:
    for delimiter in DELIMITERS:
        columns = None
        for line, cells in read_rows(text, delimiter):
            if columns := columns or _columns(cells):
                uid, piece = (cells[at] if at < len(cells) else "" for at in columns)
                if piece.lower() != "piece":  # the heading, which is repeated where two files were joined
                    yield line, uid, piece
        if columns:
            return
    raise Malformed("no_tag_columns", "The file needs two columns, headed uid and piece.")


def _columns(cells: list[str]) -> tuple[int, int] | None:
    """Where the UID and the piece are, if this is the heading or the first row of tags."""
    names = [_HEADINGS.get(cell.lower()) for cell in cells]
    if "uid" in names and "piece" in names:
        if names.count("uid") + names.count("piece") > 2:
            raise Malformed("column_twice", "The file has more than one column for uid or piece.")
        return names.index("uid"), names.index("piece")
    for piece, cell in enumerate(cells[:2] if len(cells) > 1 else ()):
        game, slash, _ = cell.lower().partition("/")
        if slash and (game in GAMES or game == cards.OWNER):
            return 1 - piece, piece
    return None
