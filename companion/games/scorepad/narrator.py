"""The voice keeps quiet while points are entered, and gives the standings after each round."""

from companion.engine import COLOURS, SILENCE, Action, Gesture, Line, Message, Narrator, Press, Reply, Scanner
from companion.games.scorepad.pad import Pad

_ANNOUNCED = ("together", "teams", "lowest_wins", "target")


class Scorekeeper(Narrator[Pad]):
    def opening(self, state: Pad) -> list[Line]:
        """Cards start a game with the last rules, so the players must hear which those are."""
        if state.round > 1 or not state.is_fresh:
            return []
        rules = [state.rule(name) for name in _ANNOUNCED if state.options[name]]
        how = Message("scorepad_tip_phone", "Enter the points on a phone.")
        return [*map(Line, rules), Line(how, "tip")]

    def move(self, before: Pad, action: Action) -> list[Line]:
        return []

    def outcome(self, before: Pad, action: Action, after: Pad) -> list[Line]:
        """Points that take the place of others are said, so that nobody's are changed unnoticed."""
        told = after.changes_from(before) if after.written in after.rewritten else []
        if before.over and not after.over:
            told.append(Message("scorepad_goes_on", "The game goes on."))
        told += () if after.over else after.events
        return [Line(message) for message in told]

    def question(self, state: Pad, played: int) -> list[Line]:
        """Only a game of so many rounds needs them counted or named."""
        counted = state.is_fresh and (state.rounds or 0) > 1
        return [Line(state.question())] if counted else []

    def scores(self, state: Pad) -> list[Message]:
        scored = {seat for seat, score in enumerate(state.result()) if score is not None}
        return [state.standing(side) for side in state.sides if scored.intersection(side)]


class Buttons(Scanner[Pad]):
    """A colour button says its player's total. None writes points, so a child can do no harm."""

    def handle(self, gesture: Gesture) -> Reply:
        if not isinstance(gesture, Press):
            return super().handle(gesture)
        if (button := gesture.button) not in COLOURS[: len(self.state.players)]:
            return SILENCE
        return Reply(remark=Line(self.state.standing(self.state.side_of(COLOURS.index(button)))))
