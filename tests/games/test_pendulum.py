"""A step is saved at once, and its verdict is told once the pendulum has had its time."""

import pytest

from tests.support.plays import board, draws, step
from tests.support.rigged import Rigged, notice
from tests.web.test_secrets import comparable


def wait_for_pendulum(table, colour="yellow", **options):
    """North steps onto their own lucky crystal, whose goblin is yellow."""
    table.new_game("kobolde", actions=[*board(), *draws(3, 9), step(1, "green")], **options)
    table.post("/api/gestures", {"press": colour})
    state = table.post("/api/gestures", {"tap": "kobolde/crystal/3"})
    assert (state["suspense"], state["at"], state["scores"]) == (True, 1, [0, 0])
    return state


def test_a_restart_in_the_wait_keeps_the_step(bare):
    waiting = wait_for_pendulum(bare, crystals_to_win=1)
    state = bare.restart().state
    assert (state["suspense"], state["at"], state["winners"]) == (False, 3, [0])
    assert state["seq"] > waiting["seq"]
    assert bare.get("/api/history/1")["winners"] == [0]


@pytest.mark.parametrize("renamed", ["Up", "North"], ids=["of another game", "of this game"])
def test_a_rename_in_the_wait_neither_drops_the_step_nor_tells_it(bare, renamed):
    bare.new_game("tutankhamun", ("Up", "Down"))
    waiting = wait_for_pendulum(bare)
    state = bare.post("/api/players/rename", {"from": renamed, "to": "West"})
    assert (state["suspense"], state["at"], state["scores"]) == (True, 1, [0, 0])
    told = bare.skip(1.5)
    assert (told["at"], told["scores"], "West" in told["players"]) == (3, [1, 0], renamed == "North")
    assert waiting["seq"] == state["seq"] < told["seq"]


def test_a_rename_keeps_a_half_made_move_of_other_players(bare):
    bare.new_game("tutankhamun", ("Up", "Down"))
    bare.new_game("kobolde", actions=[*board(), *draws(3, 9)])
    bare.post("/api/gestures", {"press": "red"})
    assert bare.post("/api/players/rename", {"from": "Up", "to": "West"})["prompt"]["colour"] == "red"


def test_a_correction_can_be_taken_back_after_a_rename(bare):
    seq = bare.new_game("kobolde", actions=[*board(), *draws(3, 9), step(1, "green")])["seq"]
    bare.post("/api/corrections", {"seq": seq, "change": {"type": "remove", "at": 19}})
    state = bare.post("/api/players/rename", {"from": "North", "to": "West"})
    state = bare.post("/api/corrections/revert", {"seq": state["seq"]})
    assert (state["at"], state["players"]) == (1, ["West", "South"])


def test_a_move_by_phone_in_the_wait_is_stale_before_and_after_the_verdict(bare):
    move = {"seq": wait_for_pendulum(bare, "red")["seq"], "action": step(2, "red")}
    assert bare.request("POST", "/api/actions", move).status == 409
    assert bare.state["suspense"]
    assert bare.skip(1.5)["at"] == 3
    assert bare.request("POST", "/api/actions", move).status == 409


def test_a_new_game_in_the_wait_leaves_the_step_in_the_history(bare):
    wait_for_pendulum(bare, crystals_to_win=1)
    begun = bare.new_game("tutankhamun")
    assert (begun["suspense"], bare.skip(2)) == (False, begun)
    assert bare.get("/api/history/1")["winners"] == [0]


def test_the_pendulum_can_be_overruled_in_the_wait(bare):
    played = wait_for_pendulum(bare)["played"]
    state = bare.post("/api/gestures", {"hold": "blue"})
    assert (state["shown"], state["scores"], state["played"]) == ("blue", [0, 0], played + 1)
    assert notice(state) == "pendulum"


def test_the_state_does_not_tell_a_win_from_a_miss_before_the_pendulum(tmp_path):
    def answers(goblin):
        with Rigged(tmp_path / goblin, sensors=False) as table:
            goblins = ["green", "red", goblin, *["blue"] * 13]
            table.new_game("kobolde", actions=[*board(goblins), *draws(3, 9)], crystals_to_win=1)
            table.post("/api/gestures", {"press": "yellow"})
            table.post("/api/gestures", {"tap": "kobolde/crystal/3"})
            found = {"/api/state": table.request("GET", "/api/state")}
            assert (table.state["suspense"], table.skip(1.5)["over"]) == (True, goblin == "yellow")
        return comparable(found)

    assert answers("yellow") == answers("red")


def test_the_history_has_a_step_at_once(bare):
    wait_for_pendulum(bare, crystals_to_win=1)
    assert (bare.get("/api/history/1")["winners"], bare.state["winners"]) == ([0], [])
