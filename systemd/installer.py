"""Installs Boardside from this folder as a service, or upgrades it. The games, tags and key are kept."""

import argparse
import fcntl
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from systemd import card, environment, extra_games, hotspot, netplan, piper, service, wifi
from systemd.boot import BOOT, set_interfaces
from systemd.environment import CHECKOUT, CURRENT
from systemd.machine import STATE, InstallError, Machine, ask
from systemd.service import COMMAND, DATA, POWER_OFF, REBOOT_NEEDED, UNIT, UPGRADE
from wiring.plan import PlanError, load_plan, make_plan

SETTINGS = Path("/etc/boardside/pins.toml")
PACKAGES = ("alsa-utils", "avahi-daemon", "espeak-ng", "iw")


def install(machine: Machine, options: argparse.Namespace) -> None:
    country, games, unwanted = options.hotspot, options.game, options.no_game
    environment.check_64_bit()
    voices = []
    if options.piper is not None:
        piper.check_memory()
        voices = piper.chosen(options.piper)
    plan = load_plan(SETTINGS) if SETTINGS.exists() else make_plan()
    extra_games.forget(machine, unwanted, CURRENT)
    with_hotspot = country or hotspot.is_wanted()
    print("System packages")
    _install_packages(
        machine, [*environment.packages(), *PACKAGES, *(hotspot.PACKAGES if with_hotspot else ())]
    )
    print("Boardside and its libraries (some minutes on a small Pi)")
    new, left_out = environment.prepare(machine, games, anew=bool(games or unwanted))
    if options.no_piper:
        service.end_first_boot(machine)  # or it would fetch the voices again
        machine.remove(piper.HOME)
    elif options.piper is not None or piper.HOME.exists():
        print("Piper and its voices")
        left_out += piper.install(machine, voices)
    print("Interfaces")
    if set_interfaces(machine, plan):
        machine.write(REBOOT_NEEDED, "")
    print("The service")
    if not SETTINGS.exists():
        machine.write(SETTINGS, (CHECKOUT / "wiring/pins.toml").read_text("utf-8"))
    service.switch_to(machine, new)
    extra_games.keep(machine, new)
    wifi.stay_awake(machine)
    netplan.keep_connections(machine)
    password = hotspot.turn_on(machine, country) if with_hotspot else None
    if options.unattended:  # a voice or a game that was left out is no reason to start again
        print(*left_out, sep="\n")
        return
    if not machine.dry_run:
        _welcome(password)
    if left_out:
        raise InstallError("\n".join(["\nThe table runs, but not everything could be installed.", *left_out]))


def _install_packages(machine: Machine, packages: Sequence[str]) -> None:
    missing = [
        name for name in packages if ask("dpkg-query", "-Wf", "${db:Status-Status}", name) != "installed"
    ]
    if missing:
        apt = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=300")
        ask("env", "DEBIAN_FRONTEND=noninteractive", "dpkg", "--configure", "--pending")  # after a power cut
        machine.run(*apt, "update")
        machine.run(*apt, "install", "--no-install-recommends", "--no-remove", "--fix-broken", *missing)


def _welcome(password: str | None) -> None:
    if password:
        hotspot.show(password, CURRENT / "bin/python")
    if REBOOT_NEEDED.exists():
        print("\nPhones can play now. The reader, the tray and the pad work after a reboot: sudo reboot")
    if games := extra_games.wheels(CURRENT / extra_games.INSTALLED):
        print(f"\nExtra games: {', '.join(games)}")
    if voices := sorted(path.stem for path in piper.HOME.glob("voices/*.onnx")):
        print(f"\nPiper's voices: {', '.join(voices)}. For their licences, see docs/running.md.")
    print("\nBoardside is running. `boardside address` shows this again:")
    subprocess.run([COMMAND, "address"], check=True)


def uninstall(machine: Machine, *, purge: bool) -> None:
    service.end_first_boot(machine)
    service.stop(machine)
    for unit in (UNIT, UPGRADE):
        if unit.exists():
            machine.run("systemctl", "--quiet", "disable", unit.name)
    if POWER_OFF.exists():
        machine.run("systemctl", "stop", POWER_OFF.name)
    owners = (
        (DATA, STATE, SETTINGS.parent, extra_games.KEPT, BOOT / card.KEY, BOOT / card.STATUS) if purge else ()
    )
    for path in (*service.FILES, environment.HOME, piper.HOME, *owners):
        machine.remove(path)
    machine.run("systemctl", "daemon-reload")
    if purge and ask("id", "boardside"):
        machine.run("userdel", "boardside")
    if set_interfaces(machine, None):
        print("The interfaces are as they were after the next reboot.")
    if not machine.dry_run:
        print(
            "Boardside is removed." + ("" if purge else f" Your data stays in {DATA} and {SETTINGS.parent}.")
        )
    hotspot.turn_off(machine)  # last, since this terminal may depend on it


def _country(text: str) -> str:
    if not re.fullmatch("[A-Za-z]{2}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a country code of two letters, such as DE or GB")
    return text.upper()


def _game(text: str) -> str:
    """A file or folder by its full path. Anything else is for pip to find."""
    path = Path(os.environ.get("CALLED_FROM", ""), text)
    if text and os.path.exists(path):  # noqa: PTH110  (Path.exists raises for a long address)
        return str(path.resolve())
    if "://" not in text and ("/" in text or text.endswith((".whl", ".zip", ".gz"))):
        raise argparse.ArgumentTypeError(f"there is no file or folder {text!r}")
    if not text[:1].isalnum():
        raise argparse.ArgumentTypeError(f"{text!r} is not a file, a folder or a package's name")
    return text


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="sh systemd/install.sh", description=__doc__, allow_abbrev=False)
    parser.add_argument("--dry-run", action="store_true", help="say what would change, and change nothing")
    # For the first boot, and for upgrades by phone, which older versions start. It prints no secret.
    parser.add_argument("--unattended", action="store_true", help=argparse.SUPPRESS)
    task = parser.add_mutually_exclusive_group()
    task.add_argument(
        "--hotspot", type=_country, metavar="COUNTRY", help="set the Wi-Fi country, and have the hotspot"
    )
    task.add_argument(
        "--no-hotspot", action="store_true", help="remove the hotspot for good, and nothing else"
    )
    task.add_argument("--uninstall", action="store_true", help="remove it, but keep the data and settings")
    parser.add_argument(
        "--game",
        action="append",
        default=[],
        type=_game,
        help="add or upgrade a game: a wheel, a project's folder, or a package's name",
    )
    parser.add_argument(
        "--no-game", action="append", default=[], metavar="PACKAGE", help="remove a game that was added"
    )
    voice = parser.add_mutually_exclusive_group()
    voice.add_argument(
        "--piper",
        nargs="*",
        action="extend",
        type=piper.voices_in,
        metavar="VOICE",
        help="add the better voice: names, .onnx files or a folder (default: one for each language)",
    )
    voice.add_argument("--no-piper", action="store_true", help="remove it, and speak with espeak-ng")
    parser.add_argument("--purge", action="store_true", help="with --uninstall: delete those too")
    options = parser.parse_args()
    if options.purge and not options.uninstall:
        parser.error("--purge goes with --uninstall")
    changes = options.game or options.no_game or options.piper is not None or options.no_piper
    if changes and (options.uninstall or options.no_hotspot):
        parser.error("--game, --no-game, --piper and --no-piper go with neither --uninstall nor --no-hotspot")
    return options


def _take_charge() -> None:
    if os.geteuid() != 0:
        raise InstallError("Run it with sudo, or look first with --dry-run.")
    if not Path("/run/systemd/system").is_dir():
        raise InstallError("This computer does not run systemd. Without it, use `boardside serve`.")
    try:  # held until this process ends
        fcntl.flock(
            os.open("/run/boardside-installer.lock", os.O_CREAT, 0o600), fcntl.LOCK_EX | fcntl.LOCK_NB
        )
    except BlockingIOError:
        raise InstallError("The installer is running already, in another terminal.") from None
    os.umask(0o022)  # the table's user must be able to read what root installs


def main() -> None:
    options = _options()
    machine = Machine(options.dry_run)
    try:
        if not options.dry_run:
            _take_charge()
        if options.uninstall:
            uninstall(machine, purge=options.purge)
        elif options.no_hotspot:
            machine.write(hotspot.DECLINED, "")
            hotspot.turn_off(machine)
        else:
            install(machine, options)
    except (InstallError, PlanError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. It is safe to run it again.")


if __name__ == "__main__":
    main()
