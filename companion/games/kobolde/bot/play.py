"""What a bot remembers, and how it plays. It reads only what all have seen, and never `Steps.goblins`."""

from collections.abc import Collection, Sequence
from heapq import heappop, heappush
from math import inf
from random import Random

from companion.engine import COLOURS, Advice, Message
from companion.games.kobolde.board import CENTRE, SECTIONS, Paths, likely_paths, neighbours
from companion.games.kobolde.laid import Laid
from companion.games.kobolde.steps import Steps
from companion.games.kobolde.tray import SOMEWHERE

# A wrong guess ends the turn, but the magic crystal stays there. So the risks along a way simply add up.
RISK_UNKNOWN = 0.75
RISK_KNOWN = 0.01  # not nothing, so that the shorter of two known ways is taken
STRENGTHS = {"easy": 0.45, "medium": 0.8, "hard": 1.0}
"""The chance to keep a goblin in mind that has just been shown."""
FADING = 16  # sightings: each time as many have passed, the same chance applies again
CATCHING_UP = 0.4  # the strength that the adaptive level gains for each lucky crystal that it is behind
LUCK = 1 / len(COLOURS)


def remembered(state: Steps, strength: float) -> dict[int, str]:
    """The goblins by section. What is forgotten stays so until it is shown again, or the strength grows."""
    sightings = state.sightings()
    chance = Random(repr((state.shuffle, state.actor)))
    kept = {
        sighting.section: chance.random() < strength ** (1 + (len(sightings) - number) / FADING)
        for number, sighting in enumerate(sightings, 1)
    }
    return {section: goblin for section, goblin in enumerate(state.seen(), 1) if goblin and kept[section]}


def strength_of(state: Steps, level: str, bots: Sequence[str | None]) -> float:
    if level != "adaptive":
        return STRENGTHS[level]
    rivals = [seat for seat in state.seats if seat != state.actor]
    people = [seat for seat in rivals if not (bots and bots[seat])] or rivals
    behind = state.to_find(state.actor) - min(map(state.to_find, people))
    # The strength that would do about as well as these players have, at goblins that were shown before.
    hits = state.hits(*people)
    share = (sum(hits) + 1.2) / (len(hits) + 2)  # a middling memory is assumed at first
    # Fitted with benchmarks/strength/kobolde.py. A bot that knows little still plans well, hence the offset.
    theirs = 1.15 * (share - LUCK) / (1 - LUCK) - 0.1
    return min(max(theirs + CATCHING_UP * behind, 0), 1)


def step(state: Steps, known: dict[int, str]) -> Advice:
    chance = Random(repr((state.shuffle, state.history)))
    paths, ways = _ways(state)
    if goal := state.goal(state.actor):
        risk = _risks(paths, goal, known)
        to = min(ways, key=lambda section: (risk[section], chance.random()))
        why = _why(to == goal, to in known)
    else:
        to = min(ways, key=lambda section: (section in state.taken, section not in known, chance.random()))
        if to in known:
            why = Message(
                "why_near_known", "The table does not know your token, but this goblin has been shown."
            )
        else:
            why = Message("why_near_guess", "The table does not know your token, and this goblin is a guess.")
    return Advice({"type": "step", "to": to, "guess": known.get(to) or chance.choice(COLOURS)}, why)


def _ways(state: Steps) -> tuple[Paths, list[int]]:
    """The paths, and the next sections. People keep to the real ones, so a bot does not leap where it can
    tell which sections lie side by side."""
    paths, allowed = state.options["paths"] or likely_paths(state.options["places"]), state.next_sections()
    last_seen = state.history[-1].section if state.history else CENTRE
    near = neighbours(paths, last_seen if state.at == SOMEWHERE else state.at)
    return paths, [section for section in near if section in allowed] or allowed


def _risks(paths: Paths, goal: int, known: Collection[int]) -> dict[int, float]:
    """By section, the turns likely to be lost by stepping there and going on to the goal (Dijkstra)."""
    found = dict.fromkeys(SECTIONS, inf)
    waiting = [(0.0, goal)]
    while waiting:
        onward, section = heappop(waiting)
        if found[section] == inf:
            found[section] = onward + (RISK_KNOWN if section in known else RISK_UNKNOWN)
            for other in neighbours(paths, section):
                heappush(waiting, (found[section], other))
    return found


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
        if (section := state.goal(rival)) in known and section != state.at:
            return Advice(
                {"type": "turn", "section": section, "clockwise": len(state.history) % 2 == 0},
                Message("why_muddle", "{player} must name the goblin there.", **state.who(rival)),
            )
    return Advice({"type": "pass"}, Message("why_no_turn", "No quarter turn would put a rival off much."))
