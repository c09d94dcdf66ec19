"""What every route needs: the table, the request's body, and marks for the guards."""

from collections.abc import Callable
from functools import partial
from typing import Any, ParamSpec, TypeVar

from flask import Response, current_app, request

from companion.catalogues import SOURCE
from companion.engine import Match, Refusal, fields
from companion.engine.text import read_json
from companion.sensors.commands import Save
from companion.settings import LANGUAGES, Settings
from companion.store.errors import NotFound
from companion.table.table import Table

P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., Any])


class NoKey(Refusal):
    """The request needs the table's key."""


class Withheld(Refusal):
    """Not for this asker, or not yet."""


class Unavailable(Refusal):
    """It may work a moment later."""


def table() -> Table:
    found: Table = current_app.extensions["table"]
    return found


def language() -> str:
    """The one that this phone chose, or else the best one for its browser."""
    tags = (tag.replace("_", "-").split("-")[0].lower() for tag in request.accept_languages.values())
    return next((wish for wish in (request.cookies.get("language", ""), *tags) if wish in LANGUAGES), SOURCE)


def document() -> Any:
    return read_json(request.get_data())


def body(shape: fields.Shape) -> dict[str, Any]:
    return fields.read(document(), shape)


def number(name: str, default: int, least: int, most: int) -> int:
    """A whole number from the query string."""
    if (text := request.args.get(name)) is None:
        return default
    plain = text.isascii() and text.removeprefix("-").isdecimal() and len(text) < 19
    return int(fields.between(least, most)(name, int(text) if plain else text))


def state(encoded: bytes) -> Response:
    return Response(encoded, mimetype="application/json")


def change(job: Callable[P, object], *arguments: P.args, **named: P.kwargs) -> Response:
    """Has the writer do a job, and answers with the state that it left."""
    return state(table().writer.submit(partial(job, *arguments, **named)).result()[1])


def change_settings(edit: Callable[[Settings], Settings]) -> Response:
    running = table()
    return change(lambda: running.obey([Save(edit(running.store.settings))]))


def download(data: bytes, mimetype: str, name: str) -> Response:
    """`name` is ours: nothing that a user typed goes into a file name."""
    return Response(
        data, mimetype=mimetype, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )


def on_table() -> Match:
    """The table's game, as the players have been told it."""
    if not (match := table().situation.match):
        raise NotFound("no_game", "No game is running. To start, tap a game's card, or use a phone.")
    return match


def revealed(match: Match) -> Match:
    if match.state.secret:
        raise Withheld("secret", "That would give away what is hidden in this game. Finish it first.")
    return match


def _mark(name: str) -> Callable[[F], F]:
    def decorate(view: F) -> F:
        setattr(view, name, True)
        return view

    return decorate


def marked(name: str) -> bool:
    return hasattr(current_app.view_functions.get(request.endpoint or ""), name)


on_hub = _mark("on_hub")
"""The view never blocks, so it needs no thread."""
needs_key = _mark("needs_key")
"""Takes the key although it only reads."""
minds_key = _mark("minds_key")
"""Answers anybody, but looks at `g.has_key`."""
keyless = _mark("keyless")
"""Takes no key although it is a POST."""
