"""The server under crowds: of connections, of lagging phones, and of questions to the coach."""

import json
import socket
import sys
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPResponse
from threading import Event, Thread

import gevent
import psutil
import pytest

from companion.network import sockets
from companion.web import server
from companion.web.api import advice
from companion.web.stream import MAX_PHONES, Subscriber
from tests.bots.helpers import shuffled
from tests.support.plays import at_random
from tests.support.served import KEY, Served, until

OPENING = shuffled(0)
FINISHED = at_random(OPENING, 0)
QUESTIONS = "/api/hint?ms=5000", "/api/history/1/analysis"


class Listening(Served):
    """The real server on a thread of this process, in front of a table that the test can reach into."""

    def __init__(self, rigged):
        self.key, self.app, self.table = rigged.key, rigged.app, rigged.app.extensions["table"]
        self._up, self._down = Event(), Event()
        self._thread = Thread(target=self._serve, daemon=True)

    def _serve(self):
        with sockets.listen("127.0.0.1", 0) as listener, server.serving(self.app, listener):
            self.port, self.pool = listener.getsockname()[1], gevent.get_hub().threadpool
            self._up.set()
            while not self._down.is_set():
                gevent.sleep(0.02)
        gevent.get_hub().destroy(destroy_loop=True)

    def __enter__(self):
        self._thread.start()
        assert self._up.wait(30)
        return self

    def __exit__(self, *_):
        self._down.set()
        self._thread.join(30)


@pytest.fixture
def web(bare):
    bare.post("/api/history", FINISHED.record.json())
    bare.post("/api/games", OPENING.record.json())
    with Listening(bare) as listening:
        yield listening


def request(path):
    return f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {KEY}\r\n\r\n".encode()


def asking(table, *paths):
    line = socket.create_connection(("127.0.0.1", table.port), 60)
    line.sendall(b"".join(map(request, paths)))
    return line


def answer(line):
    with HTTPResponse(line) as response:
        response.begin()
        return response.status, json.loads(response.read())


@contextmanager
def writer_held(table):
    started, released = Event(), Event()
    table.writer.post(lambda: started.set() or released.wait(60))
    assert started.wait(60)
    try:
        yield
    finally:
        released.set()


def worker():
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            if "companion.bots.worker" in child.cmdline():
                return child
    return None


def test_a_crowd_at_a_hung_writer_takes_one_thread_and_the_scoreboard_stays_up(web):
    with ExitStack() as stack, writer_held(web.table):
        for _ in range(60):
            stack.enter_context(asking(web, "/api/join/ticket"))
        assert web.state["played"] == len(OPENING.record.actions)
        assert web.request("GET", "/static/lib/api.js").status == 200
        assert web.get("/api/history/1/replay/80")["played"] == 80
        until(lambda: len(web.pool) <= 1)  # the last request's thread may still be finishing


def test_a_connection_is_used_again_and_requests_may_follow_at_once(web):
    with closing(HTTPConnection("127.0.0.1", web.port, timeout=60)) as connection:
        for _ in range(3):
            connection.request("GET", "/api/state")
            assert json.load(connection.getresponse()) == web.state
    with asking(web, "/api/state", "/api/hint?ms=1", "/api/state") as line, line.makefile("rb") as lines:
        statuses = (text for text in lines if b"HTTP/1.1 " in text)
        assert all(b" 200 OK" in next(statuses) for _ in range(3))


def test_requests_beyond_the_limit_wait_their_turn(web, monkeypatch):
    monkeypatch.setattr(server, "MAX_REQUESTS", 2)
    with ExitStack() as stack:
        lines = [stack.enter_context(asking(web, "/api/players")) for _ in range(20)]
        assert [answer(line)[0] for line in lines] == [200] * 20


def test_abandoned_questions_hold_no_thread_and_end_with_their_phones(web, monkeypatch):
    monkeypatch.setattr(advice, "MAX_HINT_MS", 10**9)
    monkeypatch.setattr(advice, "HINT_SECONDS", 600)
    monkeypatch.setattr(advice, "AT_ONCE", 1)
    with ExitStack() as stack:
        for path in (f"/api/hint?ms={10**9}", QUESTIONS[1]) * 16:
            stack.enter_context(asking(web, path))
        thinking = until(worker)
        until(lambda: thinking.num_threads() == 3)
        until(lambda: len(web.pool) == 0)
        assert web.act(OPENING.state.legal()[0])["played"] == web.undo()["played"] + 1
    until(lambda: thinking.num_threads() == 1)
    assert web.get("/api/hint?ms=1")["action"] in OPENING.state.legal()


def test_questions_have_deadlines(web, monkeypatch):
    web.get("/api/hint?ms=1")
    until(worker).suspend()
    monkeypatch.setattr(advice, "HINT_SECONDS", 0.1)
    monkeypatch.setattr(advice, "ANALYSIS_SECONDS", 0.1)
    assert [web.request("GET", path).json["code"] for path in QUESTIONS] == ["no_thought"] * 2


def test_lagging_phones_share_one_copy_of_the_state():
    state = bytes(3_000_000)
    with ExitStack() as stack:
        pairs = [[*map(stack.enter_context, socket.socketpair())] for _ in range(5)]
        phones = [Subscriber(ours, True) for ours, _ in pairs]
        for phone in phones:
            phone.show(state)
        assert all(0 < len(phone.unsent) < len(state) for phone in phones)
        assert len({id(phone.unsent.obj) for phone in phones}) == 1


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="sets the limit on open files")
@pytest.mark.parametrize("hard", [4096, 1024])
def test_500_phones_with_six_idle_connections_each(tmp_path, hard):
    """With 4,096 files all stay open. With a hard limit of 1,024, the idlest make room."""
    psutil.Process().rlimit(psutil.RLIMIT_NOFILE, (psutil.Process().rlimit(psutil.RLIMIT_NOFILE)[1],) * 2)
    with ExitStack() as stack:
        table = stack.enter_context(Served(tmp_path / "data", before=["prlimit", f"--nofile=1024:{hard}"]))
        streams, idle = [], []
        for _ in range(MAX_PHONES):
            idle += [stack.enter_context(asking(table)) for _ in range(5)]
            idle.append(stack.enter_context(asking(table, "/api/state")))
            assert answer(idle[-1])[0] == 200
            streams.append(stack.enter_context(table.events()))
            assert next(streams[-1])["game"] is None
        table.new_game("kobolde")
        assert all(any(state["game"] for state in stream) for stream in streams)
        assert table.request("GET", "/api/events").json["code"] == "too_many_phones"
        assert table.request("GET", "/static/lib/api.js").status == 200
        for line in (idle[0], idle[5]) if hard > 1024 else idle[-2:]:
            line.sendall(request("/api/state"))
            assert answer(line)[1]["game"] == "kobolde"


def test_the_coach_thinks_once_for_all_phones_until_the_game_changes(web, bare, monkeypatch):
    asked, analyse = [], web.table.thinker.analyse
    monkeypatch.setattr(web.table.thinker, "analyse", lambda it: asked.append(it) or analyse(it, None, 0.1))
    with ExitStack() as stack:
        lines = [stack.enter_context(asking(web, QUESTIONS[1])) for _ in range(3)]
        first, *others = map(answer, lines)
    assert (first[0], others, len(asked)) == (200, [first, first], 1)
    web.post("/api/players/rename", {"from": "North", "to": "Up"})
    renamed = web.get(QUESTIONS[1])
    assert renamed["players"] == ["Up", "South"]
    bare.skip(0)
    assert bare.restart().get(QUESTIONS[1]) == renamed
