"""Any step of a game without replaying all that came before it, in bounded memory."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from threading import Lock
from typing import Any

from companion.engine import Match, State
from companion.engine.record import MAX_ACTIONS
from companion.store.store import Store

STATES_KEPT = 64
"""Of one game. A state may hold the game's whole past, so 10,000 of them would take 400 MB."""
GAMES_KEPT = 12
ACTIONS_KEPT = MAX_ACTIONS + 2000


class Timeline:
    """A match, and evenly spaced states of it. Threads may share it."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self._stride = len(match.record.actions) // STATES_KEPT + 1
        self._kept = {0: match.state_after(0)}
        self.log: bytes | None = None
        """The encoded log, once somebody has asked for it."""
        self.analysis: dict[str, Any] | None = None
        """The coach's, likewise."""

    def states(self, start: int = 0) -> Iterator[State]:
        """The state after `start` actions, and each later one."""
        known = start - start % self._stride
        while known not in self._kept:
            known -= self._stride
        state, actions = self._kept[known], self.match.record.actions
        for played in range(known, len(actions) + 1):
            if played > known:
                state = state.apply(actions[played - 1])
            if played % self._stride == 0:
                self._kept[played] = state
            if played >= start:
                yield state

    def after(self, played: int) -> Match:
        """The match as it stood after that many actions."""
        match, actions = self.match, self.match.record.actions
        if played == len(actions):
            return match
        # The engine words the refusal of a step that there is not.
        state = next(self.states(played)) if 0 <= played < len(actions) else match.state_after(played)
        return Match(match.game, replace(match.record, actions=actions[:played]), state)


class Timelines:
    """Those of the games that were looked at last."""

    def __init__(self) -> None:
        self._kept: dict[object, tuple[object, Timeline]] = {}
        self._lock = Lock()

    def of_game(self, store: Store, game_id: int) -> Timeline:
        def load(kept: Match | None) -> Match:
            record = store.history.record(game_id)
            if kept and (kept.record == record or (record is None and kept.state.secret)):
                return kept
            return store.history.load(game_id).match

        return self.get(game_id, store.seq, load)

    def get(self, name: object, revision: object, load: Callable[[Match | None], Match]) -> Timeline:
        """At a new revision `load` is asked. It gets the match that was kept, and may give it back."""
        seen, timeline = self._kept.get(name, (None, None))
        if timeline is None or seen != revision:
            match = load(timeline.match if timeline else None)
            if timeline is None or match is not timeline.match:
                timeline = Timeline(match)
        with self._lock:
            self._kept.pop(name, None)
            while self._kept and not self._has_room(timeline):
                del self._kept[next(iter(self._kept))]
            self._kept[name] = revision, timeline
        return timeline

    def _has_room(self, new: Timeline) -> bool:
        timelines = [new, *(timeline for _, timeline in self._kept.values())]
        actions = sum(len(timeline.match.record.actions) for timeline in timelines)
        return len(timelines) <= GAMES_KEPT and actions <= ACTIONS_KEPT
