"""Installs Boardside from the card, with nobody watching. vendor-data starts it, until it has finished.

Every step can be repeated, so after a failure or a power cut it simply starts again.
It may run from inside a ZIP, and reads no file of its own.
"""

import html
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from systemd import card, environment, netplan, piper, releases, service, upgrade
from systemd.boot import BOOT, set_interfaces
from systemd.machine import STATE, InstallError, Machine, ask, read
from systemd.service import DATA
from wiring.plan import make_plan

_VOICE_TRIES, _VOICE_PAUSE = 3, 45
_INSTALLED = STATE / "installed-from-card"
_FAILURE = STATE / "first-boot-failure.txt"
_PAGE = Path("/run/boardside-progress/index.html")
_HTML = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Boardside</title><pre style="white-space: pre-wrap; font: 1.1em sans-serif">{}

Keep this page open. It turns into the table.</pre>
<script>
setInterval(() => fetch("/", {{cache: "no-store"}}).then(() => location.reload(), () => {{}}), 5000)
</script>
"""
_NO_NETWORK = """Step 2 of 3: waiting for a network.
If this does not change, the Wi-Fi's name, password or country in Imager was wrong, or it is out of reach.
A Pi 3 B or a Zero cannot use 5 GHz: it needs the name of your 2.4 GHz Wi-Fi.
Write the card again with the right ones, or plug in a network cable."""


def tell(text: str) -> None:
    print(text)
    if failure := read(_FAILURE):
        text += f"\n\nThe last try failed. Most often the internet is out of reach. It said:\n{failure}"
    Machine().write(STATE / card.PROGRESS, text)
    Machine().write(_PAGE, _HTML.format(html.escape(text)))
    with suppress(OSError):  # a full bootfs stops nothing
        card.write()


def install(machine: Machine) -> None:
    environment.check_64_bit()
    found, damaged = releases.find(BOOT)
    if not found:
        raise InstallError(
            f"{' and '.join(damaged) or 'The project'} is not whole. Copy it to the card again."
        )
    if not DATA.exists():
        machine.write(STATE / service.UNCLAIMED, "")
    tell("Step 1 of 3: preparing the Pi. It restarts once.")
    netplan.keep_connections(machine, BOOT / "network-config")
    ask("cloud-init", "status", "--wait")
    if not DATA.exists() and set_interfaces(machine, make_plan()):
        machine.write(service.REBOOT_NEEDED, "")
    if service.REBOOT_NEEDED.exists():  # before the table is there, so that nobody's first minute is cut off
        machine.run("systemctl", "reboot")
        sys.exit()
    if not service.UNIT.exists():
        _show_progress()
    _wait_for_network()
    tell(f"Step 3 of 3: installing Boardside {found[0].version}. That can take a quarter of an hour.")
    # A power cut may have left apt's lists or downloads torn, and apt would trust them.
    machine.run("find", "/var/lib/apt/lists", "/var/cache/apt", "-type", "f", "!", "-name", "lock", "-delete")
    with TemporaryDirectory() as folder:
        found[0].unpack(Path(folder))
        log = upgrade.run_installer(Path(folder), *(["--piper"] if _missing_voices() else []))
    if log:
        raise InstallError(log)
    machine.run("sync")
    machine.write(_INSTALLED, "")


def _show_progress() -> None:
    """On the table's own port, which systemd takes away from it for the table."""
    settings = ("DynamicUser=yes", f"Conflicts={service.UNIT.name}", f"Before={service.UNIT.name}")
    server = (sys.executable, "-I", "-m", "http.server", "--directory", _PAGE.parent, "8080")
    ask("systemd-run", "--collect", "--unit=boardside-progress", *(f"-p{each}" for each in settings), *server)


def _wait_for_network() -> None:
    while not (ask("ip", "-4", "route", "show", "default") or ask("ip", "-6", "route", "show", "default")):
        if not (read(STATE / card.PROGRESS) or "").startswith(_NO_NETWORK):
            tell(_NO_NETWORK)
        time.sleep(3)


def _missing_voices() -> list[piper.Voice]:
    """None where the memory is too small for Piper."""
    try:
        piper.check_memory()
    except InstallError:
        return []
    return piper.chosen([])


def main() -> None:
    machine = Machine()
    STATE.mkdir(mode=0o700, exist_ok=True)
    if not _INSTALLED.exists():
        try:
            install(machine)
        except (InstallError, OSError) as error:
            machine.write(_FAILURE, str(error))
            tell("Boardside is not installed yet. The Pi tries again by itself.")
            sys.exit(1)
    machine.remove(_FAILURE)
    if _missing_voices():
        tell("Boardside is installed. Its better voice could not all be fetched: each start tries again.")
        os.nice(19)
    for _ in range(_VOICE_TRIES):
        if not _missing_voices():
            break
        time.sleep(_VOICE_PAUSE)  # also for the network and the clock, after a start
        print(*piper.install(machine, _missing_voices()), sep="\n")
    if not _missing_voices():
        tell("Boardside is installed.")
        service.end_first_boot(machine)


if __name__ == "__main__":
    main()
