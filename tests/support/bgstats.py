"""Made-up exports of BG Stats, in the form of real ones."""

import json
import random
from datetime import datetime, timedelta

PLAYERS = [
    {"id": 1, "name": "Anonymous player", "isAnonymous": True},
    {"id": 6, "name": "north "},
    *({"id": number, "name": name} for number, name in enumerate(("North", "East", "=South", "Wést"), 2)),
]
GAMES = [
    {"id": 1, "name": "Orchard", "highestWins": True},
    {"id": 2, "name": "Flood", "cooperative": True, "highestWins": False, "noPoints": True},
    {"id": 3, "name": "Golf", "highestWins": False},
    {"id": 4, "name": "Still in its wrapper"},
]


def play(number, *seats, game=1, date=None, **more):
    """A seat is a player's id, a score, whether it won, and perhaps a team."""
    fields = "playerRefId", "score", "winner", "team"
    return {
        "uuid": f"{number:08X}-0000-4000-8000-000000000000",
        "gameRefId": game,
        "playDate": date or str(datetime(2015, 3, 13, 19, 30, 15) + timedelta(hours=5 * number)),
        "durationMin": 40,
        "playerScores": [{"rank": 0, **dict(zip(fields, seat, strict=False))} for seat in seats],
        **more,
    }


def export(*plays, games=GAMES, players=PLAYERS):
    whole = {"tags": [], "players": players, "games": games, "plays": plays, "userInfo": {"meRefId": 2}}
    return json.dumps(whole, ensure_ascii=False).encode()


def long_export(count):
    """With score sheets and remarks, so that a play takes as many bytes as in the wordier real files."""
    chance, plays = random.Random(1), []
    sheet = json.dumps({"groups": [{"rows": [{"label": "Fruit", "scores": {"0" * 36: "4"}}] * 16}]})
    for number in range(count):
        ids = chance.sample(range(1, 41), chance.randint(2, 5))
        seats = [(each, f"{chance.randrange(60)}+7", each == ids[0]) for each in ids]
        plays.append(play(number, *seats, game=chance.randrange(200), scoresheet=sheet, comments="Fun 🎲"))
    games = [{"id": number, "name": f"Title {number}"} for number in range(200)]
    return export(*plays, games=games, players=[{"id": n, "name": f"Guest {n}"} for n in range(1, 41)])
