"""Joining a Wi-Fi network at a phone's request, and coming back from the hotspot to a known one.

Profiles are written as files: what goes through NetworkManager's own interface ends up in netplan on Trixie.
"""

import re
import time
import uuid
from pathlib import Path
from threading import Lock, Thread
from typing import Any

from systemd import hotspot, wifi
from systemd.machine import Machine, Refused, ask

FAREWELL_SECONDS = 2.0
"""For the answer to reach the phone, before its network goes."""
SCAN_SECONDS = 12
_RETRY_SECONDS = (60, 600)


class Networks:
    def __init__(self, root: Path = Path("/")) -> None:
        self._root, self._busy = root, Lock()
        self._attempt: dict[str, str] | None = None
        self._pause, self._next_retry = _RETRY_SECONDS[0], 0.0

    def status(self) -> dict[str, Any]:
        """`attempt` is the latest request to join: its `name`, and its `state`."""
        attempt = self._attempt  # first, so that the radio's state is no older than the attempt's outcome
        info = self._iw("info") or ""
        return {
            "has_radio": bool(info),
            "is_hotspot": "\ttype AP\n" in info,
            "name": next(iter(_names(self._iw("link") or "")), None),
            "attempt": attempt,
        }

    def in_reach(self) -> list[str]:
        """The strongest first. NetworkManager does not scan while it is a hotspot, but the radio can."""
        scan = self._iw("scan", "ap-force") or self._iw("scan", "dump") or ""
        cells = sorted(re.split(r"(?m)^BSS ", scan), key=_weakness)
        return list(dict.fromkeys(name for cell in cells for name in _names(cell)))

    def join(self, name: str, password: str) -> None:
        """Returns at once. The network is kept only if it works, and otherwise the earlier one comes back."""
        if not (name.isprintable() and 1 <= len(name.encode()) <= 32):
            raise Refused("wifi_name")
        fits = password.isprintable() and 8 <= len(password.encode()) <= 63
        if password and not (fits or re.fullmatch("[0-9a-fA-F]{64}", password)):
            raise Refused("wifi_password")
        if not self._iw("info"):
            raise Refused("no_radio")
        if not self._busy.acquire(blocking=False):
            raise Refused("wifi_busy")
        self._attempt = {"name": name, "state": "trying"}
        Thread(target=self._try, args=(name, password), daemon=True).start()

    def _try(self, name: str, password: str) -> None:
        machine, state = Machine(), "failed"
        identity = str(uuid.uuid5(uuid.UUID(hotspot.UUID), name))
        file = f"NetworkManager/system-connections/wifi-{identity}.nmconnection"
        # In /run it hides an earlier profile of that network, and a power cut takes it away.
        on_trial = self._root / "run" / file
        try:
            time.sleep(FAREWELL_SECONDS)
            earlier = _connections("--active")
            profile = _profile(identity, name, password, hidden=name not in self.in_reach())
            try:
                machine.write(on_trial, profile, mode=0o600)
                ask("nmcli", "connection", "reload")
                if self._activate(identity):
                    machine.write(self._root / "etc" / file, profile, mode=0o600)
                    state = "joined"
            finally:
                machine.remove(on_trial)
                ask("nmcli", "connection", "reload")
                if state != "joined":
                    any(map(self._activate, [*earlier, hotspot.UUID]))
        finally:
            self._attempt = {"name": name, "state": state}
            self._next_retry = time.monotonic() + _RETRY_SECONDS[1]  # the owner is looking for the hotspot
            self._busy.release()

    def leave_idle_hotspot(self, now: float) -> None:
        """After a power cut the Pi is up before the router. It must not stay a hotspot for that."""
        if now < self._next_retry or not self._busy.acquire(blocking=False):
            return
        try:
            if not self.status()["is_hotspot"] or hotspot.UUID not in _connections("--active"):
                self._pause = _RETRY_SECONDS[0]
            elif not self._iw("station", "dump") and (known := self._known_in_reach()):
                any(map(self._activate, [*known, hotspot.UUID]))
                self._next_retry = time.monotonic() + self._pause
                self._pause = min(2 * self._pause, _RETRY_SECONDS[1])
        finally:
            self._busy.release()

    def _known_in_reach(self) -> list[str]:
        """A hidden network counts as in reach, and so does any if the radio cannot scan."""
        known, scan = [], self._iw("scan", "ap-force")
        wanted = "connection.autoconnect,802-11-wireless.ssid,802-11-wireless.mode,802-11-wireless.hidden"
        for identity in _connections():
            answer = ask("nmcli", "--escape", "no", "--get-values", wanted, "connection", "show", identity)
            if found := re.fullmatch(r"yes\n(.*)\n(?:infrastructure)?\n(yes|no)\n", answer or ""):
                may_be_there = scan is None or found[2] == "yes" or found[1] in _names(scan)
                known += [identity] if may_be_there else []
        return known

    def _activate(self, identity: str) -> bool:
        return ask("nmcli", "--wait", "60", "connection", "up", "uuid", identity) is not None

    def _iw(self, *command: str) -> str | None:
        radios = wifi.radios(self._root / "sys/class/net")
        # A scan that meets a change of the radio's mode is never answered.
        return ask("timeout", str(SCAN_SECONDS), "iw", "dev", radios[0], *command) if radios else None


def _connections(*options: str) -> list[str]:
    listed = ask("nmcli", "--get-values", "UUID,TYPE", "connection", "show", *options) or ""
    return re.findall(r"(?m)^(\S+):802-11-wireless$", listed)


def _names(text: str) -> list[str]:
    """iw writes all but plain ASCII as \\xNN. A hidden network's name is empty, or zeros."""
    escaped = re.findall(r"(?m)^\tSSID: (.+)$", text)
    names = (
        each.encode().decode("unicode_escape").encode("latin-1").decode(errors="replace") for each in escaped
    )
    return [name for name in names if name.isprintable()]


def _weakness(cell: str) -> float:
    signal = re.search(r"\tsignal: (-?[\d.]+)", cell)
    return -float(signal[1]) if signal else 100.0


def _profile(identity: str, name: str, password: str, hidden: bool) -> str:
    """The name goes in as numbers and the password escaped, so that neither can be more than a value."""
    escaped = password.replace("\\", "\\\\").replace(" ", "\\s")
    security = f"\n[wifi-security]\nkey-mgmt=wpa-psk\npsk={escaped}\n" if password else ""
    return f"""[connection]
id=wifi-{identity[:8]}
uuid={identity}
type=wifi
autoconnect-priority=1

[wifi]
mode=infrastructure
ssid={"".join(f"{byte};" for byte in name.encode())}
hidden={str(hidden).lower()}
{security}
[ipv4]
method=auto

[ipv6]
method=auto
"""
