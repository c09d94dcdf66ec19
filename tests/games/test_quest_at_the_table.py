"""The quest at the table: by cards and the tray, and from one game to the next."""

import json
from random import Random

import pytest

from companion.engine import Record
from companion.games import replay
from firmware.readings import CrystalLifted, CrystalRested
from tests.sensors import test_tray
from tests.sensors.test_tray import of
from tests.support.on_tray import OnTray
from tests.support.plays import GOBLINS, PLACES, visits

CARD = "game/kobolde/quest"
LONG = 10
table = test_tray.table


def begin(table, *players):
    for card in (CARD, *(f"player/{n}" for n in players or [1]), CARD):
        state = table.card(card)
    return state


def stay(table, section, colour="true"):
    table.skip(LONG)
    table.move(section, GOBLINS[section - 1] if colour == "true" else colour)
    return table.skip(3)


def last_said(state):
    return state["said"][-1]["code"]


def choice(state, shown, right=True):
    wanted = state["wanted"]
    return next(
        n
        for n in state["next"]
        if not wanted or (shown.get(n) == wanted if right else GOBLINS[n - 1] != wanted)
    )


def finish(table, right):
    state, shown = table.state, {}
    while not state["over"]:
        to = choice(state, shown, right)
        shown[to] = GOBLINS[to - 1]
        state = table.act(*visits(to))
    return state


@pytest.fixture
def asked(table):
    """Green, red and yellow were met at 1, 2 and 3, and red is wanted."""
    begin(table)
    assert [stay(table, section)["wanted"] for section in (1, 2, 3)] == [None, None, "red"]
    return table


def test_its_card_starts_it_for_one_child_and_leaves_the_games_card_as_it_was(table):
    table.new_game("kobolde", mode="quick")
    state = begin(table)
    assert (state["options"]["mode"], state["options"]["places"], len(state["players"])) == (
        "quest",
        PLACES,
        1,
    )
    begin(table)
    for card in ("game/kobolde", "player/1", "player/2", "game/kobolde"):
        state = table.card(card)
    assert state["options"]["mode"] == "quick"


def test_a_bot_cannot_join(table):
    table.card(CARD)
    assert table.card("bot/easy")["cards"]["players"] == []


def test_a_pause_on_the_way_and_a_return_get_no_verdict(asked):
    asked.skip(LONG)
    for section in (1, 7):
        asked.move(section, GOBLINS[section - 1])
        asked.skip(2)
    asked.emit(CrystalLifted())
    assert asked.skip(LONG)["played"] == stay(asked, 3)["played"] == 3
    asked.move(2, "red", paused=True)
    assert of(asked.skip(3), "scores", "sun", "taken") == [[1], 9, [2]]


def test_a_child_who_explores_on_before_the_question_is_asked_again(asked):
    asked.move(4, "blue")
    state = asked.skip(LONG)
    assert (state["played"], last_said(state)) == (3, "quest_listen")
    assert stay(asked, 4)["sun"] == 8


def test_a_seen_or_bare_section_costs_nothing(table):
    begin(table)
    assert last_said([stay(table, section) for section in (1, 2, 1)][-1]).startswith("quest_seen")
    state = [stay(table, section) for section in (3, 2, 4, 2)][-1]
    assert (state["played"], state["sun"], state["at"]) == (5, 8, 4)


def test_a_bare_section_is_answered_each_time(asked):
    state = [stay(asked, section) for section in (2, 4)][-1]
    while not state["wanted"]:
        state = stay(asked, state["next"][0])
    answers = [stay(asked, 2)["said"][-1] for _ in range(3)]
    assert len({line["id"] for line in answers if line["code"].startswith("quest_bare")}) == 3


def test_the_score_card_counts_for_all_together(table):
    begin(table, 1, 2)
    state, shown = table.state, {}
    while not all(state["scores"]):
        to = choice(state, shown)
        shown[to] = GOBLINS[to - 1]
        state = table.act(*visits(to))
    assert "We have 3 of 14 crystals." in [line["text"] for line in table.card("score")["said"]]


def test_a_crystal_that_nobody_lifted_is_no_visit(table):
    begin(table)
    table.emit(CrystalRested(5, "green", False))
    assert table.skip(LONG)["played"] == 0


@pytest.mark.parametrize("read", [None, "blue"])
def test_a_colour_that_is_unclear_or_not_the_one_met_there_is_asked(asked, read):
    state = stay(asked, 2, read)
    assert (state["played"], state["prompt"]["wants"], last_said(state)) == (3, "shown", "say_which_goblin")
    assert asked.press("red")["scores"] == [1]


def test_an_unclear_section_is_asked_for(asked):
    state = stay(asked, None, None)
    assert (state["played"], last_said(state)) == (3, "quest_nowhere")


def test_undo_and_the_pendulum_put_a_verdict_right(asked):
    assert stay(asked, 6, "blue")["sun"] == 8
    assert of(asked.post("/api/gestures", {"hold": "red"}), "sun", "scores") == [9, [1]]
    state = asked.press("undo")
    assert of(state, "wanted", "scores") == ["red", [0]]
    assert state["notice"]["text"] == "Undone. Player 1 puts the last lucky crystal back."
    assert stay(asked, 6, "red")["scores"] == [1]


def test_two_boards_look_alike_from_outside_once_the_crystal_has_moved_on(table):
    def outside(first):
        table.new_game("kobolde", mode="quest", level=[18, 18])
        for action in [{"type": "visit", "to": 1, "shown": first}, *visits(2, 3)]:
            state = table.act(action)
        seq, change = state["seq"], {"type": "remove", "at": 3}
        amend = {"type": "amend", "at": 1, "fields": {"shown": "green"}}
        refusals = [
            table.request("GET", "/api/record"),
            table.request("GET", f"/api/history/{state['id']}/record"),
            table.request("POST", "/api/actions", {"seq": seq, "action": visits(1)[0]}),
            table.request("POST", "/api/corrections", {"seq": seq, "change": change, "preview": True}),
            table.request("POST", "/api/corrections", {"seq": seq, "change": amend}),
        ]
        assert all(each.status >= 400 for each in refusals)
        seen = {key: value for key, value in state.items() if key not in ("seq", "id", "said")}
        log = table.get("/api/log") | {"seq": None}
        assert first not in json.dumps(state["said"])
        return [seen, log, table.get("/api/log/2/choices") | {"seq": None}, [each.json for each in refusals]]

    assert outside("green") == outside("blue")


def test_each_childs_level_and_best_follow_it_and_are_in_the_record(table):
    table.new_game("kobolde", ["Ann", "Ben"], mode="quest")
    assert finish(table, right=True)["winners"] == [0, 1]
    options = table.new_game("kobolde", ["Cy", "ben "], mode="quest")["options"]
    assert (options["level"], options["best"]) == ([4, 6], [0, 6])
    state = finish(table, right=False)
    assert replay(Record.from_json(table.get("/api/record"))).view().items() <= state.items()
    again = table.post("/api/gestures", {"hold": "no"})["options"]
    assert (state["winners"], again["level"], again["best"]) == ([], [0, 2], [0, 6])
    assert table.new_game("kobolde", ["Ann", "Ben"], mode="tray")["options"]["best"] == [0, 0]


@pytest.mark.slow
def test_a_whole_quest_on_the_emulated_tray_takes_no_press(tmp_path):
    with OnTray(tmp_path, seed=2) as table:
        table.walk()
        state, shown, chance = table.begin(2, CARD), {}, Random(2)
        table.send = table.click = None
        while not state["over"]:
            played, to = state["played"], choice(state, shown)
            if chance.random() < 0.3:  # a stop on the way, long enough to be read
                table.run(table.tray.set_down(chance.choice([n for n in range(1, 17) if n != to])) + 2.5)
            shown[to] = table.tray.shows(to)
            state = table.carry(to, lambda state, played=played: state["played"] > played, off=3.0)
            assert of(state, "played", "at", "shown") == [played + 1, to, shown[to]]
        assert of(state, "winners", "sun") == [[0, 1], 9]
