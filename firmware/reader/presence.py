"""Turns sightings into one reading when a tag comes and one when it leaves, and tells how long it was away.

The reader names one tag at a time, so a tag that is not seen may be hidden by another. It has been away only
once it was missing, at times when it could have been heard, for longer than a wobble lasts.
"""

import math
from dataclasses import dataclass

from firmware.readings import TagCame, TagLeft

FIRST_LOOK = 0.6  # seconds in which even a wobbling piece answers a slow reader
WOBBLE = 0.7  # seconds of silence from 0.3 s of lost contact, with the slowest selection on either side
SHARED_WOBBLE = 0.95  # the same while a tag answers that lay there first, and so takes turns with this one
_CONTACT = 0.35  # a wobbling piece holds contact for longer, so it cannot hide in a shorter tap of another
_COINCIDENCES = 6  # separate silences that a wobbling piece will not all fall into
_REMEMBERED = 1024  # tags that are away


def is_random(uid: str) -> bool:
    """ISO 14443-3 marks a UID that is made anew at each power-up: phones and bank cards have them."""
    return len(uid) == 8 and uid.startswith("08")


@dataclass
class _Tag:
    """A tag that may still lie on the reader. It is `present` until it is told to have left."""

    uid: str
    seen: float
    present: bool = True
    shared: bool = False
    newcomers: int = 0
    missing_from: float = -math.inf
    missing_to: float = -math.inf
    silences: int = 0
    may_miss: float = WOBBLE

    def miss(self, began: float, ended: float) -> None:
        """It could have been heard in this time, and was not."""
        if began - self.missing_to > _CONTACT:
            self.missing_from, self.silences = began, self.silences + 1
        self.missing_to = ended

    @property
    def is_away(self) -> bool:
        return self.missing_to - self.missing_from > self.may_miss or self.silences >= _COINCIDENCES


class Presence:
    """Which tags lie on the reader. `uids` may be read from any thread."""

    def __init__(self) -> None:
        self._near: dict[str, _Tag] = {}  # in the order of their coming
        self._away: dict[str, float] = {}  # with their last sightings
        self._last: str | None = None

    @property
    def uids(self) -> tuple[str, ...]:
        return tuple(tag.uid for tag in self._near.copy().values() if tag.present)

    @property
    def shared(self) -> bool:
        """Whether tags lie together, and may drown each other out."""
        return any(tag.present and tag.shared for tag in self._near.values())

    @property
    def settled(self) -> bool:
        """Whether every tag is known to be away."""
        return not self._near

    def holds(self, uid: str) -> bool:
        return (tag := self._near.get(key_of(uid))) is not None and tag.present

    def saw(self, uid: str, began: float, now: float, *, at_start: bool = False) -> list[TagCame | TagLeft]:
        """A tag answered the look that opened at `began`."""
        key = key_of(uid)
        if (tag := self._near.get(key)) and tag.may_miss == SHARED_WOBBLE:
            tag.miss(began, now)
        left = self._drop_away()
        if self.holds(uid):
            self._answered_again(key, began, now)
        else:
            left += self._answered_first(key, began, now)
        left += self._drop_away()
        came = [] if self.holds(uid) else [TagCame(uid, self._time_away(key, now, at_start))]
        before = self._near.get(key)
        self._near[key] = _Tag(uid, now)
        if before and before.present:
            self._near[key].uid, self._near[key].shared = before.uid, before.shared
        self._last = key
        return [*left, *came]

    def saw_none(self, began: float, now: float) -> list[TagLeft]:
        """No tag answered from `began` to now, though the reader worked."""
        for tag in self._near.values():
            tag.miss(began, now)
        return self._drop_away()

    def clear(self) -> list[TagLeft]:
        """The field is empty: all have left, if perhaps only for a wobble."""
        return self._leave(list(self._near.values()))

    def resume(self) -> None:
        """The time in which the reader was deaf says nothing about any tag."""
        for tag in self._near.values():
            tag.missing_from = tag.missing_to = -math.inf
            tag.silences = 0

    def _answered_again(self, key: str, began: float, now: float) -> None:
        """A tag that came later was heard over this one, so this one does not hide it."""
        keys = list(self._near)
        for later in map(self._near.__getitem__, keys[keys.index(key) + 1 :]):
            later.may_miss = SHARED_WOBBLE
            later.miss(began, now)
            if later.present:
                later.shared = self._near[key].shared = True

    def _answered_first(self, key: str, began: float, now: float) -> list[TagLeft]:
        """One newcomer may hide a tag. Between two of them, it would have been heard."""
        others = {other: tag for other, tag in self._near.items() if other != key}
        for other, tag in others.items():
            tag.newcomers += 1
            if other != self._last:
                tag.miss(began, now)
        return self._leave([tag for tag in others.values() if tag.newcomers >= (4 if tag.shared else 2)])

    def _time_away(self, key: str, now: float, at_start: bool) -> float:
        if at_start:
            return 0.0
        if tag := self._near.get(key):
            return min(now - tag.seen, WOBBLE)
        return now - self._away.pop(key, -math.inf)

    def _drop_away(self) -> list[TagLeft]:
        gone = [key for key, tag in self._near.items() if tag.is_away]
        self._away.update((key, self._near[key].seen) for key in gone)
        while len(self._away) > _REMEMBERED:
            del self._away[next(iter(self._away))]
        return self._leave([self._near.pop(key) for key in gone])

    def _leave(self, tags: list[_Tag]) -> list[TagLeft]:
        left = [TagLeft(tag.uid) for tag in tags if tag.present]
        for tag in tags:
            tag.present = False
        return left


def key_of(uid: str) -> str:
    """All phones are one tag, or a resting one would be new at every look."""
    return "phone" if is_random(uid) else uid
