"""Replacing a sticker that was lost."""

from typing import Any

from companion.engine import Illegal, Line, Message
from companion.sensors import uids
from companion.sensors.commands import Beep, Command, Commands, ReplaceTag, Save, Say
from companion.sensors.reader.tags import check_new, check_room
from companion.sensors.situation import Situation
from companion.sensors.task import Task, finished


class Replacement(Task):
    """One new sticker for a lost one. Among like pieces, the lost one is that which is not tapped."""

    name = "replace"

    def __init__(self, piece: str, old: str | None = None) -> None:
        self._piece, self._old = piece, old
        self._new: str | None = None
        self._present: set[str] = set()

    def begin(self, at: Situation) -> Commands:
        self._old = self._old and uids.enrolled_as(self._old, at.tags)
        if self._old and self._old not in self._own(at):
            raise Illegal("not_its_tag", "That tag does not belong to {piece}.", piece=self._piece)
        return []

    def _own(self, at: Situation) -> list[str]:
        return [uid for uid, known in at.tags.items() if known == self._piece]

    def _suspects(self, at: Situation) -> list[str]:
        """The tags that may be the lost one. There are none while a piece of this kind lacks a tag."""
        if self._old:
            return [self._old]
        own, need = self._own(at), at.pieces[self._piece.partition("/")[0]][self._piece]
        return [uid for uid in own if uid not in self._present] if len(own) >= need else []

    def tag(self, uid: str, at: Situation) -> Commands:
        if self._new and uid in (self._new, *self._own(at)):
            self._present.add(uid)
        elif self._new and uid not in at.tags:
            raise Illegal("one_new_tag", "That is a second new sticker. Replace one at a time.")
        else:
            self._new = check_new(uid, at.tags)
        if len(suspects := self._suspects(at)) <= 1:
            return self._replace(self._new, suspects, at)
        if self._present:
            return [Beep()]
        others = Message("say_tap_others", "Now tap each other piece of this kind.")
        return [Beep("right"), Say([Line(others)], cuts=True)]

    def skip(self, at: Situation) -> Commands:
        """No other piece has its sticker, so every tag that was not tapped is lost."""
        return self._replace(self._new, self._suspects(at), at) if self._new else self.stop(at)

    def _replace(self, new: str, lost: list[str], at: Situation) -> Commands:
        if not self._present:  # should the save fail, the task is as it began
            self._new = None
        save: Command = (
            ReplaceTag(lost[0], new, self._piece)
            if len(lost) == 1
            else Save(tags={**dict.fromkeys(lost), **check_room(at.tags, {new: self._piece})})
        )
        return [save, *finished(Message("replaced", "The new tag is {piece} now.", piece=self._piece))]

    def view(self, at: Situation) -> dict[str, Any]:
        if not self._new:
            return {"piece": self._piece}
        own = self._own(at)
        return {"piece": self._piece, "have": len(self._present.intersection(own)), "need": len(own) - 1}
