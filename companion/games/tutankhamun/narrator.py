"""What the table says in a game of Tutankhamun."""

from collections.abc import Iterator
from typing import Any, ClassVar

from companion.engine import Action, Counted, Line, Message, Narrator
from companion.games.tutankhamun.hands import QUESTIONS, Hands
from companion.games.tutankhamun.laid import Laid
from companion.games.tutankhamun.tiles import ON_PATH, VALUES

NAMED_CLEARING = 3
"""More tiles than this, or two of a kind, are counted, not named."""

TREASURES = {
    "scarab": Message("icon_scarab", "Scarab"),
    "ankh": Message("icon_ankh", "Ankh"),
    "cat": Message("icon_cat", "Cat"),
    "eye": Message("icon_eye", "Eye"),
    "jar": Message("icon_jar", "Jar"),
    "lotus": Message("icon_lotus", "Lotus"),
    "falcon": Message("icon_falcon", "Falcon"),
    "cobra": Message("icon_cobra", "Cobra"),
    "ring": Message("icon_ring", "Ring"),
    "fan": Message("icon_fan", "Fan"),
    "boat": Message("icon_boat", "Boat"),
    "harp": Message("icon_harp", "Harp"),
    "throne": Message("icon_throne", "Throne"),
    "dagger": Message("icon_dagger", "Dagger"),
    "collar": Message("icon_collar", "Collar"),
    "hippo": Message("icon_hippo", "Hippo"),
    "obelisk": Message("icon_obelisk", "Obelisk"),
    "sun": Message("icon_winged_sun", "Winged sun"),
}
"""By icon. The first fifteen are the defaults of the kinds."""
NAMES = dict(zip(VALUES, TREASURES.values(), strict=False)) | {
    "coins": Message("icon_coins", "Coins"),
    "lid": Message("icon_lid", "Lid"),
    "mask": Message("icon_mask", "Mask"),
    "pyramid": Message("icon_pyramid", "Pyramid"),
}
NEAR_THE_END = 10
"""With no more tiles than this ahead, a player must know what the pyramid brings."""

# The rules for beginners, each said at the moment at which it matters
RULE_SET_UP = Message(
    "rule_path",
    "Shuffle the tiles, and lay them face up in one long path. "
    "The pawns go at its start, and the pyramid with the mask at its end.",
)
RULE_MOVING = Message("rule_move", "Move your pawn forward to any tile, and take it. Pawns never go back.")
RULE_SCORING = Message(
    "rule_scoring", "Collect the most of a kind. It scores when its last tile leaves the path."
)
RULE_CLEARING = Message("rule_clearing", "Tiles that every pawn has passed leave the game.")
RULE_SCORED = Message("rule_scored", "Everybody puts that kind away.")
RULE_PRIZES = Message("rule_prizes", "Whoever holds most gets the tile's value, and the second gets half.")
RULE_TIES = Message("rule_ties", "Two who tie for the most get half each. Other ties get nothing.")
RULE_CROWDED_TIES = Message(
    "rule_ties_half", "All who tie for the most get half. A tie for second gets nothing."
)
RULE_PYRAMID = Message(
    "rule_pyramid",
    "The pyramid is your last move, and the first there gets the mask. If all arrive, the lowest score wins.",
)
RULE_SPECIAL = {
    "coins": Message(
        "rule_coins", "Coins steal a kind that you hold too. There is none to steal, so put them away."
    ),
    "steal": Message("rule_steal", "Pay the coins to steal a kind that you hold too: now or never."),
    "mask": Message("rule_mask", "The mask counts as a tile in one scoring."),
    "lid": Message("rule_lid", "A lid wins a tie, once."),
}


class Guide(Narrator[Hands]):
    """After a move: who took what, what to clear, each scoring, and then the question or whose turn it is."""

    PIECES: ClassVar = {"tile": "{}", "tiles": "{}"}

    def goal(self, state: Hands) -> list[Message]:
        rule = Message(
            "rule_countdown",
            "Treasures win points. Everybody counts down from {score}, and the first to reach zero wins.",
            score=state.options["start_score"],
        )
        return [rule]

    def set_up(self, state: Hands) -> list[Message]:
        return [RULE_SET_UP]

    def move(self, before: Hands, action: Action) -> list[Line]:
        return []  # no move waits for a verdict, and the events have it all

    def outcome(self, before: Hands, action: Action, after: Hands) -> list[Line]:
        events = [event for event in after.events[: -1 if after.over else None] if event.code != "scored"]
        proposed = before.to_act in before.bot_seats and not (before.on_screen or action["type"] == "steal")
        lines = [
            Line(event, "key" if event.code in ("stole", "do_theft", "do_start") else "news")
            for event in events[proposed:]
        ]
        lines += _rules_of_moves(after)
        if isinstance(before, Laid) and isinstance(after, Laid) and not (after.over or after.on_screen):
            kinds = [after.kind_at(place) for place in after.cleared if place in before.lying]
            lines += [Line(RULE_CLEARING, "rule"), Line(_clearing(kinds))] if kinds else []
        scored = [event for event in after.events if event.code == "scored"]
        for scoring, event in zip(after.scorings[len(before.scorings) :], scored, strict=True):
            why = Message("say_scoring_why", "Scoring the {tile}: {reasons}", **event.params)
            lines.append(Line(_scoring(after, scoring), "key", explained=why))
            lines += _rules_of_scoring(after, scoring)
        if not after.over:
            changed = [seat for seat in after.seats if after.scores[seat] != before.scores[seat]]
            lines += [Line(self.score(after, seat), "reason") for seat in changed]
        return lines

    def question(self, state: Hands, played: int) -> list[Line]:
        if isinstance(state, Laid) and state.laying:
            how = Message(
                "tip_lay_path", "From the start to the pyramid, tap each tile, or sweep the reader."
            )
            return (
                [Line(how, "tip"), Line(state.question())] if state.path or state.on_screen else [Line(how)]
            )
        if state.asks in QUESTIONS:
            return [Line(RULE_SPECIAL[state.asks], "rule"), Line(_question(state), "key")]
        if state.to_act is None:
            return [Line(state.question())]
        tips = [Message("tip_take", "Tap the tile that you take, or the pyramid card.")]
        if not isinstance(state, Laid):
            tips.append(Message("tip_clear", "Hold “no” while you tap a tile that is cleared away."))
        turn = Line(self.turn(state, state.to_act, played))
        return [*_rules_of_turn(state), *(Line(tip, "tip") for tip in tips), turn]

    def proposal(self, state: Hands, action: Action) -> Message:
        match action:
            case {"type": "steal", "victim": victim, "tile": tile}:
                params = {"tile": tile, "rival": state.players[victim], **state.who()}
                return Message(
                    "say_wants", "{player} wants the {tile} from {rival}. Tap that tile.", **params
                )
            case {"type": "mask"}:
                return Message("say_wants_mask", "{player} wants to play the mask. Tap it.", **state.who())
            case {"type": "lid"}:
                return Message("say_wants_lid", "{player} wants to play a lid. Tap it.", **state.who())
        return state.describe(action)

    def score(self, state: Hands, seat: int) -> Message:
        return Message(
            "say_to_go", "{player} has {score} to go.", score=state.scores[seat], **state.who(seat)
        )

    def scores(self, state: Hands) -> list[Message]:
        return [self.score(state, seat) for seat in state.seats if state.scores[seat]]

    def name(self, piece: str, icon: str | None) -> Message | None:
        return (TREASURES.get(icon or "") if piece in VALUES else None) or NAMES.get(piece)

    def likely(self, state: Hands) -> Iterator[Message]:
        yield from self.turns(state)
        yield from (state.taking(seat, kind) for kind in ON_PATH for seat in state.seats)


def _clearing(kinds: list[str]) -> Message:
    if len(kinds) == len(set(kinds)) <= NAMED_CLEARING:
        return Message("say_clear", "Clear the {tiles}.", tiles=kinds)
    return Counted(
        "say_clear_many", "Clear the path's first tile.", "Clear the path's first {n} tiles.", n=len(kinds)
    )


def _scoring(state: Hands, scoring: dict[str, Any]) -> Message:
    gains = [
        Message("say_gain", "{player} gets {points}.", points=points, **state.who(seat))
        for seat, points in sorted(enumerate(scoring["points"]), key=lambda gain: -gain[1])
        if points
    ]
    if not gains:
        return Message("say_no_gain", "Nobody scores for the {tile}.", tile=scoring["tile"])
    return Message("say_scoring", "The {tile} scores. {gains}", tile=scoring["tile"], gains=gains)


def _question(state: Hands) -> Message:
    if state.on_screen:
        return state.question()
    if state.asks == "steal" and state.options["must_steal"]:
        return Message("say_must_steal", "{player}, tap the tile that you steal.", **state.who())
    return Message("say_tap_or_no", "{question} Tap it, or press “no”.", question=state.question())


def _rules_of_turn(state: Hands) -> list[Line]:
    """With no path entered, the table cannot see a clearing or the end coming."""
    rules = [RULE_MOVING, RULE_SCORING]
    if not isinstance(state, Laid):
        rules += [RULE_CLEARING, RULE_PYRAMID]
    elif len(state.ahead()) <= NEAR_THE_END:
        rules.append(RULE_PYRAMID)
    return [Line(rule, "rule") for rule in rules]


def _rules_of_moves(state: Hands) -> list[Line]:
    rules = [RULE_PYRAMID for event in state.events if event.code == "arrived"]
    taken = [event.params["tile"] for event in state.events if event.code == "took"]
    rules += [RULE_SPECIAL[kind] for kind in taken if kind not in VALUES and state.asks != "steal"]
    return [Line(rule, "rule") for rule in rules if not state.over]


def _rules_of_scoring(state: Hands, scoring: dict[str, Any]) -> list[Line]:
    codes = {reason["code"] for reason in scoring["reasons"]}
    rules = [RULE_PRIZES, RULE_SCORED] if any(scoring["points"]) else []
    if codes & {"tied_first", "crowded_first", "tied_second"}:
        rules.append(RULE_CROWDED_TIES if state.options["crowded_tie"] == "half" else RULE_TIES)
    return [Line(rule, "rule") for rule in rules if not state.over]
