"""The pages. What is on them comes from the API."""

from typing import Any

from flask import Blueprint, Flask, Response, abort, current_app, render_template
from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader

from companion.catalogues import SHELL, compiled
from companion.engine import Game, Illegal
from companion.exports import score_sheet
from companion.games import GAMES
from companion.settings import LANGUAGES
from companion.store.errors import NotFound, Unplayable
from companion.voice.wording import Wording, title_of
from companion.web import assets
from companion.web.api.replays import timeline_of
from companion.web.assets import OWNERS, PACKAGES
from companion.web.context import Withheld, language, table
from companion.web.errors import STATUSES

routes = Blueprint("pages", __name__)
routes.before_request(lambda: assets.look_for_changes(current_app))


def register(app: Flask) -> None:
    jinja: Any = app.jinja_env
    of_games = {game: FileSystemLoader(package / "templates") for game, package in PACKAGES.items()}
    jinja.loader = ChoiceLoader([FileSystemLoader([SHELL / "templates", SHELL]), PrefixLoader(of_games)])
    jinja.policies["json.dumps_kwargs"] = {}  # unsorted, so that the games keep their order
    jinja.add_extension("jinja2.ext.i18n")
    jinja.install_gettext_callables(
        lambda text: compiled(OWNERS, language()).gettext(text),
        lambda *forms: compiled(OWNERS, language()).ngettext(*forms),
        newstyle=True,
    )
    app.context_processor(lambda: {"language": language(), "languages": LANGUAGES})
    app.register_blueprint(routes)


@routes.get("/")
@routes.get("/<any(tv, sim):name>")
def page(name: str = "phone", **more: Any) -> str:
    return render_template(f"{name}.html", games={game.id: _outline(game) for game in GAMES.values()}, **more)


@routes.get("/rules/<game>")
def rules(game: str) -> str:
    return page(f"{game}/rules", game=GAMES[game]) if game in GAMES and _has_rules(game) else abort(404)


@routes.get("/history/<int:game_id>/sheet")
def sheet(game_id: int) -> tuple[str, int]:
    try:
        timeline, store = timeline_of(game_id), table().store
        words = Wording(language(), timeline.match.game, store.settings.names)
        found = score_sheet.whole(timeline, store.history.summary(game_id), words)
    except (Withheld, NotFound, Unplayable, Illegal) as refusal:
        why = Wording(language(), None, {})(refusal.message)
        return render_template("no-sheet.html", why=why), STATUSES.get(type(refusal), 422)
    return render_template("sheet.html", **found), 200


@routes.get("/manifest.webmanifest")
def manifest() -> Response:
    return Response(render_template("manifest.webmanifest"), mimetype="application/manifest+json")


def _outline(game: Game) -> dict[str, Any]:
    """Tells the shell what a game brings along, so that it never asks for a missing file."""
    return {
        "title": title_of(game, language()),
        "titleOption": game.title_option,
        "modes": {mode: game.traits(mode) for mode in game.modes},
        "pieces": list(game.pieces.items()),  # as pairs, which keep their order
        "files": sorted(path.name for path in PACKAGES[game.id].glob("static/*")),
        "hasRules": _has_rules(game.id),
    }


def _has_rules(game: str) -> bool:
    return (PACKAGES[game] / "templates" / "rules.html").exists()
