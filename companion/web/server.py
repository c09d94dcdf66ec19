"""gevent's WSGI server, without monkey-patching: the writer is a real thread.

A browser keeps up to six connections open. Between requests each costs a socket, and no greenlet or buffer.
"""

import socket
import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any

import gevent
from flask import Flask
from gevent.pool import Pool
from gevent.pywsgi import WSGIHandler, WSGIServer
from gevent.server import StreamServer

from companion.network.sockets import allow_files
from companion.web.stream import MAX_PHONES, PATIENCE_SECONDS

MAX_CONNECTIONS = 7 * MAX_PHONES + 300
MAX_REQUESTS = MAX_PHONES + 400
"""At one time, streams included. Further ones wait their turn in their sockets."""
IDLE_SECONDS = 60
SWITCH_SECONDS = 0.0005
"""How long a thread may keep the GIL from a tap that has not reached the writer yet. Python's own is 5 ms."""
_OTHER_FILES = 200
_THREADS = 48


class RequestHandler(WSGIHandler):
    """Answers the requests that have come on a connection, and then hands it back to the server."""

    server: "WebServer"
    _answered = False

    def read_requestline(self) -> str:
        if self._answered and not self._more_has_come():
            self.rfile.close()
            self.server.park(self.socket, self.client_address)
            self.socket = None  # type: ignore[assignment]
            return ""
        self._answered = True
        return super().read_requestline()

    def _more_has_come(self) -> bool:
        self.socket.settimeout(0)
        try:
            return bool(self.rfile.peek(1))
        finally:
            self.socket.settimeout(IDLE_SECONDS)

    def get_environ(self) -> Any:
        return super().get_environ() | {"boardside.socket": self.socket}

    def process_result(self) -> None:
        if self.provided_content_length is None:
            self.write(b"")  # the headers, since the event stream writes to the socket itself
        super().process_result()

    def _handle_client_error(self, ex: Exception) -> Any:
        # gevent would log a request that it cannot parse, and with it any key in that request.
        return "400", b"HTTP/1.1 400 Bad Request\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"


class WebServer(WSGIServer):
    """Gives a connection a greenlet only while it has a request. Short of files, it closes the idlest."""

    def __init__(self, listener: socket.socket, app: Flask) -> None:
        super().__init__(
            listener,
            app,
            spawn=Pool(),
            log=None,
            error_log=None,
            handler_class=RequestHandler,
            environ={"SERVER_NAME": "boardside"},  # or gevent asks the DNS for one
        )
        self._most = allow_files(MAX_CONNECTIONS + _OTHER_FILES) - _OTHER_FILES
        self._parked: dict[Any, tuple[Any, float]] = {}
        """Each idle connection's watcher, and since when it waits; the oldest first."""
        self._ready: deque[tuple[Any, Any]] = deque()
        self._busy = 0

    def do_handle(self, connection: Any, address: Any) -> None:
        with suppress(OSError):  # the phone may have left already
            connection.settimeout(IDLE_SECONDS)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if hasattr(socket, "TCP_USER_TIMEOUT"):  # with the heartbeat, this frees a phone that vanished
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, PATIENCE_SECONDS * 1000)
        self.park(connection, address)
        if len(self._parked) + len(self._ready) + self._busy > self._most:
            self._unpark(next(iter(self._parked))).close()  # a browser opens another when it needs one

    def park(self, connection: Any, address: Any) -> None:
        watcher = self.loop.io(connection.fileno(), 1)
        watcher.start(self._wake, connection, address)
        self._parked[connection] = watcher, time.monotonic()

    def _unpark(self, connection: Any) -> Any:
        watcher, _ = self._parked.pop(connection)
        watcher.stop()
        watcher.close()
        return connection

    def _wake(self, connection: Any, address: Any) -> None:
        self._ready.append((self._unpark(connection), address))
        self._take_next()

    def _take_next(self) -> None:
        if self._ready and self._busy < MAX_REQUESTS:
            self._busy += 1
            super().do_handle(*self._ready.popleft())

    def do_close(self, connection: Any, *_: Any) -> None:
        if connection not in self._parked:
            connection.close()
        self._busy -= 1
        self._take_next()

    def close_idle(self, seconds: float = IDLE_SECONDS) -> None:
        for connection, (_, since) in list(self._parked.items()):
            if time.monotonic() - since >= seconds:
                self._unpark(connection).close()

    def end(self) -> None:
        while self._ready:
            self._ready.pop()[0].close()
        self.close_idle(0)
        self.stop(timeout=0.1)
        self.close_idle(0)  # those that were answered meanwhile


class SideDoor(StreamServer):
    """A further port of the same server, which shares its limits, and the port in its cookie's name."""

    def __init__(self, listener: socket.socket, server: WebServer) -> None:
        super().__init__(listener, server.do_handle, spawn=None)
        self._server = server

    def do_handle(self, connection: Any, address: Any) -> None:
        self._server.do_handle(connection, address)  # gevent's own would close the connection after that


@contextmanager
def serving(app: Flask, listener: socket.socket, further: Iterable[socket.socket] = ()) -> Iterator[None]:
    """Answers for as long as the calling greenlet waits."""
    hub = gevent.get_hub()
    hub.threadpool.maxsize = _THREADS
    # A full disk on a thread is raised to whoever waits for it. gevent would print it as a crash as well.
    hub.NOT_ERROR = (*type(hub).NOT_ERROR, OSError)
    server, usual = WebServer(listener, app), sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        with (
            app.extensions["stream"].running(),
            closing(hub.loop.timer(10, 10)) as sweep,
            ExitStack() as doors,
        ):
            sweep.start(server.close_idle)
            server.start()
            for other in further:
                doors.enter_context(closing(SideDoor(other, server))).start()
            yield
    finally:
        server.end()
        sys.setswitchinterval(usual)
