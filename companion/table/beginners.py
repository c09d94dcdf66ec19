"""Who is new to a game. It is kept in memory, so that no tap waits for the history."""

from collections.abc import Iterable
from contextlib import suppress

from companion.engine import Game, Match
from companion.games import GAMES
from companion.store.errors import Damaged
from companion.store.history import History
from companion.store.people import NOBODY, people


class Beginners:
    """A beginner has never finished the game. Players with no name are new to it until anybody has."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._known: set[tuple[str, str, str]] = set()

    def reload(self) -> None:
        self._known.clear()
        with suppress(Damaged):  # a full or read-only disk has taken no new store yet, and the table runs on
            for person, game, mode in self._history.experience():
                if game in GAMES:
                    self._known |= _keys([person, NOBODY], GAMES[game], mode)

    def note(self, match: Match) -> None:
        if match.state.over:
            persons = people(match.record.players, match.record.bots)
            self._known |= _keys([*persons, NOBODY], match.game, match.state.options["mode"])

    def play_in(self, match: Match) -> bool:
        persons = people(match.record.players, match.record.bots)
        return not _keys(persons, match.game, match.state.options["mode"]) <= self._known


def _keys(persons: Iterable[str], game: Game, mode: str) -> set[tuple[str, str, str]]:
    return {(person, game.id, mode if mode in game.narrator.OWN_RULES else "") for person in persons}
