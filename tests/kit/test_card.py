"""The card that installs itself, as far as it can be tried without root. trial/card.sh tries the rest."""

import runpy
import subprocess
import sys

import pytest

if sys.platform != "linux":
    pytest.skip("the installer is for Linux", allow_module_level=True)

from systemd import netplan, releases
from systemd.environment import CHECKOUT
from systemd.machine import Machine
from tests.support.examples import write
from tests.support.pi import pack, project

VENDOR_DATA = CHECKOUT / "systemd/vendor-data"
FINDERS = {"boardside-main/companion/._a.py": "\0", "boardside-main/.DS_Store": "", "._boardside-main": ""}
LAYOUTS = {
    "a ZIP": lambda card: pack(card / "boardside-main (1).ZIP", project("1.0.0")),
    "a ZIP with no folder": lambda card: pack(card / "games.zip", project("1.0.0", "")),
    "Finder's ZIP": lambda card: pack(
        card / "a.zip", project("1.0.0") | FINDERS | {"__MACOSX/boardside-main/systemd/._install.sh": ""}
    ),
    "Safari's folder": lambda card: write(card, project("1.0.0") | FINDERS),
    "Windows' folder": lambda card: write(card, project("1.0.0", "boardside-main/boardside-main/")),
    "the folder's contents": lambda card: write(card, project("1.0.0", "")),
}


@pytest.fixture(scope="module")
def hook():
    return runpy.run_path(str(VENDOR_DATA))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_same_release_is_found_however_a_computer_leaves_it(tmp_path, hook, layout):
    card = write(
        tmp_path / "card", {"overlays/a.dtbo": "", "other.zip": "", **project("9.0.0", ".Trashes/501/")}
    )
    LAYOUTS[layout](card)
    ((release,), damaged), needed = releases.find(card), project("1.0.0", "")
    del needed["docs/a.md"]
    assert (release.version, damaged, len(hook["projects"](card))) == ("1.0.0", [], 1)
    assert release.files == {name: text.encode() for name, text in needed.items()}


def test_a_copy_that_was_cut_off_is_named(tmp_path):
    whole = pack(tmp_path / "boardside.zip", project("1.0.0")).read_bytes()
    (tmp_path / "boardside.zip").write_bytes(whole[:-100])
    write(tmp_path, {name: text for name, text in project("1.0.0").items() if "wiring" not in name})
    found, damaged = releases.find(tmp_path)
    assert (found, sorted(damaged)) == ([], ["boardside-main", "boardside.zip"])


def test_a_zip_unpacks_into_its_folder_alone(tmp_path):
    strays = ["boardside-main/companion/../../../out", f"boardside-main/{tmp_path}/out"]
    pack(tmp_path / "a.zip", project("1.0.0") | dict.fromkeys(strays, ""))
    releases.find(tmp_path)[0][0].unpack(tmp_path / "in/side")
    assert list(tmp_path.rglob("out")) == []


def test_a_card_with_no_project_says_so(tmp_path, hook, monkeypatch):
    monkeypatch.setattr("os.sync", lambda: None)
    assert hook["install"](tmp_path) == 0
    assert "Copy it here again" in (tmp_path / "boardside-status.txt").read_text()


def test_the_first_boot_loads_from_inside_a_zip_with_no_library(tmp_path, hook):
    files = {f"boardside-main/{name}": data for name, data in releases.read_folder(CHECKOUT).items()}
    pack(tmp_path / "boardside.zip", files)
    (inside,) = hook["projects"](tmp_path)
    code = "from systemd import first_boot, upgrade; print(first_boot.make_plan().reader, upgrade.__file__)"
    told = subprocess.check_output([sys.executable, "-BSc", code], env={"PYTHONPATH": str(inside)}, cwd="/")
    assert told.decode().split() == ["uart", f"{inside}/systemd/upgrade.py"]
    assert VENDOR_DATA.read_text().startswith("#cloud-boothook\n#!")


def test_the_wifi_is_taken_out_of_netplan_once(tmp_path):
    profile = "[connection]\ntype=wifi\n[wifi-security]\npsk=at-home-only\n"
    generated = "run/NetworkManager/system-connections/netplan-wlan0-Home.nmconnection"
    yaml = 'network:\n  wifis:\n    wlan0:\n      regulatory-domain: "DE"\n'
    write(tmp_path, {generated: profile, "etc/netplan/90-NM-1.yaml": yaml, "etc/cloud/cloud.cfg": ""})
    netplan.keep_connections(Machine(), root=tmp_path)
    (kept,) = tmp_path.glob("etc/NetworkManager/system-connections/*")
    assert (kept.read_text(), kept.stat().st_mode & 0o777) == (profile, 0o600)
    assert list(tmp_path.glob("etc/netplan/*.yaml")) == []
    assert "disabled" in next(tmp_path.glob("etc/cloud/cloud.cfg.d/*.cfg")).read_text()
    assert "regdom=DE" in next(tmp_path.glob("etc/modprobe.d/*.conf")).read_text()
    kept.write_text("changed by the owner")
    netplan.keep_connections(Machine(), root=tmp_path)
    assert kept.read_text() == "changed by the owner"


def test_a_network_that_is_not_all_network_managers_stays_as_it_is(tmp_path):
    names = ["run/NetworkManager/system-connections/netplan-a.nmconnection", "etc/netplan/a.yaml"]
    write(tmp_path, dict.fromkeys([*names, "run/systemd/network/10-netplan-eth0.network"], "a"))
    before = sorted(tmp_path.rglob("*"))
    netplan.keep_connections(Machine(), root=tmp_path)
    assert sorted(tmp_path.rglob("*")) == before
