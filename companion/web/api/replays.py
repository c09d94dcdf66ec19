"""Looking back: a past game step by step, and the record and the log of the game on the table."""

import json
from typing import Any

from flask import Blueprint, Response, current_app

from companion.exports.timeline import Timeline, Timelines
from companion.store.rows import trying
from companion.table.view import choice
from companion.web.context import on_table, revealed, table

routes = Blueprint("replays", __name__, url_prefix="/api")


def timeline_of(game_id: int) -> Timeline:
    """Of a game in the history that keeps no secret."""
    timeline: Timeline = current_app.extensions["timelines"].of_game(table().store, game_id)
    revealed(timeline.match)
    return timeline


def _on_table() -> Timeline:
    match = on_table()
    timelines: Timelines = current_app.extensions["timelines"]
    return timelines.get("table", id(match), lambda _: match)


@routes.get("/history/<int:game_id>/replay/<int:played>")
def step(game_id: int, played: int) -> dict[str, Any]:
    match = timeline_of(game_id).after(played)
    with trying(match.game.id):
        return match.view() | {"id": game_id}


@routes.get("/record")
def record() -> dict[str, Any]:
    return revealed(on_table()).record.json()


@routes.get("/log")
def log() -> Response:
    timeline = _on_table()
    if timeline.log is None:
        state, actions = timeline.match.state, timeline.match.record.actions
        steps = zip(timeline.states(), map(state.public, actions) if state.secret else actions, strict=False)
        # One by one: a single call of the encoder would hold every other thread up.
        entries = (json.dumps({"number": n, **choice(*step)}).encode() for n, step in enumerate(steps, 1))
        timeline.log = b'{"actions":[%b]}' % b",".join(entries)
    return Response(timeline.log, mimetype="application/json")


@routes.get("/log/<int:place>/choices")
def choices(place: int) -> dict[str, Any]:
    timeline = _on_table()
    before = timeline.after(place - 1).state
    # What is left to draw would tell what has been drawn.
    is_hidden = timeline.match.state.secret and before.asks in before.DEALT
    return {"choices": [] if is_hidden else [choice(before, action) for action in before.legal()]}
