import json
from dataclasses import replace

import pytest

from companion.cli.records import show_analysis
from companion.engine import Illegal
from tests.support.plays import board, draws, game, lay, moves, step

THROWN_AWAY = game("tutankhamun", [*lay("8a 1a 8a"), *moves(1, 2)], start_score=1).record


def test_it_tells_the_game_with_a_chart_and_a_progress_bar(capsys):
    show_analysis(THROWN_AWAY, False)
    out, err = capsys.readouterr()
    lines = out.splitlines()
    assert lines[0] == "Won by South."
    assert "Better, with 100%: North takes the nearest 1a" in lines[1]
    assert lines[-1].split()[:4] == ["2", "0%", "100%", "#" * 12]
    assert "100%" in err


def test_json_stands_alone_on_standard_output(capsys):
    show_analysis(game("kobolde", [*board(), *draws(1, 2), step(1, "green")], crystals_to_win=1).record, True)
    assert len(json.loads(capsys.readouterr().out)["board"]) == 16


@pytest.mark.parametrize("as_json", [False, True])
def test_names_cannot_steer_the_terminal(capsys, as_json):
    show_analysis(replace(THROWN_AWAY, players=("\x1b[2J{0}", "South\x9b")), as_json)
    out = capsys.readouterr().out
    assert "[2J{0}" in out and not {"\x1b", "\x9b"} & set(out)


def test_a_refusal_leaves_the_terminal_clean(capsys):
    with pytest.raises(Illegal, match="Finish the game"):
        show_analysis(game("kobolde", board()).record, False)
    assert capsys.readouterr() == ("", "")
