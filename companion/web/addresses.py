"""The names and addresses under which the table is reached. It learns them from its interfaces."""

import re
import socket
import time
from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

_HOME_DOMAINS = ("", ".local", ".lan", ".home", ".home.arpa", ".fritz.box")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "tun", "utun", "tailscale", "wg")


def _interfaces() -> list[tuple[str, str]]:
    return [
        (adapter.nice_name, ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _best_address() -> str:
    """The IPv4 address that a phone is most likely to reach."""
    found = [(name, ip_address(text)) for name, text in _interfaces() if ":" not in text]
    found.sort(
        key=lambda entry: (entry[1].is_loopback, entry[1].is_link_local, entry[0].startswith(_VIRTUAL))
    )
    return str(found[0][1]) if found else "127.0.0.1"


def url(host: str, port: int) -> str:
    return "http://" + (f"[{host}]" if ":" in host else host) + ("/" if port == 80 else f":{port}/")


class Addresses:
    """The Host allow-list. It stops a page of another site that points its own name at this table."""

    def __init__(self, names: Iterable[str], bound: str | None = None) -> None:
        """`bound` is the one address that the server listens on, if it does not listen on all."""
        self._bound = bound
        self._given = {name.lower().rstrip(".") for name in names}
        self._known: set[str] = set()
        self._next_look = 0.0

    def for_phones(self, asked: str) -> str:
        """The URL for another phone. It has an IP address, since not all phones know .local names."""
        parts = urlsplit(asked)
        host = parts.hostname or ""
        if is_loopback(host) or not re.fullmatch(r"[\d.]+", host):
            host = self._bound or _best_address()
        return url(host, parts.port or 80)

    def admits(self, host: str) -> bool:
        host = host.lower().rstrip(".")
        # The address can change while the table runs.
        if host not in self._known and time.monotonic() >= self._next_look:
            self._known, self._next_look = self._look(), time.monotonic() + 1
        return host in self._known or is_loopback(host)

    def _look(self) -> set[str]:
        own = socket.gethostname().lower()
        names = {name + domain for name in (own.partition(".")[0], "boardside") for domain in _HOME_DOMAINS}
        return {own, *names, *self._given, *(address for _, address in _interfaces())}
