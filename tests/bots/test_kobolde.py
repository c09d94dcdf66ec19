import json
from functools import cache
from random import Random
from statistics import mean

import pytest

from companion.engine import Illegal
from companion.games import GAMES
from companion.games.kobolde.bot.play import strength_of
from tests.bots.helpers import advice, analysis, slow
from tests.support.plays import COLOURS, GOBLINS, board, draws, game, step

LEVELS = GAMES["kobolde"].levels
RING = [[0, 1], *([n, n % 16 + 1] for n in range(1, 17))]


def kobolde(*actions, **options):
    return game("kobolde", [*board(), *actions], **options)


def wrong(to):
    return step(to, GOBLINS[to % 16])


@pytest.mark.parametrize("paths", [[], slow(RING)], ids=["no paths", "ring"])
@pytest.mark.parametrize("level", LEVELS)
def test_goblins_never_shown_change_no_advice_and_no_hint(level, paths):
    chance = Random(level)
    options = {"crystals_to_win": 3} if paths else {}
    match, compared = kobolde(paths=paths, quarter_turn=True, hints="colours", players=3, **options), 0
    while not match.state.over:
        if match.state.by_chance:
            match = match.play(chance.choice(match.state.legal()))
            continue
        given, shown = advice(match, level), {action.get("to") for action in match.record.actions}
        if len(shown - {None}) < 16:
            for other in COLOURS:
                goblins = [goblin if n in shown else other for n, goblin in enumerate(GOBLINS, 1)]
                twin = match.with_actions([*board(goblins), *match.record.actions[16:]])
                assert (advice(twin, level, looks=0), twin.view()) == (given, match.view())
            compared += 1
        assert given.action in match.state.legal()
        match = match.play(given.action)
    assert compared > 10


def test_a_goblin_that_no_sensor_read_is_guessed_like_any_other():
    unread = game("kobolde", [*board([None] * 16), *draws(5, 9)])
    assert advice(unread) == advice(kobolde(*draws(5, 9)))
    assert set(advice(unread).action) == {"type", "to", "guess"}


def test_the_short_way_is_taken_where_nothing_is_known():
    assert advice(kobolde(*draws(13, 9), step(1, "green"), paths=RING)).action["to"] == 16


def test_a_long_way_of_known_goblins_beats_a_short_unknown_one():
    there_and_back = [*range(1, 12), *range(10, 0, -1)]
    match = kobolde(*draws(16, 13), *map(wrong, there_and_back), paths=RING)
    action, reason = advice(match)
    assert (match.state.to_act, action, reason.code) == (1, step(2, "red"), "why_way_known")


def test_a_quarter_turn_is_followed():
    turn = {"type": "turn", "section": 2, "clockwise": True}
    match = kobolde(
        *draws(1, 3), wrong(2), wrong(4), step(1, "green"), *draws(2), turn, wrong(5), quarter_turn=True
    )
    assert advice(match).action == step(2, "yellow")


def test_a_quarter_turn_goes_to_the_rivals_lucky_crystal():
    match = kobolde(*draws(1, 3), wrong(2), wrong(3), step(1, "green"), *draws(5), quarter_turn=True)
    assert advice(match).action["section"] == 3


@cache
def boards(gap, head_start):
    steps = [wrong(1), wrong(2), *[wrong(3), wrong(2)] * gap]
    matches = []
    for seed in range(80):
        crystals = [1, *Random(seed).sample(range(2, 17), 15)]
        lays = [lay | {"crystal": crystal} for lay, crystal in zip(board(), crystals, strict=True)]
        matches.append(game("kobolde", [*lays, *draws(1, crystals[-1]), *steps], head_start=[*head_start]))
    return matches


def recall(level, gap, head_start=(0, 0)):
    """How often, over many boards, seat 0 names its goblin when that was shown `gap` rounds ago."""
    return mean(advice(match, level).action == step(1, "green") for match in boards(gap, head_start))


def test_levels_forget_more_the_lower_they_are_and_the_longer_ago():
    assert 0.4 < recall("easy", 0) < recall("medium", 0) < recall("hard", 0) == 1
    assert recall("medium", 15) < recall("medium", 0) - 0.1
    assert recall("hard", 15) == 1


def test_the_adaptive_level_tries_harder_when_behind():
    ahead, level, behind = (recall("adaptive", 0, head_start=start) for start in ((2, 0), (0, 0), (0, 2)))
    assert ahead < level < behind


def test_the_adaptive_level_measures_itself_by_people_and_not_by_bots():
    def with_leader(bots):
        match = kobolde(*draws(1, 15, 16), wrong(1), wrong(2), wrong(3), players=3, head_start=[1, 0, 3])
        return strength_of(match.state, "adaptive", bots)

    assert with_leader(("adaptive", None, "hard")) < 0.5 < with_leader(("adaptive", "hard", None))


def test_a_lucky_crystal_that_no_path_reaches_still_gets_a_legal_step():
    match = kobolde(*draws(9, 10), paths=[[0, 1], [1, 2]])
    assert advice(match).action in match.state.legal()


def test_a_dead_end_still_gets_a_legal_step():
    match = kobolde(*draws(9, 10), wrong(1), paths=[[0, 1]])
    assert advice(match).action in match.state.legal()


def test_the_analysis_reveals_the_board_and_who_remembered_what():
    steps = [wrong(2), wrong(3), step(2, "red"), wrong(3), step(4, "blue"), step(9, "green")]
    found = json.loads(json.dumps(analysis(kobolde(*draws(1, 9), *steps, crystals_to_win=1))))
    assert [section["goblin"] for section in found["board"]] == list(GOBLINS)
    assert found["board"][2] == {"section": 3, "crystal": 3, "goblin": "yellow", "shown": 2}
    north, south = found["memory"]
    assert (north["tries"], north["right"], north["remembered"], north["missed"]) == (2, 1, [2], [3])
    assert (north["sections"][1], south["tries"]) == ({"tries": 1, "right": 1}, 0)
    assert [line["text"] for line in found["lines"][:2]] == [
        "Won by South.",
        "At goblins that had been shown before, North was right 1 out of 2.",
    ]


def test_a_running_game_is_not_analysed():
    with pytest.raises(Illegal, match="Finish the game"):
        analysis(kobolde(*draws(1, 9)))
