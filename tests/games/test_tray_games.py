"""The walk and whole games, from the emulated field through the real drivers."""

from random import Random

import pytest

from benchmarks.goblins import by_tray, family_game
from benchmarks.hands import Hands
from benchmarks.hasty import evening
from tests.support.on_tray import OnTray
from tests.support.plays import COLOURS
from tests.support.served import SIMULATED, Served, until

pytestmark = pytest.mark.slow


def test_after_a_walk_with_a_wrong_colour_a_whole_game_needs_no_request(tmp_path):
    def named(task, colour):
        return COLOURS[COLOURS.index(colour) - 2] if task["done"] == 3 else colour

    with OnTray(tmp_path, seed=1) as table:
        table.send = None  # any request would fail
        asked = table.walk(named)
        assert (asked[3], asked[23], table.feed_state["notice"]["code"]) == (3, 3, "walk_done")
        table.restart()

        state, chance = table.begin(players=2), Random(1)
        places, real = state["options"]["places"], table.tray.places
        assert (state["options"]["mode"], state["options"]["corners"]) == ("tray", table.tray.corners)
        assert all(abs(places[n - 1][axis] - real[n][axis]) < 10 for n in real for axis in (0, 1))
        assert state["next"] == sorted(sorted(real, key=lambda n: abs(complex(*real[n])))[:4])

        game = family_game(chance, places, [table.tray.shows(n) for n in sorted(real)], players=2)
        by_tray(Hands(table, chance), game)
        state = table.feed_state
        assert (state["over"], tuple(state["scores"])) == (True, game.state.scores)
        assert any(line["code"] == "won" for line in state["said"])


@pytest.mark.parametrize("seed", [1, 6])
def test_hasty_hands_get_the_true_result_however_the_sensors_lie(tmp_path, seed):
    counts = evening(tmp_path, seed, ("tray", "quick"))
    assert counts["true"] == 2
    assert counts["steps left early"] and counts["cards once more"]


def test_the_simulated_players_carry_the_crystal(tmp_path):
    with Served(tmp_path, *SIMULATED, "--simulated-tray") as table:
        table.new_game("kobolde", mode="tray", bots=["hard", None], crystals_to_win=2)
        table.post("/api/sim/run", {"job": "play", "pace_ms": 0})
        state = table.wait(lambda state: state["played"] >= 4 and state["at"], 60)
        table.post("/api/sim/run", {"job": "stop"})
        until(
            lambda: [table.get("/api/sim")["tray"][key] for key in ("at", "shows")] == _showing(table.state)
        )
        assert table.get("/api/sim")["stuck"] is None and state["tray"] == {"calibrated": True, "works": True}
        for body, code in ({"section": 17}, "no_recess"), ({}, "section_or_how"):
            assert table.request("POST", "/api/sim/crystal", body).json["code"] == code


def _showing(state):
    return [state["at"], state["shown"]]
