"""The names and addresses under which the table is reached. It learns them from its interfaces."""

import socket
import time
from collections.abc import Iterable
from ipaddress import IPv4Interface, IPv6Interface, ip_interface

import ifaddr

from companion.network.names import Name, as_address, is_at_home, plain, read_host, read_name

_VIRTUAL = ("docker", "br-", "veth", "virbr", "tun", "utun", "tailscale", "wg")
_EVERYWHERE = {None: (4, 6), "::": (4, 6), "0.0.0.0": (4,)}
"""The versions of IP that a server listens on, by what it is bound to."""

Interface = tuple[str, IPv4Interface | IPv6Interface]


def _interfaces() -> list[Interface]:
    return [
        (adapter.nice_name, ip_interface((ip.ip if isinstance(ip.ip, str) else ip.ip[0], ip.network_prefix)))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]


def is_loopback(host: str) -> bool:
    return address.is_loopback if (address := as_address(host)) else host == "localhost"


def is_for_links(host: str) -> bool:
    """Whether it is an address that another phone can open. No browser takes the zone that fe80:: needs."""
    address = as_address(host)
    if not address or address.is_loopback or address.is_unspecified:
        return False
    return address.version == 4 or not address.is_link_local


def _best_addresses(versions: tuple[int, ...], version: int, peer: str) -> list[str]:
    """For each version of IP, the address that a phone is most likely to reach. The better one is first."""
    phone = as_address(peer)

    def drawbacks(entry: Interface) -> tuple[bool, ...]:
        name, own = entry
        return (
            own.ip.is_loopback,
            own.ip.is_link_local,
            name.startswith(_VIRTUAL),
            own.version == 4 and own.network.prefixlen == 32,  # such as the hotspot's, for probes
            own.version != version,
            not (phone and phone in own.network),
            own.version == 6 and not own.ip.is_private,  # a provider changes the public one
        )

    best: dict[int, str] = {}
    for _, own in sorted(_interfaces(), key=drawbacks):
        if own.version in versions and (own.ip.is_loopback or is_for_links(str(own.ip))):
            best.setdefault(own.version, str(own.ip))
    return list(best.values()) or ["127.0.0.1"]


def url(host: str, port: int) -> str:
    return Name(host, port).origin() + "/"


class Addresses:
    """The Host allow-list. It stops a page of another site that points its own name at this table."""

    def __init__(self, names: Iterable[str], bound: str | None = None) -> None:
        """`names` are as for `--name`. `bound` is the address that the server listens on."""
        self._bound = bound
        self._given = [read_name(name) for name in names]
        self._own: set[str] = set()
        self._known: set[str] = set()
        self._next_look = 0.0

    @property
    def published(self) -> list[str]:
        """The names that were given as URLs."""
        return [name.origin() + "/" for name in self._given if name.scheme]

    def direct(self, port: int, version: int = 4, peer: str = "") -> list[str]:
        """URLs with an IP address, since not all phones know .local names. `version` is the one preferred."""
        if self._bound and self._bound not in _EVERYWHERE:
            return [url(self._bound, port)]
        return [url(host, port) for host in _best_addresses(_EVERYWHERE[self._bound], version, peer)]

    def for_phones(self, asked: str, peer: str = "") -> str:
        """The URL for another phone, if the one at `peer` has reached the table at `asked`."""
        host, port, scheme = read_name(asked)
        if scheme == "https" or asked in self.published:
            return asked
        if is_for_links(host):
            return url(host, port or 80)
        return (self.published or self.direct(port or 80, 6 if ":" in host else 4, peer))[0]

    def origins(
        self, host: str, port: int, forwarded_host: str = "", forwarded_scheme: str = ""
    ) -> list[str]:
        """The origins that the table's own page may have, by a request's headers; the likeliest first.

        Anybody can claim to be a proxy, so its headers only ever choose among the names that were given.
        `port` is the table's own, which says nothing about a proxy's.
        """
        if self._called(forwarded_host):
            host = forwarded_host
        called = self._called(host)
        names = called or self._given  # a proxy may have put the table's own address in their place
        stated = [name.origin() for name in names if name.scheme]
        if not (names and forwarded_scheme == "https"):
            return ["http://" + host.lower().removesuffix(":80"), *stated]
        secure = [origin for origin in stated if origin.startswith("https:")]
        guessed = [
            Name(name.host, None if name.scheme or name.port == port else name.port).origin("https")
            for name in names
            if name.scheme != "https"
        ]
        if not (called and (asked := read_host(host)) and asked.port):
            return [*secure, *guessed]
        if asked.port == port:
            return [*secure, *guessed, asked.origin("https")]
        return [asked.origin("https"), *secure]

    def _called(self, header: str) -> list[Name]:
        asked = read_host(header)
        return [name for name in self._given if asked and name.host == asked.host]

    def admits(self, host: str) -> bool:
        host = plain(host)
        # The address and the name can change while the table runs.
        if not self._knows(host) and time.monotonic() >= self._next_look:
            self._look()
        return self._knows(host)

    def _knows(self, host: str) -> bool:
        return host in self._known or is_loopback(host) or any(is_at_home(host, own) for own in self._own)

    def _look(self) -> None:
        own = plain(socket.gethostname())
        self._own = {own.partition(".")[0], "boardside"}
        self._known = {own, *(name.host for name in self._given), *(str(ip.ip) for _, ip in _interfaces())}
        if self._bound and self._bound in _EVERYWHERE:
            self._known |= {self._bound, "0.0.0.0"}  # people type what the server is bound to
        self._next_look = time.monotonic() + 1
