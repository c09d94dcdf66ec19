"""Six phones that scrub replays as fast as they are answered, and a bot that never stops thinking.

They are a process of their own, which is told a server's port on each line of its input.
"""

import os
import random
import select
import subprocess
import sys
import threading
import time
import traceback
from collections import Counter
from contextlib import contextmanager
from http.client import HTTPResponse
from pathlib import Path

from benchmarks.phones import connect, request
from companion.bots.thinker import ANALYSIS_SECONDS

PHONES = 6


class Load:
    """`steps` and `seconds` tell, by port, how many steps of replays were served in how long."""

    def __init__(self, process):
        self._process, self._port, self._since = process, None, None
        self.steps, self.seconds = Counter(), Counter()

    def aim(self, port):
        """At that server alone from now on, or with 0 at none."""
        print(port, file=self._process.stdin, flush=True)
        served, now = int(self._process.stdout.readline()), time.monotonic()
        if self._port:
            assert served, "the load did not run"
            self.steps[self._port] += served
            self.seconds[self._port] += now - self._since
        self._port, self._since = port, now

    def rate(self, port):
        return self.steps[port] / self.seconds[port]


@contextmanager
def loading(matches, *tables):
    """Puts the finished matches, one for each phone, into the tables' empty histories."""
    for table in tables:
        for number, match in enumerate(matches, 1):
            assert table.post("/api/history", match.record.json())["id"] == number
    command = [sys.executable, "-m", __name__, *(str(len(match.record.actions)) for match in matches)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=Path(__file__).parents[1], text=True, **pipes) as process:
        load = Load(process)
        yield load
        load.aim(0)


def _answer(line):
    with HTTPResponse(line) as response:
        response.begin()
        body = response.read()
        assert response.status == 200, body


def _scrub(port, ended, served, game_id, length):
    chance = random.Random(game_id)
    with connect(port) as line:
        while not ended.is_set():
            line.sendall(request("GET", f"/api/history/{game_id}/replay/{chance.randint(0, length)}"))
            _answer(line)
            served[game_id] += 1


def _think(port, ended):
    """The coach's analysis is the hard bot's search, whatever stands on the table.

    Each is left before it is done, since a finished one is kept and costs no more thought.
    """
    while not ended.is_set():
        with connect(port) as line:
            line.sendall(request("GET", "/api/history/1/analysis"))
            ended.wait(ANALYSIS_SECONDS / 4)
            assert not select.select([line], [], [], 0)[0], "the coach is not thinking"


def _fail(error):
    traceback.print_exception(error.exc_value)
    os._exit(1)


def main(*lengths):
    threading.excepthook = _fail
    ended, served, threads = threading.Event(), Counter(), []
    for port in map(int, sys.stdin):
        ended.set()
        for thread in threads:
            thread.join()
        print(served.total(), flush=True)
        ended, served = threading.Event(), Counter()
        jobs = [(_scrub, served, *game) for game in enumerate(map(int, lengths), 1)] + [(_think,)]
        threads = [
            threading.Thread(target=job, args=(port, ended, *more), daemon=True)
            for job, *more in jobs
            if port
        ]
        for thread in threads:
            thread.start()


if __name__ == "__main__":
    main(*sys.argv[1:])
