"""What Boardside is measured beside. Each is a process of its own, which prints its port."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress

WAKE = b"\x55\x55" + bytes(14)
CONFIGURE = bytes.fromhex("0000ff05fbd4140114010200")
POLL = bytes.fromhex("0000ff04fcd44a0100e100")
_ACK_BYTES, _CONFIGURED_BYTES, _TARGET_BYTES = 6, 9, 22


@contextmanager
def running(peer, *arguments):
    """The process, and its port."""
    command = [sys.executable, __file__, peer.__name__, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield process, int(process.stdout.readline())
        finally:
            process.kill()


def _listen():
    listener = socket.create_server(("127.0.0.1", 0), backlog=512)
    print(listener.getsockname()[1], flush=True)
    return listener


def _accept(listener):
    phone = listener.accept()[0]
    phone.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    phone.recv(1000)
    phone.sendall(b"data: {}\n\n")
    return phone


def floor(device, path):
    """The least that can be done for a tap. Its poll is already open when the tag comes."""
    phone = _accept(_listen())
    with open(device, "r+b", 0) as port, open(path, "ab", 0) as log:  # noqa: PTH123 (no imports to spare)

        def exchange(command, count):
            port.write(command)
            answer = b""
            while len(answer) < _ACK_BYTES + count:
                answer += port.read(64)
            return answer

        exchange(WAKE + CONFIGURE, _CONFIGURED_BYTES)
        while True:
            uid = exchange(POLL, _TARGET_BYTES)[-9:-2].hex().encode()
            log.write(uid)
            os.fsync(log.fileno())
            phone.sendall(b'data: "%b"\n\n' % uid)
            phone.recv(1)  # until the tag has left


def adafruit(device):
    """The driver, used with the timeouts of Adafruit's example. It saves nothing."""
    import serial
    from adafruit_pn532.uart import PN532_UART

    reader = PN532_UART(serial.Serial(device, baudrate=115200, timeout=0.1))
    reader.SAM_configuration()
    phone = _accept(_listen())
    while True:
        with suppress(RuntimeError):  # the example itself ends when a tag answers between two polls
            if uid := reader.read_passive_target(timeout=0.5):
                phone.sendall(b'data: "%b"\n\n' % uid.hex().upper().encode())


def fan_out(count):
    """Its first connection names a size, and all the others get an event of that size. It saves nothing."""
    listener = _listen()
    asker, *phones = (_accept(listener) for _ in range(int(count) + 1))
    while size := asker.recv(100):
        event = b"data: " + bytes(int(size)) + b"\n\n"
        for phone in phones:
            phone.sendall(event)


def bare_flask():
    from flask import Flask
    from gevent.pywsgi import WSGIServer

    app = Flask(__name__)
    app.get("/")(lambda: "")
    server = WSGIServer(("127.0.0.1", 0), app, log=None, environ={"SERVER_NAME": "localhost"})
    server.start()
    print(server.server_port, flush=True)
    server.serve_forever()


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
