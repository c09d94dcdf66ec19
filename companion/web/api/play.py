"""The game on the table."""

from collections.abc import Callable
from functools import partial
from secrets import token_hex
from typing import Any, TypeVar

from flask import Blueprint, Response, current_app, request

from companion import cards
from companion.engine import Game, Hold, Malformed, Press, Record, Tap, fields
from companion.engine.record import MAX_ACTIONS
from companion.games import GAMES, replay
from companion.sensors import uids
from companion.sensors.buttons import BUTTONS
from companion.sensors.commands import Start
from companion.sensors.task import Calibrated
from companion.table import pieces, setups
from companion.web.context import Unavailable, body, change, document, on_hub, state, table

T = TypeVar("T")

routes = Blueprint("play", __name__, url_prefix="/api")

_RUN = token_hex(8)
"""Tells a listener that the table has restarted, and may use the ids of its lines again."""


@routes.get("/state")
@on_hub
def current() -> Response:
    return state(table().feed.encoded)


@routes.get("/events")
@on_hub
def events() -> Response:
    stream = current_app.extensions["stream"]
    if stream.full:
        raise Unavailable("too_many_phones", "Too many phones are watching. Try again later.")
    chunked = request.environ["SERVER_PROTOCOL"] != "HTTP/1.0"
    return Response(
        stream.events(request.environ.get("boardside.socket"), chunked),
        mimetype="text/event-stream",
        headers={"Boardside-Run": _RUN, "X-Accel-Buffering": "no"},  # or nginx holds the events back
    )


@routes.get("/catalog")
def catalog() -> dict[str, Any]:
    return {
        "games": [_entry(game) for game in GAMES.values()],
        "last": table().store.settings.last,
        "cards": cards.all_cards(),
    }


def _entry(game: Game) -> dict[str, Any]:
    store, at = table().store, table().situation
    return {
        "id": game.id,
        "players": [game.players[0], game.players[-1]],
        "modes": list(game.modes),
        "offered": [
            mode for mode in game.modes if all(use.allows(mode, at) for use in game.uses(Calibrated))
        ],
        "mode": setups.last_mode(game, at),
        "levels": game.levels,
        "pieces": dict(game.pieces),
        "defaults": {players: game.defaults(players) for players in game.seats()},
        "board": store.settings.boards.get(game.id, {}),
        "of_board": game.board,
        "setup": store.settings.setups.get(game.id),
    }


@routes.post("/games")
def start() -> tuple[Response, int]:
    return change(table().obey, [Start(replay(Record.from_json(document())))]), 201


def _at(seq: int, job: Callable[[], T]) -> Callable[[], T]:
    """The job, if nothing has changed since the asker looked."""
    running = table()

    def checked() -> T:
        running.game.check_seq(seq)
        return job()

    return checked


@routes.post("/actions")
def act() -> Response:
    several = "actions" in fields.mapping("body", given := document())
    shape = (
        {"actions": fields.list_of(fields.mapping, 1, MAX_ACTIONS)} if several else {"action": fields.mapping}
    )
    found, running = fields.read(given, {"seq": fields.integer, **shape}), table()
    actions = found["actions"] if several else [found["action"]]
    return change(_at(found["seq"], lambda: running.game.play_by_phone(actions)))


@routes.post("/undo")
def undo() -> Response:
    found, running = body({"seq": fields.integer, "whole?": fields.boolean}), table()
    return change(_at(found["seq"], lambda: running.game.undo(found.get("whole", False))))


@routes.post("/gestures")
def gesture() -> Response:
    button = fields.one_of(BUTTONS)
    kinds = {"press?": button, "hold?": button, "tap?": pieces.piece, "tag?": uids.read}
    found, running = body({**kinds, "seq?": fields.integer}), table()
    seq = found.pop("seq", None)
    if len(found) != 1:
        raise Malformed("one_gesture", "Give exactly one of press, hold, tap and tag.")

    ((kind, subject),) = found.items()
    if kind == "tag":
        job = partial(running.hear_bridge, subject, running.now())
    elif kind == "tap":
        game, _, piece = subject.partition("/")
        job = partial(running.handle, Tap(piece, game=game))
    else:
        job = partial(running.handle, Press(subject) if kind == "press" else Hold(subject))
    return change(job if seq is None else _at(seq, job))


@routes.post("/corrections")
def correct() -> dict[str, Any]:
    flags = {"preview?": fields.boolean, "instead?": fields.boolean}
    answers = fields.list_of(fields.mapping, 0, MAX_ACTIONS)
    found = body({"seq": fields.integer, "change": fields.mapping, "answers?": answers, **flags})
    seq, running = found.pop("seq"), table()

    def make() -> dict[str, Any]:
        outcome = running.game.correct(**found)
        return outcome.reply | {"state": running.preview(outcome.match)}

    return running.ask(_at(seq, make))


@routes.post("/corrections/revert")
def revert() -> Response:
    return change(_at(body({"seq": fields.integer})["seq"], table().game.revert))
