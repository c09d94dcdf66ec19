"""Turns Wi-Fi power saving off, without cutting the connection that the installer may be running over."""

from pathlib import Path

from systemd.machine import InstallError, Machine, is_active

# Of NetworkManager's files, the last by name wins.
SETTING = Path("/etc/NetworkManager/conf.d/zz-boardside.conf")


def radios(interfaces: Path) -> list[str]:
    return sorted(path.parent.name for path in interfaces.glob("*/phy80211"))


def stay_awake(machine: Machine, interfaces: Path = Path("/sys/class/net")) -> None:
    """`SETTING` counts from the next connection on, so each radio is told now too."""
    commands = [["iw", "dev", radio, "set", "power_save", "off"] for radio in radios(interfaces)]
    if is_active("NetworkManager.service"):
        commands.insert(0, ["nmcli", "general", "reload", "conf"])
    elif commands:
        print("  NetworkManager is not running, so Wi-Fi power saving is off only until the next start.")
    for command in commands:
        try:
            machine.run(*command)
        except (InstallError, OSError) as error:
            print(f"  Wi-Fi power saving may still be on. {error}")
