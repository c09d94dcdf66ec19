"""What the table makes of the tray's readings. test_tray_games.py has the sensors beneath them."""

import re
from collections import Counter

import pytest

from companion.sensors.tray import TRAY, TrayCalibration
from companion.settings import Settings
from companion.store.folder import Folder
from companion.store.store import open_store
from firmware.readings import CrystalLifted, CrystalRested, Fault, FieldRested, PartChanged
from tests.firmware.magnets import StillBox
from tests.support.plays import COLOURS, PLACES, board, draws
from tests.support.rigged import Rigged, notice

CALIBRATION = TrayCalibration("kobolde", {}, tuple(map(tuple, PLACES)), COLOURS)


class Told(Rigged):
    """A calibrated table that is told the readings, so that each doubt comes on cue."""

    def __enter__(self):
        super().__enter__()
        self.emit(PartChanged("tray", None))
        return self

    def move(self, section, colour, paused=False):
        self.emit(CrystalLifted())
        self.emit(CrystalRested(section, colour, paused))
        return self.skip(0)

    def press(self, button):
        return self.post("/api/gestures", {"press": button})

    def step(self, guess, section, colour):
        self.press(guess)
        return self.move(section, colour)

    def card(self, name):
        return self.post("/api/gestures", {"tap": f"table/{name}"})

    def begin(self, **more):
        return self.new_game("kobolde", mode="tray", **more)


@pytest.fixture
def table(tmp_path):
    with open_store(Folder(tmp_path)) as store:
        store.save(Settings().put(TRAY, CALIBRATION))
    with Told(tmp_path, sensors=False) as told:
        yield told


def of(state, *keys):
    return [state[key] for key in keys]


def said(state):
    return [line["code"] for line in state["said"]]


def test_a_step_is_a_press_and_a_move_and_whatever_is_missing_is_asked(table):
    assert table.begin()["next"] == [6, 7, 10, 11]
    assert notice(table.step("red", 1, "red")) == "not_central"
    state = table.move(6, "red")
    assert (state["played"], state["to_act"], said(state)[-2:]) == (1, 0, ["say_right", "rule_right"])

    state = table.move(6, "red")  # lifted and put back
    assert (state["played"], state["prompt"], "say_right" in said(state)) == (1, None, False)
    table.press("blue")
    assert table.move(6, "red")["prompt"]["colour"] == "blue"
    assert table.move(7, "blue")["played"] == 2

    state = table.move(8, "green")  # the press is forgotten
    assert (state["played"], state["prompt"]["wants"], said(state)[-1]) == (2, "guess", "say_which_called")
    assert notice(table.move(7, "blue")) == "step_missed"
    table.move(8, "green")
    assert of(table.press("yellow"), "at", "shown", "to_act") == [8, "green", 1]

    state = table.step("red", 12, None)  # the goblin is not clear
    assert (state["prompt"]["wants"], said(state)[-1]) == ("shown", "say_which_goblin")
    assert of(table.press("red"), "at", "shown", "to_act") == [12, "red", 1]

    table.move(11, None)  # both at once
    assert table.press("red")["prompt"]["wants"] == "shown"
    assert table.press("blue")["to_act"] == 0

    table.step("green", None, None)  # nor is the section
    assert "tray_lost" in said(table.move(None, None))
    assert of(table.press("green"), "at", "shown", "played") == [None, "green", 6]
    assert table.move(10, "green")["prompt"] is None
    assert table.step("red", 9, "red")["at"] == 9


def test_a_colour_that_comes_before_the_verdict_does_not_change_the_call(table):
    table.begin()
    table.press("green")
    table.emit(CrystalLifted())
    assert notice(table.press("red")) == "called_already"
    table.emit(CrystalRested(6, "green"))
    assert table.skip(0)["events"][0]["code"] == "right"


@pytest.mark.parametrize("second", ["green", "red"])
def test_a_step_that_was_left_before_its_verdict_is_asked_for_and_lends_its_call_to_no_other(table, second):
    table.begin()
    table.step("red", 6, "red")
    table.press("green")
    table.emit(CrystalLifted())  # onto 7, where it stands too briefly
    table.press(second)
    table.skip(2)
    state = table.move(8, "green")
    assert (state["played"], notice(state), state["prompt"]["wants"]) == (1, "step_missed", "guess")
    assert said(state)[-1] == "step_missed"
    table.move(7, "blue")
    assert of(table.press("green"), "at", "to_act") == [7, 1]


@pytest.mark.parametrize("then", [8, 6, None], ids=["on", "back", "not clear"])
def test_a_call_is_not_judged_at_the_section_after_a_pause(table, then):
    table.begin()
    table.step("red", 6, "red")
    table.press("green")  # for 7, where it stands too briefly
    state = table.move(then, then and "red", paused=True)
    assert (state["played"], notice(state), said(state)[-1]) == (1, "step_missed", "step_missed")
    assert said(table.move(7, "green"))[-1] == "step_missed"
    assert of(table.press("green"), "at", "to_act", "played") == [7, 0, 2]


@pytest.mark.parametrize(("before_reading", "played"), [(0.5, 0), (1.5, 1)])
def test_a_colour_that_is_pressed_once_the_crystal_stands_is_not_its_call(table, before_reading, played):
    table.begin()
    table.emit(CrystalLifted())
    table.press("green")
    table.skip(before_reading)
    table.emit(CrystalRested(7, "red"))
    state = table.skip(0)
    assert (state["played"], said(state)[-1] == "say_which_called") == (played, not played)


def test_a_lost_step_is_asked_for_until_it_is_answered(table):
    table.begin()
    table.step("red", 6, "red")
    table.press("green")
    table.move(8, "red", paused=True)
    assert notice(table.card("player/1")) == "step_missed"
    state = table.post("/api/gestures", {"tap": "tutankhamun/8a"})
    assert (said(state)[-2:], notice(state)) == (["other_game", "step_missed"], "step_missed")
    table.emit(CrystalLifted())
    assert notice(table.press("blue")) == "step_missed"
    table.skip(20)
    table.emit(CrystalRested(9, "blue"))
    assert (notice(table.skip(0)), table.state["played"]) == ("step_missed", 1)
    table.move(6, "red")
    assert (notice(table.card("player/1")), table.state["scores"]) == ("step_missed", [0, 0])
    table.press("no")
    assert table.card("player/1")["scores"] == [1, 0]


def test_a_pause_that_was_no_step_costs_one_press(table):
    table.begin()
    table.press("green")
    table.move(7, "green", paused=True)
    assert of(table.press("green"), "at", "to_act", "played") == [7, 0, 1]


@pytest.mark.parametrize("then", [11, 7], ids=["on", "back"])
def test_a_call_is_not_carried_away_from_an_open_question(table, then):
    table.begin()
    table.step("blue", 7, "blue")
    table.step("red", 6, None)
    assert (notice(table.move(then, "blue")), table.state["played"]) == ("step_missed", 1)


def test_an_emptied_section_has_no_second_lucky_crystal(table):
    table.begin()
    table.step("red", 6, "red")
    table.card("player/1")
    table.step("red", 7, "red")
    assert table.step("red", 6, "red")["finders"] == []
    assert (notice(table.card("player/2")), table.state["scores"]) == ("counted_already", [1, 0])


def test_a_card_counts_only_while_the_crystal_stands_where_the_last_step_put_it(table):
    table.begin()
    table.step("red", 6, "red")
    table.emit(CrystalLifted())  # with no press
    assert notice(table.card("player/1")) == "crystal_not_read"
    table.move(7, "red")
    table.press("no")
    assert notice(table.card("player/1")) == "crystal_not_read"
    table.move(6, "red")
    assert of(table.card("player/1"), "taken", "scores") == [[6], [1, 0]]


def test_calibrating_the_pad_keeps_the_trays_corners(rigged):
    shown = {"places": PLACES, "corners": list(COLOURS)}
    rigged.put("/api/boards/kobolde", shown)
    rigged.calibrate([*COLOURS[1:], COLOURS[0]])
    (entry,) = [game for game in rigged.get("/api/catalog")["games"] if game["id"] == "kobolde"]
    assert (entry["board"], notice(rigged.state)) == (shown, "calibrated")


def test_a_card_that_comes_before_the_verdict_finds_nothing_at_the_section_that_was_left(table):
    table.begin()
    table.step("red", 6, "red")
    table.press("green")
    table.emit(CrystalLifted())
    assert notice(table.card("player/1")) == "verdict_first"
    assert of(table.move(7, "green"), "at", "scores") == [7, [0, 0]]
    table.move(8, "blue")  # the press is forgotten
    assert notice(table.card("player/1")) == "verdict_first"
    table.press("blue")
    assert of(table.card("player/1"), "taken", "scores") == [[8], [1, 0]]


def test_a_stale_calibration_is_not_used_and_can_be_walked_anew(table):
    table.begin()
    table.emit(PartChanged("tray", Fault("tray_uncalibrated", "Calibrate the tray again.")))
    assert table.skip(0)["tray"] == {"calibrated": False, "works": True}
    table.press("red")
    assert of(table.press("blue"), "played", "shown") == [1, "blue"]
    assert table.post("/api/workshop", {"task": "tray", "game": "kobolde"})["workshop"]["asks"] == "clear"


def test_no_route_tells_a_goblin_that_the_crystal_has_left(table):
    def told(hidden, **options):
        game = table.begin(**options)["id"]
        for guess, section, colour in ("green", 6, hidden), ("red", 7, "red"), ("red", 8, "red"):
            table.step(guess, section, colour)
        routes = ["log", "log/1/choices", "log/4/choices", "record", "hint", "doctor", "results.csv"]
        routes += [f"history/{game}{rest}" for rest in ("", "/record", "/analysis", "/replay/1")]
        answers = [table.request("GET", f"/api/{route}").data for route in ("state", *routes)]
        return [re.findall(rb"yellow|blue|Wimmel|Wommel", answer) for answer in answers]

    assert told("yellow") == told("blue") != told("blue", hints="colours")


def test_overruling_undo_and_a_restart(table):
    table.begin()
    table.step("red", 6, "red")
    table.step("red", 7, "red")
    assert table.card("player/1")["scores"] == [1, 0]
    state = table.post("/api/gestures", {"hold": "blue"})
    assert (state["scores"], state["shown"], state["to_act"]) == ([0, 0], "blue", 1)
    assert "puts the last lucky crystal back" in state["notice"]["text"]

    assert (
        "back on the section in the middle, towards the green corner" in table.press("undo")["notice"]["text"]
    )
    assert of(table.move(6, "red"), "played", "prompt") == [1, None]

    table.restart()
    table.emit(CrystalRested(6, "red"))
    assert of(table.skip(0), "played", "prompt", "notice") == [1, None, None]
    table.restart()
    table.emit(CrystalRested(9, "red"))  # it was moved while the plug was out
    assert [notice(table.skip(0)), table.state["prompt"]] == ["back_magic", None]
    assert table.step("red", 7, "red")["played"] == 2


def test_cards_start_it_and_each_stands_for_its_own_seat(table):
    table.put("/api/names/table/player/5", {"name": "West"})
    for card in ("game/kobolde", "player/5", "player/1", "game/kobolde"):
        state = table.card(card)
    assert (state["options"]["mode"], state["options"]["places"]) == ("tray", PLACES)
    table.step("red", 6, "red")
    assert [notice(table.card(f"player/{n}")) for n in (1, 2)] == ["not_finders_turn", "not_seated"]
    assert table.card("player/5")["scores"] == [1, 0]
    assert notice(table.card("player/5")) == "counted_already"
    table.put("/api/settings", {"language": "de"})
    table.step("red", 7, "blue")
    assert table.card("player/5")["scores"] == [2, 0]  # the turn begins at the section
    table.step("red", 11, "red")
    assert table.card("player/1")["scores"] == [2, 1]

    table.card("game/kobolde")
    table.card("player/1")
    assert of(table.move(10, "red"), "prompt", "cards") == [None, table.state["cards"]]
    assert table.state["cards"]["players"] == ["Spieler 1"]


def test_a_bot_is_told_its_section_and_only_its_step_is_taken(table):
    state = table.begin(bots=["hard", None])
    assert (state["played"], state["can_undo"], notice(table.press("undo"))) == (4, False, "nothing_to_undo")
    (seeks,) = [line["text"] for line in state["said"] if line["code"] == "say_seeks_place"]
    assert re.fullmatch(r"North seeks the section \D+ corner\.", seeks)
    assert [entry["action"] for entry in table.get("/api/log")["actions"]] == [{"type": "seek"}] * 4
    assert table.get("/api/log/4/choices") == {"choices": []}
    state = table.wait(lambda state: state["bot"] and state["bot"]["action"])
    to, guess = state["bot"]["action"]["to"], state["bot"]["action"]["guess"]
    corner = {6: "green", 7: "red", 11: "yellow", 10: "blue"}[to]
    assert any(f"one step towards the {corner} corner" in line["text"] for line in state["said"])
    assert notice(table.move(17 - to, guess)) == "not_bots_way"
    assert of(table.move(to, guess), "at", "played") == [to, 5]


def test_with_a_dead_tray_two_colours_make_a_step(table):
    table.begin()
    table.emit(PartChanged("tray", Fault("dead", "The tray does not answer.")))
    assert said(table.press("red"))[-1] == "say_which_goblin"
    assert of(table.press("blue"), "shown", "to_act") == ["blue", 1]
    assert table.card("player/2")["scores"] == [0, 1]
    assert table.act({"type": "step", "to": 3, "guess": "red", "shown": "red"})["at"] == 3
    assert table.request("GET", "/api/record").status == 403


def test_quick_mode_greets_each_goblin_and_counts_cards(table):
    table.new_game("kobolde", mode="quick")
    assert table.move(6, "red")["said"][-1]["text"] == "Hello, red Wanda!"
    assert "say_hello" not in said(table.move(6, "red"))
    assert table.card("player/2")["scores"] == [0, 1]
    assert notice(table.card("player/2")) == "counted_already"
    assert table.move(7, "blue")["said"][-1]["text"] == "Hello, blue Wommel!"
    assert (table.card("player/2")["scores"], table.state["played"]) == ([0, 2], 2)


def test_in_quick_mode_each_section_counts_once(table):
    table.new_game("kobolde", mode="quick")
    table.move(6, "red")
    assert [table.card(f"player/{n}")["scores"] for n in (1, 2, 1, 2)] == [[1, 0]] * 4
    table.press("undo")  # it was the wrong card
    assert table.card("player/2")["scores"] == [0, 1]
    table.emit(CrystalLifted())
    assert notice(table.card("player/1")) == "crystal_not_read"
    table.move(None, None)
    assert notice(table.card("player/1")) == "crystal_not_read"
    table.move(7, "blue")
    table.act({"type": "find", "seat": 0})
    assert notice(table.card("player/1")) == "counted_already"
    table.restart().move(6, "red")
    assert (notice(table.card("player/1")), table.state["scores"]) == ("counted_already", [1, 1])


def test_a_card_does_not_count_at_the_section_where_the_last_game_was_left(table):
    table.new_game("kobolde", mode="quick")
    table.move(6, "red")
    table.card("game/kobolde")
    table.emit(CrystalLifted())  # into the centre, while the players tap their cards
    for card in ("player/1", "player/2", "game/kobolde", "player/1"):
        state = table.card(card)
    assert (notice(state), state["scores"]) == ("crystal_not_read", [0, 0])


def test_in_a_laid_game_a_call_stays_with_the_section_that_was_touched(table):
    table.new_game("kobolde", actions=[*board([None] * 4 + ["green"] * 12), *draws(7, 9)])
    table.press("red")
    for crystal in (2, 10):
        state = table.post("/api/gestures", {"tap": f"kobolde/crystal/{crystal}"})
    assert notice(state) == "shown_first"
    assert of(table.press("red"), "at", "to_act") == [2, 0]


def test_a_laid_game_goes_by_touches_wherever_the_tray_feels_the_crystal(table):
    state = table.new_game("kobolde", actions=[*board(["green"] * 16), *draws(7, 9)], places=PLACES)
    assert "tip_step" in said(state)
    assert table.step("green", 6, "red")["at"] == 0
    table.post("/api/gestures", {"tap": "kobolde/crystal/10"})
    assert of(table.skip(2), "at", "shown") == [10, "green"]


@pytest.mark.slow
def test_a_section_that_the_walk_doubts_is_read_once_more_half_turned(table):
    box = StillBox(1, tilt=0.03, spread=330)
    shows = {section: (section - 1) % 4 for section in box.places}
    table.post("/api/workshop", {"task": "tray", "game": "kobolde"})
    table.press("red")
    asked = []
    while task := table.wait(lambda state: (state["workshop"] or {}).get("asks") != "checking")["workshop"]:
        table.emit(CrystalLifted())
        task = table.skip(0)["workshop"]
        asked.append((section := task["section"], task["say"]["code"]))
        assert len(asked) < 40, "the walk never ends"
        shows[section] = (shows[section] + task["quarters"]) % 4
        table.emit(FieldRested(box.field(section, colour := box.colours[shows[section]])))
        is_slip = asked[-1] == (7, "walk_next")
        table.press(box.colours[shows[section] - 3] if is_slip else colour)
    assert (7, "walk_second_look") in asked[23:]
    assert (asked.count((7, "walk_again")), notice(table.state)) == (1, "walk_done")


@pytest.mark.slow
def test_a_section_that_never_fits_ends_the_walk_with_a_word_about_the_sensors(table):
    box, shows = StillBox(1, spread=330), Counter()
    table.post("/api/workshop", {"task": "tray", "game": "kobolde"})
    table.press("red")
    asked = []
    while table.wait(lambda state: (state["workshop"] or {}).get("asks") != "checking")["workshop"]:
        table.emit(CrystalLifted())
        task = table.skip(0)["workshop"]
        asked.append(section := task["section"])
        assert len(asked) < 40, "the walk never ends"
        shows[section] += task["quarters"]
        colour = box.colours[shows[section] % 4]
        table.emit(FieldRested(box.field(section, colour, height=25 * (section == 14))))
        table.press(colour)
    assert (asked[23:], notice(table.state)) == ([14, 14], "walk_failed")


@pytest.mark.parametrize("stored", [7, {"game": "kobolde"}, {**vars(CALIBRATION), "places": [[1]]}])
def test_a_calibration_that_makes_no_sense_is_no_calibration(stored):
    assert Settings().put(TRAY, CALIBRATION).updated({"tray": stored}).get(TRAY) is None


def test_a_walk_needs_a_tray_and_a_game_that_uses_it(bare):
    for game, code in ("kobolde", "no_tray"), ("tutankhamun", "no_tray_needed"):
        assert bare.request("POST", "/api/workshop", {"task": "tray", "game": game}).json["code"] == code
    assert bare.state["tray"] is None


def test_a_bot_can_begin_though_no_lift_is_felt_in_the_centre(table):
    table.begin(bots=["hard", None])
    step = table.wait(lambda state: state["bot"] and state["bot"]["action"])["bot"]["action"]
    table.emit(CrystalRested(step["to"], "red", False))
    assert table.skip(0)["at"] == step["to"]
