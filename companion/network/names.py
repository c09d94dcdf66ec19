"""Host names: as a user gives them, as a request states them, and as home networks make them."""

import re
import unicodedata
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple

# Nobody can register a name under these. A domain is not safe because a router hands it out, or because the
# internet lacks it so far: .box was such a one, and is for sale now.
HOME_DOMAINS = (
    *("local", "home.arpa", "internal", "test"),  # reserved
    *("home", "corp"),  # ICANN has refused to hand them out
    "speedport.ip",  # two letters are kept for countries, and none has these
    "fritz.box",  # held by the maker of those routers
    *("lan", "localdomain"),  # not reserved, but what most other routers use
)
_USUAL_PORTS = {"http": 80, "https": 443}
_AUTHORITY = re.compile(r"(\[[0-9a-f.]*:[0-9a-f:.]+(?:%[\w.-]+)?\]|[^:\[\]]*)(?::([^:]*))?", re.ASCII | re.I)
_LABELS = re.compile(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*")


def as_address(host: str) -> IPv4Address | IPv6Address | None:
    """Without its zone, and an IPv4 address as such, though a socket for IPv6 has wrapped it."""
    try:
        address = ip_address(host.partition("%")[0] if ":" in host else host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def plain(host: str) -> str:
    """One spelling for each host."""
    return str(as_address(host) or host.lower().rstrip("."))


def is_at_home(host: str, own: str) -> bool:
    """Whether a home network may have made `host` of `own`. Avahi adds a number to a name that is taken."""
    domains = "|".join(map(re.escape, HOME_DOMAINS))
    return bool(re.fullmatch(rf"{re.escape(own)}((-\d+)?(\.[^.]+)*\.({domains}))?", host))


class Name(NamedTuple):
    host: str
    port: int | None = None
    scheme: str | None = None

    def origin(self, scheme: str = "http") -> str:
        """As a browser writes it. `scheme` is for a name that has none."""
        scheme = self.scheme or scheme
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{scheme}://{host}" + ("" if self.port in (None, _USUAL_PORTS[scheme]) else f":{self.port}")


def read_name(text: str) -> Name:
    """A name, name:port or URL. The ValueError says why it cannot work."""
    scheme, is_url, rest = text.strip().lower().rpartition("://")
    if is_url and scheme not in _USUAL_PORTS:
        raise ValueError("a URL begins with http:// or https://")
    rest = rest.rstrip("/")
    if "@" in rest:
        raise ValueError("it holds a user name or password")
    if re.search("[/?#]", rest):
        raise ValueError("the table cannot be under a path, so end it after the name or port")
    if "*" in rest or rest.startswith("."):
        raise ValueError("a wildcard would let other sites in, so give each name by itself")
    if ":" in rest and as_address(rest):
        rest = f"[{rest}]"
    return _read_authority(".".join(map(_in_ascii, rest.split("."))))._replace(scheme=scheme or None)


def read_host(header: str) -> Name | None:
    try:
        return _read_authority(header)
    except ValueError:
        return None


def _in_ascii(label: str) -> str:
    # Python's "idna" codec spells ß as ss, which browsers no longer do.
    label, colon, port = unicodedata.normalize("NFKC", label).lower().partition(":")
    if not label.isascii() and label.isprintable():
        label = "xn--" + label.encode("punycode").decode()
    return label + colon + port


def _read_authority(text: str) -> Name:
    if not (parts := _AUTHORITY.fullmatch(text)):
        raise ValueError("it is neither a host name nor an address")
    host, port = plain(parts[1].strip("[]")), parts[2]
    if not host:
        raise ValueError("the name is empty")
    if not (as_address(host) or _LABELS.fullmatch(host)):
        raise ValueError("it is neither a host name nor an address")
    if port is not None and not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 65536):
        raise ValueError("a port is a number from 1 to 65535")
    return Name(host, int(port) if port else None)
