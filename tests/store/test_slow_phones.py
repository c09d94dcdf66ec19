"""A phone that does not read holds nobody up, and later gets whole events, in order, up to the latest."""

import json
import socket
from http.client import HTTPResponse
from itertools import takewhile

import pytest

from tests.store import games

CHANGES = 200
"""Their events are several times what a phone's buffers hold."""


@pytest.mark.slow
def test_a_slow_phone_skips_to_the_latest(served):
    served.post("/api/games", games.tutankhamun(1).undo().record.json())
    with socket.socket() as line, served.events() as quick:
        line.settimeout(30)
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.connect(("127.0.0.1", served.port))
        line.sendall(b"GET /api/events HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        with HTTPResponse(line) as slow:
            slow.begin()
            for delay in range(CHANGES):
                latest = served.put("/api/settings", {"verdict_delay_ms": delay})["seq"]
                assert next(state for state in quick if state["seq"] >= latest)["verdict_delay_ms"] == delay
            revisions = (json.loads(text[5:])["seq"] for text in slow if text.strip())
            earlier = list(takewhile(lambda seq: seq < latest, revisions))
            assert earlier == sorted(earlier)
            assert 0 < len(earlier) < CHANGES
            following = served.undo()["seq"]
            assert following in revisions
