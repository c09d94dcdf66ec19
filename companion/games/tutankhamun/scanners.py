"""What a tapped tile means."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from companion.engine import SILENCE, Action, Gesture, Hold, Illegal, Message, Reply, Scanner, Tap
from companion.games.tutankhamun.hands import QUESTIONS, Hands
from companion.games.tutankhamun.laid import Laid
from companion.games.tutankhamun.quick import Quick
from companion.games.tutankhamun.tiles import ON_PATH, PYRAMID, Tile

H = TypeVar("H", bound=Hands)


class HandsScanner(Scanner[H]):
    """The taps that answer a question, and the choice among several tiles that a tap could mean."""

    which: tuple[Action, ...] = ()

    def is_traced(self, tap: Tap) -> bool:
        """Whether the engine would know this tag if somebody held its tile."""
        return False

    def answer(self, tap: Tap) -> Reply:
        if self.state.asks == "steal":
            return self.steal(tap)
        if tap.piece == self.state.asks == "mask":
            return self.do({"type": "mask"})
        if tap.piece == self.state.asks == "lid" and self.state.actor in self.holders(tap):
            return self.do({"type": "lid", **self.tag_for(self.state.actor, tap)})
        raise self.state.not_asked()

    def steal(self, tap: Tap) -> Reply:
        holders = self.holders(tap)
        if not holders:
            raise self.state.not_asked()
        victims = [seat for seat in holders if seat != self.state.turn] or holders
        self.state.check_theft(victims[0], tap.piece)
        return self.choose(
            [
                {"type": "steal", "victim": seat, "tile": tap.piece, **self.tag_for(seat, tap)}
                for seat in victims
            ]
        )

    def holders(self, tap: Tap) -> list[int]:
        """The seats whose tile this could be."""
        hands = self.state.hands
        if tap.tag and (known := [seat for seat, hand in enumerate(hands) if (tap.piece, tap.tag) in hand]):
            return known
        holders = [seat for seat in self.state.seats if self.state.holds(seat, tap.piece)]
        return [] if self.is_traced(tap) else holders

    def tag_for(self, seat: int, tap: Tap) -> dict[str, Any]:
        """The tag is only needed where the engine would take another tile of the kind."""
        others = [tile.tag for tile in self.state.hands[seat] if tile.kind == tap.piece][1:]
        return {"tag": tap.tag} if tap.tag and tap.tag in others else {}

    def choose(self, actions: list[Action]) -> Reply:
        actions = [action for action in actions if self.is_expected(action)] or actions
        if len(actions) == 1 or self.expected:
            return self.do(actions[0])
        self.which = tuple(actions)
        return Reply(sound="question", notice=Message("which_tile", "Which one is it? Choose on the phone."))

    def prompt(self) -> dict[str, Any] | None:
        return {"which": list(self.which)} if self.which else None

    def gestures(self, action: Action) -> Sequence[Gesture]:
        if action["type"] not in QUESTIONS:
            return super().gestures(action)
        kind = action.get("tile", action["type"])
        hand = self.state.hands[action.get("victim", self.state.actor)]
        return [next(Tap(*tile) for tile in hand if tile.kind == kind)]


class LaidScanner(HandsScanner[Laid]):
    def is_traced(self, tap: Tap) -> bool:
        return self.state.position_of(tap.tag) is not None

    def row(self) -> Mapping[str, int]:
        return {kind: self.state.in_box(kind) for kind in ON_PATH} if self.state.laying else {}

    def handle(self, gesture: Gesture) -> Reply:
        if gesture == Hold("no") and self.state.asks == "lay":
            return self.start()
        return self.tap(gesture) if isinstance(gesture, Tap) else super().handle(gesture)

    def tap(self, tap: Tap) -> Reply:
        if self.state.asks not in ("lay", "move"):
            return self.answer(tap)
        if self.state.asks == "lay":
            return self.start() if tap.piece == "pyramid" else self.do(_tagged("lay", tap, tile=tap.piece))
        if tap.piece == "pyramid" or (tap.piece == "mask" and PYRAMID not in self.state.pawns):
            return self.do({"type": "move", "to": PYRAMID})
        if position := self.state.position_of(tap.tag):
            return self.do({"type": "move", "to": position})
        return self.choose([_tagged("move", tap, to=position) for position in self.candidates(tap)])

    def candidates(self, tap: Tap) -> list[int]:
        """Where a tile may lie whose tag was not tapped while laying."""
        state = self.state
        places = [place for place, tile in enumerate(state.path, 1) if tile == Tile(tap.piece)]
        if not places and tap.piece != "mask" and state.in_box(tap.piece):
            raise Illegal(
                "not_on_path",
                "This {tile} was not tapped while laying. Add it to the path on the phone.",
                tile=tap.piece,
                tag=tap.tag,
            )
        ahead = [place for place in state.ahead() if state.kind_at(place) == tap.piece]
        if found := [place for place in ahead if place in places or not places]:
            return found
        raise Illegal("none_ahead", "No {tile} lies ahead of {player}.", tile=tap.piece, **state.who())

    def start(self) -> Reply:
        if not self.state.path:
            raise self.state.not_asked()
        return self.do({"type": "start"})

    def gestures(self, action: Action) -> Sequence[Gesture]:
        match action:
            case {"type": "lay", "tile": tile}:
                return [Tap(tile)]
            case {"type": "move", "to": to} if to < PYRAMID:
                return [Tap(*self.state.path[to - 1])]
            case {"type": "start" | "move"}:
                return [Tap("pyramid")]
        return super().gestures(action)


class QuickScanner(HandsScanner[Quick]):
    def is_traced(self, tap: Tap) -> bool:
        untagged = any(Tile(tap.piece) in hand for hand in self.state.hands)
        return tap.tag is not None and (not untagged or (tap.piece, tap.tag) in self.state.gone)

    def handle(self, gesture: Gesture) -> Reply:
        # "No" is held while clearing, so only a question makes anything of it.
        if isinstance(gesture, Hold) and self.state.asks not in QUESTIONS:
            return SILENCE
        return self.tap(gesture) if isinstance(gesture, Tap) else super().handle(gesture)

    def tap(self, tap: Tap) -> Reply:
        if self.state.asks in QUESTIONS:
            return self.answer(tap)
        if tap.piece == "pyramid" or (tap.piece == "mask" and not self.state.arrived):
            if self.state.asks != "clear":
                return self.do({"type": "pyramid"})
            kinds = self.state.unscored()  # the path is empty, so each of these lacks a tile in this box
            return self.do({"type": "score", "tile": kinds[0]} if kinds else {"type": "finish"})
        clearing = tap.with_no or self.state.asks == "clear"
        return self.do(_tagged("clear" if clearing else "take", tap, tile=tap.piece))

    def gestures(self, action: Action) -> Sequence[Gesture]:
        if action["type"] in ("take", "clear"):
            return [Tap(action["tile"], with_no=action["type"] == "clear")]
        return [Tap("pyramid")] if action["type"] == "pyramid" else super().gestures(action)


def _tagged(kind: str, tap: Tap, **more: Any) -> Action:
    return {"type": kind, **more, **({"tag": tap.tag} if tap.tag else {})}
