"""The guest's internet: Debian's packages and wheels on port 80, or with `voices` Piper's by HTTPS."""

import ssl
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

FILES = Path("/srv/internet")


class Voices(SimpleHTTPRequestHandler):
    """The one voice that the trial has stands in for all three."""

    def translate_path(self, path):
        return str(next(FILES.glob("voices/*.json" if ".json" in path else "voices/*.onnx")))


if sys.argv[1:] == ["voices"]:
    server = ThreadingHTTPServer(("192.168.1.1", 443), Voices)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("/run/voices.crt", "/run/voices.key")
    server.socket = tls.wrap_socket(server.socket, server_side=True)
else:
    server = ThreadingHTTPServer(("192.168.1.1", 80), partial(SimpleHTTPRequestHandler, directory=FILES))
server.serve_forever()
