"""The language of a request."""

from flask import request

from companion.catalogues import SOURCE
from companion.engine import Game
from companion.settings import LANGUAGES
from companion.voice.wording import Wording


def chosen() -> str:
    """The language that this phone chose, or else the best one for its browser."""
    if (wish := request.cookies.get("language")) in LANGUAGES:
        return str(wish)
    wishes = (tag.replace("_", "-").split("-")[0].lower() for tag in request.accept_languages.values())
    return next((wish for wish in wishes if wish in LANGUAGES), SOURCE)


def title_of(game: Game) -> str:
    """A game's own title, in that language."""
    return Wording(chosen(), None, {})(game.called) if game.called else game.title
