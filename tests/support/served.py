"""The installed `boardside serve` as a process of its own, and a client for it."""

import json
import os
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

COMMAND = str(Path(sys.executable).with_name("boardside"))
KEY = "open-sesame"
SIMULATED = ("--reader", "sim", "--pins", "mock")


def until(condition, seconds=30):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return value


def command(*arguments, **options):
    return subprocess.run(
        [COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options
    )


class Answer(NamedTuple):
    status: int
    headers: object
    data: bytes

    @property
    def json(self):
        return json.loads(self.data)


class Client:
    """Needs `key` and `send`."""

    def request(self, method, path, body=None, key=True, headers=None):
        """`body` is bytes, or anything that JSON can hold. `key` is True for the table's, False for none."""
        sent = {"Authorization": f"Bearer {self.key if key is True else key}"} if key else {}
        if body is not None and not isinstance(body, bytes):
            body, sent["Content-Type"] = json.dumps(body).encode(), "application/json"
        return self.send(method, path, body, sent | (headers or {}))

    def call(self, method, path, body=None):
        answer = self.request(method, path, body)
        assert answer.status < 300, (answer.status, answer.data)
        return answer.json

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, body=None):
        return self.call("POST", path, body)

    def put(self, path, body=None):
        return self.call("PUT", path, body)

    @property
    def state(self):
        return self.get("/api/state")

    def wait(self, condition, seconds=30):
        """The first state for which `condition(state)` holds."""
        return until(lambda: condition(state := self.state) and state, seconds)

    def new_game(self, game, players=("North", "South"), actions=(), bots=None, **options):
        record = {
            "game": game,
            "players": list(players),
            "options": options,
            "actions": list(actions),
            "bots": bots,
        }
        return self.post("/api/games", record)

    def act(self, *actions):
        """Each action by a request of its own. Returns the last state."""
        state = self.state
        for action in actions:
            state = self.post("/api/actions", {"seq": state["seq"], "action": action})
        return state

    def undo(self):
        return self.post("/api/undo", {"seq": self.state["seq"]})


class Served(Client):
    """A context manager. `key=None` lets the table make its own; `before` goes in front of the command."""

    patience = 60
    """Seconds that a request may take."""

    def __init__(self, data, *flags, key=KEY, port=0, env=None, before=()):
        self.data, self.key = Path(data), key
        self.log = self.data.with_name(self.data.name + ".log")
        self._flags = [
            *([] if "--voice" in flags else ["--voice", "none"]),
            *flags,
            *(["--key", key] if key else []),
        ]
        self._env, self._before, self.port = {**os.environ, **(env or {})}, before, port

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()

    def start(self):
        """After a stop, it comes back on the same port."""
        arguments = ["serve", "--data", self.data, "--host", "127.0.0.1", "--port", self.port, *self._flags]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self._before, COMMAND, *map(str, arguments)],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=self._env,
            )
        if not (line := self.process.stdout.readline()):
            self.stop()
            raise AssertionError(self.log.read_text())
        self.url = line.split()[-1].rstrip("/")
        self.port = urlsplit(self.url).port
        if "--key" not in self._flags:
            self.key = (self.data / "key").read_text().strip()
        return self

    def stop(self, kill=False):
        (self.process.kill if kill else self.process.terminate)()
        try:
            if not self.process.stdout.closed:
                self.output = self.process.communicate(timeout=30)[0]
        finally:
            self.process.kill()

    def restart(self, kill=True):
        self.stop(kill)
        return self.start()

    def send(self, method, path, body, headers):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=self.patience)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    @contextmanager
    def events(self):
        """An iterator of the states on the event stream."""
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            connection.request("GET", "/api/events")
            with connection.getresponse() as response:
                yield (json.loads(line[5:]) for line in response if line.startswith(b"data:"))
