"""The search's form of Tutankhamun's rules is equal to the engine's."""

from collections import Counter
from random import Random

import pytest

from companion.games.tutankhamun.bot.position import action_of, position_of
from tests.bots.helpers import shuffled, slow

SWITCHES = ("theft_wins", "must_steal", "overshoot", "final_clearing")


def play_both(seed, players):
    """Plays one random game in both forms, compares them after each action, and gives what happened."""
    chance = Random(f"{seed} {players}")
    options = {name: chance.random() < 0.5 for name in SWITCHES} | {
        "crowded_tie": chance.choice(["nothing", "half"]),
        "start_score": chance.choice([1, 2, 8, 20, 99, 99]),
    }
    state = shuffled(chance.random(), players, chance.choice([69, 69, 69, 25]), **options).state
    position, stride = position_of(state), chance.choice([1, 3, 6, 20])
    while not state.over:
        choices = position.choices()
        assert (position.asks, position.to_act) == (state.asks, state.to_act)
        assert sorted(str(action_of(position, c)) for c in choices) == sorted(map(str, state.legal()))
        assert position.key() == position_of(state).key()
        before, choice = position.key(), chance.choice(choices[:stride] if state.asks == "move" else choices)
        then, action = position.after(choice), action_of(position, choice)
        assert position.key() == before
        yield state.asks, action["type"]
        position, state = then, state.apply(action)
        assert (position.scores, position.winners) == (state.scores, state.winners)
    yield "end", "at zero" if min(state.scores) == 0 else "at the pyramid"


@pytest.mark.parametrize("players", [2, *map(slow, range(3, 7))])
def test_random_games_go_alike(players):
    met = Counter(event for seed in range(50) for event in play_both(seed, players))
    assert set(met) == {
        ("move", "move"),
        *((asks, answer) for asks in ("steal", "mask", "lid") for answer in (asks, "pass")),
        ("end", "at zero"),
        ("end", "at the pyramid"),
    }
