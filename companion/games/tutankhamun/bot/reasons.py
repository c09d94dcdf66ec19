"""Why a choice is good, in a sentence. Each sentence states a fact of the position."""

from companion.engine import Counted, Message
from companion.games.tutankhamun.bot.position import COINS, KINDS, LID, PASS, UNCLAIMED, Position
from companion.games.tutankhamun.bot.search import Pick, Result
from companion.games.tutankhamun.tiles import PYRAMID


def reason(position: Position, pick: Pick) -> Message:
    seat, then = position.to_act, position.after(pick.choice)
    if then.winners == (seat,):
        return Message("why_wins", "It wins the game.")
    if pick.result == Result.WIN:
        return Message("why_forced_win", "It leads to a win, whatever the others do.")
    if pick.result == Result.SHARE:
        return Message("why_forced_share", "It makes sure of a share of the win, whatever the others do.")
    if points := position.scores[seat] - then.scores[seat]:
        return Counted(
            "why_scores", "It scores {n} point at once.", "It scores {n} points at once.", n=points
        )
    if position.asks == "move":
        return _move(position, then, pick.choice)
    if position.asks == "steal" and pick.choice == PASS:
        return Message("why_no_theft", "No theft is worth the point that the rival would get.")
    if position.asks == "steal":
        tile = KINDS[pick.choice % len(KINDS)]
        return Message("why_theft", "You gain one {tile}, and a rival loses one.", tile=tile)
    if pick.choice == PASS:
        return Message("why_keep", "Playing it now would gain too little.")
    return Message(
        "why_play", "It improves your rank in the scoring of {tile}.", tile=KINDS[position.scoring]
    )


def _move(position: Position, then: Position, to: int) -> Message:
    if to == PYRAMID and position.mask == UNCLAIMED:
        return Message("why_mask", "The first at the pyramid gets the mask.")
    if to == PYRAMID:
        return Message("why_pyramid", "No tile ahead is worth another turn.")
    kind = position.path[to]
    if kind == LID:
        return Message("why_lid", "A lid wins a tie later.")
    if kind == COINS and then.asks == "steal":
        return Message("why_coins", "The coins let you steal a tile.")
    if kind == COINS:
        return Message("why_spoil_coins", "Then nobody can use these coins against you.")
    return _standing(position.held(kind), position.turn, kind, position.path.count(kind) - 1)


def _standing(held: tuple[int, ...], seat: int, kind: int, left: int) -> Message:
    """What one more tile does for a seat, with `left` more on the path."""
    tile, own = KINDS[kind], held[seat] + 1
    lead = own - max(count for rival, count in enumerate(held) if rival != seat)
    if lead > left:
        return Message("why_out_of_reach", "The path has too few of {tile} left to catch you.", tile=tile)
    if lead > 1:
        return Message("why_extends", "It widens your lead in {tile}.", tile=tile)
    if lead == 1:
        return Message("why_leads", "It puts you in the lead in {tile}.", tile=tile)
    if lead == 0:
        return Message("why_level", "It draws you level with the leader in {tile}.", tile=tile)
    if own == 1:
        return Message("why_first_tile", "One {tile} can be enough for the second prize.", tile=tile)
    return Message("why_closer", "It brings you closer to the leader in {tile}.", tile=tile)
