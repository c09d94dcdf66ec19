"""The coach's analyses. A search against the clock never comes out the same twice, so the first is kept."""

import hashlib
import json
import zlib
from sqlite3 import Connection
from typing import Any

from companion.engine import Record

Analysis = dict[str, Any]


def _digest(record: Record) -> bytes:
    return hashlib.sha256(json.dumps(record.json(), sort_keys=True).encode()).digest()


def read(db: Connection, game_id: int, record: Record) -> Analysis | None:
    """None if there is none, or the game has changed since."""
    row = db.execute(
        "SELECT analysis FROM analyses WHERE game_id = ? AND record = ?", (game_id, _digest(record))
    ).fetchone()
    try:
        return dict(json.loads(zlib.decompress(row[0]))) if row else None
    except (zlib.error, ValueError, TypeError):  # it can be made again
        return None


def write(db: Connection, game_id: int, record: Record, analysis: Analysis) -> None:
    """Nothing, if the game has been deleted meanwhile."""
    db.execute(
        "INSERT OR REPLACE INTO analyses SELECT id, ?, ? FROM games WHERE id = ?",
        (_digest(record), zlib.compress(json.dumps(analysis).encode()), game_id),
    )
