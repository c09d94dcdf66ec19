"""Looking back: a past game step by step, and the log of the game on the table."""

from typing import Any

from flask import Blueprint

from companion.engine import Match, State
from companion.store.errors import NotFound
from companion.web.context import revealed, table

routes = Blueprint("replays", __name__, url_prefix="/api")


def saved(game_id: int) -> Match:
    return revealed(table().store.load(game_id).match)


@routes.get("/history/<int:game_id>/replay/<int:played>")
def step(game_id: int, played: int) -> dict[str, Any]:
    match = saved(game_id)
    return {"id": game_id, **match.view(), "played": played, **match.state_after(played).view()}


def _match() -> Match:
    if not (game := table().store.game):
        raise NotFound("no_game", "No game is running. Start one on the phone.")
    return game.match


def choice(before: State, action: dict[str, Any]) -> dict[str, Any]:
    return {"action": action, "say": before.describe(action).json()}


@routes.get("/log")
def log() -> dict[str, Any]:
    match = _match()
    shown = map(match.state.public, match.record.actions) if match.state.secret else match.record.actions
    entries = enumerate(zip(match.states(), shown, strict=False), 1)
    return {"actions": [{"number": n, **choice(before, action)} for n, (before, action) in entries]}


@routes.get("/log/<int:place>/choices")
def choices(place: int) -> dict[str, Any]:
    before = _match().state_after(place - 1)
    return {"choices": [choice(before, action) for action in before.legal()]}
