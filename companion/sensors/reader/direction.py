"""No reading tells which end of a swept row is its start. The first moves do: they stay near it."""

from contextlib import suppress

from companion.engine import Action, Gesture, Illegal, Match, Message, Press, Tap
from companion.plugins import blamed_on
from companion.sensors.commands import Beep, Commands, Lay, Play, Tell
from companion.sensors.sensor import Handler
from companion.sensors.situation import Situation

TURN_ROUND = Message(
    "ask_turn_round", "Was the path swept from the wrong end? Press green to turn it round, or “no”."
)


class Direction:
    """Holds a tap of the first round back if it looks like the far end, and asks."""

    def __init__(self) -> None:
        self.asked: Tap | None = None
        self._answered = False

    def handle(self, gesture: Gesture, at: Situation, game: Handler) -> Commands | None:
        """For a game whose row was swept. None for a gesture that means what it always does."""
        match, asked, self.asked = at.require_match(), self.asked, None
        if asked and gesture == Press("undo"):
            return [Beep("undone"), Tell(None)]
        if asked and gesture in (Press("green"), Press("no")):
            self._answered = True
            return game(asked) if gesture == Press("no") else _turn_round(match, asked)
        if isinstance(gesture, Tap) and not self._answered:
            tap, bots_move = Tap(gesture.piece, gesture.tag), at.bots_move
            with blamed_on(match.game):
                if _is_far(match, tap) and not (bots_move and _tap_for(match, bots_move) == tap):
                    self.asked = gesture
                    far = Message("sweep_far", "That lies near the end. {question}", question=TURN_ROUND)
                    return [Beep("question"), Tell(far)]
        return None


def _split(match: Match) -> tuple[list[Action], list[Action]]:
    """The lays, and all that came after them."""
    lays = [action for action in match.record.actions if action["type"] == match.state.LAYING]
    return lays, list(match.record.actions[len(lays) :])


def _tap_for(match: Match, action: Action) -> Tap | None:
    return next((each for each in match.scanner().gestures(action) if isinstance(each, Tap)), None)


def _is_far(match: Match, tap: Tap) -> bool:
    lays, moves = _split(match)
    first_round = len(moves) <= len(match.record.players)
    return first_round and 2 * match.laid_tags().get(tap.tag or "", 0) > len(lays) + 1


def _turn_round(match: Match, tap: Tap) -> Commands:
    """Each move so far goes to the same piece as before."""
    lays, moves = _split(match)
    with blamed_on(match.game):
        turned = match.with_actions(reversed(lays))
        for done, move in enumerate(moves):
            made = _tap_for(match.undo(len(moves) - done), move)
            turned = turned.play((made and turned.scanner().handle(made).action) or move)
        commands: Commands = [Lay(turned.record.actions, {}, "ok")]
        with suppress(Illegal):
            if not turned.bot and (action := turned.scanner().handle(tap).action):  # a bot thinks again
                commands.append(Play(action))
    return [*commands, Tell(Message("sweep_turned", "The path is turned round."))]
