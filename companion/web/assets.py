"""The scripts, styles, pictures and words that the pages load, at addresses that may be cached for good.

All lie under one `/v/VERSION`, which changes when any of them does. Relative imports stay under it.
"""

import os
import re
from collections.abc import Iterable
from hashlib import sha256
from mimetypes import MimeTypes
from pathlib import Path

from flask import Blueprint, Flask, Response, abort, current_app, g, jsonify, request, send_from_directory

from companion import catalogues
from companion.catalogues import SHELL
from companion.games import GAMES
from companion.plugins import folder_of
from companion.settings import LANGUAGES

PACKAGES = {game.id: folder_of(game) for game in GAMES.values()}
OWNERS = (SHELL, *PACKAGES.values())
# Python's built-in table, never the system's: Windows may call a script plain text, which is not run.
_TYPES = MimeTypes().types_map[True] | {".js": "text/javascript", ".mjs": "text/javascript"}
_TYPES |= {".ogg": "audio/ogg", ".webp": "image/webp", ".woff": "font/woff", ".woff2": "font/woff2"}
_GAMES = "|".join(map(re.escape, PACKAGES))
_ABSOLUTE = re.compile(rf"""(?<=["'`])(?=/static/|/games/(?:{_GAMES})/)""".encode())
"""Where a script needs the version put in, or a module would run twice. Safari 15.4 has no import maps."""

routes = Blueprint("assets", __name__)


def register(app: Flask) -> None:
    # Words and code are read once, so they count as they were at the start.
    read_once = [*_files("translations"), Path(__file__), Path(catalogues.__file__)]
    app.config["READ_ONCE"] = _stamps(read_once)
    look_for_changes(app)
    app.add_template_global(versioned)
    app.register_blueprint(routes)
    app.register_blueprint(routes, name="versioned", url_prefix="/v/<version>")


def look_for_changes(app: Flask) -> None:
    """Before each page, so that an edited file shows at the next reload."""
    stamps = app.config["READ_ONCE"], _stamps(_files("static"))
    app.config["VERSION"] = sha256(repr(stamps).encode()).hexdigest()[:12]


def versioned(path: str) -> str:
    return f"/v/{current_app.config['VERSION']}{path}"


def _files(folder: str) -> list[Path]:
    walks = (os.walk(owner / folder, followlinks=True) for owner in OWNERS)
    return [Path(parent, name) for walk in walks for parent, _, names in walk for name in names]


def _stamps(files: Iterable[Path]) -> list[tuple[str, int, int, int]]:
    """An installer may keep a file's size and date, but not its ctime."""
    found = ((str(file), file.stat()) for file in files if file.exists())
    return sorted((name, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for name, stat in found)


@routes.before_request
def _refuse_old_version() -> None:
    """A page from before an upgrade then reloads, and never mixes old files with new ones."""
    g.version = (request.view_args or {}).pop("version", None)
    if g.version not in (None, current_app.config["VERSION"]):
        abort(404)


@routes.after_request
def _allow_caching(response: Response) -> Response:
    if response.status_code < 400:
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if g.version else "no-cache"
    return response


@routes.get("/static/<path:name>")
@routes.get("/games/<game>/<path:name>")
def file(name: str, game: str | None = None) -> Response:
    kind = _TYPES.get(Path(name).suffix.lower(), "application/octet-stream")
    is_script = kind == "text/javascript"
    response = send_from_directory(
        _owner(game) / "static", name, mimetype=kind, conditional=not is_script, etag=not is_script
    )
    if is_script:
        response.direct_passthrough = False
        response.set_data(_ABSOLUTE.sub(versioned("").encode(), response.get_data()))
    return response


@routes.get("/words/<language>.json")
@routes.get("/words/<game>/<language>.json")
def words(language: str, game: str | None = None) -> Response:
    return jsonify(catalogues.for_browser(_owner(game), language)) if language in LANGUAGES else abort(404)


def _owner(game: str | None) -> Path:
    return SHELL if game is None else PACKAGES.get(game) or abort(404)
