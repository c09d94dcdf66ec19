"""The simulated table's pieces and buttons."""

from typing import TYPE_CHECKING, Any

from flask import Blueprint, abort, current_app

from companion.web.context import body

if TYPE_CHECKING:
    from companion.simulation.simulation import Simulation

routes = Blueprint("simulated", __name__, url_prefix="/api/sim")


def _simulation() -> "Simulation":
    simulation: Simulation = current_app.extensions["simulation"]
    return simulation


@routes.get("")
def look() -> dict[str, Any]:
    return _simulation().view()


@routes.post("/<name>")
def command(name: str) -> dict[str, Any]:
    offer = _simulation().commands.get(name) or abort(404)
    offer.make(**body(offer.fields))
    return look()
