"""Kobolde's quest: what it asks, how it ends, and how it follows a child."""

from collections import Counter
from random import Random

import pytest

from benchmarks.quests import career, play
from companion.engine import Illegal, Malformed
from companion.voice import script
from tests.support.plays import COLOURS, GOBLINS, board, draws, game, step, visits

BOARDS = [None, ["red"] * 16, ["red"] * 15 + ["blue"], ["green"] * 8 + ["blue"] * 8]


def quest(*sections, players=1, **options):
    return game("kobolde", visits(*sections), players, mode="quest", **options)


@pytest.mark.parametrize("goblins", BOARDS)
def test_a_perfect_memory_wins_with_no_miss(goblins):
    for seed in range(8):
        chance, players = Random(seed), 1 + seed % 4
        levels = [chance.randint(0, 18) for _ in range(players)]
        end = play(["perfect"] * players, chance, goblins, level=levels)[0].state
        assert (end.winners, sum(end.scores), end.sun) == (tuple(range(players)), 14, end.night)
        assert min(end.scores) > 0


@pytest.mark.parametrize("goblins", BOARDS)
def test_it_asks_only_for_what_can_be_found_and_says_no_line_four_times(goblins):
    for seed, kind in enumerate(["weak", "random"] * 3):
        match, said = play([kind] * (1 + seed % 3), Random(seed), goblins, level=[0] * (1 + seed % 3))
        assert max(Counter(said).values()) <= 3
        for played, state in enumerate(match.states()):
            shown = {each["to"]: each["shown"] for each in match.record.actions[:played]}
            assert not state.wanted or state.wanted in map(shown.get, state.view()["next"])


def test_moving_at_random_loses_for_all():
    ends = [play(["random"] * 2, Random(seed))[0].state for seed in range(10)]
    assert [(end.winners, end.sun, end.events[-1].code) for end in ends] == [((), 0, "quest_lost")] * 10


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["weak", "middling", "good"])
def test_each_child_comes_to_win_most_quests_but_not_all(kind):
    won = [won for seed in range(6) for won, _ in career([kind], Random(seed))]
    assert 0.6 <= sum(won) / len(won) <= 0.85


def test_each_child_is_asked_only_among_as_many_as_it_can_keep():
    match = quest(1, 2, 3, 5, 6, 7, 4, players=2, level=[18, 0])
    assert match.state.wanted is None
    match = match.play(*visits(8, 3, 4, 11))
    assert (match.state.to_act, match.state.scores, match.state.wanted) == (1, (2, 0), "blue")


def test_one_child_can_play_the_quest_and_no_other_mode():
    assert quest().view()["next"] == list(range(1, 17))
    for mode, players in ("laid", 1), ("tray", 1), ("quick", 1), ("quest", 5):
        with pytest.raises(Malformed):
            game("kobolde", players=players, mode=mode)


def test_a_section_that_is_seen_or_bare_is_refused():
    for sections in (1, 1), (1, 2, 1), (1, 2, 3, 3), (1, 2, 3, 2, 1, 17):
        with pytest.raises(Illegal):
            game(
                "kobolde",
                [{"type": "visit", "to": n, "shown": (GOBLINS * 2)[n - 1]} for n in sections],
                mode="quest",
            )


def test_a_section_that_was_turned_costs_no_daylight():
    match = quest(1, 2, 3)
    end = match.play({"type": "visit", "to": 2, "shown": "blue"}).state
    assert (match.state.wanted, end.sun, end.wanted) == ("red", end.night, "yellow")


def test_each_goblin_has_a_sound_of_its_own():
    assert len({quest(section).state.sounds()[0] for section in (1, 2, 3, 4)}) == len(COLOURS)


def test_the_ordinary_game_notices_a_streak_the_last_crystal_and_a_best():
    def heard(best):
        match, said = game("kobolde", [*board(), *draws(3, 4)], crystals_to_win=2, best=[best, 0]), []
        walk = [step(n, GOBLINS[n - 1]) for n in (1, 2, 1, 2, 1, 3)]
        for action in [*walk, *draws(5), step(1, "red"), step(5, "green")]:
            before, match = match, match.play(action)
            said += [line.message.text for line in script.moves(before, match, False)]
        return [text for text in said if any(word in text for word in ("row", "one more", "best"))]

    noticed = ["4 in a row, North!", "Only one more, North!", "North, you remembered 3, your best yet!"]
    assert (heard(2), heard(3), heard(0)) == (noticed, noticed[:2], noticed[:2])
