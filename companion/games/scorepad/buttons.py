"""A colour button says its player's total. None writes points, so a child can do no harm."""

from companion.engine import COLOURS, SILENCE, Gesture, Line, Press, Reply, Scanner
from companion.games.scorepad.pad import Pad


class Buttons(Scanner[Pad]):
    def handle(self, gesture: Gesture) -> Reply:
        if not isinstance(gesture, Press):
            return super().handle(gesture)
        if (button := gesture.button) not in COLOURS[: len(self.state.players)]:
            return SILENCE
        return Reply(remark=Line(self.state.standing(self.state.side_of(COLOURS.index(button)))))
