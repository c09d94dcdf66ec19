"""Tags from a reader of another kind, whose program says only that a tag is there."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from firmware.reader.presence import key_of
from firmware.readings import AWAY


class Bridge:
    """Tells a tap from a tag that rests on that reader, and is sent again and again."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._answered: dict[str, float] = {}

    @contextmanager
    def sighting(self, uid: str, arrived: float) -> Iterator[bool]:
        """Whether it is a tap. If the block fails, it will be one the next time too.

        A tag is away from the last answer to the next request, so a slow table does not make it count twice.
        """
        self._answered = {each: at for each, at in self._answered.items() if arrived - at < AWAY}
        yield key_of(uid) not in self._answered
        self._answered[key_of(uid)] = self._now()
