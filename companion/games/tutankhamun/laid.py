"""Laid mode: the engine knows the path and the pawns."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from companion.engine import Action, Illegal, Message, fields, put
from companion.games.tutankhamun import words
from companion.games.tutankhamun.hands import QUESTIONS, REPLIES, Hands
from companion.games.tutankhamun.tiles import ON_PATH, PATH_LENGTH, PYRAMID, Tile, any_tile


@dataclass
class Laid(Hands):
    ACTIONS: ClassVar = {
        "lay": {"tile": any_tile, "tag?": fields.uid},
        "start": {},
        "move": {"to": fields.integer, "tag?": fields.uid},
        **REPLIES,
    }
    ANSWERS: ClassVar = {"lay": ("lay", "start"), "move": ("move",), **QUESTIONS}
    CHANCE: ClassVar = ("lay",)
    IDLE: ClassVar = ("pass", "start")

    path: tuple[Tile, ...] = ()
    """As it was laid: position 1 is `path[0]`."""
    lying: tuple[int, ...] = ()
    """The positions that still have their tile, rising."""
    pawns: tuple[int, ...] = ()
    cleared: tuple[int, ...] = ()
    """The positions cleared since the last move."""

    def begin(self) -> None:
        super().begin()
        self.pawns = (0,) * len(self.players)
        self.ask("lay", None)

    def kind_at(self, position: int) -> str:
        return self.path[position - 1].kind

    def position_of(self, tag: str | None) -> int | None:
        return next((place for place, tile in enumerate(self.path, 1) if tag and tile.tag == tag), None)

    def left(self, kind: str) -> int:
        return [self.path[position - 1].kind for position in self.lying].count(kind)

    def in_box(self, kind: str) -> int:
        return ON_PATH[kind] - sum(tile.kind == kind for tile in self.path)

    def ahead(self) -> list[int]:
        return [position for position in self.lying if position > self.pawns[self.turn]]

    def choices(self) -> list[Action]:
        if self.asks == "lay":
            lays = ({"type": "lay", "tile": kind} for kind in ON_PATH if self.in_box(kind))
            return [*lays, {"type": "start"}]
        return [{"type": "move", "to": position} for position in (*self.ahead(), PYRAMID)]

    def skip(self) -> Action | None:
        return {"type": "start"} if self.asks == "lay" else super().skip()

    def on_lay(self, tile: str, tag: str | None = None) -> None:
        if tile == "mask":
            raise Illegal("mask_on_path", "The mask goes on the pyramid, not on the path.")
        if position := self.position_of(tag):
            raise Illegal("laid_already", "That piece is laid already.", position=position)
        if not self.in_box(tile):
            raise Illegal("all_laid", "Every tile of {tile} is laid already.", tile=tile)
        self.path += (Tile(tile, tag),)
        self.lying += (len(self.path),)
        if len(self.path) == PATH_LENGTH:
            self.on_start()

    def on_start(self) -> None:
        self.tell(self.describe({"type": "start"}))
        self.ask("move", 0)

    def on_move(self, to: int, tag: str | None = None) -> None:
        self.check_move(to)
        self.mover, first = self.turn, PYRAMID not in self.pawns
        self.pawns, self.cleared = put(self.pawns, self.turn, to), ()
        if to == PYRAMID:
            return self.arrive(first)
        if tag:
            self.path = put(self.path, to - 1, Tile(self.kind_at(to), tag))
        self.lying = tuple(position for position in self.lying if position != to)
        return self.take(self.path[to - 1])

    def check_move(self, to: int) -> None:
        if to == PYRAMID:
            return
        if not 1 <= to <= len(self.path):
            raise Illegal("no_such_position", "The path has no tile there.")
        if to not in self.lying:
            raise Illegal("tile_gone", "That tile has left the path.")
        if to <= self.pawns[self.turn]:
            raise Illegal(
                "behind_pawn", "That tile lies behind the pawn of {player}. Take one ahead.", **self.who()
            )

    def carry_on(self) -> None:
        rear = min(self.pawns)
        clearing = rear < PYRAMID or self.options["final_clearing"]
        while clearing and self.lying and self.lying[0] < rear:
            position, self.lying = self.lying[0], self.lying[1:]
            self.cleared += (position,)
            if self.is_last(self.kind_at(position)):
                return self.open_contest(self.kind_at(position))
        if rear == PYRAMID:
            return self.end_at_pyramid()
        self.turn = next(seat for seat in self.seats_from(self.turn + 1) if self.pawns[seat] < PYRAMID)
        return self.ask("move", self.turn)

    # What the players see

    def place(self, position: int, lying: Collection[int]) -> Message:
        return words.place([tile.kind for tile in self.path], lying, position)

    def question(self) -> Message:
        if self.asks == "lay":
            return Message(
                "ask_lay_tile", "Lay the tiles: {count} to go.", count=PATH_LENGTH - len(self.path)
            )
        return super().question()

    def describe(self, action: Action) -> Message:
        if action["type"] != "move":
            return super().describe(action)
        if (to := action["to"]) == PYRAMID:
            return words.to_pyramid(self, self.turn)
        kind = self.kind_at(to)
        skipped = sum(position < to and self.kind_at(position) == kind for position in self.ahead())
        return words.to_tile(self, kind, to, skipped)

    def put_back(self, earlier: Self) -> list[Message]:
        steps = [
            Message("back_off_path", "Take the {tile} off the end of the path.", tile=tile.kind)
            for tile in self.path[len(earlier.path) :][::-1]
        ]
        steps += self.laid_back(earlier)
        for at in earlier.moved_from(self):
            steps.append(Message("back_pawn", "Put the pawn of {player} back {where}.", **at))
        return steps + super().put_back(earlier)

    def put_back_for(self, corrected: Self, dropped: list[Action]) -> list[Message]:
        moved = any(action["type"] == "move" for action in dropped)
        return self.laid_back(corrected) * moved + super().put_back_for(corrected, dropped)

    def laid_back(self, earlier: Self) -> list[Message]:
        """From the pyramid's end, so that each tile has its neighbour."""
        lying, steps = [at for at in self.lying if at in earlier.lying], []
        for at in (at for at in reversed(earlier.lying) if at not in self.lying):
            params = {"tile": earlier.kind_at(at), "position": at, "where": earlier.place(at, lying)}
            steps.append(Message("back_tile", "Put the {tile} back {where}.", **params))
            lying.append(at)
        return steps + [words.mask_back()] * (PYRAMID in self.pawns and PYRAMID not in earlier.pawns)

    def changes_from(self, before: Self) -> list[Message]:
        told = words.path_changes(*([tile.kind for tile in state.path] for state in (before, self)))
        if not told:  # on another path, a pawn's new number is no news
            told = [
                Message("change_pawn", "{player} stands {where}.", **at) for at in self.moved_from(before)
            ]
        return super().changes_from(before) + told

    def moved_from(self, other: Self) -> list[dict[str, Any]]:
        """For a message, each player whose pawn stands elsewhere here, and where."""
        moved = [seat for seat in self.seats if other.pawns[seat] != self.pawns[seat]]
        return [{"where": self.place(self.pawns[seat], self.lying), **self.who(seat)} for seat in moved]

    def details(self) -> dict[str, Any]:
        return super().details() | {
            "path": [tile.kind for tile in self.path],
            "lying": list(self.lying),
            "pawns": list(self.pawns),
            "cleared": list(self.cleared),
        }
