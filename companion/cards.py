"""The table's own cards: paper pieces that start a game, or ask for the score or for help."""

from companion.engine import Message
from companion.games import GAMES

OWNER = "table"
"""Stands where the id of a game does in the names of its pieces."""
PLAYERS = 6

LEVELS = {
    "easy": Message("card_easy", "Easy bot"),
    "medium": Message("card_medium", "Medium bot"),
    "hard": Message("card_hard", "Hard bot"),
    "adaptive": Message("card_adaptive", "Adaptive bot"),
}
BUTTONS = {
    "green": Message("card_green", "Green card"),
    "red": Message("card_red", "Red card"),
    "yellow": Message("card_yellow", "Yellow card"),
    "blue": Message("card_blue", "Blue card"),
    "undo": Message("card_undo", "Undo card"),
    "no": Message("card_no", "No card"),
}
OTHERS = {
    "score": Message("card_score", "Score card"),
    "help": Message("card_help", "Help card"),
    "hold": Message("card_hold", "Hold card"),
}


def all_cards() -> dict[str, int]:
    """Like a game's `pieces`. There is one of each, since a bot's card may be tapped for several seats."""
    names = [
        *(f"game/{game}" for game in GAMES),
        *(f"game/{game.id}/{mode}" for game in GAMES.values() for mode in game.cards),
        *(f"player/{number}" for number in range(1, PLAYERS + 1)),
        *(f"bot/{level}" for game in GAMES.values() for level in game.levels),
        *OTHERS,
        *(f"button/{button}" for button in BUTTONS),
    ]
    return dict.fromkeys(names, 1)


def name_of(card: str) -> Message:
    """What a card is called until its owner names it."""
    kind, _, which = card.partition("/")
    if kind == "player":
        return Message("card_player", "Player {number}", number=which)
    if named := OTHERS.get(kind) or {"bot": LEVELS, "button": BUTTONS}.get(kind, {}).get(which):
        return named
    which, _, mode = which.partition("/")
    game = GAMES.get(which)
    return Message("card_other", "{title}", title=game.title_in(mode) if game else which)
