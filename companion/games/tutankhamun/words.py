"""Questions, actions, what to put back and what a correction changes, in words."""

from collections.abc import Collection, Sequence

from companion.engine import Action, Counted, Message, State
from companion.games.tutankhamun.tiles import PYRAMID


def question(state: State, scoring: str | None) -> Message:
    """`scoring` is the kind that is being scored."""
    match state.asks:
        case "steal":
            return Message("ask_steal", "{player}, steal a tile?", **state.who())
        case "mask":
            return Message(
                "ask_mask", "{player}, will you play the mask for the {tile}?", tile=scoring, **state.who()
            )
        case "lid":
            return Message(
                "ask_lid", "{player}, will you play a lid for the {tile}?", tile=scoring, **state.who()
            )
        case "clear":
            return Message("ask_clear", "Clear the rest of the path, from the rear.")
    if state.to_act is None:
        return Message("ask_scoring", "When a kind scores, enter who holds how many.")
    return Message("ask_take", "{player}, take a tile.", **state.who())


def describe(state: State, action: Action) -> Message:
    """The actions whose words need no path."""
    match action:
        case {"type": "steal", "victim": victim, "tile": tile}:
            rival = state.players[victim]
            return Message(
                "do_steal", "{player} steals the {tile} from {rival}.", tile=tile, rival=rival, **state.who()
            )
        case {"type": "mask"}:
            return Message("do_mask", "{player} plays the mask.", **state.who())
        case {"type": "lid"}:
            return Message("do_lid", "{player} plays a lid.", **state.who())
        case {"type": "lay", "tile": tile}:
            return Message("do_lay", "Laid: {tile}.", tile=tile)
        case {"type": "start"}:
            return Message("do_start", "The path is complete.")
        case {"type": "clear", "tile": tile}:
            return Message("do_clear", "Cleared: {tile}.", tile=tile)
        case {"type": "score", "tile": tile}:
            return Message("do_score", "Scored: {tile}.", tile=tile)
        case {"type": "theft", "victim": victim}:
            return Message("do_theft", "{player} is robbed, and scores 1 for the coins.", **state.who(victim))
        case {"type": "finish"}:
            return Message("do_finish", "Everybody is at the pyramid.")
    if state.asks == "steal":
        return Message("do_pass_theft", "{player} steals nothing.", **state.who())
    if state.asks == "mask":
        return Message("do_pass_mask", "{player} keeps the mask.", **state.who())
    return Message("do_pass_lid", "{player} keeps the lid.", **state.who())


def to_tile(state: State, tile: str, position: int, skipped: int) -> Message:
    """The real path has no numbers, so a tile is told by how many of its kind lie before it."""
    params = {"tile": tile, "position": position, **state.who()}
    if not skipped:
        return Message("do_move", "{player} takes the nearest {tile} ahead.", **params)
    return Counted(
        "do_move_past",
        "{player} skips one {tile}, and takes the next.",
        "{player} skips {n} {tile} tiles, and takes the next.",
        n=skipped,
        **params,
    )


def place(path: Sequence[str], lying: Collection[int], position: int) -> Message:
    """A place on the path, by the tiles that lie on either side of it."""
    behind = [path[at - 1] for at in sorted(lying) if at < position][-1:]
    ahead = [path[at - 1] for at in sorted(lying) if at > position][:1]
    if not position:
        return Message("place_start", "at the start")
    if position == PYRAMID:
        return Message("place_pyramid", "at the pyramid")
    if not ahead:
        return Message("place_last", "at the end of the path")
    if not behind:
        return Message("place_first", "before the {tile}, at the path's start", tile=ahead[0])
    if behind == ahead:
        return Message("place_twins", "between two {tile} tiles", tile=ahead[0])
    return Message("place_between", "between the {tiles}", tiles=behind + ahead)


def to_pyramid(state: State, seat: int) -> Message:
    return Message("do_pyramid", "{player} moves to the pyramid.", **state.who(seat))


def hand_back(state: State, seat: int, tile: str, count: int) -> Message:
    params = {"n": count, "tile": tile, **state.who(seat)}
    return Counted(
        "back_hand", "Give {player} one {tile} back.", "Give {player} {n} {tile} tiles back.", **params
    )


def mask_back() -> Message:
    return Message("back_mask", "Put the mask back on the pyramid.")


def scored(tile: str, now: bool) -> Message:
    if now:
        return Message("change_scored", "The {tile} has scored.", tile=tile)
    return Message("change_unscored", "The {tile} has not scored yet.", tile=tile)


def holding(state: State, seat: int, tile: str, was: int, count: int) -> Message:
    params = {"tile": tile, "was": was, "count": count, **state.who(seat)}
    if not count:
        return Message("change_holds_none", "{player} holds no {tile}.", **params)
    return Message("change_holds", "{tile} tiles that {player} holds: {count}, not {was}.", **params)


def path_changes(was: list[str], path: list[str]) -> list[Message]:
    """The ends of the stretch that differs: the tiles between them have only moved up."""
    differing = [at for at, (old, new) in enumerate(zip(was, path, strict=False), 1) if old != new]
    first = differing[0] if differing else min(len(was), len(path)) + 1
    if len(path) < len(was):
        return [Message("change_off_path", "The path has one {tile} fewer.", tile=was[first - 1])]
    places = [first] if len(path) > len(was) else sorted({*differing[:1], *differing[-1:]})
    spots = [{"tile": path[at - 1], "where": place(path, range(1, len(path) + 1), at)} for at in places]
    return [Message("change_tile", "The tile {where} is the {tile}.", **spot) for spot in spots]
