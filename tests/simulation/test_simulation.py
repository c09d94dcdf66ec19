"""The simulated table is a world of its own, which plays through the reader and the buttons alone."""

import pytest

from tests.support.plays import COLOURS, board, draws, lay, step
from tests.support.rigged import Rigged, notice
from tests.support.served import until


@pytest.fixture
def table(tmp_path):
    with Rigged(tmp_path / "data", simulated=True) as table:
        table.put("/api/settings", {"verdict_delay_ms": 0})
        yield table


def sections(table):
    return [piece for piece in table.get("/api/sim")["pieces"] if piece["piece"] == "kobolde/section"]


def lay_out(table, believed=lambda colour: colour, **options):
    """By phone, so that it is quick. Lucky crystal n lies beside section n."""
    table.new_game("kobolde", **options)
    laid = sections(table)
    lays = board([believed(section["colour"]) for section in laid])
    actions = [each | {"tag": section["uid"]} for each, section in zip(lays, laid, strict=True)]
    table.post("/api/actions", {"seq": table.state["seq"], "actions": actions + draws(3, 9)})
    return laid


def next_to(colour):
    return COLOURS[(COLOURS.index(colour) + 1) % 4]


def play_to_the_end(table):
    table.post("/api/sim/run", {"job": "play", "pace_ms": 0})
    until(lambda: not table.get("/api/sim")["running"], 200)
    assert (table.get("/api/sim")["stuck"], table.state["over"]) == (None, True)
    return table.get("/api/record")["actions"]


SLOW = pytest.mark.slow


@pytest.mark.parametrize("mode", [pytest.param("laid", marks=SLOW), "quick"])
@pytest.mark.parametrize(
    ("name", "options"), [("tutankhamun", {"start_score": 9}), ("kobolde", {"crystals_to_win": 1})]
)
def test_it_plays_itself_through_the_reader(table, name, options, mode):
    table.new_game(name, mode=mode, **options)
    first = play_to_the_end(table)[0]
    assert table.state["winners"]
    assert "tag" in first or "crystal" in first
    assert table.get("/api/tags") == {"tags": []}  # its own tags are not stored


@SLOW
def test_dealing_stops_at_the_first_move_and_bots_move_by_themselves(table):
    table.new_game("tutankhamun", bots=[None, "easy"])
    table.post("/api/sim/run", {"job": "deal"})
    table.wait(lambda state: state["asks"] == "move", 200)
    pieces = table.get("/api/sim")["pieces"]
    assert sorted(piece["laid"] for piece in pieces if piece["laid"]) == list(range(1, 70))
    table.post("/api/sim/tap", {"uid": next(piece["uid"] for piece in pieces if piece["laid"] == 1)})
    assert table.wait(lambda state: state["pawns"][1])["pawns"][0] == 1


def test_with_the_reader_blind_it_makes_no_move(table):
    before = table.new_game("kobolde", mode="quick")
    table.bench.reader.blind, table.bench.patience = True, 0.3
    table.post("/api/sim/run", {"job": "play", "pace_ms": 0})
    until(lambda: not table.get("/api/sim")["running"])
    assert table.state["seq"] == before["seq"]


def test_a_move_that_only_a_phone_can_make_is_left_to_the_phone(table):
    before = table.new_game("tutankhamun", actions=lay("8a " * 8))
    table.post("/api/sim/run", {"job": "play", "pace_ms": 0})
    stuck = until(lambda: table.get("/api/sim")["stuck"])
    assert (stuck["code"], table.state["played"]) == ("hands_stuck", before["played"])
    table.act(table.state["prompt"]["which"][0])
    assert table.get("/api/sim")["stuck"] is None


def test_the_players_overrule_a_table_that_believes_the_wrong_goblins(table):
    real = lay_out(table, next_to, crystals_to_win=1)
    steps = [action for action in play_to_the_end(table) if action["type"] == "step"]
    first_visits = {action["to"]: action for action in reversed(steps)}
    assert {to: action["shown"] for to, action in first_visits.items()} == {
        to: real[to - 1]["colour"] for to in first_visits
    }


def test_a_section_is_turned_behind_the_games_back_and_the_pad_reads_it(table):
    table.new_game("kobolde", mode="laid")
    before = sections(table)[0]
    table.post("/api/sim/turn", {"uid": before["uid"]})
    assert sections(table)[0]["colour"] == next_to(before["colour"])
    table.post("/api/sim/tap", {"uid": before["uid"]})
    table.post("/api/gestures", {"tap": "kobolde/crystal/1"})
    state = table.act(*board()[1:], *draws(3, 9), step(1, "red"))
    assert state["shown"] == next_to(before["colour"])
    crystal = next(piece for piece in table.get("/api/sim")["pieces"] if not piece["colour"])
    assert table.request("POST", "/api/sim/turn", {"uid": crystal["uid"]}).status == 422


def test_the_sections_follow_a_played_quarter_turn_and_stay_through_a_restart(table):
    real = lay_out(table, quarter_turn=True)
    table.act(step(3, real[2]["colour"]), *draws(5), {"type": "turn", "section": 7, "clockwise": True})
    expected = [section["colour"] for section in real]
    expected[6] = next_to(expected[6])
    assert [section["colour"] for section in sections(table.restart())] == expected


def test_a_double_click_is_one_move(table):
    table.new_game("tutankhamun", actions=lay("8a"))
    card = next(piece for piece in table.get("/api/sim")["pieces"] if piece["piece"].endswith("pyramid"))
    for _ in range(2):
        table.post("/api/sim/tap", {"uid": card["uid"]})
    assert (table.state["pawns"], notice(table.state)) == ([70, 0], "tapped_twice")
