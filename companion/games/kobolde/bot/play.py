"""A bot's step and quarter turn, from what it remembers."""

from random import Random

from companion.engine import COLOURS, Advice, Message
from companion.games.kobolde.bot.route import risks
from companion.games.kobolde.laid import Laid


def step(state: Laid, known: dict[int, str]) -> Advice:
    chance = Random(repr((state.crystals, state.history)))
    goal = _goal(state, state.actor)
    risk = risks(state.options["paths"], goal, known)
    to = min(state.next_sections(), key=lambda section: (risk[section], chance.random()))
    action = {"type": "step", "to": to, "guess": known.get(to) or chance.choice(COLOURS)}
    return Advice(action, _why(to == goal, to in known))


def _why(is_goal: bool, is_known: bool) -> Message:
    if is_goal and is_known:
        return Message("why_goal_known", "Your lucky crystal lies there, and its goblin has been shown.")
    if is_goal:
        return Message("why_goal_guess", "Your lucky crystal lies there; the goblin is a guess.")
    if is_known:
        return Message("why_way_known", "It is on the safest way, and its goblin has been shown.")
    return Message("why_way_guess", "It is on the safest way; the goblin is a guess.")


def quarter_turn(state: Laid, known: dict[int, str]) -> Advice:
    """Turning muddles only what has been seen, and hurts most at a rival's lucky crystal."""
    for rival in state.seats_from(state.actor)[1:]:
        if (section := _goal(state, rival)) in known and section != state.at:
            return Advice(
                {"type": "turn", "section": section, "clockwise": len(state.history) % 2 == 0},
                Message("why_muddle", "{player} must name the goblin there.", **state.who(rival)),
            )
    return Advice({"type": "pass"}, Message("why_no_turn", "No quarter turn would put a rival off much."))


def _goal(state: Laid, seat: int) -> int:
    token = state.tokens[seat]
    assert token
    return state.section_of(token)
