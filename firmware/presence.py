"""Turns what each look found into one reading when a tag comes, and one when it leaves."""

import math
from dataclasses import dataclass

from firmware.readings import TagCame, TagLeft

LOOK = 0.025  # seconds that one look for a resting tag lasts
_MISSES = 4  # empty looks after which a tag has left
_MISSES_IF_SHARED = 16  # tags that lie together drown each other out
OUTSPOKEN = 1.0  # seconds after which a tag has left, if only one that lay there before it answers


def is_random(uid: str) -> bool:
    """ISO 14443-3 marks a UID that is made anew at each power-up: phones and bank cards have them."""
    return len(uid) == 8 and uid.startswith("08")


@dataclass
class _Tag:
    seen: float
    misses: int = 0
    newcomers: int = 0
    shared: bool = False


class Presence:
    """The reader names one tag at a time, so a tag that another may be hiding has not left."""

    def __init__(self) -> None:
        self._tags: dict[str, _Tag] = {}  # in the order of their coming
        self.uids: tuple[str, ...] = ()
        self.starting = True
        self._seen: dict[str, float] = {}

    def update(self, uid: str | None, now: float) -> list[TagCame | TagLeft]:
        if uid and is_random(uid):  # or a resting phone would be a new tag at every look
            uid = next(filter(is_random, self._tags), uid)
        away = 0.0 if self.starting else now - self._seen.get(uid or "", -math.inf)
        came = [TagCame(uid, away)] if uid and uid not in self._tags else []
        if uid:
            self._seen[uid] = now
        if uid is None:
            gone = self._found_none()
        else:
            gone = self._found_new(uid, now) if came else self._found_again(uid, now)
        for each in gone:
            del self._tags[each]
        self.uids = tuple(self._tags)
        return [*map(TagLeft, gone), *came]

    def _found_none(self) -> list[str]:
        for tag in self._tags.values():
            tag.misses += 1
        return [
            uid
            for uid, tag in self._tags.items()
            if tag.misses >= (_MISSES_IF_SHARED if tag.shared else _MISSES)
        ]

    def _found_new(self, uid: str, now: float) -> list[str]:
        """One newcomer may hide a tag. A second means that pieces are following each other."""
        for tag in self._tags.values():
            tag.newcomers += 1
        self._tags[uid] = _Tag(now)
        return [each for each, tag in self._tags.items() if tag.newcomers >= (4 if tag.shared else 2)]

    def _found_again(self, uid: str, now: float) -> list[str]:
        later = self.uids[self.uids.index(uid) + 1 :]
        self._tags[uid] = _Tag(now, shared=self._tags[uid].shared or bool(later))
        for each in later:
            self._tags[each].shared = True
        return [each for each in later if now - self._tags[each].seen > OUTSPOKEN]

    def resume(self, now: float) -> None:
        """The time in which the reader was blind says nothing about any tag."""
        for tag in self._tags.values():
            tag.seen, tag.misses = now, 0
