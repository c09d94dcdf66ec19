"""Playing a changed list of actions through: what still fits, what does not, and what must be asked."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from companion.engine.match import Match
from companion.engine.messages import Illegal, Message
from companion.engine.state import Action, State

MOST_QUESTIONS = 20
"""That one correction hands back. Each answer can change those that follow."""


class Asked(NamedTuple):
    """One of a game's `ASIDES`, as it was put at the table."""

    asks: str | None
    question: Message
    choices: list[Action]


@dataclass(frozen=True)
class Entry:
    """An action and what it meant when it was played. One that the correction brings has no past."""

    action: Action
    number: int | None = None
    deed: Message | None = None
    """Its words in the log, which keep any secret."""
    answered: Asked | None = None
    witnessed: Action = field(default_factory=dict)


class Question(NamedTuple):
    """Something that the corrected game lacks. The answer would be its action number `at`."""

    at: int
    state: State
    """The game at that moment, which has the words and the choices."""
    needed: bool
    """False where an action was dropped, and perhaps nothing happened in its place."""


@dataclass(frozen=True)
class Correction:
    """The corrected game, and all in it that the players did not say."""

    match: Match
    dropped: list[Message]
    """Each later action that is no longer legal: its `number`, the `deed` and the `cause`."""
    assumed: list[Message]
    """Each answer that nobody gave, with its number `at` in the corrected game."""
    questions: list[Question]


def entries_of(match: Match) -> list[Entry]:
    """A game's actions, each with its past."""
    return [
        Entry(
            action,
            number,
            before.describe(before.public(action) if before.secret else action),
            Asked(before.asks, before.question(), before.legal()) if before.asks in before.ASIDES else None,
            before.witnessed(action),
        )
        for number, (action, before) in enumerate(zip(match.record.actions, match.states(), strict=False), 1)
    ]


def refit(
    old: Match, start: Match, entries: list[Entry], answers: Mapping[int, Action], strict: bool
) -> Correction:
    """Plays the entries from `start`. With `strict`, a move that has become illegal refuses it all."""
    run = _Run(start.state, dict(answers), strict, old.state.secret)
    for entry in entries:
        if entry.answered:
            run.waiting.append(entry)
        else:
            run.answer_up_to(entry.action)
            run.play(entry)
    run.answer_up_to(None)
    if run.state.laying and not old.state.laying and (skip := run.state.skip()):
        run.keep(skip)
    if run.answers and not run.secret:
        raise Illegal("unasked_answer", "This correction asks nothing as action {at}.", at=min(run.answers))
    old.check_room(len(run.kept) - len(old.record.actions))
    match = Match(start.game, replace(start.record, actions=tuple(run.kept)), run.state)
    return Correction(match, run.dropped(), run.assumed, run.questions)


def _fits(state: State, action: Action) -> bool:
    """Whether it is the type of action that is asked for."""
    return state.asks is not None and action["type"] in state.ANSWERS[state.asks]


def _was_asked(entry: Entry, state: State) -> bool:
    """Whether it answered the question that is open. A "no" holds only for the choices that there were."""
    if state.over or not (asked := entry.answered) or asked.question != state.question():
        return False
    return entry.action["type"] not in state.IDLE or all(each in asked.choices for each in state.legal())


def _could_answer(entry: Entry, state: State) -> bool:
    asked = entry.answered
    return bool(asked and asked.asks == state.asks and not _refusal(state, entry.action))


def _own_answer(entries: list[Entry], state: State) -> Entry | None:
    return next((each for each in entries if _could_answer(each, state) and _was_asked(each, state)), None)


def _strays(entries: list[Entry], state: State) -> list[Entry]:
    """Those that move something, and are left over once each has answered its own question."""
    left = list(entries)
    if not _own_answer(left, state):
        return []
    while own := _own_answer(left, state):
        left.remove(own)
        state = state.apply(own.action)
    # While a question is open, more of them may come.
    return [] if state.asks in state.ASIDES else [e for e in left if e.action["type"] not in state.IDLE]


def _refusal(state: State, action: Action) -> Illegal | None:
    try:
        state.apply(action)
    except Illegal as refusal:
        return refusal
    return None


@dataclass
class _Run:
    """A game on its way through the entries."""

    state: State
    answers: dict[int, Action]
    strict: bool
    secret: bool
    kept: list[Action] = field(default_factory=list)
    waiting: list[Entry] = field(default_factory=list)
    """The answers that were entered since the last move. Each looks for its question."""
    misfits: list[tuple[Entry, Message]] = field(default_factory=list)
    given: list[tuple[Message, Action]] = field(default_factory=list)
    assumed: list[Message] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    stuck: bool = False
    """A question has no answer that could be assumed, so nothing after it can be judged."""

    @property
    def at(self) -> int:
        return len(self.kept) + 1

    def keep(self, action: Action) -> None:
        self.state = self.state.apply(action)
        self.kept.append(action)

    def answer_up_to(self, action: Action | None) -> None:
        """Settles the questions that come before this action. Those at the end are left to the table."""
        while not (self.state.over or self.stuck) and self._answer_one(action):
            pass
        for entry in self.waiting:
            self._drop(entry, _refusal(self.state, entry.action) or self.state.not_asked())
        self.waiting.clear()

    def _answer_one(self, coming: Action | None) -> bool:
        state = self.state
        fitting = [entry for entry in self.waiting if _could_answer(entry, state)]
        own = _own_answer(fitting, state)
        # Something was really played, and its question is gone. Perhaps it was meant for this one.
        strays = [entry for entry in _strays(self.waiting, state) if _could_answer(entry, state)]
        if own and not (strays and own.action["type"] in state.IDLE):
            self.waiting.remove(own)
            self.keep(own.action)
            return True
        if not fitting and (coming is None or _fits(state, coming)):
            return False
        likely = state.assume()
        if strays or (fitting and not (likely and _own_answer(fitting, state.apply(likely)))):
            likely = (strays or fitting)[0].action
        if state.laying and likely:
            self.keep(likely)
            return True
        if not (likely or state.asks in state.ASIDES):
            return False
        if not (answer := self._given() or self._assume(likely)):
            self.stuck = True
            return False
        self.keep(answer)
        if own and own.action != answer:
            self.waiting.remove(own)
        used = next((entry for entry in fitting if entry.action == answer), None)
        if used and not _own_answer([used], self.state):
            self.waiting.remove(used)
        return True

    def _given(self) -> Action | None:
        """The players' answer to what is asked here. To refuse one could tell how a secret step came out."""
        answer = self.answers.pop(self.at, None)
        if answer and (refusal := _refusal(self.state, answer)):
            if self.secret:
                return None
            raise refusal
        if answer:
            self.given.append((self.state.question(), answer))
            self._note_unsaid(answer)
        return answer

    def _assume(self, answer: Action | None) -> Action | None:
        self._ask(needed=True)
        if answer:
            self.assumed.append(
                Message(
                    "assumed",
                    "Nobody answered “{question}” Assumed: {answer}",
                    at=self.at,
                    question=self.state.question(),
                    answer=self.state.describe(self.state.public(answer)),
                )
            )
        return answer

    def _note_unsaid(self, action: Action) -> None:
        if answer := self.state.unsaid(action):
            self.assumed.append(Message("assumed_also", "Assumed: {answer}", at=self.at, answer=answer))

    def _ask(self, needed: bool) -> None:
        if len(self.questions) < MOST_QUESTIONS and self.at not in (each.at for each in self.questions):
            self.questions.append(Question(self.at, self.state, needed))

    def play(self, entry: Entry) -> None:
        """Keeps an action that is no answer to an aside, if it still fits."""
        if entry.number is None:
            self._note_unsaid(entry.action)
            return self.keep(entry.action)
        try:
            return self.keep(entry.action)
        except Illegal as error:
            refusal = error
        if entry.witnessed and not _refusal(self.state, filled := entry.action | entry.witnessed):
            return self.keep(filled)
        if not _fits(self.state, entry.action) or entry.action["type"] in self.state.IDLE:
            return self._drop(entry, refusal)
        # With a move left out, every later one would go to the wrong player.
        if self.strict:
            raise refusal.in_action(entry.number, entry.deed) from None
        self._drop(entry, refusal)
        return self.keep(answer) if (answer := self._given()) else self._ask(needed=False)

    def _drop(self, entry: Entry, refusal: Illegal) -> None:
        if entry.number and entry.action["type"] not in self.state.IDLE:
            self.misfits.append((entry, refusal.in_action(entry.number, entry.deed).message))

    def dropped(self) -> list[Message]:
        """An answer that the players gave again, at another moment, has only moved."""
        return [
            message
            for entry, message in self.misfits
            if not (entry.answered and (entry.answered.question, entry.action) in self.given)
        ]
