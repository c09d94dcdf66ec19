"""The language of a request, and the catalogues for its page."""

from pathlib import Path

from babel import support
from flask import Flask, request
from flask_babel import Babel, Domain

from companion.catalogues import LANGUAGES, SOURCE, compiled
from companion.engine import Game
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


class _Catalogues(Domain):  # type: ignore[misc]
    def __init__(self, packages: tuple[Path, ...]) -> None:
        super().__init__()
        self.packages = packages

    def get_translations(self) -> support.Translations:
        return compiled(self.packages, chosen())


def register(app: Flask, packages: tuple[Path, ...]) -> None:
    babel = Babel()
    babel.domain_instance = _Catalogues(packages)
    babel.init_app(app, locale_selector=chosen)
