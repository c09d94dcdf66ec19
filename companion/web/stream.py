"""Server-Sent Events. The writer's thread hands one encoding to every phone, and never waits for one.

Waking the hub for that would cost each tap a turn of the scheduler. The hub looks after phones that lag.
"""

import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from threading import Lock

import gevent
from gevent.socket import wait_read, wait_write

from companion.table.feed import Feed

HEARTBEAT_SECONDS = 10
PATIENCE_SECONDS = 20
MAX_PHONES = 500
_BUFFER_BYTES = 128 * 1024
_NOTHING = memoryview(b"")


@lru_cache(maxsize=2)
def _frame(encoded: bytes, chunked: bool) -> bytes:
    event = b"data: " + encoded + b"\n\n"
    return b"%x\r\n%b\r\n" % (len(event), event) if chunked else event


class Subscriber:
    """Each event is the whole state, so a slow phone skips to the latest. A stalled one is dropped."""

    def __init__(self, connection: socket.socket, chunked: bool) -> None:
        self._connection, self._chunked = connection, chunked
        self._shown = b""
        self.unsent = _NOTHING
        """A view into the frame that all phones share, never a copy."""
        self.helper: gevent.Greenlet[..., None] | None = None
        connection.setblocking(False)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER_BYTES)

    def show(self, encoded: bytes, again: bool = True) -> None:
        frame = _frame(encoded, self._chunked)
        if not self.unsent and (again or frame is not self._shown):
            self._shown, self.unsent = frame, memoryview(frame)
            self.flush()

    def flush(self) -> None:
        try:
            self.unsent = self.unsent[self._connection.send(self.unsent) :]
        except BlockingIOError:
            pass
        except OSError:
            self.unsent = _NOTHING
            self.end()

    def wait_for_room(self) -> None:
        wait_write(self._connection.fileno(), PATIENCE_SECONDS)

    def end(self) -> None:
        with suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)


class Stream:
    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._phones: set[Subscriber] = set()
        self._lock = Lock()
        """For the phones and their sockets. Nothing waits while it is held."""

    @property
    def full(self) -> bool:
        return len(self._phones) >= MAX_PHONES

    @contextmanager
    def running(self) -> Iterator[None]:
        loop = gevent.get_hub().loop
        with (
            closing(loop.async_()) as self._lagging,
            closing(loop.timer(HEARTBEAT_SECONDS, HEARTBEAT_SECONDS)) as beat,
        ):
            self._lagging.start(self._help)
            beat.start(self._broadcast)
            try:
                with self._feed.listening(self._broadcast):
                    yield
            finally:
                with self._lock:
                    while self._phones:
                        self._phones.pop().end()

    def _broadcast(self) -> None:
        with self._lock:
            self._show(self._phones)

    def _show(self, phones: set[Subscriber]) -> None:
        encoded = self._feed.encoded
        for phone in phones:
            phone.show(encoded)
        if any(phone.unsent and phone.helper is None for phone in phones):
            self._lagging.send()

    def _help(self) -> None:
        with self._lock:
            for phone in self._phones:
                if phone.unsent and phone.helper is None:
                    phone.helper = gevent.spawn(self._catch_up, phone)

    def _catch_up(self, phone: Subscriber) -> None:
        while phone.helper is not None:
            try:
                phone.wait_for_room()
            except OSError:
                return phone.end()
            with self._lock:
                phone.flush()
                phone.show(self._feed.encoded, again=False)
                if not phone.unsent:
                    phone.helper = None
        return None

    def events(self, connection: socket.socket | None, chunked: bool) -> Iterator[bytes]:
        """Events go straight to the socket: the server would copy each into a buffer of the phone's own."""
        if connection is None:  # on another server than ours, the browser polls by reconnecting
            yield _frame(self._feed.encoded, False)
            return
        phone = Subscriber(connection, chunked)
        try:
            with self._lock:
                self._phones.add(phone)
                self._show({phone})
            wait_read(connection.fileno())  # until the phone leaves, or is dropped
        finally:
            with self._lock:
                self._phones.discard(phone)
            phone.end()
            if phone.helper is not None:
                phone.helper.kill()
