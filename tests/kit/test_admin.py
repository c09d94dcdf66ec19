"""Owning a Pi with no terminal: the table's routes, and the admin behind them."""

import json
import os
import shutil
import socket
import stat
import sys

import pytest

if sys.platform != "linux":
    pytest.skip("the admin is for Linux", allow_module_level=True)

from systemd import card, hotspot, networks, releases, sticks
from systemd.service import UNCLAIMED
from tests.support.examples import write
from tests.support.pi import SCAN, pack, project, running
from tests.support.rigged import Rigged
from tests.support.served import until


@pytest.fixture
def table(pi):
    with Rigged(pi.data, sensors=False) as rigged:
        yield rigged


@pytest.fixture
def stick(tmp_path):
    return write(tmp_path / "stick", {"photo.jpg": "dear"})


def claim(table, name="first"):
    answer = table.request("POST", "/api/pi/claim", {}, key=False, headers={"Idempotency-Key": name})
    assert answer.json["granted"] == (table.key in answer.headers.get("Set-Cookie", ""))
    return answer.json["granted"]


def enrol(table, count):
    return table.stickers("tutankhamun", *["6b"] * count)


def test_the_first_phone_alone_owns_a_new_table_even_if_its_reply_is_lost(pi, table):
    (pi.state / UNCLAIMED).touch()
    assert [claim(table, name) for name in ("first", "second", "", "first")] == [True, False, False, True]
    table.restart()
    assert not claim(table, "third")


def test_no_other_table_can_be_claimed(pi, table, tmp_path, monkeypatch):
    assert not claim(table)  # it was installed by hand
    (pi.state / UNCLAIMED).touch()
    enrol(table, 1)
    assert not claim(table)  # it has been used
    monkeypatch.delenv("BOARDSIDE_ADMIN")
    with Rigged(tmp_path / "laptop", sensors=False) as laptop:
        assert laptop.request("POST", "/api/pi/claim", {}, key=False).status == 404


def test_every_other_route_needs_the_key(table):
    rules = [rule for rule in table.app.url_map.iter_rules() if rule.rule.startswith("/api/pi")]
    asked = [(method, rule.rule) for rule in rules for method in rule.methods & {"GET", "POST"}]
    assert len(asked) > 5
    assert [path for method, path in asked if table.request(method, path, {}, key=False).status != 401] == [
        "/api/pi/claim"
    ]


@pytest.mark.parametrize(
    "line",
    [
        b"",
        b"[]",
        b"\xff",
        b'{"request": "read_card"}',
        b'{"request": ["status"]}',
        b'{"request": "backup"}',
        b'{"request": "backup", "id": 1}',
        b'{"request": "status", "more": ""}',
    ],
)
def test_the_admin_grants_nothing_but_its_requests(pi, line):
    assert stat.S_IMODE(pi.admin.socket.stat().st_mode) == 0o660
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(str(pi.admin.socket))
        connection.sendall(line + b"\n")
        assert json.loads(connection.recv(1000)) == {"error": "bad_request"}


def test_an_admin_that_is_down_is_one_sentence(pi, table):
    pi.admin.socket.unlink()
    assert table.request("GET", "/api/pi").json["code"] == "pi_silent"


def test_only_a_table_that_installed_itself_puts_its_key_on_the_card_and_not_into_the_status(pi):
    write(pi.data, {"key": "abcd-efgh\n"})
    pi.admin.write_card()
    assert list(pi.card.iterdir()) == []
    write(pi.state, {card.PROGRESS: "Boardside is installed."})
    pi.admin.write_card()
    status, secrets = ((pi.card / name).read_text() for name in (card.STATUS, card.KEY))
    assert "is installed" in status and "http://192.168.1.20:8080" in status
    assert [(each in secrets, each in status) for each in ("abcd-efgh", pi.password)] == [(True, False)] * 2


def joined(table, name, password):
    table.post("/api/pi/wifi", {"name": name, "password": password})
    return until(lambda: (wifi := table.get("/api/pi/wifi"))["attempt"]["state"] != "trying" and wifi)


def test_a_wrong_password_leads_back_to_the_hotspot_and_only_the_right_one_is_kept(pi, table):
    assert table.get("/api/pi/wifi")["hotspot"]["password"] == pi.password
    assert table.get("/api/pi/networks") == {"names": ["Home", "Café"]}
    wifi = joined(table, "Home", "mistyped")
    assert (wifi["attempt"], wifi["is_hotspot"]) == ({"name": "Home", "state": "failed"}, True)
    assert list(pi.root.glob("*/NetworkManager/*/wifi-*")) == []
    wifi = joined(table, "Home", "at-home-only")
    assert (wifi["attempt"]["state"], wifi["is_hotspot"], wifi["name"]) == ("joined", False, "Home")
    (kept,) = pi.root.glob("*/NetworkManager/*/wifi-*")
    assert (kept.parent, stat.S_IMODE(kept.stat().st_mode)) == (pi.profiles, 0o600)

    wifi = joined(table, "Home", "a guest's slip")
    assert (wifi["is_hotspot"], wifi["name"], "psk=at-home-only\n" in kept.read_text()) == (
        False,
        "Home",
        True,
    )


@pytest.mark.parametrize(
    ("name", "password", "code"),
    [
        ("", "at-home-only", "wifi_name"),
        ("ü" * 17, "at-home-only", "wifi_name"),
        ("Home\n[ipv4]", "at-home-only", "wifi_name"),
        ("Home", "short", "wifi_password"),
        ("Home", "at-home\nmode=ap", "wifi_password"),
        ("Home", "z" * 64, "wifi_password"),
    ],
)
def test_what_no_network_has_is_refused_before_the_wifi_is_cut(pi, table, name, password, code):
    assert table.request("POST", "/api/pi/wifi", {"name": name, "password": password}).json["code"] == code
    assert not (pi.root / "tried").exists()


def test_an_idle_hotspot_looks_for_a_known_network_ever_more_rarely_and_never_drops_a_phone(pi):
    write(pi.profiles, {"home": "uuid=home\nmode=infrastructure\npsk=the-old-one\n"})

    def tries(*times):
        write(pi.root, {"tried": ""})
        for now in times:
            pi.admin.networks.leave_idle_hotspot(now)
        return (pi.root / "tried").read_text().split()

    write(pi.root, {"scan": ""})
    assert tries(0) == []  # far from home
    write(pi.root, {"scan": SCAN})
    assert tries(0, 1) == ["home", hotspot.UUID]
    write(pi.root, {"phones": "Station 02:00", "router": "the-old-one"})
    assert tries(1e9) == []
    write(pi.root, {"phones": ""})
    assert tries(1e9, 2e9) == ["home"]


def test_a_scan_that_is_never_answered_does_not_keep_the_pi_a_hotspot(pi, monkeypatch):
    monkeypatch.setattr(networks, "SCAN_SECONDS", 1)
    write(pi.profiles, {"home": "uuid=home\nmode=infrastructure\npsk=at-home-only\n"})
    (pi.root / "scan").unlink()
    os.mkfifo(pi.root / "scan")
    pi.admin.networks.leave_idle_hotspot(0)
    assert pi.admin.wifi()["name"] == "Home"


def test_a_stick_gets_the_newest_backups_and_nothing_else_on_it_is_touched(pi, table, stick):
    pi.plug(stick)
    names = []
    for _ in range(sticks.KEPT + 2):
        enrol(table, 1)
        names.append(table.post("/api/backups")["name"])
        pi.look()
    (folder,) = (stick / sticks.FOLDER).iterdir()
    copies = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert (len(copies), copies[names[-1]]) == (sticks.KEPT, (pi.data / "backups" / names[-1]).read_bytes())
    assert ({*stick.iterdir()}, (stick / "photo.jpg").read_text()) == (
        {folder.parent, stick / "photo.jpg"},
        "dear",
    )
    assert not (pi.root / "run/boardside-admin/stick").exists()  # it is not left mounted


def test_a_new_table_offers_a_dead_ones_backup_and_never_pushes_it_out(
    pi, table, stick, tmp_path_factory, monkeypatch
):
    enrol(table, 85)
    table.post("/api/backups")
    pi.plug(stick)
    assert not table.get("/api/pi")["offers_restore"]
    with running(tmp_path_factory.mktemp("pi"), monkeypatch) as new, Rigged(new.data, sensors=False) as fresh:
        new.plug(stick)
        for _ in range(sticks.KEPT + 1):
            fresh.post("/api/backups")
            new.look()
        found = fresh.get("/api/pi")
        (old,) = (backup for backup in found["backups"] if not backup["own"])
        assert found["offers_restore"]
        fresh.post(f"/api/backups/{fresh.post('/api/pi/backups', {'id': old['id']})['name']}/restore")
        assert fresh.get("/api/tags")["tags"] == table.get("/api/tags")["tags"]
        assert not fresh.get("/api/pi")["offers_restore"]


def test_a_backup_that_is_torn_or_gone_or_was_never_listed_is_refused(pi, table, stick):
    write(stick / sticks.FOLDER, {"old/000000009-automatic.sqlite": "SQLite format 3\0"})
    pi.plug(stick)

    def refusal(backup):
        return table.request("POST", "/api/pi/backups", {"id": backup}).json["code"]

    assert [refusal("old/000000009-automatic.sqlite"), refusal("../photo.jpg")] == [
        "bad_backup",
        "not_on_stick",
    ]
    shutil.rmtree(stick)
    assert refusal("old/000000009-automatic.sqlite") == "not_on_stick"


def test_a_stick_that_cannot_serve_says_why_and_is_tried_again(pi, table, stick):
    enrol(table, 10)
    table.post("/api/backups")
    pi.plug(stick, mountpoint="/srv/films")
    assert table.get("/api/pi")["sticks"] == []
    pi.plug(stick, "ntfs")
    assert table.get("/api/pi")["sticks"] == ["format"]
    pi.pull(stick)
    write(stick, {sticks.FOLDER: "in the way"})
    pi.plug(stick)
    assert [table.get("/api/pi")[key] for key in ("sticks", "wants_download")] == [["unwritable"], True]
    (stick / sticks.FOLDER).unlink()
    pi.look(sticks.RETRY_SECONDS)
    assert [table.get("/api/pi")[key] for key in ("sticks", "wants_download")] == [[None], False]


def test_root_copies_neither_an_upload_nor_a_link_to_the_stick(pi, stick):
    write(pi.data, {"backups/000000002-uploaded.sqlite": "PK"})
    (pi.data / "backups/000000001-manual.sqlite").symlink_to(pi.profiles / hotspot.PROFILE.name)
    pi.plug(stick)
    assert [path.name for path in stick.rglob("*")] == ["photo.jpg"]


def test_with_no_stick_the_owner_is_reminded_until_a_fresh_backup_is_downloaded(table):
    def reminds(after_download=None):
        assert not after_download or table.request("GET", f"/api/backups/{after_download}").status == 200
        return table.get("/api/pi")["wants_download"]

    enrol(table, 9)
    stale = table.post("/api/backups")["name"]
    assert not reminds()
    enrol(table, 1)
    assert [reminds(), reminds(stale), reminds(table.post("/api/backups")["name"])] == [True, True, False]
    table.restart()
    assert not reminds()
    enrol(table, 10)
    assert reminds()


def test_only_a_release_that_is_neither_older_nor_known_is_offered(pi, table, stick):
    pack(pi.card / "boardside-main.zip", project("1.2.0"))
    write(pi.state, {"releases": releases.find(pi.card)[0][0].digest})
    pi.admin.read_card()
    pack(stick / "old.zip", project("1.1.9"))
    write(stick, {"boardside.zip": "PK half of it"})
    pi.plug(stick)
    assert [table.get("/api/pi")[key] for key in ("release", "damaged")] == [None, ["boardside.zip"]]
    for name, files in ("mended.zip", project("1.2.0", code="1")), ("new.zip", project("1.10.0")):
        pi.pull(stick)
        pack(stick / name, files)
        pi.plug(stick)
        assert table.get("/api/pi")["release"]["name"] == name


def test_an_upgrade_starts_only_once_confirmed_and_with_what_was_confirmed(pi, table, stick):
    pack(stick / "new.zip", project("2.0.0", code="confirmed"))
    pi.plug(stick)
    digest = table.get("/api/pi")["release"]["digest"]
    assert table.request("POST", "/api/pi/upgrade", {"digest": "another"}).json["code"] == "no_release"
    assert not (pi.root / "systemctl").exists()
    pack(stick / "new.zip", project("2.0.0", code="swapped"))
    assert table.post("/api/pi/upgrade", {"digest": digest})["upgrade"]["state"] == "running"
    assert (pi.state / "upgrade/new/companion/a.py").read_text() == "confirmed"
    assert table.request("POST", "/api/pi/upgrade", {"digest": digest}).json["code"] == "upgrading"
    assert (pi.root / "systemctl").read_text() == "--no-block start boardside-upgrade.service\n"
