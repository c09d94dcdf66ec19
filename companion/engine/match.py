"""A record together with the state that it leads to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, islice
from typing import Any

from companion.engine import fields
from companion.engine.game import Game
from companion.engine.messages import Illegal, Malformed, Refusal
from companion.engine.record import MAX_ACTIONS, Record
from companion.engine.scanner import Scanner
from companion.engine.state import State


@dataclass(frozen=True)
class Match:
    game: Game
    record: Record
    state: State

    @classmethod
    def replay(cls, game: Game, record: Record) -> "Match":
        """Raises `Malformed` or `Illegal`, naming the action at fault."""
        state = game.start(record.players, record.options, record.bots)
        options = game.check_options(len(record.players), record.options)
        head = replace(record, options=options, bots=_check_bots(game, record, state), actions=())
        actions = []
        for number, action in enumerate(record.actions, 1):
            try:
                actions.append(state.parse(action))
                state = state.apply(action)
            except Refusal as refusal:
                raise refusal.at_action(number) from None
        return cls(game, replace(head, actions=tuple(actions)), state)

    def play(self, *actions: Any) -> "Match":
        """The match after further actions."""
        self.check_room(len(actions))
        state = self.state
        for action in actions:
            after = state.apply(action)
            state.check_new(state.parse(action))
            state = after
        played = self.record.actions + tuple(map(state.parse, actions))
        return Match(self.game, replace(self.record, actions=played), state)

    def check_room(self, more: int) -> None:
        """Refuses to grow past the limit. A stored game that is past it already can still be shortened."""
        if more > 0 and len(self.record.actions) + more > MAX_ACTIONS:
            raise Illegal("too_long", "A game holds {most} actions at most.", most=MAX_ACTIONS)

    def undo(self, count: int = 1) -> "Match":
        """The match before its last `count` actions."""
        if not 0 < count <= len(self.record.actions):
            raise Illegal("nothing_to_undo", "There is nothing to undo.")
        return self.with_actions(self.record.actions[:-count])

    def take_back(self, count: int = 1) -> "Match":
        """The same at a real table, which does not forget what its pieces have shown meanwhile."""
        earlier = self.undo(count)
        actions = self.state.remember(earlier.state, earlier.record.actions)
        return earlier if actions == earlier.record.actions else self.with_actions(actions)

    def with_actions(self, actions: Iterable[Any]) -> "Match":
        return Match.replay(self.game, replace(self.record, actions=tuple(actions)))

    def states(self) -> Iterator[State]:
        """The state at the start, and after each action."""
        start = self.game.start(self.record.players, self.record.options, self.record.bots)
        return accumulate(self.record.actions, State.apply, initial=start)

    def state_after(self, played: int) -> State:
        if not 0 <= played <= len(self.record.actions):
            raise Illegal("no_such_action", "This game has no action {number}.", number=played)
        return next(islice(self.states(), played, None))

    @property
    def bot(self) -> str | None:
        """The level of the bot that has a choice to make now."""
        if not self.record.bots or self.state.to_act is None or self.state.by_chance:
            return None
        return self.record.bots[self.state.to_act]

    @property
    def title(self) -> str | None:
        """What is played, where the players have named something other than the game itself."""
        title = self.game.title_of(self.state.options)
        return None if title == self.game.title else title

    def scanner(self) -> Scanner[Any]:
        """A new one, for the gestures that lead on from here."""
        kind = self.game.scanners.get(self.state.options["mode"], Scanner)
        return kind(self.state, self.record.actions[-1] if self.record.actions else None)

    def laid_tags(self) -> dict[str, int]:
        """The place, from 1, of each tag that was tapped while laying out."""
        lays = (action for action in self.record.actions if action["type"] == self.state.LAYING)
        return {action["tag"]: place for place, action in enumerate(lays, 1) if "tag" in action}

    def view(self) -> dict[str, Any]:
        """All that may be shown."""
        return self.state.view() | {
            "game": self.game.id,
            "bots": list(self.record.bots) or [None for _ in self.state.seats],
            "played": len(self.record.actions),
            "played_title": self.title,
            "highest_wins": self.game.highest_wins_with(self.state.options),
            "teams": self.game.teams_by(self.state.options, len(self.state.players)),
        }


def _check_bots(game: Game, record: Record, state: State) -> tuple[str | None, ...]:
    if not any(level is not None for level in record.bots):
        return ()
    if not state.BOTS:
        raise Malformed("bots_need_laid", "Bots must know where everything lies, so they need laid mode.")
    seats = len(record.players)
    return tuple(
        fields.list_of(fields.or_null(fields.one_of(game.levels)), seats, seats)("bots", record.bots)
    )
