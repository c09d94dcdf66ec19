"""Playing a changed list of actions through: what still fits, what does not, and what must be asked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from companion.engine.match import Match
from companion.engine.messages import Illegal, Message
from companion.engine.state import Action, State

WHICH_PIECE = Message("ask_which_piece", "Two pieces were mixed up. Which of these really happened?")


class Question(NamedTuple):
    asks: str | None
    message: Message
    choices: list[Action]

    @classmethod
    def of(cls, state: State) -> "Question":
        return cls(state.asks, state.question(), state.legal())


@dataclass(frozen=True)
class Entry:
    """An action and what it meant when it was played. One that the correction brings has no past."""

    action: Action
    number: int | None = None
    told: Message | None = None
    answered: Question | None = None
    implied: Action = field(default_factory=dict)
    alternative: Action | None = None
    """What the players may have meant instead."""
    checked: bool = True
    """False for one that failed `check_new` where it stood. It keeps its result."""


def entries_of(match: Match) -> Iterator[Entry]:
    for number, (action, before) in enumerate(zip(match.record.actions, match.states(), strict=False), 1):
        answered = Question.of(before) if before.asks in before.FOLLOW_UPS else None
        checked = not _refusal(before, action)
        yield Entry(action, number, _told(before, action), answered, before.implied(action), checked=checked)


def _shown(state: State, action: Action) -> Action:
    return state.public(action) if state.secret else action


def _told(state: State, action: Action) -> Message:
    return state.describe(_shown(state, action))


def clash(entry: Entry, cause: Message) -> Illegal:
    """The refusal of a correction that a later move contradicts."""
    params = {"number": entry.number, "move": entry.told, "cause": cause}
    if cause.code == "game_over":
        return Illegal("ends_sooner", "Then the game would have ended before this: “{move}”", **params)
    return Illegal("clashes", "It clashes with this: “{move}” {cause}", **params)


def _refusal(state: State, action: Action, checked: bool = True) -> Illegal | None:
    try:
        state.apply(action)
        if checked:
            state.check_new(action)
    except Illegal as refusal:
        return refusal
    return None


def _fits(state: State, action: Action) -> bool:
    """Whether it is the type of action that is asked for."""
    return state.asks is not None and action["type"] in state.ANSWERS[state.asks]


def _could_answer(entry: Entry, state: State) -> bool:
    return bool(entry.answered and entry.answered.asks == state.asks and not _refusal(state, entry.action))


def _own_answer(entries: list[Entry], state: State) -> Entry | None:
    """The one that answered the open question. A "no" holds only for the choices that there were."""
    for entry in entries:
        asked = entry.answered
        is_own = asked and _could_answer(entry, state) and asked.message == state.question()
        choices = state.legal() if is_own and entry.action["type"] in state.IDLE else []
        if asked and is_own and all(each in asked.choices for each in choices):
            return entry
    return None


def _strays(entries: list[Entry], state: State) -> list[Entry]:
    """Those that move something, and are left over once each has answered its own question."""
    left = list(entries)
    while own := _own_answer(left, state):
        left.remove(own)
        state = state.apply(own.action)
    if left == entries or state.asks in state.FOLLOW_UPS:  # while a question is open, more may come
        return []
    return [entry for entry in left if entry.action["type"] not in state.IDLE]


class Correction:
    """The `match` that the entries lead to from `start`, and all in it that the players did not say.

    With `strict`, a move that has become illegal refuses it all. Without `assumes`, it stops at the first
    question that nobody has answered.
    """

    def __init__(
        self,
        old: Match,
        start: Match,
        entries: list[Entry],
        answers: Mapping[int, Action],
        strict: bool = True,
        assumes: bool = True,
    ) -> None:
        self.dropped: list[tuple[Entry, Message]] = []
        """Each action that is no longer legal, and why."""
        self.reassigned: list[tuple[int, int]] = []
        """For each move that has gone to another player, the old seat and the new."""
        self.assumed: list[Message] = []
        self.gaps: dict[bool, tuple[int, State, Question]] = {}
        """The first question that needs an answer, and the first that does not, each with its number."""
        self._old, self._state, self._answers = old, start.state, dict(answers)
        self._strict, self._assumes, self._stuck = strict, assumes, False
        self._kept: list[Action] = []
        self._waiting: list[Entry] = []  # the answers since the last move, each looking for its question
        self._given: list[tuple[Message, Action]] = []
        self._disturbed: set[int] = set()  # the places that a dropped action was about
        self._run(entries)
        self.match = Match(start.game, replace(start.record, actions=tuple(self._kept)), self._state)

    def _run(self, entries: list[Entry]) -> None:
        for entry in entries:
            if entry.answered:
                self._waiting.append(entry)
            else:
                self._answer_up_to(entry.action)
                self._play(entry)
        self._answer_up_to(None)
        if self._state.laying and not self._old.state.laying and (skip := self._state.skip()):
            self._keep(skip)
        if self._answers and not self._old.state.secret:
            at = min(self._answers)
            raise Illegal("unasked_answer", "This correction asks nothing as action {at}.", at=at)
        self._old.check_room(len(self._kept) - len(self._old.record.actions))
        # An answer that the players gave again, at another moment, has only moved.
        self.dropped = [
            (entry, cause)
            for entry, cause in self.dropped
            if not (entry.answered and (entry.answered.message, entry.action) in self._given)
        ]

    @property
    def _at(self) -> int:
        return len(self._kept) + 1

    def _keep(self, action: Action) -> None:
        self._state = self._state.apply(action)
        self._kept.append(action)

    def _drop(self, entry: Entry, refusal: Illegal) -> None:
        if entry.action["type"] not in self._state.IDLE:
            self.dropped.append((entry, refusal.message))
            self._disturbed |= self._places(entry.action)

    def _places(self, action: Action) -> set[int]:
        return {action[key] for key in self._old.game.places if key in action}

    def _answer_up_to(self, action: Action | None) -> None:
        """Settles the questions that come before this action. Those at the end are left to the table."""
        while not (self._state.over or self._stuck) and self._answer_one(action):
            pass
        for entry in self._waiting:
            self._drop(entry, _refusal(self._state, entry.action) or self._state.not_asked())
        self._waiting.clear()

    def _answer_one(self, coming: Action | None) -> bool:
        state, waiting = self._state, self._waiting
        fitting = [entry for entry in waiting if _could_answer(entry, state)]
        own = _own_answer(fitting, state)
        # Something was really played, and its question is gone. Perhaps it was meant for this one.
        strays = [entry for entry in _strays(waiting, state) if entry in fitting]
        if own and not (strays and own.action["type"] in state.IDLE):
            waiting.remove(own)
            self._keep(self._which(own))
            return True
        if not fitting and (coming is None or _fits(state, coming)):
            return False
        likely = state.assume()
        if strays or (fitting and not (likely and _own_answer(fitting, state.apply(likely)))):
            likely = (strays or fitting)[0].action
        if not (likely or state.asks in state.FOLLOW_UPS):
            return False
        if not (answer := likely if state.laying else self._ask(likely)):
            self._stuck = True
            return False
        self._keep(answer)
        if own and own.action != answer:
            waiting.remove(own)
        used = next((entry for entry in fitting if entry.action == answer), None)
        if used and not _own_answer([used], self._state):
            waiting.remove(used)
        return True

    def _ask(self, likely: Action | None, needed: bool = True, among: Sequence[Action] = ()) -> Action | None:
        """The players' answer, or else the likely one. To refuse theirs could give a secret away."""
        state, shown = self._state, [_shown(self._state, each) for each in among]
        asked = WHICH_PIECE if among else state.question()
        if (answer := self._answers.pop(self._at, None)) is not None:
            answer = among[shown.index(answer)] if answer in shown else state.parse(answer)
        if answer and not (refusal := _refusal(self._state, answer)):
            self._given.append((asked, answer))
            return self._noting_assumption(answer)
        if answer and refusal and not self._old.state.secret:
            raise refusal
        if needed not in self.gaps:
            self.gaps[needed] = self._at, state, Question(state.asks, asked, shown or state.legal())
        if not (likely and self._assumes):
            return None
        told = {"at": self._at, "question": asked, "answer": _told(self._state, likely)}
        self.assumed.append(Message("assumed", "Nobody answered “{question}” Assumed: {answer}", **told))
        return likely

    def _noting_assumption(self, action: Action) -> Action:
        if answer := self._state.assumption(action):
            self.assumed.append(Message("assumed_also", "Assumed: {answer}", at=self._at, answer=answer))
        return action

    def _play(self, entry: Entry) -> None:
        """Keeps an action that answered no follow-up, if it still fits."""
        if entry.told is None:
            if refusal := _refusal(self._state, entry.action):
                raise refusal
            return self._keep(self._noting_assumption(entry.action))
        state, action = self._state, self._meant(entry)
        if not (refusal := _refusal(state, action, entry.checked)):
            was, seat = entry.told.params.get("seat"), _told(state, action).params.get("seat")
            if was is not None and seat is not None and was != seat:
                self.reassigned.append((was, seat))
            return self._keep(action)
        is_move = _fits(state, action) and action["type"] not in state.IDLE
        if is_move and self._strict:  # with it left out, every later one would go to the wrong player
            raise clash(entry, refusal.message)
        self._drop(entry, refusal)
        if is_move and (answer := self._ask(None, needed=False)):
            self._keep(answer)
        return None

    def _which(self, entry: Entry) -> Action:
        """Of an action and its alternative, the one that fits. If both do, the players are asked."""
        state, action, other = self._state, entry.action, entry.alternative
        if other and _refusal(state, other):
            other = other | entry.implied
        if not other or _refusal(state, other):
            return action
        return other if _refusal(state, action) else self._ask(action, among=[action, other]) or action

    def _meant(self, entry: Entry) -> Action:
        state, action = self._state, self._which(entry)
        # What was seen at a place stays so, though the action that brought it about is left out.
        seen, in_doubt = action | entry.implied, self._places(action) & self._disturbed
        if entry.implied and (in_doubt or _refusal(state, action)) and not _refusal(state, seen):
            return seen if _refusal(state, action) or state.implied(action) != entry.implied else action
        return action
