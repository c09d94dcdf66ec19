"""What the table says in a game of Schatz der Kobolde."""

from collections.abc import Iterator
from typing import ClassVar

from companion.engine import Action, Line, Message, Narrator
from companion.games.kobolde.board import CENTRE, SECTIONS
from companion.games.kobolde.directions import way_to
from companion.games.kobolde.finds import Finds
from companion.games.kobolde.laid import Laid
from companion.games.kobolde.tray import Tray

GOBLINS = {
    "green": Message("goblin_green", "green Wutzel"),
    "red": Message("goblin_red", "red Wanda"),
    "yellow": Message("goblin_yellow", "yellow Wimmel"),
    "blue": Message("goblin_blue", "blue Wommel"),
}
SYMBOLS = {
    "sun": Message("icon_sun", "Sun"),
    "moon": Message("icon_moon", "Moon"),
    "mushroom": Message("icon_mushroom", "Mushroom"),
    "acorn": Message("icon_acorn", "Acorn"),
    "leaf": Message("icon_leaf", "Leaf"),
    "flower": Message("icon_flower", "Flower"),
    "snail": Message("icon_snail", "Snail"),
    "butterfly": Message("icon_butterfly", "Butterfly"),
    "fish": Message("icon_fish", "Fish"),
    "apple": Message("icon_apple", "Apple"),
    "key": Message("icon_key", "Key"),
    "bell": Message("icon_bell", "Bell"),
    "feather": Message("icon_feather", "Feather"),
    "heart": Message("icon_heart", "Heart"),
    "clover": Message("icon_clover", "Clover"),
    "ladybird": Message("icon_ladybird", "Ladybird"),
}
"""By icon, in the order of the lucky crystals' defaults."""
TIP_MOVE = Message("tip_move", "Press a goblin's colour, and move the magic crystal.")
TIP_CARD = Message("tip_card", "When you find your lucky crystal, tap your card.")


class Storyteller(Narrator[Finds]):
    """A goblin is named only while the magic crystal shows it."""

    PIECES: ClassVar = {"crystal": "crystal/{}"}

    def move(self, before: Finds, action: Action) -> list[Line]:
        if action["type"] == "step" and isinstance(before, Laid):
            return [Line(_going(before, before.actor, action["to"]))]
        # The tray's verdict comes when the move has been seen.
        return [] if action["type"] == "find" or isinstance(before, Tray) else super().move(before, action)

    def outcome(self, before: Finds, action: Action, after: Finds) -> list[Line]:
        lines = []
        for event in after.events:
            if event.code in ("right", "wrong"):
                lines.append(Line(_verdict(event.code == "right", event.params["colour"]), secret=True))
            elif event.code == "found":
                lines.append(Line(_finding(after, event), "key"))
                lines += _after_find(after, event.params["seat"]) if isinstance(after, Tray) else []
        return lines

    def question(self, state: Finds, played: int) -> list[Line]:
        if isinstance(state, Tray):
            return self._tray_question(state, played)
        if not isinstance(state, Laid) and state.options["places"]:
            return [Line(TIP_CARD, "tip")]
        if not isinstance(state, Laid):
            tip = Message("tip_find", "When you find a lucky crystal, press your colour and tap the crystal.")
            return [Line(tip, "tip")]
        if state.laying:
            tip = Message("tip_lay_section", "Tap a section, then the lucky crystal that goes beside it.")
            return [Line(tip, "tip"), Line(state.question())]
        if state.on_screen and state.asks != "step":
            return [Line(state.question(), "key")]
        if state.asks == "draw":
            return [Line(Message("say_draw", "{player}, draw a token and tap it.", **state.who()), "key")]
        if state.asks == "turn":
            how = Message(
                "say_turn_section",
                "{question} Touch it, then press green for clockwise, red for the other way. Or press “no”.",
                question=state.question(),
            )
            return [Line(how, "key")]
        tip = Message(
            "tip_step", "Press a goblin's colour, touch the next section, and move the magic crystal."
        )
        if go_on := _go_on(state):
            return go_on
        sought = Message(
            "say_sought", "{player} seeks {crystal}.", crystal=state.tokens[state.actor], **state.who()
        )
        return [Line(tip, "tip"), Line(sought, "reason"), Line(self.turn(state, state.actor, played))]

    def _tray_question(self, state: Tray, played: int) -> list[Line]:
        if state.asks == "seek":
            return [Line(state.question())]
        if go_on := _go_on(state):
            return go_on
        first = state.at == CENTRE
        tips = [Line(TIP_MOVE, "tip"), Line(TIP_CARD, "tip")] if first else []
        return [*tips, Line(self.turn(state, state.actor, played))]

    def opening(self, state: Finds) -> list[Line]:
        return (
            [line for seat in state.seats for line in _seeks(state, seat)] if isinstance(state, Tray) else []
        )

    def how_to_carry_out(self, state: Finds) -> Message:
        if isinstance(state, Tray):
            return Message("tip_bot_tray", "Move the magic crystal there for the bot.")
        return super().how_to_carry_out(state)

    def proposal(self, state: Finds, action: Action) -> Message:
        if isinstance(state, Tray) and action["type"] == "step" and "to" in action:
            place = _place_on_tray(state, action["to"], state.at)
            return _calls(state, action["guess"], place)
        if not isinstance(state, Laid) or action["type"] not in ("step", "turn"):
            return state.describe(action)
        if action["type"] == "step":
            return _calls(state, action["guess"], _place(state, action["to"]))
        place = _place(state, action["section"])
        if action["clockwise"]:
            return Message(
                "say_turns",
                "{player} turns {place}, clockwise. Touch it, and press green.",
                place=place,
                **state.who(),
            )
        return Message(
            "say_turns_left",
            "{player} turns {place}, anticlockwise. Touch it, and press red.",
            place=place,
            **state.who(),
        )

    def gives_hints(self, state: Finds) -> bool:
        return state.options["hints"] != "none" and state.asks in ("step", "turn")

    def name(self, piece: str, icon: str | None) -> Message | None:
        kind, _, number = piece.partition("/")
        if kind == "section":
            return Message("piece_section", "Path section")
        if not (number.isdecimal() and int(number) in SECTIONS):
            return None
        if kind == "token":
            return Message("piece_token", "Token: {crystal}", crystal=int(number))
        return SYMBOLS.get(icon or "") or list(SYMBOLS.values())[int(number) - 1]

    def likely(self, state: Finds) -> Iterator[Message]:
        if isinstance(state, Tray):
            yield from (_verdict(right, colour) for right in (True, False) for colour in GOBLINS)
            yield from self.turns(state)
        if isinstance(state, Laid):
            yield from self.turns(state)
            yield from (_going_to(state, seat, crystal) for crystal in SECTIONS for seat in state.seats)


def _verdict(right: bool, colour: str) -> Message:
    if right:
        return Message("say_right", "Right, it is {goblin}!", goblin=GOBLINS[colour])
    return Message("say_wrong", "No, it is {goblin}.", goblin=GOBLINS[colour])


def _go_on(state: Finds) -> list[Line]:
    if [event.code for event in state.events] == ["right"]:
        return [Line(Message("say_go_on", "Go on, {player}.", **state.who()))]
    return []


def _calls(state: Finds, colour: str, place: Message) -> Message:
    goblin = GOBLINS[colour]
    return Message(
        "say_calls", "{player} calls {goblin}, at {place}.", goblin=goblin, place=place, **state.who()
    )


def _seeks(state: Tray, seat: int) -> list[Line]:
    if state.over or not (goal := state.goal(seat)):
        return []
    place = _place_on_tray(state, goal, CENTRE)
    return [
        Line(Message("say_seeks_place", "{player} seeks {place}.", place=place, **state.who(seat)), "key")
    ]


def _after_find(state: Tray, seat: int) -> list[Line]:
    if state.over:
        return []
    if state.piles[seat]:
        return [
            Line(Message("tip_bot_leaves", "A bot leaves the lucky crystal lying."), "tip"),
            *_seeks(state, seat),
        ]
    turn = Message("say_may_turn", "{player} may give a section a quarter turn.", **state.who(seat))
    return [Line(turn)] if state.options["quarter_turn"] else []


def _place_on_tray(state: Tray, section: int, start: int) -> Message:
    if way := way_to(state, section, start):
        return Message("place_towards", "section {section}, {way}", section=section, way=way)
    return Message("place_number", "section {section}", section=section)


def _going(state: Laid, seat: int, section: int) -> Message:
    """The sections bear no names, so each goes by the lucky crystal beside it while that is there."""
    if state.is_found(crystal := state.crystals[section - 1]):
        return state.describe({"type": "step", "to": section})
    return _going_to(state, seat, crystal)


def _going_to(state: Laid, seat: int, crystal: int) -> Message:
    return Message("say_goes", "{player} goes to {crystal}.", crystal=crystal, **state.who(seat))


def _place(state: Laid, section: int) -> Message:
    if state.is_found(crystal := state.crystals[section - 1]):
        return Message(
            "place_empty", "section {section}, where {crystal} lay", section=section, crystal=crystal
        )
    return Message("place_beside", "section {section}, beside {crystal}", section=section, crystal=crystal)


def _finding(state: Finds, event: Message) -> Message:
    seat, crystal = event.params["seat"], event.params["crystal"]
    found = (
        Message("say_finds", "{player} finds {crystal}!", crystal=crystal, **state.who(seat))
        if crystal
        else event
    )
    return Message(
        "say_count",
        "{found} That makes {count} of {needed}.",
        found=found,
        count=state.scores[seat],
        needed=state.needs(seat),
    )
