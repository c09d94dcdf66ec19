"""Reaching the server that has a data directory open."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from threading import Event, Thread
from typing import IO, Any
from urllib.parse import urlsplit

from companion.engine import Refusal
from companion.store import files
from companion.store.folder import Folder

NOTE = "running.json"
RETRY_SECONDS = 2


@contextmanager
def announcing(folder: Folder, url: str, token: str) -> Iterator[None]:
    """Tells commands run by the same user how to reach the server, as soon as the disk takes the note."""
    stopped = Event()

    def is_written() -> bool:
        with suppress(OSError):
            files.write(folder.path / NOTE, json.dumps({"url": url, "token": token}))
            return True
        return False

    def retry() -> None:
        while not (stopped.wait(RETRY_SECONDS) or is_written()):
            pass

    if not is_written():
        Thread(target=retry, name="announcing", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
        with suppress(OSError):
            (folder.path / NOTE).unlink()


class Running:
    def __init__(self, url: str, token: str) -> None:
        self._netloc, self._token = urlsplit(url).netloc, token

    @classmethod
    def on(cls, folder: Folder) -> "Running | None":
        # A server that was killed leaves its note behind, so the lock decides.
        if not folder.is_in_use():
            return None
        try:
            note = json.loads(folder.read(NOTE))
            return cls(note["url"], note["token"])
        except (OSError, ValueError, KeyError):
            raise Refusal(
                "not_announced",
                "The table on {path} is starting, or its disk is full or read-only. Try again.",
                path=str(folder.path),
            ) from None

    def call(self, method: str, path: str, body: bytes | IO[bytes] = b"") -> Any:
        return json.loads(self.fetch(method, path, body))

    def fetch(self, method: str, path: str, body: bytes | IO[bytes] = b"") -> bytes:
        size = len(body) if isinstance(body, bytes) else os.fstat(body.fileno()).st_size
        headers = {"Authorization": f"Bearer {self._token}", "Content-Length": str(size)}
        connection = HTTPConnection(self._netloc, timeout=1800)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            answer = response.read()
            cause = json.loads(answer)["error"] if response.status >= 400 else None
        except (OSError, HTTPException, ValueError) as error:
            raise Refusal(
                "table_silent", "The running table does not answer ({detail}).", detail=str(error)
            ) from None
        finally:
            connection.close()
        if cause is not None:
            raise Refusal("table_says", "{cause}", cause=cause)
        return answer
