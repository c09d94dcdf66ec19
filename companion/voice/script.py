"""The lines for each thing that happens to a game, in their order. The game's narrator has the words."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from itertools import accumulate, pairwise
from typing import Any, Concatenate, ParamSpec

from companion.engine import Action, Line, Match, Message, Refusal, State
from companion.plugins import blamed_on

P = ParamSpec("P")

MOST_MOVES = 20
"""Of a list of actions that a phone sends at once, so many are told."""
HOW_TO_START = Message("say_how_to_start", "To start, tap a game's card, or use a phone.")
PLAY_AGAIN = Message("play_again", "Hold “no” to play again with the same players.")


def _script(
    lines: Callable[Concatenate[Match, P], Iterator[Line]],
) -> Callable[Concatenate[Match, P], list[Line]]:
    """A narrator that fails costs its lines, and nothing else."""

    @wraps(lines)
    def guarded(match: Match, /, *args: P.args, **options: P.kwargs) -> list[Line]:
        with suppress(Refusal), blamed_on(match.game):
            return list(lines(match, *args, **options))
        return []

    return guarded


@_script
def move(before: Match, action: Action) -> Iterator[Line]:
    """What may be said while a verdict waits."""
    yield from before.game.narrator().move(before.state, action)


@_script
def moves(before: Match, after: Match, announced: bool) -> Iterator[Line]:
    """The new actions and what came of them, then what is asked. `announced` ones have had their `move`."""
    narrator, actions = after.game.narrator(), after.record.actions[len(before.record.actions) :]
    states = (*accumulate(actions[:-1], State.apply, initial=before.state), after.state)
    for action, (earlier, later) in list(zip(actions, pairwise(states), strict=True))[-MOST_MOVES:]:
        if not (earlier.laying or announced):
            yield from narrator.move(earlier, action)
        if not later.laying:  # nobody wants each piece called out while it is laid
            yield from narrator.outcome(earlier, action, later)
    if not after.state.laying:
        for line in asked(after):
            yield replace(line, role="reason") if line.message.code in narrator.OBVIOUS else line


@_script
def verdict(match: Match, number: int) -> Iterator[Line]:
    """What came of an action that is not the last one any more."""
    before, action = match.state_after(number - 1), match.record.actions[number - 1]
    yield from match.game.narrator().outcome(before, action, before.apply(action))


@_script
def asked(match: Match) -> Iterator[Line]:
    """The question, or whose turn it is; in the end, the winners and the scores."""
    state = match.state
    by_bot = state.to_act in state.bot_seats if state.on_screen else match.bot
    if state.over:
        yield Line(state.who_won(), "key")
        yield from scores(match)
    else:  # a bot's move is said later, and a screen needs no tips
        lines = match.game.narrator().question(state, len(match.record.actions))
        lines = [line for line in lines if line.role == "rule" or not by_bot]
        yield from (line for line in lines if not (state.on_screen and line.role == "tip"))


@_script
def scores(match: Match) -> Iterator[Line]:
    if each := match.game.narrator().scores(match.state):
        yield Line(Message("say_all", "{sentences}", sentences=each))


def standing(match: Match) -> list[Line]:
    """The scores and what is asked, for players who have lost the thread."""
    if match.state.over or match.state.laying:
        return asked(match)
    return [*scores(match), *opening(match), *asked(match)]


@_script
def proposal(match: Match, action: Action) -> Iterator[Line]:
    """A bot's move, and how to carry it out."""
    yield Line(match.game.narrator().proposal(match.state, action), "key", match.state.secret)
    if action["type"] in match.state.IDLE:
        yield Line(Message("say_press_no", "Press “no”."), "key")
    else:
        yield Line(match.game.narrator().how_to_carry_out(match.state), "tip")


@_script
def hint(match: Match, action: Action, reason: Message) -> Iterator[Line]:
    said = Message("say_hint", "A hint: {move}", move=match.game.narrator().proposal(match.state, action))
    yield Line(said, secret=match.state.secret)
    yield Line(reason, "reason", match.state.secret)


@_script
def likely(match: Match) -> Iterator[Line]:
    yield from map(Line, match.game.narrator().likely(match.state))


@_script
def opening(match: Match) -> Iterator[Line]:
    yield from match.game.narrator().opening(match.state)


@_script
def _goal(match: Match) -> Iterator[Line]:
    yield from (Line(each, "rule") for each in match.game.narrator().goal(match.state))


@_script
def _set_up(match: Match) -> Iterator[Line]:
    """Only until a real piece has been played."""
    state = match.state
    if not state.on_screen and all(each.asks in each.DEALT for each, _ in pairwise(match.states())):
        yield from (Line(each, "rule") for each in match.game.narrator().set_up(state))


def what_now(match: Match, waiting: Sequence[Line]) -> list[Line]:
    """For the help card. `waiting` tells of a bot's move, or of one that is half made."""
    if match.state.over:
        return asked(match) + [Line(PLAY_AGAIN)] * (not match.state.on_screen)
    lines = [*_set_up(match), *(waiting or asked(match)), *_goal(match)]
    return [Line(line.message, secret=line.secret) for line in lines]


def _title_and_players(match: Match) -> dict[str, Any]:
    return {
        "title": match.title or match.game.title_in(match.state.options["mode"]),
        "players": list(match.state.players),
    }


def begun(match: Match) -> list[Line]:
    said = Message("say_begun", "{title} begins, with {players}.", **_title_and_players(match))
    return [Line(said), *_goal(match), *_set_up(match), *opening(match), *asked(match)]


def resumed(match: Match) -> list[Line]:
    if match.state.over:
        return standing(match)
    said = Message("say_resumed", "{title} goes on, with {players}.", **_title_and_players(match))
    return [Line(said), *standing(match)]


def ready(match: Match | None) -> Sequence[Line]:
    """After the power came on."""
    then = resumed(match) if match and not match.state.over else [Line(HOW_TO_START)]
    return [Line(Message("say_ready", "Boardside is ready.")), *then]
