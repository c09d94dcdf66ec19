"""The sockets that the table listens on, and how many it may hold open."""

import os
import socket
import sys
from contextlib import suppress

from gevent import socket as cooperative


def allow_files(wanted: int) -> int:
    """Raises the limit on open files, which is 1,024 in most shells. Gives how many of `wanted` it got."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    except (OSError, ValueError):
        return soft
    return allowed


def listen(host: str | None, port: int) -> socket.socket:
    """With no host: on IPv4, and where the machine has it, on IPv6 for its own network."""
    if host is None:
        if socket.has_dualstack_ipv6():
            with suppress(OSError):
                return _keep_local(listen("::", port))
        return listen("0.0.0.0", port)
    if ":" in host:
        address = socket.getaddrinfo(host, port, socket.AF_INET6)[0][4]  # bind() alone drops a zone
        both = socket.has_dualstack_ipv6()
        listener = socket.create_server(address, family=socket.AF_INET6, backlog=1024, dualstack_ipv6=both)
    else:
        listener = socket.create_server((host, port), backlog=1024)
    return cooperative.socket(fileno=listener.detach())


def _keep_local(listener: socket.socket) -> socket.socket:
    """No NAT hides an IPv6 address from the internet. With one hop to live, no answer passes a router.

    So no connection from beyond one comes about, and a browser in another subnet goes on to IPv4.
    """
    if listener.family == socket.AF_INET6:
        listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_UNICAST_HOPS, 1)
    return listener


def inherited() -> list[socket.socket]:
    """The sockets that systemd has opened for the table, such as port 80, which it may not open itself."""
    count = os.environ.get("LISTEN_FDS", "")
    if os.environ.get("LISTEN_PID") != str(os.getpid()) or not count.isdecimal():
        return []
    listeners = [_keep_local(cooperative.socket(fileno=3 + number)) for number in range(int(count))]
    for listener in listeners:
        listener.set_inheritable(False)
    return listeners
