"""Phones as bare sockets, so that the time is the server's and not a client library's."""

import json
import select
import socket
import time
from contextlib import ExitStack, contextmanager

from tests.support.served import KEY


def connect(port, buffer_bytes=None):
    line = socket.socket()
    line.settimeout(30)
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if buffer_bytes:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer_bytes)
    line.connect(("127.0.0.1", port))
    return line


class BarePhone:
    """On the event stream, with the first event read."""

    def __init__(self, port, buffer_bytes=None):
        self.line, self._rest = connect(port, buffer_bytes), b""
        self.line.sendall(b"GET /api/events HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        self.wait_for(b"")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.line.close()

    def _receive(self):
        if not (data := self.line.recv(1 << 16)):
            raise ConnectionError("the stream has ended")
        *events, self._rest = (self._rest + data).split(b"\n\n")
        return events

    def wait_for(self, mark):
        """The next event that holds these bytes."""
        deadline = time.monotonic() + 60  # heartbeats keep the socket's own timeout from ever running out
        while time.monotonic() < deadline:
            for event in self._receive():
                if mark in event:
                    return event
        raise TimeoutError(f"no event held {mark!r}")

    def arrived(self):
        """The events that are waiting."""
        events = []
        while select.select([self.line], [], [], 0)[0]:
            events += self._receive()
        return events

    def decoded(self):
        return [json.loads(event.partition(b"data: ")[2]) for event in self.arrived()]


@contextmanager
def watching(port, count):
    with ExitStack() as stack:
        yield [stack.enter_context(BarePhone(port)) for _ in range(count)]


def until_all_have(phones, mark, send):
    """The seconds from `send()` until the last phone has the event."""
    began = time.perf_counter()
    send()
    for phone in phones:
        phone.wait_for(mark)
    return time.perf_counter() - began


def revision(seq):
    return b'"seq":%d,' % seq


def request(method, path, body=None):
    data = b"" if body is None else json.dumps(body).encode()
    head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {KEY}\r\n"
    return f"{head}Content-Length: {len(data)}\r\n\r\n".encode() + data
