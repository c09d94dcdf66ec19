"""The look back at a game: how the chances went, and which moves cost most."""

from typing import Any, NamedTuple

from companion.engine import Action, Analysis, Match, Message, Progress, State, Timer
from companion.games.tutankhamun.bot.chances import chances
from companion.games.tutankhamun.bot.levels import picks
from companion.games.tutankhamun.bot.position import Position, action_of, position_of
from companion.games.tutankhamun.bot.reasons import reason

MOMENTS = 3
SUSPECTS = 16  # the moves after which the mover's chance fell furthest get a second look
CHART_SHARE = 0.55  # of the time


class Move(NamedTuple):
    number: int
    """From 1, among the moves and answers after the laying."""
    state: State
    action: Action
    before: float
    after: float
    """The mover's chances."""


class Moment(NamedTuple):
    move: Move
    better: Action
    why: Message
    chance: float

    def line(self) -> Message:
        move = self.move
        return Message(
            "moment",
            "Move {number}: {played} That left a chance of {chance}%. "
            "Better, with {better_chance}%: {better} {why}",
            number=move.number,
            played=move.state.describe(move.action),
            chance=round(100 * move.after),
            better=move.state.describe(self.better),
            better_chance=round(100 * self.chance),
            why=self.why,
        )

    def json(self) -> dict[str, Any]:
        state = self.move.state
        return {
            "move": self.move.number,
            "seat": state.actor,
            "played": _choice(state, self.move.action, self.move.after),
            "better": _choice(state, self.better, self.chance) | {"reason": self.why.json()},
            "line": self.line().json(),
        }


def _choice(state: State, action: Action, chance: float) -> dict[str, Any]:
    return {"action": action, "words": state.describe(action).json(), "chance": chance}


def review(match: Match, timer: Timer, progress: Progress) -> Analysis:
    states = [state for state in match.states() if not state.by_chance]
    actions = match.record.actions[len(match.record.actions) - len(states) + 1 :]
    suspects = min(SUSPECTS, len(actions))
    steps = len(states) + suspects

    def estimate(position: Position) -> list[float]:
        share = CHART_SHARE / max(steps, 2 * SUSPECTS) / len(position.pawns)
        return [round(chance, 3) for chance in chances(position, lambda: timer(share))]

    def second_look(move: Move) -> Moment:
        position = position_of(move.state)
        *_, pick = picks(position, "hard", timer((1 - CHART_SHARE) / SUSPECTS))
        better = action_of(position, pick.choice)
        same = better.items() <= move.action.items()  # a tapped action also has its tag
        chance = move.after if same else estimate(position.after(pick.choice))[position.to_act]
        return Moment(move, better, reason(position, pick), chance)

    chart, moments = [], []
    for state in states:
        chart.append(estimate(position_of(state)))
        progress(len(chart), steps)
    moves = [
        Move(n + 1, state, actions[n], chart[n][state.actor], chart[n + 1][state.actor])
        for n, state in enumerate(states[:-1])
    ]
    for move in sorted(moves, key=lambda move: move.after - move.before)[:suspects]:
        moments.append(second_look(move))
        progress(len(chart) + len(moments), steps)
    return _report(chart, moves, moments)


def _report(chart: list[list[float]], moves: list[Move], moments: list[Moment]) -> Analysis:
    costly = [moment for moment in moments if round(100 * moment.chance) > round(100 * moment.move.after)]
    worst = sorted(costly, key=lambda moment: moment.move.after - moment.chance)[:MOMENTS]
    lines = [moment.line() for moment in worst]
    details = {
        "chances": chart,
        "moves": [
            {"seat": move.state.actor, "words": move.state.describe(move.action).json()} for move in moves
        ],
        "moments": [moment.json() for moment in worst],
    }
    return Analysis(lines or [Message("no_moments", "No move was found that cost anybody much.")], details)
