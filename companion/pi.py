"""What the installed table asks of the Pi that it runs on. systemd/admin.py answers, as root."""

import json
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from companion.engine import Message, Refusal

_SOCKET = "BOARDSIDE_ADMIN"  # only the installed service's unit sets it
_PATIENCE = 30

_REFUSALS = (
    Message("wifi_name", "A network's name has 1 to 32 characters."),
    Message("wifi_password", "A Wi-Fi password has 8 to 63 characters. An open network has none."),
    Message("wifi_busy", "The table is trying a network just now. Try again in a minute."),
    Message("no_radio", "This Pi has no Wi-Fi."),
    Message("not_on_stick", "That backup cannot be read. Plug its stick in again."),
    Message("no_release", "That version is gone from the stick or the card."),
    Message("upgrading", "An upgrade is running already."),
)


def is_installed() -> bool:
    return bool(os.environ.get(_SOCKET))


def ask(request: str, **fields: str) -> dict[str, Any]:
    with asking(request, **fields) as (answer, _):
        return answer


@contextmanager
def asking(request: str, **fields: str) -> Iterator[tuple[dict[str, Any], IO[bytes]]]:
    """Gives the answer, and the file that follows it."""
    with socket.socket(socket.AF_UNIX) as line, line.makefile("rb") as rest:
        try:
            line.settimeout(_PATIENCE)
            line.connect(os.environ[_SOCKET])
            line.sendall(json.dumps({"request": request, **fields}).encode() + b"\n")
            answer = json.loads(rest.readline())
        except (OSError, ValueError):
            raise Refusal("pi_silent", "The Pi does not answer. Try again, or restart it.") from None
        if known := next((each for each in _REFUSALS if each.code == answer.get("error")), None):
            raise Refusal(known.code, known.template)
        if error := answer.get("error"):
            raise Refusal("pi_failed", "The Pi could not do that: {detail}", detail=error)
        yield answer, rest
