"""What of the installer can be tried without root. trial/run.sh tries the whole of it."""

import configparser
import os
import re
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from companion.network.probes import HOSTS
from systemd import hotspot, piper, portal, wifi
from systemd.boot import set_interfaces
from systemd.environment import CHECKOUT, fingerprint
from systemd.installer import PACKAGES
from systemd.machine import InstallError, Machine
from tests.support.examples import write
from wiring.plan import make_plan

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")

UNIT = CHECKOUT / "systemd/boardside.service"
CONFIG = b"# Caf\xe9\r\ndtparam=audio=on\n[cm4]\notg_mode=1\n"
CMDLINE = b"console=serial0,115200 console=tty1 root=PARTUUID=1-02 rootwait\n"


@pytest.fixture
def boot(tmp_path):
    (tmp_path / "config.txt").write_bytes(CONFIG)
    (tmp_path / "cmdline.txt").write_bytes(CMDLINE)
    return tmp_path


def connect(boot, reader, machine=None):
    return set_interfaces(machine or Machine(), make_plan({"reader": {"connection": reader}}), boot)


def contents(boot):
    return {path.name: path.read_bytes() for path in boot.iterdir()}


def settings_on(model, boot):
    """The lines of config.txt that a Pi with this filter obeys."""
    obeys, lines = True, []
    for line in (boot / "config.txt").read_text("latin-1").splitlines():
        if line.startswith("["):
            obeys = line in ("[all]", f"[{model}]")
        elif obeys and not line.startswith("#"):
            lines.append(line)
    return lines


@pytest.mark.parametrize(
    ("model", "uart"),
    [
        ("pi0", "enable_uart=1"),
        ("pi3", "enable_uart=1"),
        ("pi4", "enable_uart=1"),
        ("pi5", "dtoverlay=uart0-pi5"),
    ],
)
def test_each_model_gets_its_uart_and_loses_its_serial_console(boot, model, uart):
    assert connect(boot, "uart")
    assert settings_on(model, boot) == ["dtparam=audio=on", "dtparam=spi=on", "dtparam=i2c_arm=on", uart]
    assert (boot / "cmdline.txt").read_bytes() == b"console=tty1 root=PARTUUID=1-02 rootwait\n"


@pytest.mark.parametrize("settings", [{"tray": {"connection": "none"}}, {"signals": {"led": 3}}])
def test_i2c_stays_off_where_the_plan_rules_a_tray_out(boot, settings):
    set_interfaces(Machine(), make_plan(settings), boot)
    assert settings_on("pi4", boot) == ["dtparam=audio=on", "dtparam=spi=on", "enable_uart=1"]


@pytest.mark.parametrize("reader", ["i2c", "spi", "uart:/dev/ttyUSB0"])
def test_another_connection_gives_the_serial_console_back(boot, reader):
    connect(boot, "uart")
    assert connect(boot, reader)
    assert settings_on("pi4", boot) == ["dtparam=audio=on", "dtparam=spi=on", "dtparam=i2c_arm=on"]
    assert (boot / "cmdline.txt").read_bytes() == CMDLINE


def test_a_second_run_changes_nothing_and_removal_restores_every_byte(boot):
    before = contents(boot)
    connect(boot, "uart")
    assert not connect(boot, "uart")
    assert set_interfaces(Machine(), None, boot)
    assert contents(boot) == before


def test_lines_that_the_owner_added_later_keep_their_meaning(boot):
    connect(boot, "uart")
    with (boot / "config.txt").open("a") as config:
        config.write("arm_boost=1\n")
    assert not connect(boot, "uart")
    set_interfaces(Machine(), None, boot)
    assert settings_on("pi4", boot) == ["dtparam=audio=on", "arm_boost=1"]


def test_a_console_at_the_end_of_the_line_is_found_and_the_line_stays_one(boot):
    (boot / "cmdline.txt").write_text("console=tty1 rootwait console=ttyAMA0,9600n8\n")
    connect(boot, "uart")
    assert (boot / "cmdline.txt").read_text().split(" ") == ["console=tty1", "rootwait", "\n"]


def test_a_damaged_block_is_refused_untouched(boot):
    connect(boot, "uart")
    (boot / "config.txt").write_bytes(contents(boot)["config.txt"].replace(b"# Boardside: to here", b""))
    before = contents(boot)
    with pytest.raises(InstallError, match="lost their last one"):
        connect(boot, "spi")
    assert contents(boot) == before


def test_a_dry_run_tells_the_change_and_does_not_make_it(boot, capsys):
    before = contents(boot)
    connect(boot, "uart", Machine(dry_run=True))
    assert f"would write {boot}/cmdline.txt" in capsys.readouterr().out
    assert contents(boot) == before


def test_the_hotspot_has_a_private_password_of_its_own_and_keeps_it(tmp_path):
    password = hotspot.write_profile(Machine(), tmp_path / "one")
    profile = configparser.ConfigParser()
    profile.read(tmp_path / "one")
    assert profile["wifi-security"]["psk"] == password
    assert len(password) >= 12
    assert stat.S_IMODE((tmp_path / "one").stat().st_mode) == 0o600
    assert hotspot.write_profile(Machine(), tmp_path / "one") == password
    assert hotspot.write_profile(Machine(), tmp_path / "another") != password


def test_an_older_hotspot_gains_the_address_for_probes_and_keeps_the_owners_changes(tmp_path):
    older = "[wifi]\nssid=Cabin\n[wifi-security]\npsk=our-own\n[ipv4]\naddress1=10.42.0.1/24\nmethod=shared\n"
    route = "route1=192.0.2.1/32\nroute1_options=table=255,type=local\n"
    path = write(tmp_path, {"profile": older}) / "profile"
    assert [hotspot.write_profile(Machine(), path) for _ in range(2)] == ["our-own"] * 2
    assert path.read_text() == older.replace("address1", f"{route}address1")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_each_probe_is_sent_to_an_address_that_the_pi_has_and_listens_on(tmp_path):
    answers = dict(re.findall(r"(?m)^address=/(.+)/(.+)$", portal.answers()))
    assert tuple(answers) == HOSTS
    hotspot.write_profile(Machine(), tmp_path / "profile")
    owned = re.findall(r"(?m)^(?:address|route)1=(.+)/", (tmp_path / "profile").read_text())
    assert set(answers.values()) <= set(owned)
    assert re.findall(r"ListenStream=(.+):80\n", UNIT.with_name(portal.SOCKET.name).read_text()) == owned
    assert f"\nWants={portal.SOCKET.name}\n" in UNIT.read_text()


def test_what_the_manual_copies_is_enough_though_it_came_from_windows(tmp_path):
    manual = (CHECKOUT / "docs/running.md").read_text("utf-8")
    for name in re.search(r"scp -r (.+) YOUR_USER@", manual)[1].split():
        for path in filter(Path.is_file, (CHECKOUT / name, *(CHECKOUT / name).rglob("*"))):
            data = path.read_bytes()
            copied = data if b"\0" in data else data.replace(b"\n", b"\r\n")
            write(tmp_path / "boardside", {path.relative_to(CHECKOUT): copied})
    assert wheel_of(tmp_path / "boardside") == wheel_of(CHECKOUT)
    command = re.search(r"(?m)^ +sudo (.+install.sh)$", manual)[1].split()
    done = subprocess.run([*command, "--dry-run", "--hotspot", "DE"], capture_output=True, cwd=tmp_path)
    if b"needs Python 3.11" in done.stderr:
        pytest.skip("the system's Python is too old")
    assert (done.returncode, done.stderr, f"would write {portal.ANSWERS}" in done.stdout.decode()) == (
        0,
        b"",
        True,
    )


def wheel_of(folder):
    builder = WheelBuilder(str(folder))
    files = sorted(file.distribution_path for file in builder.recurse_included_files())
    return files, builder.metadata.core.license_files, builder.metadata.core.readme.splitlines()


def test_a_changed_source_asks_for_a_new_environment_and_a_changed_doc_does_not(tmp_path):
    (tmp_path / "companion").mkdir()
    (tmp_path / "companion/page.js").write_text("1")
    before = fingerprint(tmp_path)
    (tmp_path / "README.md").write_text("Words")
    assert fingerprint(tmp_path) == before
    (tmp_path / "companion/page.js").write_text("2")
    assert fingerprint(tmp_path) != before


def installer(*options):
    """-S: with none of the project's libraries, as on a fresh Pi."""
    command = [sys.executable, "-S", "-m", "systemd.installer", "--dry-run", *options]
    return subprocess.run(command, capture_output=True, text=True, cwd=CHECKOUT)


def test_the_whole_dry_run_needs_no_root_and_no_library():
    done = installer("--hotspot", "de")
    assert done.returncode == 0, done.stderr
    assert "would run systemctl restart boardside.service" in done.stdout
    assert "would run nmcli connection reload" in done.stdout


def test_espeak_is_the_voice_unless_one_option_asks_for_piper():
    assert ("piper" in installer().stdout) == piper.HOME.exists()
    assert {"espeak-ng", "alsa-utils"} <= set(PACKAGES)
    assert re.findall(r"download-dir \S+ (..)_", installer("--piper").stdout) == ["en", "de", "ru"]


def test_a_folder_of_voices_needs_no_download_but_each_voices_settings(tmp_path):
    write(tmp_path, {"ru_RU-denis-medium.onnx": "", "notes.txt": ""})
    assert "ru_RU-denis-medium.onnx.json must lie beside" in installer("--piper", tmp_path).stderr
    write(tmp_path, {"ru_RU-denis-medium.onnx.json": ""})
    told = installer("--piper", tmp_path).stdout
    assert (str(tmp_path) in told, "download" in told) == (True, False)
    twice = installer("--piper", tmp_path, "ru_RU-irina-medium")
    assert (twice.stdout, "A language has one voice" in twice.stderr) == ("", True)


def test_piper_is_for_a_pi_with_1_gb_and_not_for_a_zero(tmp_path):
    write(tmp_path, {"3": "MemTotal:         928000 kB", "zero": "MemTotal:         426000 kB"})
    piper.check_memory(tmp_path / "3")
    with pytest.raises(InstallError, match="this one has 416 MB"):
        piper.check_memory(tmp_path / "zero")


def test_root_waits_for_the_file_that_the_table_may_create():
    [request] = re.findall(r"BOARDSIDE_POWER_OFF=(\S+)", UNIT.read_text())
    [folder] = re.findall(r"(?m)^RuntimeDirectory=(\S+)", UNIT.read_text())
    assert Path(request).parent == Path("/run", folder)
    assert f"\nPathExists={request}\n" in UNIT.with_name("boardside-power-off.path").read_text()


def test_a_games_path_counts_from_where_the_owner_stands(tmp_path):
    (tmp_path / "my game").mkdir()
    command = [CHECKOUT / "systemd/install.sh", "--dry-run", "--game", "my game", "--game", "stones>=2"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    if "needs Python 3.11" in done.stderr:
        pytest.skip("the system's Python is too old")
    assert f"would install the game {tmp_path}/my game\n  would install the game stones>=2" in done.stdout


def test_a_32_bit_system_is_told_what_to_do_before_any_change_and_can_still_uninstall():
    code = "import sys; from systemd.installer import main; sys.maxsize = 2**31 - 1; main()"
    install, uninstall = (
        subprocess.run(
            [sys.executable, "-Sc", code, "--dry-run", *options], capture_output=True, text=True, cwd=CHECKOUT
        )
        for options in ([], ["--uninstall"])
    )
    assert (install.returncode, install.stdout, uninstall.returncode) == (1, "", 0)
    assert "Raspberry Pi OS Lite (64-bit)" in install.stderr


def test_power_saving_is_off_for_every_later_connection():
    assert f"would write {wifi.SETTING}" in installer().stdout
    setting = configparser.ConfigParser()
    setting.read(UNIT.with_name("wifi.conf"))
    ((section, values),) = ((name, dict(setting[name])) for name in setting.sections())
    assert (section.startswith("connection"), values) == (True, {"wifi.powersave": "2"})


def test_each_radio_is_told_at_once_and_one_that_refuses_stops_nothing(tmp_path, monkeypatch, capfd):
    script = '#!/bin/sh\necho "${0##*/} $*"\n[ "$2" != wlan0 ]'
    tools = write(tmp_path / "bin", dict.fromkeys(("iw", "nmcli", "systemctl"), script))
    for tool in tools.iterdir():
        tool.chmod(0o755)
    monkeypatch.setenv("PATH", str(tools), prepend=os.pathsep)
    wifi.stay_awake(
        Machine(), write(tmp_path, dict.fromkeys(("eth0/type", "wlan0/phy80211", "wlan1/phy80211"), ""))
    )
    said = capfd.readouterr().out.splitlines()
    told = ["nmcli general reload conf", *(f"iw dev wlan{n} set power_save off" for n in (0, 1))]
    assert [line for line in said if not line.startswith(" ")] == told
    assert sum("may still be on" in line for line in said) == 1


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--purge"], "goes with --uninstall"),
        (["--hotspot", "Germany"], "two letters"),
        (["--game", "gone.whl"], "no file or folder"),
        (["--game=--pre"], "not a file"),
        (["--game", ""], "not a file"),
        (["--game", "stones", "--uninstall"], "go with neither"),
        (["--piper", "--uninstall"], "go with neither"),
        (["--piper", "--no-piper"], "not allowed with"),
        (["--piper", "fr_FR-siwis-medium"], "no English, German or Russian voice"),
        (["--piper", "docs"], "no English, German or Russian voice"),
    ],
)
def test_a_wrong_option_is_named(options, said):
    done = installer(*options)
    assert (done.returncode, said in done.stderr) == (2, True)


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_rates_the_units_exposure_at_two_or_less():
    command = ["systemd-analyze", "security", "--offline=true", UNIT]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert float(re.search(r"exposure level for \S+ ([\d.]+)", done.stdout)[1]) <= 2.0
    assert UNIT.name not in done.stderr  # where a misspelt line is reported


def test_the_tables_user_is_in_the_groups_that_the_unit_needs():
    needed = re.search(r"^SupplementaryGroups=(.*)", UNIT.read_text(), re.MULTILINE)[1].split()
    assert (
        re.findall(r"^m boardside (\w+)", UNIT.with_name("sysusers.conf").read_text(), re.MULTILINE) == needed
    )


@pytest.mark.skipif(not shutil.which("shellcheck"), reason="ShellCheck is not installed")
def test_the_scripts_pass_shellcheck():
    scripts = [*UNIT.parent.glob("*.sh"), *Path(__file__).parent.glob("trial/*.sh")]
    done = subprocess.run(["shellcheck", "--external-sources", *scripts], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
