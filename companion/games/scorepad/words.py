"""The messages that the rules, the narrator and the sheet share."""

from collections.abc import Sequence

from companion.engine import Counted, Message, State

Sides = Sequence[Sequence[int]]


def spoken(points: float) -> Message | float:
    """A Russian voice passes over a minus sign, so it is a word."""
    return Message("scorepad_minus", "minus {points}", points=-points) if points < 0 else points


def rule(state: State, option: str, sides: Sides, rounds: int | None) -> Message:
    value = state.options[option]
    if option in ("together", "teams"):
        return _sides(state, sides)
    if option == "categories" and value:
        return Message("scorepad_categories", "The rows are: {rows}.", rows=value)
    if option in ("categories", "rounds"):
        value = rounds
    if option == "lowest_wins" and value:
        return Message("scorepad_lowest", "The lowest total wins.")
    if option == "lowest_wins":
        return Message("scorepad_highest", "The highest total wins.")
    if option == "target" and value:
        return Message("scorepad_target", "The game goes to {target}.", target=value)
    if option == "target":
        return Message("scorepad_no_target", "There is no target.")
    if value:
        return Counted("scorepad_rounds", "It lasts {n} round.", "It lasts {n} rounds.", n=value)
    return Message("scorepad_no_rounds", "The number of rounds is open.")


def _sides(state: State, sides: Sides) -> Message:
    if len(sides) == len(state.players):
        return Message("scorepad_each", "Everybody plays alone.")
    if len(sides) == 1:
        return Message("scorepad_together", "Everybody wins or loses together.")
    teams = [Message("scorepad_team", "Team: {players}.", players=state.names(side)) for side in sides]
    return Message("say_all", "{sentences}", sentences=teams)


def total(state: State, side: tuple[int, ...], score: float) -> Message:
    if len(side) > 1:
        return Message(
            "scorepad_have", "{players} have {score}.", players=state.names(side), score=spoken(score)
        )
    return Message("say_score", "{player} has {score}.", score=spoken(score), **state.who(side[0]))


def row(state: State, round: int) -> Message:
    if names := (state.options["categories"] or ())[round - 1 : round]:
        return Message("scorepad_row", "{row}", row=names[0])
    return Message("scorepad_round", "Round {round}", round=round)


def standings(state: State, round: int, totals: list[Message]) -> Message:
    if state.options["categories"]:
        return Message("scorepad_so_far", "So far: {totals}", totals=totals)
    return Message("scorepad_standings", "After round {round}: {totals}", round=round, totals=totals)


def question(state: State, round: int, rounds: int | None) -> Message:
    if state.options["categories"]:
        return Message("scorepad_ask_row", "{row}.", row=row(state, round))
    if rounds == 1:
        return Message("scorepad_ask_once", "The final scoring.")
    if rounds:
        return Message("scorepad_ask_of", "Round {round} of {rounds}.", round=round, rounds=rounds)
    return Message("scorepad_ask", "Round {round}.", round=round)


def cell(state: State, seat: int, round: int, points: float | None) -> Message:
    where = {"round": round, "row": row(state, round), **state.who(seat)}
    if points is None:
        return Message("scorepad_do_cell", "{row}: points for {player}.", **where)
    return Message("scorepad_do_points", "{row}, {player}: {points}.", points=points, **where)


def rewritten(state: State, seat: int, round: int, points: float | None) -> Message:
    where = {"round": round, "row": row(state, round), **state.who(seat)}
    if points is None:
        return Message("scorepad_now_blank", "{row}, {player}: blank again.", **where)
    return Message("scorepad_now", "{row}, {player}: now {points}.", points=spoken(points), **where)
