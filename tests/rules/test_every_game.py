"""What holds for every game in every mode."""

import json
import random
from contextlib import suppress
from copy import deepcopy

import pytest

from companion.engine import Illegal, Record, Scanner, Tap
from companion.games import GAMES, replay
from tests.plays import COLOURS, MODES, at_random, game


def some_options(name, players, chance):
    defaults = GAMES[name].defaults(players)
    return {key: chance.random() < 0.5 for key, value in defaults.items() if isinstance(value, bool)}


def is_offered(action, legal):
    # An offered action may gain fields that are optional.
    return any(offer.items() <= action.items() for offer in legal)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("name", "mode"), MODES)
def test_random_play(name, mode, seed):
    chance = random.Random(seed)
    players = chance.choice(GAMES[name].players)
    match = game(name, players=players, mode=mode, **some_options(name, players, chance))
    met, views = [], [deepcopy(match.view())]
    while not match.state.over:
        legal = match.state.legal()
        offered = chance.sample(legal, min(4, len(legal)))
        met += offered
        for action in offered:
            assert match.state.describe(action).text
            after = match.play(action)
            assert all(step.text for step in after.state.put_back(match.state))
        for action in chance.sample(met, min(6, len(met))):
            if not is_offered(action, legal):
                with pytest.raises(Illegal):
                    match.play(action)
        assert match.view() == views[-1], "trying actions changed the state"
        eventful = [action for action in legal if action["type"] not in ("start", "finish")] or legal
        match = match.play(chance.choice(eventful[:5] if match.state.asks == "move" else eventful))
        views.append(deepcopy(match.view()))
        assert min(match.state.scores) >= 0

    state = match.state
    assert (state.legal(), state.to_act) == ([], None)
    best = (max if GAMES[name].highest_wins else min)(state.scores)
    assert state.winners and all(state.scores[seat] == best for seat in state.winners)
    assert replay(Record.read(json.dumps(match.record.json()).encode())).view() == views[-1]
    for distance in (1, chance.randrange(1, len(views)), len(views) - 1):
        assert match.undo(distance).view() == views[-1 - distance]
    with pytest.raises(Illegal, match="over"):
        match.play(met[-1])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("name", "mode"), MODES)
def test_any_gesture_at_any_time_is_an_action_or_a_refusal(name, mode, seed):
    chance, found = random.Random(seed), GAMES[name]
    taps = [Tap(piece, tag) for n, piece in enumerate(found.pieces) for tag in (None, f"04AA00{n:02X}")]
    match = at_random(game(name, mode=mode, **some_options(name, 2, chance)), seed)
    made = 0
    for state, last in zip(match.states(), (None, *match.record.actions), strict=True):
        scanner = found.scanners.get(mode, Scanner)(state, last)
        for _ in range(200 if state.over else 20):
            button = chance.choice([*COLOURS, "no"])
            gestures = [
                (scanner.tap, chance.choice(taps), False),
                (scanner.press, button),
                (scanner.hold, button),
            ]
            gesture, *arguments = chance.choice(gestures)
            with suppress(Illegal):
                reply = gesture(*arguments)
                made += bool(reply.action)
                assert not reply.action or reply.amends or state.apply(reply.action)
    assert made or mode not in found.scanners
