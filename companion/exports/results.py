"""The results as a CSV file."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from companion.exports.csv_file import write_csv
from companion.store import Summary

_RESULTS = (
    "id",
    "date_utc",
    "game",
    "mode",
    "seat",
    "player",
    "bot",
    "score",
    "won",
    "person",
    "minutes",
    "date_sure",
    "title",
    "team",
)


def write_results(summaries: Iterable[Summary]) -> bytes:
    def rows() -> Iterator[Sequence[Any]]:
        yield _RESULTS
        for game in summaries:
            head = game["id"], utc(game["started"]), game["game"], game["mode"]
            for seat, player in enumerate(game["players"]):
                yield (
                    *head,
                    seat,
                    player,
                    game["bots"][seat] or "",
                    game["scores"][seat],
                    int(seat in game["winners"]),
                    game["people"][seat] or "",
                    "" if game["minutes"] is None else game["minutes"],
                    int(game["date_sure"]),
                    game["title"],
                    game["teams"][seat] + 1 if game["teams"] else "",
                )

    return write_csv(rows())


def utc(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M:%S")
