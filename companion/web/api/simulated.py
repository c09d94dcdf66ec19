"""The simulated table's pieces and buttons."""

from typing import Any

from flask import Blueprint, abort, current_app

from companion.web.context import body

routes = Blueprint("simulated", __name__, url_prefix="/api/sim")


@routes.get("")
def look() -> Any:
    return current_app.extensions["simulation"].view()


@routes.post("/<name>")
def command(name: str) -> Any:
    offer = current_app.extensions["simulation"].commands.get(name) or abort(404)
    offer.make(**body(offer.fields))
    return look()
