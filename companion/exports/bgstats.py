"""A link that adds a finished game to the app BG Stats."""

import json
from typing import Any
from urllib.parse import quote

from companion.exports.sheets import utc
from companion.games import GAMES


def link(summary: dict[str, Any]) -> str | None:
    """None until the game is over, and while its package is missing, which alone knows what a score means."""
    if not (summary["over"] and (game := GAMES.get(summary["game"]))):
        return None
    play = {
        "sourceName": "Boardside",
        "sourcePlayId": f"{summary['started']}-{summary['id']}",
        "playDate": utc(summary["started"]),
        "durationMin": max(0, round((summary["ended"] - summary["started"]) / 60)),
        "game": {
            "name": game.title,
            "sourceGameId": game.id,
            **({"bggId": game.bgg_id} if game.bgg_id else {}),
            "highestWins": game.highest_wins,
            "noPoints": False,
        },
        "players": _players(summary, game.highest_wins),
    }
    return "https://app.bgstatsapp.com/createPlay.html?data=" + quote(
        json.dumps(play, separators=(",", ":")), safe=""
    )


def _players(summary: dict[str, Any], highest_wins: bool) -> list[dict[str, Any]]:
    # Winners come first whatever their score: a head start or a house rule can decide.
    standing = [
        (seat in summary["winners"], score if highest_wins else -score)
        for seat, score in enumerate(summary["scores"])
    ]
    return [
        {
            "name": name,
            "sourcePlayerId": name,
            "score": summary["scores"][seat],
            "rank": 1 + sum(other > standing[seat] for other in standing),
            "winner": seat in summary["winners"],
            "startPlayer": seat == 0,
        }
        for seat, name in enumerate(summary["players"])
    ]
