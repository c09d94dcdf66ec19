"""The pages. What is on them comes from the API."""

from typing import Any

from flask import Blueprint, Flask, Response, abort, current_app, render_template
from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader

from companion.catalogues import SHELL, compiled
from companion.engine import Game
from companion.games import GAMES
from companion.settings import LANGUAGES
from companion.web import assets, languages, score_sheet
from companion.web.assets import OWNERS, PACKAGES

routes = Blueprint("pages", __name__)
routes.register_blueprint(score_sheet.routes)
routes.before_request(lambda: assets.look_for_changes(current_app))


def register(app: Flask) -> None:
    jinja: Any = app.jinja_env
    of_games = {game: FileSystemLoader(package / "templates") for game, package in PACKAGES.items()}
    jinja.loader = ChoiceLoader([FileSystemLoader([SHELL / "templates", SHELL]), PrefixLoader(of_games)])
    jinja.policies["json.dumps_kwargs"] = {}  # unsorted, so that the games keep their order
    jinja.add_extension("jinja2.ext.i18n")
    jinja.install_gettext_callables(
        lambda text: compiled(OWNERS, languages.chosen()).gettext(text),
        lambda *forms: compiled(OWNERS, languages.chosen()).ngettext(*forms),
        newstyle=True,
    )
    app.context_processor(lambda: {"language": languages.chosen(), "languages": LANGUAGES})
    app.register_blueprint(routes)


@routes.get("/")
@routes.get("/<any(tv, sim):name>")
def page(name: str = "phone", **more: Any) -> str:
    return render_template(f"{name}.html", games={game.id: _outline(game) for game in GAMES.values()}, **more)


@routes.get("/rules/<game>")
def rules(game: str) -> str:
    return page(f"{game}/rules", game=GAMES[game]) if game in GAMES and _has_rules(game) else abort(404)


@routes.get("/manifest.webmanifest")
def manifest() -> Response:
    return Response(render_template("manifest.webmanifest"), mimetype="application/manifest+json")


def _outline(game: Game) -> dict[str, Any]:
    """Tells the shell what a game brings along, so that it never asks for a missing file."""
    return {
        "title": languages.title_of(game),
        "titleOption": game.title_option,
        "modes": {mode: game.traits(mode) for mode in game.modes},
        "pieces": list(game.pieces.items()),  # as pairs, which keep their order
        "files": sorted(path.name for path in PACKAGES[game.id].glob("static/*")),
        "hasRules": _has_rules(game.id),
    }


def _has_rules(game: str) -> bool:
    return (PACKAGES[game] / "templates" / "rules.html").exists()
