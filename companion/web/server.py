"""gevent's WSGI server, without monkey-patching: the reader and the writer are real threads."""

import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import gevent
from flask import Flask
from gevent import socket as cooperative
from gevent.event import Event
from gevent.pywsgi import WSGIHandler, WSGIServer

from companion.web.stream import PATIENCE_SECONDS

MAX_CONNECTIONS = 900
IDLE_SECONDS = 60
_THREADS = 32


class Handler(WSGIHandler):
    def handle(self) -> None:
        self.socket.settimeout(IDLE_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # with the heartbeat, this frees a phone that vanished
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, PATIENCE_SECONDS * 1000)
        super().handle()

    def get_environ(self) -> Any:
        return super().get_environ() | {"boardside.socket": self.socket}

    def _handle_client_error(self, ex: Exception) -> Any:
        # gevent would log a request that it cannot parse, and with it any key in that request.
        return "400", b"HTTP/1.1 400 Bad Request\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=512)
    return cooperative.socket(fileno=listener.detach())


@contextmanager
def serving(app: Flask, listener: socket.socket) -> Iterator[None]:
    """Answers for as long as the calling greenlet waits."""
    hub = gevent.get_hub()
    hub.threadpool.maxsize = _THREADS
    # A full disk on a thread is raised to whoever waits for it. gevent would print it as a crash as well.
    hub.NOT_ERROR = (*type(hub).NOT_ERROR, OSError)
    server = WSGIServer(
        listener,
        app,
        spawn=MAX_CONNECTIONS,
        log=None,
        error_log=None,
        handler_class=Handler,
        environ={"SERVER_NAME": "boardside"},  # or gevent asks the DNS for one
    )
    try:
        with app.extensions["stream"].running():
            server.start()
            yield
    finally:
        server.stop(timeout=0.1)


def stop_signal() -> Event:
    stop = Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        gevent.signal_handler(number, stop.set)
    return stop
