"""The app BG Stats: a link that adds a finished game to it, and the plays in its export."""

import json
import re
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any
from urllib.parse import quote

from companion.engine import Malformed, Message, fields
from companion.engine.record import Dates
from companion.engine.text import parse_json
from companion.exports.csv_file import not_understood
from companion.exports.plays import Entries, Play, Seat
from companion.exports.results import utc
from companion.games import GAMES
from companion.store import titles
from companion.store.history import FullSummary
from companion.store.people import called, people

DOUBT = Message("date_doubtful", "The date of this play is not certain.")
SOURCE = "bgstats:"
_TERM = re.compile(r"([+-]*+)(\d+\.?\d*|\.\d+)")
_USED = {
    *("games", "players", "plays", "id", "name", "isAnonymous", "cooperative", "highestWins", "noPoints"),
    *("uuid", "gameRefId", "playDate", "durationMin", "ignored", "usesTeams", "playerScores"),
    *("playerRefId", "score", "winner", "team"),
}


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


def read_export(text: str) -> Entries:
    """Only the fields that are used are kept: score sheets and collections are most of a real file."""
    try:
        export = parse_json(text, lambda pairs: {key: value for key, value in pairs if key in _USED})
        games = {game["id"]: game for game in export["games"]}
        players = sorted(export["players"], key=lambda player: player["id"])
        typed = ["" if each.get("isAnonymous") else (each.get("name") or "").strip() for each in players]
        found = zip(players, people(typed, ()), typed, strict=True)
        names = {player["id"]: called(person, name) for player, person, name in found}
        return [(_where(play, games), partial(_play, play, games, names)) for play in export["plays"]]
    except (AttributeError, LookupError, RecursionError, TypeError):
        raise Malformed("not_bgstats", "That is not a whole export of BG Stats.") from None


def _where(play: Any, games: dict[Any, Any]) -> Message:
    play = play if isinstance(play, dict) else {}
    title, date = games.get(play.get("gameRefId"), {}).get("name", "?"), play.get("playDate") or "?"
    return Message("play_of", "{title}, {date}", title=str(title)[:100], date=str(date)[:10])


def _play(play: Any, games: dict[Any, Any], names: dict[Any, str]) -> Play:
    if play.get("ignored"):
        raise Malformed("play_ignored", "BG Stats has it marked as ignored.")
    game, seats, minutes = games[play["gameRefId"]], [], round(play.get("durationMin") or 0)
    for seat in play.get("playerScores") or ():
        team = f"#{seat.get('team')}" if play.get("usesTeams") else "all" if game.get("cooperative") else ""
        seats.append(
            Seat(names[seat["playerRefId"]], _score(seat.get("score")), bool(seat.get("winner")), team)
        )
    teams = {seat.team for seat in seats}
    score_as_one = len({(seat.team, seat.score) for seat in seats}) == len(teams) < len(seats)
    if score_as_one and any(seat.score for seat in seats):
        seats = [seat._replace(team="") for seat in seats]  # each has the team's score, which must not add up
    started = int(datetime.fromisoformat(play["playDate"]).timestamp())  # with no zone, it is the table's
    dates = Dates(started, started + 60 * minutes, minutes=minutes or None)
    lowest_wins = not (game.get("highestWins", True) or game.get("noPoints"))
    return Play(
        SOURCE + fields.label("uuid", play["uuid"]).lower(), game["name"][:100], dates, seats, lowest_wins
    )


def _score(typed: object) -> float | None:
    """A sum as it was typed, such as "3+20+5", "86+84+" or "0--0-3"."""
    text = "" if typed is None else str(typed).replace(" ", "").replace(",", ".").rstrip("+-")
    if len(text) > 1000 or _TERM.sub("", text) or re.search(r"\.\d*\.", text):
        raise not_understood(typed)
    terms = [(-1) ** signs.count("-") * float(number) for signs, number in _TERM.findall(text)]
    return round(sum(terms), 6) if terms else None
