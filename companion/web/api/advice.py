"""What the coach says: a hint for the game on the table, and the analysis of a finished one.

A request waits on the hub, where it holds no thread. It ends at its deadline, or when its phone leaves.
"""

import socket
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import gevent
from flask import Blueprint, request
from gevent.event import Event
from gevent.socket import wait_read

from companion.engine import Illegal
from companion.exports.timeline import Timeline
from companion.table.view import choice
from companion.web.api.replays import timeline_of
from companion.web.context import Unavailable, needs_key, number, on_hub, table
from companion.web.threads import in_turn, turns

T = TypeVar("T")
MAX_HINT_MS = 5000
HINT_SECONDS, ANALYSIS_SECONDS = 20, 60
"""The deadlines, with the wait for a turn. An analysis has time to start again in a new process."""
AT_ONCE = 4
"""Hints, and as many analyses. They share a process with the bots at the table."""

routes = Blueprint("advice", __name__, url_prefix="/api")


@routes.get("/hint")
@needs_key
@on_hub
def hint() -> dict[str, Any]:
    ms = min(number("ms", 200, 0, 10**18), MAX_HINT_MS)
    with _asking(HINT_SECONDS), turns(AT_ONCE):
        match = table().situation.require_match()
        if match.state.over:
            raise match.state.not_asked()
        advice = _thought(table().thinker.advise(match, "hard", ms))
    return choice(match.state, advice.action) | {"reason": advice.reason.json()}


@routes.get("/history/<int:game_id>/analysis")
@needs_key
@on_hub
def analysis(game_id: int) -> dict[str, Any]:
    running = table()

    def look_up() -> Timeline:
        timeline = timeline_of(game_id)
        if not (match := timeline.match).state.over:
            raise Illegal("not_finished", "The coach looks back at a game once it is over.")
        timeline.analysis = timeline.analysis or running.store.history.analysis(game_id, match.record)
        return timeline

    if kept := in_turn(look_up).analysis:
        return kept
    with _asking(ANALYSIS_SECONDS), turns(about=game_id):
        timeline = in_turn(look_up)  # a phone that asked first has had its answer by now
        if timeline.analysis:
            return timeline.analysis
        with turns(AT_ONCE, "thinking"):
            made = _thought(running.thinker.analyse(record := timeline.match.record))
        # With the timeline too, so that phones agree while the disk takes nothing.
        timeline.analysis = first = timeline.analysis or made
        running.writer.post(lambda: running.history.keep_analysis(game_id, record, first))
        return first


@contextmanager
def _asking(seconds: float) -> Iterator[None]:
    """Breaks off the block at the deadline, or when the phone leaves."""
    no_thought = Unavailable("no_thought", "The coach could not think just now. Try again.")
    watcher = gevent.spawn(_watch, request.environ.get("boardside.socket"), gevent.getcurrent(), no_thought)
    try:
        with gevent.Timeout(seconds, no_thought):
            yield
    except (CancelledError, RuntimeError) as error:
        raise no_thought from error
    finally:
        watcher.kill()


def _watch(connection: socket.socket | None, asker: Any, error: Exception) -> None:
    if connection:  # Flask's test client has none
        with suppress(OSError):
            wait_read(connection.fileno())
            if connection.recv(1, socket.MSG_PEEK):
                return  # its next request, so it is still there
        asker.throw(error)


def _thought(job: Future[T]) -> T:
    done, loop = Event(), gevent.get_hub().loop
    job.add_done_callback(lambda _: loop.run_callback_threadsafe(done.set))
    try:
        done.wait()
        return job.result()
    finally:
        job.cancel()
