"""The data belongs to one server, one user, and no older release."""

import os
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from tests.store.helpers import DATABASE, begin, files_in, refusal, try_to_act
from tests.support.served import Served, command

LOCAL = ("--host", "127.0.0.1", "--port", 0)
UPGRADE = (
    "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute('PRAGMA user_version = 3'); "
)


@pytest.mark.parametrize("end", ["db.close()", "os._exit(0)"], ids=["closed", "in its log"])
@pytest.mark.slow
def test_a_newer_store_is_refused_untouched(served, end):
    begin(served)
    backup = served.data / "backups" / served.post("/api/backups")["name"]
    served.stop()
    subprocess.run([sys.executable, "-c", UPGRADE + end, served.data / DATABASE], check=True)
    before = files_in(served.data, "**/*")
    assert (DATABASE + "-wal" in before) == ("exit" in end)
    for arguments in ("serve", *LOCAL), ("backup",), ("restore", backup):
        assert "format 3, from a newer Boardside" in refusal(command(*arguments, "--data", served.data))
    assert files_in(served.data, "**/*") == before


def test_a_newer_backup_is_refused(table):
    before = begin(table)
    path = table.data / "backups" / (name := table.post("/api/backups")["name"])
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 3")
    assert table.request("PUT", "/api/backups", path.read_bytes()).json["code"] == "newer_store"
    assert table.request("POST", f"/api/backups/{name}/restore").json["code"] == "newer_store"
    assert table.state == before


@pytest.mark.slow
def test_a_second_server_is_refused_under_any_name_of_the_directory(served, tmp_path):
    begin(served)
    (tmp_path / "link").symlink_to(served.data)
    for name in (served.data, tmp_path / "link"):
        assert "already using" in refusal(command("serve", *LOCAL, "--data", name))
    assert try_to_act(served).status == 200
    assert command("address", "--data", served.data).returncode == 0


@pytest.mark.slow
def test_the_data_is_private_whatever_the_umask(tmp_path):
    lax = ("sh", "-c", 'umask 0; exec "$@"', "sh")
    with Served(tmp_path / "data", key=None, before=lax) as table:
        begin(table)
        file = table.request("GET", f"/api/backups/{table.post('/api/backups')['name']}").data
        table.post(f"/api/backups/{table.put('/api/backups', file)['name']}/restore")
        table.stop()
        (table.data / DATABASE).write_text("noise")
        begin(table.start())
        command("backup", tmp_path / "copy", "--data", table.data, umask=0, check=True)
        paths = [tmp_path / "copy", table.data, *table.data.rglob("*")]
        assert {"key", "running.json", DATABASE + "-wal", "damaged-1"} <= {path.name for path in paths}
        assert [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077] == []
        assert table.key.encode() not in (tmp_path / "copy").read_bytes()


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act for another user")
def test_what_sudo_makes_stays_the_owners(table):
    begin(table)
    table.stop()
    for path in (table.data, *table.data.rglob("*")):
        os.chown(path, 1234, 1234)
    for arguments in ("key", "--new"), ("backup",):
        command(*arguments, "--data", table.data, check=True)
    assert {path.stat().st_uid for path in table.data.rglob("*")} == {1234}
