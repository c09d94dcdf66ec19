"""Which tags can be enrolled."""

from collections.abc import Mapping

from companion.engine import Illegal
from companion.sensors import uids
from firmware.reader.presence import is_random

MAX_TAGS = 2000


def check_lasting(uid: str) -> str:
    if is_random(uid):
        raise Illegal(
            "random_tag",
            "That is a phone or a bank card. It shows a new number each time, so it cannot be a tag.",
        )
    return uid


def check_new(uid: str, known: Mapping[str, str]) -> str:
    if uid in known:
        raise Illegal("tag_known", "This tag is enrolled already, as {piece}.", piece=known[uid])
    return check_lasting(uid)


def check_room(known: Mapping[str, str], new: Mapping[str, str]) -> Mapping[str, str]:
    """The new tags, if they can all be enrolled."""
    if len(known.keys() | set(map(check_lasting, new))) > MAX_TAGS:
        raise too_many()
    return new


def to_enrol(known: Mapping[str, str], given: Mapping[str, str]) -> Mapping[str, str]:
    """Tags that were given as text. One that is known in another spelling stays one tag."""
    others = known.keys() - given.keys()
    return check_room(known, {uids.enrolled_as(uid, others): piece for uid, piece in given.items()})


def unsure(known: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    return [uid for uid in new if uid not in known and not uids.is_sure(uid)]


def too_many() -> Illegal:
    return Illegal("too_many_tags", "A table holds {most} tags at most.", most=MAX_TAGS)
