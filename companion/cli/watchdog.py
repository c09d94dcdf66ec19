"""Tells systemd that the table is ready, and keeps telling it while the table answers."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import gevent

from companion.table.table import Table


def _notify(news: bytes) -> None:
    if path := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.setblocking(False)
            line.sendto(news, "\0" + path[1:] if path.startswith("@") else path)


def _feed(table: Table, seconds: float) -> None:
    # Each feeding passes through the hub and then the writer, so it stops when either is stuck.
    while True:
        table.writer.post(lambda: _notify(b"WATCHDOG=1"))
        gevent.sleep(seconds)


@contextmanager
def supervised(table: Table) -> Iterator[None]:
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    _notify(b"READY=1")
    feeders = [gevent.spawn(_feed, table, int(microseconds) / 4e6)] if microseconds.isdecimal() else []
    try:
        yield
    finally:
        _notify(b"STOPPING=1")
        gevent.killall(feeders)
