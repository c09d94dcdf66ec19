"""What the colour buttons and the tapped pieces mean."""

from collections.abc import Sequence
from typing import Any

from companion.engine import COLOURS, SILENCE, Action, Claim, Gesture, Hold, Illegal, Press, Reply, Tap
from companion.games.kobolde.board import CENTRE, SECTIONS
from companion.games.kobolde.finds import Quick, counted_already
from companion.games.kobolde.following import WHICH_SHOWS, CrystalScanner, StepScanner, not_read
from companion.games.kobolde.laid import Laid
from companion.games.kobolde.narrator import greeting
from companion.games.kobolde.pad_calibration import NOT_CLEAR
from companion.sensors.pad import DiscRead, OnPad
from companion.sensors.tray import PickedUp, SetDown

ARROWS = {"green": True, "red": False}
"""The buttons that also bear an arrow, and whether it points clockwise."""


class LaidScanner(StepScanner[Laid]):
    """While laying, `colour` is the goblin read, which is secret."""

    tag: str | None = None
    unclear = False

    @property
    def wants(self) -> tuple[type[Gesture], ...]:
        return (DiscRead,) if self.state.asks == "lay" else ()

    def handle(self, gesture: Gesture) -> Reply:
        match gesture:
            case Tap():
                return self.tap(gesture)
            case DiscRead(tag, colour) if tag == self.tag:
                return self.read(colour)
            case Press("no") if self.colour or self.section:
                self.colour, self.section, self.tag, self.unclear = None, None, None, False
                return Reply(sound="undone")
            case Press(button) if button != "no":
                return self.press(button)
        return super().handle(gesture)

    def tap(self, tap: Tap) -> Reply:
        match self.state.asks, *tap.piece.split("/"):
            case "lay", "section":
                return self.rest_section(tap)
            case "lay", "crystal", str(number):
                read = {"goblin": self.colour, "tag": self.tag}
                return self.do({"type": "lay", "crystal": int(number)} | {k: v for k, v in read.items() if v})
            case "draw", "token", str(number):
                return self.do({"type": "draw", "token": int(number)})
            case "step", "section" | "crystal", *_:
                return self.step_to(self.touched(tap))
            case "turn", "section" | "crystal", *_:
                self.state.check_turn(section := self.touched(tap))
                self.section = section
                return Reply()
        raise self.state.not_asked()

    def rest_section(self, tap: Tap) -> Reply:
        self.state.check_new_section(tap.tag)
        if self.section and tap.tag != self.tag:
            raise Illegal(
                "crystal_first",
                "First tap the lucky crystal for that section, or press “no”.",
                section=self.section,
            )
        self.section, self.tag = len(self.state.crystals) + 1, tap.tag
        self.colour, self.unclear = None, False
        return SILENCE if self.senses(OnPad) else Reply()

    def read(self, colour: str | None) -> Reply:
        self.colour, self.unclear = colour, colour is None
        return Reply() if colour else Reply(sound="show", notice=NOT_CLEAR)

    def touched(self, tap: Tap) -> int:
        if tap.piece != "section":
            return self.state.section_of(int(tap.piece.removeprefix("crystal/")))
        if not tap.tag or tap.tag not in self.state.tags:
            raise Illegal(
                "section_not_laid", "That section was not tapped while laying. Touch its lucky crystal."
            )
        return self.state.tags.index(tap.tag) + 1

    def step_to(self, section: int) -> Reply:
        if not (guess := self.guess):
            raise Illegal("colour_first", "First press the colour of a goblin.")
        if self.section not in (None, section):  # the call was made for the section that was touched first
            raise Illegal(
                "shown_first", "First press the colour that the magic crystal shows, or press “no”."
            )
        self.state.check_step(section)
        step = {"type": "step", "to": section, "guess": guess}
        if self.state.goblins[section - 1]:
            return self.do(step, suspense=True)
        self.check_expected(step)
        self.colour, self.section = guess, section
        return Reply(sound="show", asks=WHICH_SHOWS)

    def press(self, button: str) -> Reply:
        match self.state.asks, self.section:
            case "lay", int():
                self.colour, self.unclear = button, False
                return Reply()
            case "step", int(section):
                return self.do({"type": "step", "to": section, "guess": self.guess, "shown": button})
            case "step", None:
                self.colour = button
                return Reply(expires=True)
            case "turn", int(section) if button in ARROWS:
                return self.do({"type": "turn", "section": section, "clockwise": ARROWS[button]})
        raise self.state.not_asked()

    def prompt(self) -> dict[str, Any] | None:
        if not (self.colour or self.section):
            return None
        called = self.colour if self.state.asks == "step" else None
        return {"colour": called, "section": self.section, "unclear": self.unclear}

    def gestures(self, action: Action) -> Sequence[Gesture]:
        match action:
            case {"type": "lay", "crystal": crystal}:
                return [Tap("section", self.tag), Tap(f"crystal/{crystal}")]
            case {"type": "draw", "token": token}:
                return [Tap(f"token/{token}")]
            case {"type": "step", "to": to, "guess": guess}:
                believed = self.state.goblins[to - 1]
                differs = action.get("shown", believed) != believed
                shown = [(Hold if believed else Press)(action["shown"])] if differs else []
                return [Press(guess), self.touch(to), *shown]
            case {"type": "turn", "section": section, "clockwise": clockwise}:
                return [self.touch(section), Press("green" if clockwise else "red")]
        return super().gestures(action)

    def touch(self, section: int) -> Tap:
        tag = self.state.tags[section - 1]
        return Tap("section", tag) if tag else Tap(f"crystal/{self.state.crystals[section - 1]}")


class QuickScanner(CrystalScanner[Quick]):
    """Each seat has a colour, in the order of `COLOURS`."""

    seat: int | None = None
    section: int | None = None
    """Where the magic crystal was last read, since the last find."""

    @property
    def wants(self) -> tuple[type[Gesture], ...]:
        if self.state.over:
            return ()
        return (PickedUp, SetDown, Claim) if self.has_tray else (PickedUp, SetDown)

    def handle(self, gesture: Gesture) -> Reply:
        match gesture:
            case Tap():
                return self.tap(gesture)
            case Press(button):
                return self.press(button)
            case SetDown(section, colour):
                return self.rest(section, colour)
            case Claim(seat):
                return self.claim(seat)
        return super().handle(gesture)

    def rest(self, section: int | None, colour: str | None) -> Reply:
        """There is no verdict: the goblin is greeted, and the players know what was called."""
        is_new, self.section = section != self.section, section or CENTRE
        if not (colour and is_new and self.crystal.lifted):
            return SILENCE
        return Reply(sound=None, remark=greeting(colour))

    def claim(self, seat: int) -> Reply:
        """Each section has one lucky crystal, so a card counts only where the tray has read."""
        if self.crystal.lifted or not self.crystal.section:
            raise not_read()
        if self.last and "section" not in self.last and self.section is None:  # a phone has just counted it
            raise counted_already()
        return self.do({"type": "find", "seat": seat, "section": self.crystal.section})

    def press(self, button: str) -> Reply:
        if self.state.over:
            return SILENCE
        if button == "no":
            self.seat = None
            return Reply(sound="undone")
        if COLOURS.index(button) not in self.state.seats:
            raise Illegal("nobodys_colour", "Nobody plays {colour}.", colour=button)
        self.seat = COLOURS.index(button)
        return Reply(expires=True)

    def tap(self, tap: Tap) -> Reply:
        if not tap.piece.startswith("crystal/"):
            raise self.state.not_asked()
        if self.seat is None:
            raise Illegal("own_colour_first", "First press your colour, then tap the lucky crystal.")
        return self.do(
            {"type": "find", "seat": self.seat, "crystal": int(tap.piece.removeprefix("crystal/"))}
        )

    def prompt(self) -> dict[str, Any] | None:
        return None if self.seat is None else {"seat": self.seat}

    def gestures(self, action: Action) -> Sequence[Gesture]:
        crystal = action.get("crystal") or next(n for n in SECTIONS if not self.state.is_found(n))
        return [Press(COLOURS[action["seat"]]), Tap(f"crystal/{crystal}")]
