"""A disk that is full or read-only refuses a change, and takes it later with no restart."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.store.conftest import need
from tests.store.helpers import DATABASE, TAG, begin, refusal, take, try_to_act
from tests.store.shim import READ_ONLY
from tests.support.served import COMMAND, SIMULATED, Served, command, until

pytestmark = pytest.mark.slow

UNSHARE = ("unshare", "--user", "--map-root-user", "--mount")


class SmallDisk:
    """A tmpfs in a mount namespace of its own, which `holder` keeps alive."""

    def __init__(self, path, holder):
        self.path = path
        self.enter = ("nsenter", "--target", str(holder.pid), "--user", "--mount", "--preserve-credentials")
        self.inside = Path(f"/proc/{holder.pid}/root{path}")
        self.table = Served(path / "data", *SIMULATED, before=self.enter)

    def run(self, *arguments):
        return subprocess.run(
            [*self.enter, *map(str, arguments)], capture_output=True, text=True, timeout=120
        )

    @contextmanager
    def full(self):
        with pytest.raises(OSError, match="No space"):
            (self.inside / "ballast").write_bytes(bytes(5_000_000))
        yield
        (self.inside / "ballast").unlink()

    @contextmanager
    def read_only(self):
        self.run("mount", "-o", "remount,ro,bind", self.path).check_returncode()
        yield
        self.run("mount", "-o", "remount,rw,bind", self.path).check_returncode()


@pytest.fixture
def disk(tmp_path):
    reason = "it takes Linux and user namespaces to mount a small disk"
    need(shutil.which("unshare") and shutil.which("nsenter"), reason)
    (path := tmp_path / "card").mkdir()
    script = 'mount -t tmpfs -o size=4m tmpfs "$0" && echo mounted && exec cat'
    with subprocess.Popen([*UNSHARE, "sh", "-c", script, path], stdin=-1, stdout=-1) as holder:
        need(holder.stdout.readline(), reason)
        yield SmallDisk(path, holder)


def tap(table):
    table.post("/api/sim/tap", {"uid": TAG})
    return table.state


def assert_refuses_and_stays_up(table, before, words):
    with table.events() as events:
        assert next(events)["seq"] == before["seq"]
        answer = try_to_act(table)
        assert answer.status == 507
        assert words in answer.json["error"]
        assert next(state for state in events if state["parts"]["store"])["seq"] == before["seq"]
    assert table.request("PUT", "/api/tags/04B1B2B3", {"piece": "tutankhamun/8a"}).status == 507
    state = tap(table)
    assert (state["notice"]["tone"], state["notice"]["code"]) == ("refused", answer.json["code"])
    assert (state["seq"], state["played"]) == (before["seq"], before["played"])
    assert table.get("/api/history")["games"][0]["played"] == before["played"]
    assert table.request("GET", "/").status == 200


def assert_plays_on(table, before):
    assert tap(table)["played"] == before["played"] + 1
    state = table.act(take("8c"))
    assert (state["seq"], state["parts"]["store"], state["rescue"]) == (before["seq"] + 2, None, None)
    assert table.restart().state["played"] == before["played"] + 2


def test_a_disk_fills_up_during_a_game(disk):
    with disk.table as table:
        before = begin(table)
        with disk.full():
            assert_refuses_and_stays_up(table, before, "the disk is full")
            assert table.request("POST", "/api/backups").status == 507
            assert table.request("PUT", "/api/backups", bytes(100_000)).status == 507
        assert not list(disk.inside.rglob(".draft-*"))
        assert_plays_on(table, before)


def test_play_goes_on_with_3_mb_free(disk):
    with disk.table as table:
        begin(table)
        free = shutil.disk_usage(disk.inside).free
        (disk.inside / "ballast").write_bytes(bytes(free - 3_000_000))
        for _ in range(200):
            table.act(take("8c"))
            table.undo()
        assert shutil.disk_usage(disk.inside).free > 1_500_000


def test_deleting_backups_makes_room_on_a_full_disk(disk):
    with disk.table as table:
        before = begin(table)
        names = [table.post("/api/backups")["name"] for _ in range(3)]
        with disk.full():
            assert try_to_act(table).status == 507
            for name in names:
                table.call("DELETE", f"/api/backups/{name}")
            assert_plays_on(table, before)


def test_a_disk_turns_read_only_during_a_game(shim, tmp_path):
    table = Served(shim.root / "data", *SIMULATED, env=shim.env)
    table.log = tmp_path / "log"
    with table:
        before = begin(table)
        with shim.fault(READ_ONLY):
            assert_refuses_and_stays_up(table, before, "read-only")
        assert_plays_on(table, before)


def test_a_quota_is_reached_during_a_game(tmp_path):
    need(sys.platform == "linux", "only Linux sets the limits of another process")
    from resource import RLIMIT_FSIZE, prlimit

    with Served(tmp_path / "data", *SIMULATED) as table:
        before = begin(table)
        limits = prlimit(table.process.pid, RLIMIT_FSIZE)
        prlimit(table.process.pid, RLIMIT_FSIZE, (4096, limits[1]))
        assert_refuses_and_stays_up(table, before, "full")
        prlimit(table.process.pid, RLIMIT_FSIZE, limits)
        assert_plays_on(table, before)


@pytest.mark.parametrize("killed", [False, True], ids=["stopped", "killed"])
@pytest.mark.parametrize(("fault", "words"), [("full", "full"), ("read_only", "read-only")])
def test_the_table_starts_on_such_a_disk(disk, fault, words, killed):
    with disk.table as table:
        before = begin(table)
        table.stop(killed)
        with getattr(disk, fault)():
            assert_refuses_and_stays_up(table.start(), before, words)
        until(lambda: disk.run(COMMAND, "address", "--data", table.data).returncode == 0)
        assert_plays_on(table, before)


def test_the_table_starts_on_files_that_it_may_not_write(disk):
    # With no capabilities, the namespace's root is bound by permissions like any user.
    before = (*disk.enter, "setpriv", "--bounding-set=-all", "--inh-caps=-all")
    with Served(disk.path / "data", *SIMULATED, before=before) as table:
        state = begin(table)
        table.stop()
        (disk.inside / "data" / DATABASE).chmod(0o400)
        assert_refuses_and_stays_up(table.start(), state, "read-only")
        (disk.inside / "data" / DATABASE).chmod(0o600)
        assert_plays_on(table, state)


@pytest.mark.parametrize("fault", ["full", "read_only"])
def test_damage_on_such_a_disk_is_set_aside_once_it_can_be(disk, fault):
    with disk.table as table:
        before = begin(table)
        name = table.post("/api/backups")["name"]
        table.stop()
        (disk.inside / "data" / DATABASE).write_bytes(b"noise")
        with getattr(disk, fault)():
            assert table.start().state["rescue"] == {"backup": name}
            assert table.request("POST", f"/api/backups/{name}/restore").status == 507
        state = table.post(f"/api/backups/{name}/restore")
        assert state["played"] == before["played"]
        assert state["seq"] > before["seq"]
        assert [path.read_bytes() for path in disk.inside.glob(f"data/damaged-*/{DATABASE}")] == [b"noise"]


@pytest.mark.parametrize(("fault", "words"), [("full", "full"), ("read_only", "ead-only")])
def test_a_first_start_on_such_a_disk_says_why_it_cannot(disk, fault, words):
    with getattr(disk, fault)():
        assert words in refusal(disk.run(COMMAND, "serve", "--data", disk.table.data, "--host", "127.0.0.1"))
    with disk.table as table:
        assert (table.state["seq"], table.state["rescue"]) == (0, None)


def test_a_key_that_cannot_be_saved_leaves_the_old_one(shim, tmp_path):
    table = Served(shim.root / "data", key=None, env=shim.env)
    table.log = tmp_path / "log"
    with table:
        with shim.fault(READ_ONLY):
            assert table.request("POST", "/api/key").status == 507
        assert table.get("/api/access")["has_key"]
        assert command("key", "--data", table.data).stdout.strip() == table.key
