"""The two text files on bootfs, by which a Pi with no screen tells its owner what they need to know."""

import fcntl
import json
import os
import socket
from contextlib import suppress
from pathlib import Path

from systemd import hotspot, upgrade
from systemd.boot import BOOT
from systemd.machine import STATE, Machine, ask, read
from systemd.service import DATA, read_from_table

STATUS, KEY = "boardside-status.txt", "boardside-key.txt"
PROGRESS = "first-boot.txt"
"""In the state, and only on a table that installed itself. No other's key is put on its card."""


def addresses() -> list[str]:
    links = json.loads(ask("ip", "-json", "-4", "address", "show", "scope", "global") or "[]")
    return [each["local"] for link in links for each in link.get("addr_info", ()) if "local" in each]


def write(boot: Path = BOOT, state: Path = STATE, data: Path = DATA, profile: Path = hotspot.PROFILE) -> None:
    """The status holds no secret, so it can be sent to whoever helps."""
    if (progress := read(state / PROGRESS)) is None:
        return
    hosts = [f"{socket.gethostname()}.local", *addresses()]
    links = [f"http://{host}:8080" for host in hosts]
    status = [progress, "The table's address, in the same network:\n" + "\n".join(links)]
    if hotspot.ADDRESS in hosts:
        status.append(f"It found no Wi-Fi that it knows, and opened its hotspot. See {KEY}.")
    if (last := upgrade.progress(state)) and last["state"] == "failed":
        status.append(f"The upgrade to version {last['version']} failed:\n{last['log']}")
    files = {STATUS: status}
    with suppress(OSError):
        key = read_from_table(data / "key", data)[:100].decode("ascii", "replace").strip()
        files[KEY] = [
            "Keep this to yourself.",
            f'The table\'s key: {key}\nType it under "Join in", or open {links[0]}/?key={key}',
        ]
        if password := hotspot.password(profile):
            files[KEY].append(
                f"With no Wi-Fi that it knows, the table opens the network {hotspot.NAME}.\n"
                f"Its password: {password}\nThere the table is at http://{hotspot.ADDRESS}"
            )
    lock = os.open(state, os.O_RDONLY)  # the first boot and the admin both write
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        for name, paragraphs in files.items():
            Machine().write(boot / name, "\n\n".join(paragraphs) + "\n")
    finally:
        os.close(lock)
