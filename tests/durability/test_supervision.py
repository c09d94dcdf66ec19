"""What systemd sees: a watchdog that is fed only by a table that works, and a clean end."""

import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from tempfile import TemporaryDirectory

import pytest

from tests.durability import games
from tests.durability.helpers import DATABASE, begin, try_to_act
from tests.durability.shim import HANGING
from tests.served import SIMULATED, Served, until

FEED = b"WATCHDOG=1"


@pytest.fixture
def systemd():
    # Not in tmp_path: a socket's path must be short.
    with TemporaryDirectory() as directory, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.bind(f"{directory}/notify")
        yield line


def heard(systemd, seconds=30):
    systemd.settimeout(seconds)
    try:
        return systemd.recv(100)
    except TimeoutError:
        return None


def test_a_stuck_table_does_not_feed_the_watchdog(shim, systemd, tmp_path):
    env = {"NOTIFY_SOCKET": systemd.getsockname(), "WATCHDOG_USEC": "200000"}
    table = Served(shim.root / "data", env=shim.env | env)
    table.log = tmp_path / "log"
    with table, ThreadPoolExecutor() as pool:
        assert [heard(systemd) for _ in range(3)] == [b"READY=1", FEED, FEED]
        before = begin(table)
        with shim.fault(HANGING):
            stuck = pool.submit(try_to_act, table)
            until(lambda: heard(systemd, 2) is None)
            assert table.state["seq"] == before["seq"]  # the scoreboard is up, and promises nothing
            assert not stuck.done()
        assert stuck.result().status == 200
        assert heard(systemd) == FEED


def test_systemd_hears_of_the_start_and_the_end(systemd, tmp_path):
    with Served(tmp_path / "data", env={"NOTIFY_SOCKET": systemd.getsockname()}):
        assert heard(systemd) == b"READY=1"
    assert heard(systemd) == b"STOPPING=1"


def test_sigterm_ends_the_streams_silences_the_buzzer_and_releases_the_pins(tmp_path):
    match = games.tutankhamun(1)
    probe = (sys.executable, f"{__file__.rpartition('/')[0]}/probe.py")
    with Served(tmp_path / "data", *SIMULATED, before=probe) as table, ExitStack() as stack:
        table.post("/api/games", match.undo().record.json())
        streams = [stack.enter_context(table.events()) for _ in range(6)]
        table.act(match.record.actions[-1])
        until(lambda: table.get("/api/sim")["led"])  # it is lit while a note of the long tune sounds
        table.stop()
        assert table.process.returncode == 0
        assert all(list(stream)[-1]["over"] for stream in streams)
    left = json.loads(table.output.splitlines()[-1])
    assert not any(left.values()), left
    assert not (table.data / f"{DATABASE}-wal").exists()
