"""The quest on the tray: a visit is where the magic crystal is left standing."""

from typing import Any

from companion.engine import SILENCE, Action, Gesture, Hold, Line, Message, Press, Reply, Waited
from companion.games.kobolde.following import WHICH_SHOWS, StepScanner
from companion.games.kobolde.quest import lines
from companion.games.kobolde.quest.rules import Quest
from companion.sensors.tray import PickedUp, SetDown

STAY_SECONDS = 2.5
"""After the reading. A shorter stop is a pause on the way."""
LISTEN_SECONDS = 7
"""For a greeting, and the question that follows it."""


class QuestScanner(StepScanner[Quest]):
    stands: SetDown | None = None
    """Where the magic crystal has been read, until that counts. `section` is one whose goblin is asked."""
    early = False
    """Whether the child may have been exploring on, and has not heard the question."""

    @property
    def wants(self) -> tuple[type[Gesture], ...]:
        return () if self.state.over or self.state.on_screen else (PickedUp, SetDown)

    def handle(self, gesture: Gesture) -> Reply:
        match gesture:
            case PickedUp() | Press("no") | Hold("no"):
                self.stands = self.section = None
                return SILENCE
            case SetDown(section) if self.crystal.lifted and section != self.state.at:
                has_looked = self.state.wanted and not self.state.sightings()[-1].guess
                self.stands, self.early = gesture, bool(has_looked) and self.now - self.began < LISTEN_SECONDS
                return Reply(sound="tick", waits=STAY_SECONDS)
            case Waited() if stands := self.stands:
                self.stands = None
                return self.stay(stands.section, stands.colour)
            case Press(shown) | Hold(shown) if self.section:
                return self.do({"type": "visit", "to": self.section, "shown": shown})
        return super().handle(gesture)

    def stay(self, section: int | None, shown: str | None) -> Reply:
        state = self.state
        if section is None:
            return Reply(sound="question", asks=lines.NOWHERE)
        if section not in state.next_sections():
            wordings = lines.BARE if state.wanted else lines.SEEN
            return Reply(sound="question", remark=Line(lines.one_of(wordings, len(state.history))))
        if self.early and shown != state.wanted:
            again = Message("quest_listen", "Listen first! {question}", question=state.question())
            return Reply(sound="question", asks=again)
        if not shown or state.goblins[section - 1] not in (None, shown):
            self.section = section
            return Reply(sound="show", asks=WHICH_SHOWS)
        return self.do({"type": "visit", "to": section, "shown": shown})

    def prompt(self) -> dict[str, Any] | None:
        return {"section": self.section, "wants": "shown"} if self.section else None

    def gestures(self, action: Action) -> list[Gesture]:
        return [SetDown(action["to"])] if self.has_tray else []
