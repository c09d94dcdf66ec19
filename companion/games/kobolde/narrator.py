"""What the table says in a game of Schatz der Kobolde."""

from collections.abc import Iterator
from itertools import takewhile
from typing import ClassVar

from companion.engine import Action, Counted, Line, Message, Narrator
from companion.games.kobolde import directions, words
from companion.games.kobolde.board import SECTIONS
from companion.games.kobolde.finds import Finds
from companion.games.kobolde.laid import Laid
from companion.games.kobolde.steps import Steps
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
STREAK = 4
TIP_MOVE = Message("tip_move", "Press the colour you guess. Move the magic crystal.")
TIP_STEP = Message("tip_step", "Press the colour you guess. Touch the next section. Move the magic crystal.")
TIP_FIND = Message("tip_find", "When you find a lucky crystal, press your colour and tap the crystal.")
TIP_CARD = Message("tip_card", "When you find your lucky crystal, tap your card.")

# The rules for beginners
RULE_SET_UP = Message(
    "rule_board",
    "Shuffle the path sections into the board, with a lucky crystal beside each. "
    "Put the magic crystal in the centre, and never twist it. Shuffle the tokens, face down.",
)
RULE_DRAWING = Message("rule_tokens", "Each player turns up a token.")
RULE_STEPPING = Message(
    "rule_step",
    "Each section hides one of four goblins. Guess its colour, and move the magic crystal "
    "one step along a path. Its pendulum shows the answer.",
)
RULE_RIGHT = Message("rule_right", "After a right guess, you guess and move again.")
RULE_WRONG = Message(
    "rule_wrong", "A wrong guess ends your turn, and the magic crystal stays there. Remember that goblin!"
)
RULE_LUCKY = Message("rule_lucky", "If your turn begins at your lucky crystal, it is yours with no guess.")
RULE_FOUND = Message("rule_found", "The finder takes the lucky crystal and a new token. That ends the turn.")


class Storyteller(Narrator[Finds]):
    """A goblin is named only while the magic crystal shows it."""

    PIECES: ClassVar = {"crystal": "crystal/{}"}
    OBVIOUS: ClassVar[tuple[str, ...]] = ("say_go_on",)

    def goal(self, state: Finds) -> list[Message]:
        rule = Counted(
            "rule_crystals",
            "The first to find a lucky crystal wins. Your token shows which one to look for.",
            "The first to find {n} lucky crystals wins. Your token shows which one to look for.",
            n=state.options["crystals_to_win"],
        )
        return [rule]

    def set_up(self, state: Finds) -> list[Message]:
        return [RULE_SET_UP] if isinstance(state, Laid) else [RULE_SET_UP, RULE_DRAWING]

    def move(self, before: Finds, action: Action) -> list[Line]:
        """At a real board everybody has seen the move."""
        if not isinstance(before, Laid):
            return []
        if action["type"] == "step":
            way = _way(before, action["to"])
            goes = Message("say_goes", "{player} goes {way}.", way=way, **before.who())
            return [Line(goes, "news" if before.on_screen else "reason")]
        return super().move(before, action) if before.on_screen or before.by_chance else []

    def outcome(self, before: Finds, action: Action, after: Finds) -> list[Line]:
        lines = []
        for event in after.events:
            if event.code in ("right", "wrong"):
                lines.append(Line(_verdict(event.code == "right", event.params["colour"]), secret=True))
            if event.code == "wrong":
                lines += _rules(RULE_WRONG, *[RULE_LUCKY] * isinstance(after, Tray))
            if event.code == "found":
                lines.append(Line(_finding(after, event), "key"))
                lines += _after_find(before, after, event.params["seat"])
        return lines

    def question(self, state: Finds, played: int) -> list[Line]:
        if not isinstance(state, Steps):
            rules = _rules(RULE_STEPPING, RULE_RIGHT, RULE_WRONG, _rule_of_finding(state), RULE_LUCKY)
            return [*rules, Line(TIP_CARD if state.options["places"] else TIP_FIND, "tip")]
        if isinstance(state, Laid) and state.laying:
            how = Message("tip_lay_section", "Tap each section as you put it in, and then its lucky crystal.")
            is_asked = state.crystals or state.on_screen
            return [Line(how, "tip"), Line(state.question())] if is_asked else [Line(how)]
        if state.asks != "step":
            return [Line(state.question() if state.on_screen else _how_to_answer(state), "key")]
        tips = [TIP_MOVE, TIP_CARD] if isinstance(state, Tray) else [TIP_STEP]
        lines = [*_rules(RULE_STEPPING, _rule_of_finding(state)), *(Line(tip, "tip") for tip in tips)]
        if [event.code for event in state.events] == ["right"]:
            go_on = Message("say_go_on", "Go on, {player}.", **state.who())
            return [*lines, *_rules(RULE_RIGHT), Line(go_on)]
        return [*lines, Line(self.turn(state, state.actor, played)), Line(_sought(state), "reason")]

    def opening(self, state: Finds) -> list[Line]:
        return [line for seat in state.seats for line in _seeks(state, seat)]

    def how_to_carry_out(self, state: Finds) -> Message:
        if isinstance(state, Tray):
            return Message("tip_bot_tray", "A bot has no hands, so you move for it.")
        return Message("tip_bot_touch", "A bot has no hands, so you touch the section for it.")

    def proposal(self, state: Finds, action: Action) -> Message:
        if isinstance(state, Steps) and action["type"] == "step" and "to" in action:
            params = {"colour": action["guess"], "way": _way(state, action["to"]), **state.who()}
            return Message("say_calls", "{player} guesses {colour}. Move the magic crystal {way}.", **params)
        if not isinstance(state, Laid) or action["type"] != "turn":
            return state.describe(action)
        return Message(
            "say_turns",
            "{player} turns the section {where} {sense}. Touch it, and press {colour}.",
            where=state.where(action["section"]),
            sense=words.sense(action["clockwise"]),
            colour="green" if action["clockwise"] else "red",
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
        if isinstance(state, Steps):
            yield from (_verdict(right, colour) for right in (True, False) for colour in GOBLINS)
            yield from self.turns(state)


def praise(before: Finds, after: Finds) -> Iterator[Message]:
    """What the table notices of a child: a streak, the last lucky crystal, and their best yet."""
    for seat in (seat for seat in after.seats if seat not in after.bot_seats):
        who, races = after.who(seat), not after.over and after.options["mode"] != "quest"
        if isinstance(after, Steps):
            own = [each for each in reversed(after.sightings()) if each.seat == seat and each.guess]
            run = len(list(takewhile(lambda each: each.guess == each.shown, own)))
            is_right = any(event.code == "right" and event.params["seat"] == seat for event in after.events)
            if is_right and run and run % STREAK == 0 and own[0].section == after.at:
                yield Message("say_streak", "{count} in a row, {player}!", count=run, **who)
            if after.over and (n := sum(after.hits(seat))) > after.options["best"][seat] > 0:
                yield Message("say_best", "{player}, you remembered {count}, your best yet!", count=n, **who)
        if races and before.to_find(seat) > after.to_find(seat) == 1:
            yield Message("say_last", "Only one more, {player}!", **who)


def greeting(colour: str) -> Line:
    return Line(Message("say_hello", "Hello, {goblin}!", goblin=GOBLINS[colour]), secret=True)


def _verdict(right: bool, colour: str) -> Message:
    if right:
        return Message("say_right", "Right, it is {goblin}!", goblin=GOBLINS[colour])
    return Message("say_wrong", "No, it is {goblin}.", goblin=GOBLINS[colour])


def _rules(*rules: Message) -> list[Line]:
    return [Line(rule, "rule") for rule in rules]


def _how_to_answer(state: Steps) -> Message:
    if state.asks == "turn":
        return Message(
            "say_turn_section",
            "{question} Touch it, then press green for clockwise, red for the other way. Or press “no”.",
            question=state.question(),
        )
    if state.asks != "draw":
        return state.question()
    if state.actor in state.bot_seats:
        return Message("say_draw_for", "Draw a token for {player}, and tap it.", **state.who())
    return Message("say_draw", "{player}, draw a token and tap it.", **state.who())


def _sought(state: Steps) -> Message:
    if isinstance(state, Laid):
        return Message("say_sought", "You seek the {crystal}.", crystal=state.tokens[state.actor])
    left = state.to_find(state.actor)
    return Counted(
        "say_needs", "You need one more lucky crystal.", "You need {n} more lucky crystals.", n=left
    )


def _way(state: Steps, section: int) -> Message:
    if not isinstance(state, Laid):
        return directions.way(state.options, state.at, section)
    if state.is_found(crystal := state.crystals[section - 1]):
        return directions.to(state.where(section))
    return Message("way_crystal", "to the {crystal}", crystal=crystal)


def _seeks(state: Finds, seat: int) -> list[Line]:
    """What a bot on the tray seeks in place of a token."""
    if state.over or not isinstance(state, Tray) or not (goal := state.goal(seat)):
        return []
    params = {"where": state.where(goal), "section": goal, **state.who(seat)}
    return [Line(Message("say_seeks_place", "{player} seeks the section {where}.", **params), "key")]


def _after_find(before: Finds, state: Finds, seat: int) -> list[Line]:
    if state.over:
        return []
    if isinstance(state, Laid):
        return _rules(*[RULE_LUCKY] * (seat != before.to_act), RULE_FOUND)
    if seat in state.bot_seats:
        leaves = Message("tip_bot_leaves", "A bot leaves the lucky crystal lying.")
        return [Line(leaves, "tip"), *_seeks(state, seat)]
    turn = Message("say_may_turn", "{player} may give a section a quarter turn.", **state.who(seat))
    return _rules(RULE_FOUND) + [Line(turn)] * state.options["quarter_turn"]


def _finding(state: Finds, event: Message) -> Message:
    seat, crystal = event.params["seat"], event.params["crystal"]
    found = Message("say_finds", "{player} finds the {crystal}!", crystal=crystal, **state.who(seat))
    return Message(
        "say_count",
        "{found} That makes {count} of {needed}.",
        found=found if crystal else event,
        count=state.scores[seat],
        needed=state.needs(seat),
    )


def _rule_of_finding(state: Finds) -> Message:
    if state.options["lenient"]:
        return Message("rule_reach", "Reach the section of your lucky crystal, and it is yours.")
    return Message("rule_find", "Guess right at the section of your lucky crystal, and it is yours.")
