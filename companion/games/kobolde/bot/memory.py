"""What a bot remembers. It reads only what the whole table has seen, and never `Steps.goblins`."""

from collections.abc import Sequence
from random import Random

from companion.engine import COLOURS
from companion.games.kobolde.steps import Steps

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
    return min(max(_memory_of(state, people) + CATCHING_UP * behind, 0), 1)


def _memory_of(state: Steps, people: Sequence[int]) -> float:
    """The strength that would do about as well as these players have, at goblins that were shown before."""
    hits = state.hits(*people)
    share = (sum(hits) + 1.2) / (len(hits) + 2)  # a middling memory is assumed at first
    # Fitted with benchmarks/strength/kobolde.py. A bot that knows little still plans well, hence the offset.
    return 1.15 * (share - LUCK) / (1 - LUCK) - 0.1
