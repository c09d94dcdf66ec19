"""The latest state, encoded once for all who watch."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from companion.table.view import Json


class Feed:
    """Any thread may read `state` and `encoded`."""

    def __init__(self) -> None:
        self.state: Json = {}
        self.encoded = b"{}"
        self._listeners: tuple[Callable[[], object], ...] = ()

    def publish(self, state: Json) -> None:
        if state != self.state:
            self.state = state
            self.encoded = json.dumps(state, separators=(",", ":")).encode()
            for listener in self._listeners:
                listener()

    @contextmanager
    def listening(self, listener: Callable[[], object]) -> Iterator[None]:
        """The listener is called on the writer's thread, so it must not wait."""
        self._listeners += (listener,)
        try:
            yield
        finally:
            self._listeners = tuple(other for other in self._listeners if other is not listener)
