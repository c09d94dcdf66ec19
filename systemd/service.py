"""The units and their files, and the switch from one version to the next, which can be taken back."""

import json
import os
import stat
import sys
import tempfile
from pathlib import Path

from systemd import environment, wifi
from systemd.environment import CHECKOUT, CURRENT
from systemd.machine import STATE, InstallError, Machine, ask, read

DATA = Path("/var/lib/boardside")
UNCLAIMED = "unclaimed"
"""In the state of a table that installed itself, until its first phone has come."""
UNIT = Path("/etc/systemd/system/boardside.service")
ADMIN = UNIT.with_name("boardside-admin.service")
UPGRADE = UNIT.with_name("boardside-upgrade.service")
FIRST_BOOT = UNIT.with_name("boardside-first-boot.service")  # vendor-data writes it
POWER_OFF = UNIT.with_name("boardside-power-off.path")
COMMAND = Path("/usr/local/bin/boardside")
USER = Path("/etc/sysusers.d/boardside.conf")
FILES = {
    **{unit: unit.name for unit in (UNIT, ADMIN, UPGRADE, POWER_OFF, POWER_OFF.with_suffix(".service"))},
    COMMAND: "command.sh",
    USER: "sysusers.conf",
    Path("/etc/avahi/services/boardside.service"): "avahi.xml",
    wifi.SETTING: "wifi.conf",
}
REBOOT_NEEDED = Path("/run/boardside-reboot-needed")  # /run is empty after a reboot

_BEFORE = environment.HOME / "before"
"""The way back, from just before a switch until the new version has started."""
_WAY_BACK = _BEFORE / "files.json"
_DATABASE = "boardside.sqlite*"


def switch_to(machine: Machine, new: Path) -> None:
    old = environment.in_use()
    machine.remove(_BEFORE)
    try:
        if old and old != new and UNIT.exists():
            _note_way_back(machine, old)
        _install_files(machine)
        machine.link(CURRENT, new)
    except (InstallError, OSError):
        if old:
            finish_switch(machine)
        raise
    _start_or_go_back(machine)


def _note_way_back(machine: Machine, old: Path) -> None:
    machine.run("systemctl", "stop", UNIT.name)
    machine.run("mkdir", _BEFORE)
    for file in DATA.glob(_DATABASE):
        machine.run("cp", "--archive", file, _BEFORE)
    machine.run("sync", "--file-system", _BEFORE)
    files = {str(path): read(path) for path in FILES}
    machine.write(_WAY_BACK, json.dumps({"slot": str(old), "files": files}))


def _install_files(machine: Machine) -> None:
    for path, source in FILES.items():
        _write(machine, path, (CHECKOUT / "systemd" / source).read_text("utf-8"))
    machine.run("install", "--directory", "--mode=700", STATE)
    machine.run("systemd-sysusers", USER)
    machine.run("systemctl", "--quiet", "enable", "--now", "avahi-daemon.service")
    machine.run("systemctl", "reload", "avahi-daemon.service")
    machine.run("systemctl", "--quiet", "enable", UNIT.name, UPGRADE.name)


def finish_switch(machine: Machine) -> None:
    """For a switch that was cut off: leaves one version running, with its own files."""
    if way_back := read(_WAY_BACK):
        if str(environment.in_use()) == json.loads(way_back)["slot"]:
            _go_back(machine, way_back)
        else:
            _start_or_go_back(machine)
    machine.run("systemctl", "start", UNIT.name)


def _start_or_go_back(machine: Machine) -> None:
    try:
        _start(machine)
    except InstallError:
        units = (f"--unit={UNIT.name}", f"--unit={ADMIN.name}")
        print(ask("journalctl", *units, "--lines=15", "--output=cat"), file=sys.stderr)
        if not (way_back := read(_WAY_BACK)):
            raise InstallError("The table does not start; its last words are above.") from None
        _go_back(machine, way_back)
        raise InstallError("The new version does not start, so the old one is running again.") from None
    environment.note_installed(machine)
    _forget_way_back(machine)
    environment.keep_only(machine, environment.in_use())


def _go_back(machine: Machine, way_back: str) -> None:
    before = json.loads(way_back)
    stop(machine)
    for path, text in before["files"].items():
        if text is None:
            machine.remove(Path(path))
        else:
            _write(machine, Path(path), text)
    machine.link(CURRENT, Path(before["slot"]))
    try:
        _start(machine)
    except InstallError:  # the new version may have given the database a format of its own
        stop(machine)
        aside = tempfile.mkdtemp(prefix="failed-upgrade-", dir=DATA)
        for file in DATA.glob(_DATABASE):
            machine.run("mv", file, aside)
        for file in _BEFORE.glob(_DATABASE):
            machine.run("cp", "--archive", file, DATA)
        machine.run("sync", "--file-system", DATA)
        _start(machine)
    _forget_way_back(machine)


def _forget_way_back(machine: Machine) -> None:
    machine.remove(_WAY_BACK)
    machine.remove(_BEFORE)
    machine.run("sync")


def _write(machine: Machine, path: Path, text: str) -> None:
    machine.write(path, text, 0o755 if path == COMMAND else 0o644)


def _start(machine: Machine) -> None:
    """Returns when both have said that they are ready. Without the admin, no phone could upgrade again."""
    machine.run("systemctl", "daemon-reload")
    for unit in (ADMIN, UNIT):
        if unit.exists() or machine.dry_run:
            machine.run("systemctl", "restart", unit.name)


def stop(machine: Machine) -> None:
    machine.run("systemctl", "daemon-reload")
    for unit in (UNIT, ADMIN):
        if unit.exists():
            machine.run("systemctl", "stop", unit.name)


def end_first_boot(machine: Machine) -> None:
    if FIRST_BOOT.exists():
        machine.run("systemctl", "--quiet", "disable", FIRST_BOOT.name)
        machine.remove(FIRST_BOOT)


def read_from_table(path: Path, data: Path = DATA) -> bytes:
    """A file among the table's data. Its user must not get root to read another for it, by a link."""
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOFOLLOW), "rb") as file:  # noqa: PTH123
        found = os.fstat(file.fileno())
        if not stat.S_ISREG(found.st_mode) or found.st_uid != data.stat().st_uid:
            raise PermissionError(f"{path} is not the table's own file")
        return file.read()
