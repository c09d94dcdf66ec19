"""A game with no board does not behave as if it had one."""

import pytest

from tests.support.plays import board, draws, lay, moves, step
from tests.support.rigged import notice
from tests.support.served import until

PATH = lay("8a 2a 1a 8a 2a 8a 6a 6a 4a 4a")
AT_THE_TABLE = (
    "tip_",
    "say_clear",
    "say_draw",
    "say_tap",
    "say_press",
    "say_calls",
    "rule_path",
    "rule_board",
)


def undo(table, whole=True):
    return table.request("POST", "/api/undo", {"seq": table.state["seq"], "whole": whole})


def bot_moves(table):
    before = table.wait(lambda state: state["bot"] and state["bot"]["action"])
    assert table.skip(1)["played"] == before["played"]  # it shows its move first
    return until(lambda: (state := table.skip(8))["played"] > before["played"] and state)


@pytest.mark.parametrize(
    ("game", "shuffle", "move"), [("tutankhamun", PATH, moves(3)), ("kobolde", board(), draws(1))]
)
def test_undo_stops_at_the_shuffle_and_has_nothing_put_back(bare, game, shuffle, move):
    dealt = bare.new_game(game, actions=shuffle, on_screen=True)
    assert (dealt["can_undo"], bare.act(*move)["can_undo"]) == (False, True)
    undone = undo(bare).json
    assert (undone["played"], undone["notice"]["params"]["steps"]) == (dealt["played"], [])
    assert [undo(bare, whole).json["code"] for whole in (True, False)] == ["nothing_to_undo"] * 2
    assert notice(bare.post("/api/gestures", {"press": "undo"})) == "nothing_to_undo"
    assert bare.new_game(game, actions=shuffle)["can_undo"]
    assert undo(bare).json["laying"]


def test_a_bot_draws_and_steps_by_itself_and_undo_goes_back_to_the_person(bare):
    bare.new_game("kobolde", actions=board(), bots=[None, "easy"], on_screen=True)
    assert bare.skip(60)["tokens"] == [None, None]
    bare.act(*draws(16))
    drawn = bot_moves(bare.restart())
    assert None not in drawn["tokens"]
    assert undo(bare).json["tokens"] == [None, None]
    before = bare.new_game("kobolde", actions=board() + draws(16, 15), bots=[None, "easy"], on_screen=True)
    said = before["said"] + bare.act(step(1, "red"))["said"] + bot_moves(bare)["said"]
    assert [line["code"] for line in said if line["code"].startswith(AT_THE_TABLE)] == []
    assert {"ask_draw", "say_goes"} <= {line["code"] for line in said}
    assert (undo(bare).json["played"], bare.skip(60)["played"]) == (before["played"],) * 2


def test_nobody_is_told_to_clear_or_tap_and_a_real_board_still_waits_for_its_bot(bare):
    bare.new_game("tutankhamun", actions=PATH, bots=[None, "easy"], on_screen=True)
    said = bare.act(*moves(4, 3))["said"]
    assert bare.state["cleared"] and said[-1]["code"].startswith("say_turn")
    assert [line["code"] for line in said if line["code"].startswith(AT_THE_TABLE)] == []
    bare.new_game("tutankhamun", actions=PATH, bots=["easy", None])
    waiting = bare.wait(lambda state: state["bot"]["action"])
    assert bare.skip(60)["played"] == waiting["played"]


def test_a_game_begun_at_the_table_afterwards_has_the_real_board(bare):
    won = [*board(), *draws(1, 2), step(1, "green")]
    options = {"on_screen": True, "paths": [[0, 1], [1, 2]], "crystals_to_win": 1}
    cards = [{"tap": f"table/{card}"} for card in ("game/kobolde", "player/1", "player/2", "game/kobolde")]
    for gestures in [{"hold": "no"}], cards:
        assert bare.new_game("kobolde", actions=won, **options)["over"]
        *_, state = (bare.post("/api/gestures", gesture) for gesture in gestures)
        assert (state["laying"], state["options"]["paths"]) == (True, [])
        assert "on_screen" not in state["options"]
