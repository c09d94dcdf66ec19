"""A step at the table: the colour that is called, and what the tray makes of the magic crystal."""

from dataclasses import replace
from typing import Any, TypeVar

from companion.engine import SILENCE, Action, Claim, Gesture, Hold, Illegal, Message, Press, Reply, Scanner
from companion.games.kobolde import directions
from companion.games.kobolde.board import CENTRE, SECTIONS
from companion.games.kobolde.finds import Finds
from companion.games.kobolde.steps import Steps
from companion.games.kobolde.tray import SOMEWHERE, Tray
from companion.sensors.tray import Magnet, PickedUp, SetDown

S = TypeVar("S", bound=Steps)
K = TypeVar("K", bound=Finds)

WHICH_SHOWS = Message("say_which_goblin", "Which goblin does the magic crystal show? Press its colour.")
MISSED = Message(
    "step_missed",
    "If a step got no verdict, put the magic crystal back there. Then press the colour that was called. "
    "If no step was made, press “no”.",
)
ASK_MISSED = Reply(sound="question", notice=MISSED, insists=True)
READING_SECONDS = 1.0
"""The magic crystal has stood for at least this long when it is read."""
MOVE_SECONDS = 1.5
"""Nobody carries the magic crystal to another section, and has it read, in less."""


class CrystalScanner(Scanner[K]):
    """Knows what the tray has last seen of the magic crystal."""

    @property
    def has_tray(self) -> bool:
        return self.senses(Magnet) is not None

    @property
    def crystal(self) -> Magnet:
        return self.senses(Magnet) or Magnet()


class StepScanner(CrystalScanner[S]):
    """What the modes with steps share: the call, and the pendulum's last word."""

    colour: str | None = None
    """The goblin named."""
    section: int | None = None

    @property
    def guess(self) -> str | None:
        return self.colour or (self.expected or {}).get("guess")

    def handle(self, gesture: Gesture) -> Reply:
        """The pendulum is the authority: a colour with "no" names the goblin that it really shows."""
        if not isinstance(gesture, Hold) or gesture.button == "no":
            return super().handle(gesture)
        if self.state.asks == "step" and self.section:  # the table has just asked
            return self.handle(Press(gesture.button))
        return self.overrule(gesture.button)

    def overrule(self, shown: str) -> Reply:
        """For as long as the magic crystal stands where the last step put it, whatever has followed."""
        if not (step := self.state.last_step()):
            raise Illegal("no_verdict", "Nobody has made a step yet, so there is no verdict to overrule.")
        if step["shown"] == self.state.showing() == shown:
            return Reply()
        notice = Message(
            "pendulum",
            "The pendulum is right. Check that the magic crystal is not twisted. {steps}",
            steps=[],
        )
        return Reply(step | {"shown": shown}, amends=True, overrules=True, notice=notice)


class TrayScanner(StepScanner[Tray]):
    """Collects the three parts of a step, and asks for the one that is missing.

    With no working tray, the colour that is called is followed by the one that shows.
    """

    shown: str | None = None
    rested = False
    """Whether the magic crystal has been set down for this step."""
    called_late: float | None = None
    """When the call was pressed, if the magic crystal was on its way by then."""
    called_again: float | None = None
    """When a further colour was pressed, with the call made and the magic crystal on its way."""
    unanswered: int | None = None
    """The section from which it was lifted while the table's question was open."""
    missed = False
    """Whether a lost step is asked for. Only "no" answers that, or a colour while the magic crystal rests."""

    @property
    def wants(self) -> tuple[type[Gesture], ...]:
        if self.state.over:
            return ()
        return (Claim,) if self.state.on_screen else (Claim, PickedUp, SetDown)

    def handle(self, gesture: Gesture) -> Reply:
        match gesture:
            case Claim() if self.missed:
                return ASK_MISSED
            case Press(button) | Hold(button) if button != "no" and self.missed and not self.rested:
                return ASK_MISSED
            case Press(button):
                return self.press(button)
            case Hold(button) if button != "no" and self.rested:
                self.shown = button
                return self.go_on()
            case PickedUp() if self.rested:
                self.unanswered = self.section
                self.section, self.shown, self.rested = None, None, False
            case SetDown(section, colour, paused):
                return self.rest(section, colour, paused)
            case Claim(seat):
                return self.claim(seat)
        return super().handle(gesture)

    def rest(self, section: int | None, colour: str | None, paused: bool) -> Reply:
        if self.missed or self.may_have_missed(section, paused):
            self.cancel()  # the call may have been for the section that was left
            self.missed = True
            if section is None or section in self.state.next_sections():
                self.section, self.shown, self.rested = section, colour, True
            return ASK_MISSED
        if self.state.at == SOMEWHERE and not self.guess and colour == self.state.showing():
            return SILENCE  # most likely put back
        if section == self.state.at:
            self.called_again = self.unanswered = None
            return SILENCE
        called = self.guess if self.state.at == CENTRE else self.colour  # no lift is felt in the centre
        if not (self.crystal.lifted or called):  # it stood there before anybody looked
            return Reply(sound=None, notice=self.state.magic_back()) if section else SILENCE
        if section is None:
            return self.unplaced() if self.guess and self.state.asks == "step" else SILENCE
        if self.state.asks != "step":
            raise self.state.not_asked()
        if self.expected and (to := self.expected.get("to", section)) != section:
            way = directions.way(self.state.options, section, to)
            raise Illegal("not_bots_way", "Not there. Move the magic crystal {way}.", way=way)
        self.state.check_step(section)
        if self.called_late is not None and self.now - self.called_late < READING_SECONDS:
            self.colour = None  # the pendulum could be seen, so that may have been the next step's colour
        self.section, self.shown, self.rested, self.called_again = section, colour, True, None
        return self.go_on()

    def may_have_missed(self, section: int | None, paused: bool) -> bool:
        """Whether the magic crystal seems to have stood elsewhere on its way here, and got no verdict."""
        if self.expected or self.state.asks != "step":
            return False
        hurried = self.called_again is not None and self.now - self.called_again > MOVE_SECONDS
        return paused or self.unanswered not in (None, section) or (hurried and section != self.state.at)

    def unplaced(self) -> Reply:
        self.section, self.shown, self.rested = (self.expected or {}).get("to"), None, True
        return self.go_on()

    def go_on(self) -> Reply:
        if not self.guess:
            asks = Message(
                "say_which_called",
                "{player}, which goblin did you call? Press its colour.",
                **self.state.who(),
            )
            return Reply(sound="question", asks=asks)
        if not self.shown:
            return Reply(sound="show", asks=WHICH_SHOWS)
        place = {"to": self.section} if self.section else {}
        return self.do({"type": "step", **place, "guess": self.guess, "shown": self.shown})

    def name(self, goblin: str) -> Reply:
        """A colour is the goblin that is called, and after the move the one that shows."""
        if self.rested:
            self.colour, self.shown = (self.colour, goblin) if self.guess else (goblin, self.shown)
            return self.go_on()
        # The players see the pendulum before the tray has read it, so this may be the next step's colour.
        is_followed = self.has_tray and self.state.options["places"]
        if not (is_followed and self.crystal.lifted and self.colour):
            self.colour, self.called_again = goblin, None
            self.called_late = self.now if is_followed and self.crystal.lifted else None
            return Reply(expires=True)
        stands = goblin == self.colour and self.state.at == CENTRE  # where it counts as lifted all along
        if self.called_again is None and not stands:
            self.called_again = self.now
        if goblin == self.colour:
            return Reply(expires=True)
        wait = Message(
            "called_already",
            "The call is {colour}. Wait for the verdict, or press “no” to call another.",
            colour=self.colour,
        )
        return Reply(sound="refused", notice=wait, expires=True)

    def cancel(self) -> Reply:
        self.colour, self.section, self.shown, self.rested = None, None, None, False
        self.called_again, self.unanswered, self.missed = None, None, False
        return Reply(sound="undone")

    def prompt(self) -> dict[str, Any] | None:
        if not (self.colour or self.rested or self.missed):
            return None
        known = {"colour": self.colour, "section": self.section, "unclear": False}
        return known | ({"wants": "shown" if self.guess else "guess"} if self.rested else {})

    def press(self, button: str) -> Reply:
        if button == "no":
            return self.cancel() if self.prompt() else SILENCE
        if self.state.asks != "step":
            raise self.state.not_asked()
        if self.has_tray or self.rested:
            return self.name(button)
        if not self.guess:
            return replace(self.name(button), asks=WHICH_SHOWS)
        self.unplaced()
        return self.name(button)

    def claim(self, seat: int) -> Reply:
        """Not by `do`: a gentle find may come while a bot's move waits."""
        if seat != self.state.forgiven:
            self.check_stands()
        self.state.apply(find := {"type": "find", "seat": seat})
        return Reply(find)

    def check_stands(self) -> None:
        """A find counts at the section of the last step, so the magic crystal must not have gone on."""
        if self.rested or (self.colour and (self.crystal.lifted or not self.has_tray)):
            raise Illegal("verdict_first", "First finish the step, or press “no”. Then tap your card again.")
        elsewhere = self.crystal.lifted or self.crystal.section not in (None, self.state.at)
        if self.has_tray and elsewhere and self.state.at in SECTIONS:
            raise not_read()

    def gestures(self, action: Action) -> list[Gesture]:
        match action:
            case {"type": "step", "to": to, "guess": guess} if self.has_tray:
                return [Press(guess), SetDown(to)]
            case {"type": "step", "guess": guess}:
                shown = Press(action.get("shown") or self.state.goblins[action["to"] - 1] or guess)
                return [shown] if self.state.piles[self.state.actor] else [Press(guess), shown]
            case {"type": "find", "seat": seat}:
                return [Claim(seat)]
        return []

    def by_luck(self) -> list[Action]:
        return [{"type": "find", "seat": seat} for seat in self.state.finders()]


def not_read() -> Illegal:
    return Illegal(
        "crystal_not_read",
        "Put the magic crystal on the section of your lucky crystal, and wait a moment. "
        "Then tap your card again.",
    )
