"""The pages, and the files that they load. What is on them comes from the API."""

from mimetypes import MimeTypes
from pathlib import Path
from typing import Any

from flask import Blueprint, Flask, Response, abort, jsonify, render_template, send_from_directory
from flask_babel import gettext
from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader

from companion.catalogues import LANGUAGES, SHELL, for_browser
from companion.games import GAMES
from companion.plugins import folder_of
from companion.web import languages, score_sheet

PACKAGES = {game.id: folder_of(game) for game in GAMES.values()}
TYPES = MimeTypes().types_map[True] | {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".ogg": "audio/ogg",
    ".webp": "image/webp",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}
"""Python's built-in table, never the system's: Windows may call a script plain text, which is not run."""

pages = Blueprint("pages", __name__)
pages.register_blueprint(score_sheet.routes)


def register(app: Flask) -> None:
    languages.register(app, (SHELL, *PACKAGES.values()))
    of_games = {game: FileSystemLoader(package / "templates") for game, package in PACKAGES.items()}
    app.jinja_env.loader = ChoiceLoader([FileSystemLoader(SHELL / "templates"), PrefixLoader(of_games)])
    app.jinja_env.policies["json.dumps_kwargs"] = {}  # unsorted, so that the games keep their order
    app.register_blueprint(pages)


@pages.get("/")
def phone() -> str:
    return _page("phone.html")


@pages.get("/tv")
def tv() -> str:
    return _page("tv.html")


@pages.get("/sim")
def simulated_table() -> str:
    return _page("sim.html")


@pages.get("/rules/<game>")
def rules(game: str) -> str:
    if not _has_rules(game):
        abort(404)
    return _page(f"{game}/rules.html", game=GAMES[game])


@pages.get("/static/<path:name>")
def shell_file(name: str) -> Response:
    return _file(SHELL, name)


@pages.get("/games/<game>/<path:name>")
def game_file(game: str, name: str) -> Response:
    return _file(_package(game), name)


@pages.get("/words/<language>.json")
@pages.get("/words/<game>/<language>.json")
def words(language: str, game: str | None = None) -> Response:
    if language not in LANGUAGES:
        abort(404)
    return jsonify(for_browser(_package(game) if game else SHELL, language))


@pages.get("/manifest.webmanifest")
def manifest() -> Response:
    icons = [
        {"src": f"/static/art/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    response = jsonify(
        name="Boardside",
        short_name="Boardside",
        description=gettext("The referee and scoreboard beside your board."),
        lang=languages.chosen(),
        start_url="/",
        display="standalone",
        background_color="#f8efdf",
        theme_color="#a8401c",
        icons=icons,
    )
    response.mimetype = "application/manifest+json"
    return response


@pages.after_request
def check_again(response: Response) -> Response:
    """Pages follow the phone's language, and files change with an upgrade."""
    response.cache_control.no_cache = True
    return response


def _file(package: Path, name: str) -> Response:
    kind = TYPES.get(Path(name).suffix.lower(), "application/octet-stream")
    return send_from_directory(package / "static", name, mimetype=kind)


def _page(template: str, **more: Any) -> str:
    games = {game: _outline(game) for game in GAMES}
    return render_template(template, language=languages.chosen(), languages=LANGUAGES, games=games, **more)


def _outline(game: str) -> dict[str, Any]:
    """Tells the shell what a game brings along, so that it never asks for a missing file."""
    return {
        "title": languages.title_of(GAMES[game]),
        "titleOption": GAMES[game].title_option,
        "modes": {mode: GAMES[game].traits(mode) for mode in GAMES[game].modes},
        "files": sorted(path.name for path in PACKAGES[game].glob("static/*")),
        "hasRules": _has_rules(game),
    }


def _package(game: str) -> Path:
    return PACKAGES.get(game) or abort(404)


def _has_rules(game: str) -> bool:
    return (_package(game) / "templates" / "rules.html").exists()
