"""The dealing pad. It is calibrated with one section in four rotations, and the goblin that each shows."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from companion.engine import COLOURS, Action, Game, Gesture, Illegal, Match, Message
from companion.games.kobolde.laid import Laid
from companion.games.kobolde.steps import QuarterTurn
from companion.sensors.commands import Beep, Commands, Save
from companion.sensors.pad import PAD, DiscRead, PadCalibration, Signals
from companion.sensors.situation import Situation
from companion.sensors.task import Task, finished

NOT_CLEAR = Message(
    "not_clear",
    "The pad is not sure. Rest the section on it again, or name its goblin, "
    "or go on: it is then asked when it is first shown.",
)


class QuarterTurns(Task):
    """Each rotation is a quarter turn clockwise on, so the colours come in the corners' order."""

    name = "calibrate"

    def __init__(self, game: Game) -> None:
        self._game = game
        self._samples: list[Signals] = []
        self._colours: list[str] = []

    @property
    def wants(self) -> tuple[type[Gesture], ...]:
        return (DiscRead,)

    @property
    def _asks(self) -> str:
        return "colour" if len(self._samples) > len(self._colours) else "section"

    def handle(self, gesture: Gesture, at: Situation) -> Commands:
        if not isinstance(gesture, DiscRead):
            return super().handle(gesture, at)
        samples = [*self._samples[: len(self._colours)], gesture.signals]
        PadCalibration.of(samples, self._colours)
        self._samples = samples
        return [Beep("show")]

    def tag(self, uid: str, at: Situation) -> Commands:
        return []  # the beep waits for the pad

    def press(self, button: str, at: Situation) -> Commands:
        if button not in COLOURS:
            return self.back(at)
        if self._asks == "section":
            raise Illegal("section_first", "First rest the section on the pad.")
        if button in self._colours:
            raise Illegal(
                "colour_taken",
                "{colour} was shown before. Check that the magic crystal is not twisted.",
                colour=button,
            )
        if len(colours := [*self._colours, button]) < len(COLOURS):
            self._colours = colours
            return [Beep()]
        settings = at.settings.put(PAD, PadCalibration.of(self._samples, colours))
        # The pad shows only the corners' order. The tray has also shown which is at the back left.
        if not settings.boards.get(self._game.id, {}).get("places"):
            settings = settings.with_board(self._game.id, {"corners": colours})
        return [Save(settings), *finished(Message("calibrated", "The pad is calibrated."))]

    def back(self, at: Situation) -> Commands:
        if not self._samples:
            return super().back(at)
        (self._samples if self._asks == "colour" else self._colours).pop()
        return [Beep("undone")]

    def view(self, at: Situation) -> dict[str, Any]:
        return {"done": len(self._colours), "total": len(COLOURS), "asks": self._asks}


def as_it_lies(match: Match, action: Action, discs: Mapping[str, str]) -> Action:
    tag = isinstance(match.state, Laid) and action["type"] == "step" and match.state.tags[action["to"] - 1]
    return action | {"shown": discs[tag]} if tag and tag in discs else action


def turned(match: Match) -> Mapping[str, int]:
    turns: Counter[str] = Counter()
    if isinstance(state := match.state, Laid):
        for event in state.history:
            if isinstance(event, QuarterTurn) and (tag := state.tags[event.section - 1]):
                turns[tag] += 1 if event.clockwise else -1
    return turns
