"""The simulated table's pieces and buttons."""

from typing import TYPE_CHECKING, Any

from flask import Blueprint, current_app

from companion.engine import Malformed, fields
from companion.web.context import body, button

if TYPE_CHECKING:
    from companion.simulation.simulation import Simulation

routes = Blueprint("simulated", __name__, url_prefix="/api/sim")


def _simulation() -> "Simulation":
    simulation: Simulation = current_app.extensions["simulation"]
    return simulation


@routes.get("")
def look() -> dict[str, Any]:
    return _simulation().view()


@routes.post("/tap")
def tap() -> dict[str, Any]:
    _simulation().tap(**body({"uid": fields.uid}))
    return look()


@routes.post("/turn")
def turn() -> dict[str, Any]:
    _simulation().turn(**body({"uid": fields.uid, "clockwise?": fields.boolean}))
    return look()


@routes.post("/crystal")
def crystal() -> dict[str, Any]:
    found, board = (
        body({"section?": fields.integer, "how?": fields.one_of(("lift", "away"))}),
        _simulation().board,
    )
    if len(found) != 1:
        raise Malformed("section_or_how", "Give either section or how.")
    if "section" in found:
        board.carry(found["section"])
    elif found["how"] == "lift":
        board.lift()
    else:
        board.take_away()
    return look()


@routes.post("/twist")
def twist() -> dict[str, Any]:
    _simulation().twist(**body({"section": fields.integer}))
    return look()


@routes.post("/button")
def press() -> dict[str, Any]:
    _simulation().hands.push(
        **body({"button": button, "how?": fields.one_of(("click", "hold", "down", "up"))})
    )
    return look()


@routes.post("/run")
def run() -> dict[str, Any]:
    _simulation().autoplay.run(
        **body({"job": fields.one_of(("deal", "play", "stop")), "pace_ms?": fields.between(0, 10_000)})
    )
    return look()
