"""A sweep while the game is being played. It makes no move."""

import math
from collections.abc import Callable

from companion.engine import Action, Match, Message, Scanner, Tap
from companion.sensors.commands import Commands, Lay, Play, Tell
from companion.sensors.reader import strokes
from companion.sensors.reader.strokes import DOUBT_SECONDS, GUARD_SECONDS, LINGERS, RESTING_SECONDS
from companion.sensors.situation import Situation

GAP_SECONDS = 0.9
"""A shorter silence is the wand crossing the places of pieces that have been taken."""


class LateSweep:
    """No tap waits to see what follows it. So a sweep's first piece is played, and then taken back."""

    def __init__(self, guard: strokes.Guard) -> None:
        self._guard = guard
        self._moves: list[Action] = []
        """Those that the present stroke has made."""
        self._last = 0
        """How many of them the last piece made."""
        self._doubtful = False
        """Whether a move came so shortly before these strokes that it may belong to them."""

    def handle(self, tap: Tap, at: Situation, play: Callable[[], Commands]) -> Commands:
        """`play` gives what it means as a tap. With "no" held it is one, however fast it comes."""
        match, stride = at.match, strokes.stride_of(tap)
        # The game's pieces may lie in a row, even if this mode does not have them laid.
        has_row = match and any(kind.row is not Scanner.row for kind in match.game.scanners.values())
        own = at.pieces[match.game.id] if match and has_row and not match.state.laying else {}
        if not match or tap.full_name not in own or tap.with_no:
            self._moves, self._last, self._doubtful = [], 0, False
            return play()
        if stride.quiet >= GAP_SECONDS:
            self._doubtful = (self._doubtful or bool(self._moves)) and stride.quiet < DOUBT_SECONDS
            self._moves = []
        elif RESTING_SECONDS < stride.seconds < math.inf:  # a piece left on the reader joins no two taps
            self._moves = self._moves[len(self._moves) - self._last :]
        if stride.sweeps:
            self._guard.pieces = own
            return self._take_back(match)
        hasty = bool(self._moves) and LINGERS <= stride.contact < stride.seconds < GUARD_SECONDS
        self._last = 0  # if the tap is refused
        commands = play()
        made = [command.action for command in commands if isinstance(command, Play)]
        self._moves, self._last = self._moves + made, len(made)
        fast = Message("sweep_perhaps", "That came very fast. If it was a sweep, press undo for each move.")
        return [*commands, Tell(fast)] if made and (hasty or self._guard.just_ended) else commands

    def _take_back(self, match: Match) -> Commands:
        moves, self._moves, self._last = tuple(self._moves), [], 0
        kept = match.record.actions[: len(match.record.actions) - len(moves)]
        undoes = bool(moves) and (*kept, *moves) == match.record.actions  # unless a phone has played since
        said = [Message("sweep_no_move", "That was a sweep, and a sweep makes no move.")]
        if undoes:
            said.append(Message("sweep_taken_back", "What it played is taken back."))
        if self._doubtful or (moves and not undoes):
            said.append(Message("sweep_before", "If the last move was the sweep too, press undo."))
        notice = Message("say_all", "{sentences}", sentences=said)
        return [Lay(kept, {}, "undone", notice) if undoes else Tell(notice)]
