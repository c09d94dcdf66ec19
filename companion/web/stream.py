"""Server-Sent Events. The writer's thread wakes the hub, which hands one encoding to every phone."""

import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache

import gevent
from gevent.socket import wait_read, wait_write

from companion.table.feed import Feed

HEARTBEAT_SECONDS = 10
PATIENCE_SECONDS = 20
MAX_PHONES = 500
_BUFFER_BYTES = 128 * 1024


@lru_cache(maxsize=2)
def _frame(encoded: bytes, chunked: bool) -> bytes:
    event = b"data: " + encoded + b"\n\n"
    return b"%x\r\n%b\r\n" % (len(event), event) if chunked else event


class Phone:
    """Each event is the whole state, so a slow phone skips to the latest. A stalled one is dropped."""

    def __init__(self, connection: socket.socket, latest: Callable[[], bytes]) -> None:
        self._connection, self._latest = connection, latest
        self._behind: gevent.Greenlet[..., None] | None = None
        connection.setblocking(False)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER_BYTES)

    def update(self) -> None:
        if self._behind is None and (rest := self._send(event := self._latest())):
            self._behind = gevent.spawn(self._catch_up, event, rest)

    def _send(self, data: bytes) -> bytes:
        try:
            return data[self._connection.send(data) :]
        except BlockingIOError:
            return data
        except OSError:
            self.end()
            return b""

    def _catch_up(self, event: bytes, rest: bytes) -> None:
        try:
            while rest:
                wait_write(self._connection.fileno(), PATIENCE_SECONDS)
                rest = self._send(rest)
        except OSError:
            return self.end()
        self._behind = None
        return None if self._latest() is event else self.update()

    def stay(self) -> None:
        """Until the phone leaves, or is dropped."""
        try:
            wait_read(self._connection.fileno())
        finally:
            self.end()
            if self._behind is not None:
                self._behind.kill()

    def end(self) -> None:
        with suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)


class Stream:
    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._phones: set[Phone] = set()

    @property
    def full(self) -> bool:
        return len(self._phones) >= MAX_PHONES

    @contextmanager
    def running(self) -> Iterator[None]:
        loop = gevent.get_hub().loop
        with (
            closing(loop.async_()) as changed,
            closing(loop.timer(HEARTBEAT_SECONDS, HEARTBEAT_SECONDS)) as beat,
        ):
            changed.start(self._broadcast)
            beat.start(self._broadcast)
            with self._feed.listening(changed.send):
                yield
        for phone in self._phones:
            phone.end()

    def _broadcast(self) -> None:
        for phone in self._phones:
            phone.update()

    def events(self, connection: socket.socket | None, chunked: bool) -> Iterator[bytes]:
        """The first event goes through the server, with the headers. The others go straight to the socket."""
        first = self._feed.encoded
        yield _frame(first, False)
        if connection is None:  # on another server than ours, the browser polls by reconnecting
            return
        phone = Phone(connection, lambda: _frame(self._feed.encoded, chunked))
        self._phones.add(phone)
        try:
            if self._feed.encoded is not first:
                phone.update()
            phone.stay()
        finally:
            self._phones.discard(phone)
