"""What the coach says: a hint for the game on the table, and the analysis of a finished one."""

from concurrent.futures import CancelledError, Future
from typing import Any, TypeVar

from flask import Blueprint

from companion.engine import Illegal
from companion.web.api.replays import choice, saved
from companion.web.context import Unavailable, needs_key, number, table

T = TypeVar("T")
MAX_HINT_MS = 5000

routes = Blueprint("advice", __name__, url_prefix="/api")


@routes.get("/hint")
@needs_key
def hint() -> dict[str, Any]:
    ms, match = min(number("ms", 200, 0, 10**18), MAX_HINT_MS), table().match
    if match.state.over:
        raise match.state.not_asked()
    advice = thought(table().thinker.advise(match.record, "hard", ms))
    return choice(match.state, advice.action) | {"reason": advice.reason.json()}


@routes.get("/history/<int:game_id>/analysis")
@needs_key
def analysis(game_id: int) -> dict[str, Any]:
    match = saved(game_id)
    if not match.state.over:
        raise Illegal("not_finished", "The coach looks back at a game once it is over.")
    return thought(table().thinker.analyse(match.record))


def thought(job: Future[T]) -> T:
    try:
        return job.result()
    except (CancelledError, RuntimeError) as error:
        raise Unavailable("no_thought", "The coach could not think just now. Try again.") from error
