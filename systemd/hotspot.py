"""A Wi-Fi network of the Pi's own, which NetworkManager starts when it finds none that it knows."""

import os
import re
import secrets
import shutil
import subprocess
from pathlib import Path

from systemd import portal
from systemd.machine import STATE, Machine, ask, is_active, read

NAME = "Boardside"
ADDRESS = "10.42.0.1"
PROFILE = Path("/etc/NetworkManager/system-connections/boardside-hotspot.nmconnection")
PACKAGES = ("network-manager", "wpasupplicant", "dnsmasq-base")
UUID = "6f0c4a52-93b7-4d0e-8a35-1d7be2c1b0a4"
DECLINED = STATE / "no-hotspot"

# A shared connection has one address only, so a route in the kernel's local table makes this one the Pi's.
_FOR_PROBES = f"route1={portal.ADDRESS}/32\nroute1_options=table=255,type=local"
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike
_QR = "import sys, segno.helpers; segno.helpers.make_wifi(sys.argv[1], input(), 'WPA').terminal(compact=True)"


def password(path: Path = PROFILE) -> str | None:
    found = re.search(r"^psk=(.+)$", read(path) or "", re.MULTILINE)
    return found[1] if found else None


def write_profile(machine: Machine, path: Path = PROFILE) -> str:
    """Returns the password, which is made once and then kept."""
    if kept := password(path):
        profile = read(path) or ""
        if "\nroute1=" not in profile:  # an earlier version's, perhaps with changes of the owner's
            machine.write(path, profile.replace("\n[ipv4]\n", f"\n[ipv4]\n{_FOR_PROBES}\n"), mode=0o600)
        return kept
    made = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))
    machine.write(path, _profile(made), mode=0o600)
    return made


def _profile(password: str) -> str:
    # WPA2 on 2.4 GHz with no protected management frames is what every Pi's radio and every phone can do.
    return f"""[connection]
id=boardside-hotspot
uuid={UUID}
type=wifi
autoconnect-priority=-999

[wifi]
mode=ap
ssid={NAME}
band=bg
channel=6

[wifi-security]
key-mgmt=wpa-psk
proto=rsn
pairwise=ccmp
group=ccmp
pmf=1
psk={password}

[ipv4]
method=shared
address1={ADDRESS}/24
{_FOR_PROBES}

[ipv6]
method=disabled
"""


def is_wanted() -> bool:
    """By default, wherever NetworkManager is in charge already."""
    return os.path.lexists(PROFILE) or (is_active("NetworkManager.service") and not os.path.lexists(DECLINED))


def turn_on(machine: Machine, country: str | None) -> str:
    """It does not cut a Wi-Fi connection that is up: the installer may be running over it."""
    if country:
        if shutil.which("raspi-config"):  # a Pi's radio is blocked until it knows its country
            machine.run("raspi-config", "nonint", "do_wifi_country", country)
        machine.run("nmcli", "radio", "wifi", "on")
    machine.remove(DECLINED)
    made = write_profile(machine)
    portal.turn_on(machine)
    if is_active("NetworkManager.service") or machine.dry_run:
        machine.run("nmcli", "connection", "reload")
    return made


def turn_off(machine: Machine) -> None:
    portal.turn_off(machine)
    if ask("nmcli", "connection", "show", UUID) is not None:
        machine.run("nmcli", "connection", "delete", UUID)
    machine.remove(PROFILE)


def show(password: str, python: Path) -> None:
    print(f"\nWith no known Wi-Fi in reach, the Pi starts the network {NAME}. Its password is {password}")
    port = "" if portal.SOCKET.exists() else ":8080"
    print(f"There the table is at http://{ADDRESS}{port}. This code joins the network:")
    subprocess.run([python, "-c", _QR, NAME], input=password, text=True, check=False)
