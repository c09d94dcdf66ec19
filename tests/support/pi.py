"""A Pi in a folder, with the real admin at its socket. Stand-ins play its radio, its sticks and systemd.

tests/kit/trial/card.sh tries the same with the real ones.
"""

import json
import os
import zipfile
from contextlib import contextmanager
from threading import Thread

from systemd import admin, hotspot, networks
from systemd.machine import Machine
from tests.support.examples import write

TOOLS = {
    "lsblk": 'cat "$PI/disks"',
    "mount": 'test -d "$5" && rmdir "$6" && ln -s "$5" "$6"',
    "umount": 'rm "$2"',
    "sync": "",
    "systemctl": 'echo "$*" >> "$PI/systemctl"',
    "ip": """echo '[{"addr_info": [{"local": "192.168.1.20"}]}]'""",
    "iw": f"""case $3 in
        info) if grep -q {hotspot.UUID} "$PI/active"; then printf '\\ttype AP\\n'
            else printf '\\ttype managed\\n'; fi ;;
        link) grep -q {hotspot.UUID} "$PI/active" || printf '\\tSSID: Home\\n' ;;
        scan) cat "$PI/scan" ;;
        station) cat "$PI/phones" ;;
    esac""",
    "nmcli": """cd "$PI"
    profile() { grep -ls "uuid=$1" run/NetworkManager/*/* etc/NetworkManager/*/* | head -n 1; }
    case $* in
        *"show --active") sed 's/$/:802-11-wireless/' active ;;
        *show) sed -n 's/^uuid=\\(.*\\)/\\1:802-11-wireless/p' etc/NetworkManager/*/* ;;
        *show*) printf 'yes\\nHome\\n%s\\nno\\n' "$(sed -n 's/^mode=//p' "$(profile "$7")")" ;;
        *up*) echo "$6" >> tried && : > active
            grep -qxF -e mode=ap -e "psk=$(cat router)" "$(profile "$6")" && echo "$6" > active ;;
    esac""",
}
SCAN = "".join(
    f"BSS 02:00\n\tsignal: {signal} dBm\n\tSSID: {name}\n"
    for name, signal in (("Caf\\xc3\\xa9", -80), ("Home", -40), ("\\x00", -30))
)


def project(version, top="boardside-main/", code=""):
    """The files of a release."""
    files = dict.fromkeys(["README.md", "LICENSE", "requirements.lock", "firmware/a.py", "wiring/a.py"], "")
    files |= dict.fromkeys(["systemd/install.sh", "systemd/first_boot.py", "docs/a.md"], "")
    files |= {
        "pyproject.toml": f'[project]\nname = "boardside"\nversion = "{version}"\n',
        "companion/a.py": code,
    }
    return {top + name: text for name, text in files.items()}


def pack(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


class Pi:
    def __init__(self, root):
        self.root, self.disks = root, {}
        self.data, self.state = root / "var/lib/boardside", root / "var/lib/boardside-admin"
        self.card, self.profiles = root / "boot/firmware", root / "etc/NetworkManager/system-connections"
        for folder in (self.data, self.state, self.card, root / "run/boardside-admin"):
            folder.mkdir(parents=True)
        write(
            root, {"sys/class/net/wlan0/phy80211": "", "scan": SCAN, "phones": "", "router": "at-home-only"}
        )
        write(root, {"active": hotspot.UUID + "\n"})
        self.password = hotspot.write_profile(Machine(), self.profiles / hotspot.PROFILE.name)
        self.admin = admin.Admin("1.2.0", root)

    def plug(self, stick, fstype="vfat", now=0, **more):
        stick.mkdir(exist_ok=True)
        part = {"path": str(stick), "fstype": fstype, "uuid": "1", "size": 9, "mountpoint": None}
        efi = part | {"path": "/nowhere", "fstype": "vfat", "size": 1}
        self.disks[stick] = {"tran": "usb", "type": "disk", "size": 10, "children": [efi, part | more]}
        self.look(now)

    def pull(self, stick):
        del self.disks[stick]
        self.look()

    def look(self, now=0):
        (self.root / "disks").write_text(json.dumps({"blockdevices": list(self.disks.values())}))
        self.admin.sticks.look(now)


@contextmanager
def running(root, monkeypatch):
    tools = write(root / "bin", {name: f"#!/bin/sh\n{script}\n" for name, script in TOOLS.items()})
    for tool in tools.iterdir():
        tool.chmod(0o755)
    monkeypatch.setenv("PATH", str(tools), prepend=os.pathsep)
    monkeypatch.setenv("PI", str(root))
    monkeypatch.setattr(networks, "FAREWELL_SECONDS", 0)
    pi = Pi(root)
    monkeypatch.setenv("BOARDSIDE_ADMIN", str(pi.admin.socket))
    monkeypatch.setenv("BOARDSIDE_POWER_OFF", str(root / "power-off"))
    with admin.listen(pi.admin) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield pi
        finally:
            server.shutdown()
