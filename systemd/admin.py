"""What root does for the table. It grants the requests in `_REQUESTS`, and no others.

Every guest has the key, so a request may come from anybody at the table. None carries code, a path or a
command: it gives a network's name and password, or picks among what was found on the card or a stick.
A request is one line of JSON. The answer is one too, and for a backup the file follows it.
"""

import json
import os
import socket
import time
import traceback
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingUnixStreamServer
from threading import Lock, Thread
from typing import Any

from systemd import card, environment, hotspot, releases, upgrade
from systemd.boot import BOOT
from systemd.machine import STATE, InstallError, Machine, Refused
from systemd.networks import Networks
from systemd.releases import Release
from systemd.service import DATA, UNCLAIMED
from systemd.sticks import Sticks

SOCKET = Path("/run/boardside-admin/socket")

_REQUESTS = {
    "status": (),
    "wifi": (),
    "scan": (),
    "join": ("name", "password"),
    "claim": (),
    "backup": ("id",),
    "upgrade": ("digest",),
}
"""With their fields, which are all text."""


class Admin:
    def __init__(self, version: str, root: Path = Path("/")) -> None:
        self._version, self._lock = version, Lock()
        self._boot, self._state, self._data, self._profile, self.socket = (
            root / path.relative_to("/") for path in (BOOT, STATE, DATA, hotspot.PROFILE, SOCKET)
        )
        self.networks = Networks(root)
        self.sticks = Sticks(self._data, self._state, self.socket.with_name("stick"))
        self._on_card: tuple[list[Release], list[str]] = [], []

    def read_card(self) -> None:
        """Once: the card changes only while the Pi is off."""
        if self._boot.is_dir():
            self._on_card = releases.find(self._boot)

    def write_card(self) -> None:
        if card.addresses():  # otherwise the last ones stay
            card.write(self._boot, self._state, self._data, self._profile)

    def answer(self, line: bytes) -> dict[str, Any] | bytes:
        try:
            request = json.loads(line)
            name = request.pop("request")
            values = [request.pop(field) for field in _REQUESTS[name]]
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            return {"error": "bad_request"}
        if request or not all(isinstance(value, str) for value in values):
            return {"error": "bad_request"}
        try:
            return getattr(self, name)(*values) or {}
        except (Refused, InstallError, OSError) as error:
            return {"error": str(error)}

    def status(self) -> dict[str, Any]:
        sticks, offer = list(self.sticks.plugged.values()), self._offer()
        backups = {each["id"]: each for stick in sticks for each in stick.backups}
        return {
            "sticks": [stick.problem for stick in sticks],
            "backups": sorted(backups.values(), key=lambda each: -each["seq"]),
            "release": offer and {"name": offer.name, "version": offer.version, "digest": offer.digest},
            "damaged": [*self._on_card[1], *(name for stick in sticks for name in stick.damaged)],
            "upgrade": upgrade.progress(self._state),
        }

    def wifi(self) -> dict[str, Any]:
        password = hotspot.password(self._profile)
        own = password and {"name": hotspot.NAME, "password": password, "address": hotspot.ADDRESS}
        return {**self.networks.status(), "hotspot": own, "host": f"{socket.gethostname()}.local"}

    def scan(self) -> dict[str, Any]:
        return {"names": self.networks.in_reach()}

    def join(self, name: str, password: str) -> None:
        self.networks.join(name, password)

    def claim(self) -> dict[str, bool]:
        """Is granted once."""
        try:
            (self._state / UNCLAIMED).unlink()
        except FileNotFoundError:
            return {"granted": False}
        Machine().run("sync", self._state)
        return {"granted": True}

    def backup(self, backup: str) -> bytes:
        return self.sticks.fetch(backup)

    def upgrade(self, digest: str) -> None:
        with self._lock:
            if (self._state / "upgrade").exists():
                raise Refused("upgrading")
            if not (offer := self._offer()) or offer.digest != digest:
                raise Refused("no_release")
            upgrade.begin(offer, self._state)

    def _offer(self) -> Release | None:
        """The newest release that has never run here, unless it is older than this one."""
        found = [*(each for stick in self.sticks.plugged.values() for each in stick.found), *self._on_card[0]]
        known, least = environment.ever_installed(self._state), releases.ordered(self._version)
        new = [each for each in found if each.digest not in known and releases.ordered(each.version) >= least]
        return max(new, key=lambda each: releases.ordered(each.version), default=None)


def listen(admin: Admin) -> ThreadingUnixStreamServer:
    class Handler(StreamRequestHandler):
        timeout = 60

        def handle(self) -> None:
            answer = admin.answer(self.rfile.readline(4096))
            head, file = ({}, answer) if isinstance(answer, bytes) else (answer, b"")
            self.wfile.write(json.dumps(head).encode() + b"\n" + file)

    admin.socket.unlink(missing_ok=True)
    server = ThreadingUnixStreamServer(str(admin.socket), Handler)
    server.daemon_threads = True
    admin.socket.chmod(0o660)  # the unit's group is the table's
    return server


def _every(seconds: float, job: Callable[[], None]) -> None:
    def repeat() -> None:
        while True:
            try:
                job()
            except Exception:  # a full card or an odd stick must not end the other jobs, or this one
                traceback.print_exc()
            time.sleep(seconds)

    Thread(target=repeat, daemon=True).start()


def main() -> None:
    admin = Admin(version("boardside"))
    server = listen(admin)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.sendto(b"READY=1", os.environ.pop("NOTIFY_SOCKET").replace("@", "\0", 1))
    Thread(target=admin.read_card, daemon=True).start()
    _every(3, lambda: admin.sticks.look(time.monotonic()))
    _every(10, admin.write_card)
    _every(30, lambda: admin.networks.leave_idle_hotspot(time.monotonic()))
    server.serve_forever()


if __name__ == "__main__":
    main()
