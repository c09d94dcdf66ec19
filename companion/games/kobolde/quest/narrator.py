"""What the table says in a quest. It leaves the other modes to the storyteller."""

from companion.engine import Action, Line, Message
from companion.games.kobolde.finds import Finds
from companion.games.kobolde.narrator import Storyteller, praise
from companion.games.kobolde.quest import lines
from companion.games.kobolde.quest.rules import GOAL, QUESTIONS, Quest
from companion.games.kobolde.steps import Sighting


class QuestTeller(Storyteller):
    OWN_RULES = ("quest",)

    def goal(self, state: Finds) -> list[Message]:
        return [lines.GOAL] if isinstance(state, Quest) else super().goal(state)

    def set_up(self, state: Finds) -> list[Message]:
        return [lines.SET_UP] if isinstance(state, Quest) else super().set_up(state)

    def move(self, before: Finds, action: Action) -> list[Line]:
        return [] if isinstance(before, Quest) else super().move(before, action)

    def outcome(self, before: Finds, action: Action, after: Finds) -> list[Line]:
        praised = list(map(Line, praise(before, after)))
        if not isinstance(after, Quest):
            return super().outcome(before, action, after) + praised
        *earlier, last = after.sightings()
        kind, count = _kind(last), len(after.taken)
        alike = [each.shown for each in earlier if _kind(each) == kind]
        said = [Line(lines.of_goblin(kind, last.shown, alike), secret=True), *praised]
        if kind == "right" and count == GOAL - 1:
            said.append(Line(Message("quest_last", "Only one more lucky crystal!")))
        elif kind == "right" and count % 4 == 0 and not after.over:
            said += map(Line, self.scores(after))
        return said + [Line(lines.DUSK)] * (kind == "wrong" and after.sun == 1)

    def scores(self, state: Finds) -> list[Message]:
        if not isinstance(state, Quest):
            return super().scores(state)
        return [Message("quest_count", "We have {count} of 14 crystals.", count=len(state.taken))]

    def question(self, state: Finds, played: int) -> list[Line]:
        if not isinstance(state, Quest):
            return super().question(state, played)
        visits, asked, seats = state.sightings(), [each.guess for each in state.recalls()], len(state.players)
        is_next = seats > 1 and (not visits or visits[-1].seat != state.actor)
        turn = [Line(self.turn(state, state.actor, len(asked) // QUESTIONS // seats), "key")] * is_next
        if state.wanted:
            ask = lines.of_goblin("ask", state.wanted, asked)
            return [*turn, Line(ask, "key"), Line(lines.ANSWER, "rule")]
        look = Line(lines.one_of(lines.LOOK, len(visits) - len(asked)))
        how = Line(lines.CARRY if state.options["places"] else lines.BY_PHONE, "rule")
        return [Line(lines.SHUFFLED)] * (not visits) + [*turn, look, how]


def _kind(visit: Sighting) -> str:
    return "hello" if not visit.guess else "right" if visit.guess == visit.shown else "wrong"
