"""A link that adds a finished game to the app BG Stats."""

import json
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from companion.engine import Message
from companion.exports.results import utc
from companion.games import GAMES
from companion.store import FullSummary, titles

DOUBT = Message("date_doubtful", "The date of this play is not certain.")


def link(summary: FullSummary, words: Callable[[Message], str]) -> str | None:
    """None until the game is over, and while its package is missing, which alone knows what a score means."""
    if not (summary["ended"] is not None and (game := GAMES.get(summary["game"]))):
        return None
    key = titles.key_of(game, summary["title"])
    play = {
        "sourceName": "Boardside",
        "sourcePlayId": f"{summary['started']}-{summary['id']}",
        "playDate": utc(summary["ended"]),  # BG Stats dates a play by its end
        "durationMin": summary["minutes"] or 0,
        **({} if summary["date_sure"] else {"comments": words(DOUBT)}),
        "game": {
            "name": summary["title"],
            "sourceGameId": f"{game.id}/{key}" if key else game.id,
            **({"bggId": game.bgg_id} if game.bgg_id and not key else {}),
            "highestWins": summary["highest_wins"],
            "noPoints": all(score is None for score in summary["scores"]),
            **({"cooperative": True} if len(set(summary["teams"] or ())) == 1 else {}),
        },
        "players": _players(summary),
    }
    return "https://app.bgstatsapp.com/createPlay.html?data=" + quote(
        json.dumps(play, separators=(",", ":")), safe=""
    )


def _players(summary: FullSummary) -> list[dict[str, Any]]:
    names: list[str] = []
    teams = summary["teams"] or ()
    for seat, (person, typed) in enumerate(zip(summary["people"], summary["players"], strict=True)):
        taken = typed in names or typed in summary["people"]  # a bot must not pass for its namesake
        names.append(person or (f"{typed} #{seat + 1}" if taken else typed))
    return [
        {
            "name": name,
            "sourcePlayerId": name,
            **({} if summary["scores"][seat] is None else {"score": summary["scores"][seat]}),
            **({"team": str(teams[seat] + 1)} if len(set(teams)) > 1 else {}),
            "rank": summary["ranks"][seat],
            "winner": seat in summary["winners"],
            "startPlayer": seat == 0,
        }
        for seat, name in enumerate(names)
    ]
