"""What systemd sees: a watchdog that is fed only by a table that works, and a clean end."""

import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from tempfile import TemporaryDirectory

import pytest

from tests.store import games
from tests.store.helpers import DATABASE, backup_file, begin, run_sql, try_to_act
from tests.store.shim import HANGING
from tests.support.served import SIMULATED, Served, until

pytestmark = pytest.mark.slow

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


def test_a_large_restore_leaves_no_large_file_behind(served, tmp_path):
    before, small = begin(served), served.post("/api/backups")["name"]
    (path := tmp_path / "large").write_bytes(backup_file(served))
    run_sql(path, "CREATE TABLE ballast AS SELECT zeroblob(20000000)")
    large = served.put("/api/backups", path.read_bytes())["name"]
    assert served.post(f"/api/backups/{large}/restore")["played"] == before["played"]
    assert try_to_act(served).status == 200
    assert 20_000_000 < sum(file.stat().st_size for file in served.data.glob("boardside.*")) < 21_000_000
    served.post(f"/api/backups/{small}/restore")
    assert sum(file.stat().st_size for file in served.data.glob("boardside.*")) < 1_000_000


def test_the_watchdog_is_fed_while_a_restore_copies(shim, systemd, tmp_path):
    env = {"NOTIFY_SOCKET": systemd.getsockname(), "WATCHDOG_USEC": "200000"}
    table = Served(shim.root / "data", env=shim.env | env)
    table.log = tmp_path / "log"
    with table, ThreadPoolExecutor() as pool:
        before, name = begin(table), table.post("/api/backups")["name"]
        with shim.fault(HANGING):  # the copy's sync stands for a card that takes long over it
            restoring = pool.submit(table.post, f"/api/backups/{name}/restore")
            until(lambda: list(table.data.glob(".draft-*")))
            assert [heard(systemd) for _ in range(40)].count(FEED) >= 39  # more than a socket holds
            assert not restoring.done()
        assert restoring.result()["seq"] == before["seq"] + 1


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
