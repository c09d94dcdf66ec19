from itertools import cycle

import pytest

from tests.support.plays import LID, MASK, PASS, game, lay, moves

TABLE = [
    # kind, tiles held, seats with a lid, the seat with the mask, points
    ("8a", [5, 3], [], None, [8, 4]),
    ("8a", [4, 4], [0], None, [8, 4]),
    ("8a", [4, 4], [0, 1], None, [4, 4]),
    ("8a", [3, 3, 2], [], None, [4, 4, 0]),
    ("8a", [2, 2, 2, 1], [], None, [0, 0, 0, 0]),
    ("8a", [4, 2, 2], [], None, [8, 0, 0]),
    ("8a", [4, 2, 2], [1], None, [8, 4, 0]),
    ("6a", [2, 2, 2], [0], None, [6, 0, 0]),
    ("6a", [3, 0], [], 1, [6, 3]),
    ("6a", [3, 0], [1], None, [6, 0]),
    ("2a", [1, 1], [], None, [1, 1]),
    ("1a", [1, 0], [], None, [1, 0]),
]


def collected(kind, held, lids=(), mask=None, **options):
    """A laid game in which the players take these, up to the scoring's first question."""
    wishes = [["lid"] * list(lids).count(seat) + [kind] * count for seat, count in enumerate(held)]
    if mask is not None:
        wishes[mask].append("mask")
    spare = ["8b", "8c", "6b", "6c"]
    fillers, path, places, arrived = cycle(spare), [], [], set()
    for seat in cycle(range(len(held))):
        if not any(wishes):
            break
        if seat in arrived:
            continue
        # The kind's last tile waits until the mask and the lids are taken.
        others = [wish for other, rest in enumerate(wishes) if other != seat for wish in rest]
        waits = wishes[seat] == [kind] and ("mask" in others or "lid" in others)
        tile = wishes[seat].pop(0) if wishes[seat] and not waits else next(fillers)
        arrived |= {seat} if tile == "mask" else set()
        path += [] if tile == "mask" else [tile]
        places.append(70 if tile == "mask" else len(path))
    return game(
        "tutankhamun", lay(" ".join(path + spare)) + moves(*places), len(held), start_score=50, **options
    )


def points_of(match):
    return [50 - score for score in match.state.scores]


@pytest.mark.parametrize(("kind", "held", "lids", "mask", "points"), TABLE)
def test_table_in_laid_mode(kind, held, lids, mask, points):
    match = collected(kind, held, lids, mask)
    while match.state.asks in ("mask", "lid"):
        match = match.play({"type": match.state.asks})
    assert points_of(match) == points
    assert [scoring["points"] for scoring in match.view()["scorings"]] == [points]


@pytest.mark.parametrize(("kind", "held", "lids", "mask", "points"), TABLE)
def test_table_in_quick_mode(kind, held, lids, mask, points):
    played = [int(seat in lids) for seat in range(len(held))]
    score = {"type": "score", "tile": kind, "held": held, "lids": played, "mask": mask}
    assert points_of(game("tutankhamun", [score], len(held), mode="quick", start_score=50)) == points


def test_a_crowded_tie_may_give_halves():
    assert points_of(collected("8a", [2, 2, 2, 1], crowded_tie="half")) == [4, 4, 4, 0]


def test_half_of_one_is_nothing():
    match = collected("1a", [1, 0], mask=1).play(MASK)
    assert points_of(match) == [0, 0]


def test_the_reasons_are_data():
    reasons = collected("8a", [4, 4], [0]).play(LID).view()["scorings"][0]["reasons"]
    assert [(reason["code"], reason["params"]) for reason in reasons] == [
        ("lid_breaks_tie", {"n": 4, "players": ["North"]}),
        ("first_place", {"n": 4, "player": "North", "points": 8}),
        ("second_place", {"n": 4, "player": "South", "points": 4}),
    ]


@pytest.mark.parametrize(
    ("held", "mask", "asked"),
    [([3, 2], 0, False), ([2, 2], 0, True), ([3, 2, 0], 2, False), ([3, 2, 1], 2, True), ([5, 0], 1, True)],
)
def test_the_mask_is_asked_for_only_where_it_could_help(held, mask, asked):
    assert (collected("8a", held, mask=mask).state.asks == "mask") == asked


@pytest.mark.parametrize(
    ("held", "lid", "asked"),
    [([3, 2], 1, False), ([3, 2, 2], 2, True), ([3, 2, 1, 1], 3, False), ([2, 0, 0], 1, False)],
)
def test_a_lid_is_asked_for_only_where_it_could_help(held, lid, asked):
    assert (collected("8a", held, [lid]).state.asks == "lid") == asked


def test_the_mask_comes_before_lids_and_makes_a_tie_for_them():
    match = collected("6a", [2, 1], [1], mask=1)
    assert (match.state.asks, match.state.to_act) == ("mask", 1)
    assert points_of(match.play(PASS)) == [6, 3]
    assert points_of(match.play(MASK, PASS)) == [3, 3]
    assert points_of(match.play(MASK, LID)) == [3, 6]
    assert match.play(PASS).view()["mask"] == 1
    assert match.play(MASK, LID).view()["mask"] is None


def test_who_passed_is_asked_again_after_a_lid():
    match = collected("4a", [2, 2], [0, 0, 1])
    first = match.state.to_act
    assert first == match.view()["turn"] == 0
    match = match.play(PASS, LID)
    assert match.state.to_act == 0
    match = match.play(LID)
    assert match.state.to_act == 0  # level again, with a lid left
    assert points_of(match.play(LID)) == [4, 2]
    assert match.play(PASS).view()["lids"] == [1, 0]
