"""What the table says."""

import re
import shutil

import pytest

from tests.support.plays import PASS, at_random, board, draws, game, lay, moves, step
from tests.support.rigged import Rigged
from tests.support.served import until

GOBLIN = r"Wutzel|Wanda|Wimmel|Wommel"


class Ears:
    """`ears()` gives the texts of the lines that are new since the last call."""

    def __init__(self, table):
        self._table, self._last = table, 0
        self()

    def lines(self):
        new = [line for line in self._table.state["said"] if line["id"] > self._last]
        self._last = new[-1]["id"] if new else self._last
        return new

    def __call__(self):
        return [line["text"] for line in self.lines()]


def has_played(table, game_id, players=("North", "South"), **options):
    """They have finished a game, and are beginners no more."""
    match = at_random(game(game_id, **options), seed=1)
    return table.new_game(game_id, players, match.record.actions, **options)["id"]


def after(table, game_id, actions, *more, **options):
    """The lines of the last of `more`."""
    has_played(table, game_id)
    table.new_game(game_id, actions=actions, **options)
    table.act(*more[:-1])
    ears = Ears(table)
    table.act(more[-1])
    return ears.lines()


def texts(lines):
    return [line["text"] for line in lines]


def test_a_move_then_what_to_clear_then_each_scoring_then_whose_turn(bare):
    bare.put("/api/names/tutankhamun/4a", {"name": "{Owl}"})
    bare.put("/api/names/tutankhamun/6a", {"icon": "hippo"})
    lines = after(bare, "tutankhamun", lay("2a 2a 4a 6a 8a 6a 8a"), *moves(1, 5, 4))
    assert texts(lines) == [
        "North takes the Hippo.",
        "Clear the Fan and {Owl}.",
        "The Fan scores. North gets 2.",
        "Nobody scores for the {Owl}.",
        "Next is South.",
    ]
    assert [(line["cuts"], line["keep"]) for line in lines] == [
        (True, False),
        (False, False),
        (False, True),
        (False, True),
        (False, False),
    ]


def test_a_question_says_how_to_answer_and_is_never_dropped(bare):
    *_, asked = after(bare, "tutankhamun", lay("lid 2a 2a 8a"), *moves(1, 2, 3))
    assert asked["text"] == "North, will you play a lid for the Fan? Tap it, or press “no”." and asked["keep"]


def test_explaining_adds_the_reasons(bare):
    bare.put("/api/settings", {"talk": "explain"})
    said = texts(after(bare, "tutankhamun", lay("2a 2a 8a 8a"), *moves(1, 2)))
    assert said[1] == (
        "Scoring the Fan: North and South tie for first with 1 tile, and score 1 each. "
        "There is no second prize."
    )
    assert said[-4:-2] == ["North has 25 to go.", "South has 25 to go."]


def test_two_lids_that_leave_a_tie_decide_nothing(bare):
    bare.put("/api/settings", {"talk": "explain"})
    path, lid = lay("lid lid 4a 6a 4a 6a 4a 8a 4a 8a"), {"type": "lid"}
    said = texts(after(bare, "tutankhamun", path, *moves(1, 2, 3, 5, 7, 9), lid, lid))
    assert "North and South tie for first" in " ".join(said) and "breaks the tie" not in " ".join(said)


def test_two_of_a_kind_are_counted_from_the_start_of_the_path(bare):
    said = texts(after(bare, "tutankhamun", lay("6a 6a 8a 8a 8a 6a"), *moves(3, 4)))
    assert "Clear the path's first 2 tiles." in said


@pytest.mark.parametrize("talk", ["brief", "explain"])
@pytest.mark.parametrize("name", ["tutankhamun", "kobolde"])
def test_in_a_whole_game_no_long_line_recurs_and_no_id_is_said(bare, name, talk):
    bare.put("/api/settings", {"talk": talk})
    match = at_random(game(name, players=3, **({"crystals_to_win": 1} if name == "kobolde" else {})), seed=2)
    laid = sum(action["type"] in ("lay", "start") for action in match.record.actions)
    bare.new_game(name, match.record.players, match.record.actions[:laid], **match.record.options)
    ears, said = Ears(bare), []
    for action in match.record.actions[laid:]:
        bare.act(action)
        said += ears()
    assert max(said.count(text) for text in said if len(text.split()) > 7) <= 3
    assert [text for text in said if re.search(r"\b\d[abc]\b|[{}]|None", text)] == []


def test_the_winner_comes_before_playing_again(rigged):
    lines = after(rigged, "tutankhamun", lay("1a 8a"), *moves(1), start_score=1)
    assert texts(lines)[-3:] == [
        "North wins!",
        "South has 1 to go.",
        "Hold “no” to play again with the same players.",
    ]
    assert lines[-3]["keep"]


def test_it_is_ready_with_the_game_that_goes_on(bare):
    assert texts(bare.state["said"])[0] == "Boardside is ready."
    bare.new_game("tutankhamun", actions=lay("1a 8a 8a") + moves(1))
    said = texts(bare.restart().state["said"])
    assert said[:3] == [
        "Boardside is ready.",
        "Tutankhamun goes on, with North and South.",
        "North has 25 to go. South has 26 to go.",
    ]
    assert "South" in said[-1]


def test_laying_is_quiet_until_the_path_is_complete(bare):
    bare.new_game("tutankhamun")
    ears = Ears(bare)
    bare.act(*lay("8a 6a")[:2])
    assert ears() == []
    bare.act({"type": "start"})
    assert ears()[0] == "The path is complete."


def test_a_refusal_an_undo_an_expired_colour_and_a_failed_reader_are_said(rigged):
    rigged.new_game("kobolde", actions=[*board(), *draws(3, 9), step(3, "yellow")])
    ears = Ears(rigged)
    rigged.click("undo")
    assert (
        ears()[0] == "Undone. Put the magic crystal back in the centre. Put the Mushroom back where it lay."
    )
    rigged.post("/api/gestures", {"tap": "kobolde/crystal/1"})
    assert ears() == ["First press the colour of a goblin."]
    rigged.click("red")
    rigged.skip(15)
    assert ears() == ["That colour has run out. Press it again."]
    rigged.bench.reader.silent = True
    assert "reader is offline" in until(ears)[0]


def test_the_step_is_said_at_once_and_the_verdict_after_the_pendulum(bare):
    bare.put("/api/settings", {"talk": "explain"})
    bare.new_game("kobolde", actions=[*board(), *draws(3, 9)])
    ears = Ears(bare)
    bare.post("/api/gestures", {"press": "yellow"})
    bare.post("/api/gestures", {"tap": "kobolde/crystal/3"})
    assert ears() == ["North goes to the Mushroom."]
    bare.skip(1.5)
    lines = ears.lines()
    assert texts(lines) == [
        "Right, it is yellow Wimmel!",
        "North finds the Mushroom! That makes 1 of 4.",
        "The finder takes the lucky crystal and a new token. That ends the turn.",
        "North, draw a token and tap it.",
    ]
    assert not lines[0]["cuts"]


def test_a_goblins_name_leaves_when_the_crystal_moves_on(bare):
    bare.new_game("kobolde", actions=[*board(), *draws(3, 9)], bots=[None, "easy"])

    def named():
        return re.findall(GOBLIN, str(bare.state["said"]))

    bare.act(step(1, "red"))
    move = bare.wait(lambda state: state["bot"]["action"])["bot"]["action"]
    assert named()[0] == "Wutzel"
    assert f"South guesses {move['guess']}. Move the magic crystal to the " in texts(bare.state["said"])[-2]
    bare.post("/api/gestures", {"tap": f"kobolde/crystal/{move['to']}"})
    assert named() == []
    bare.skip(1.5)
    assert named()
    bare.undo()
    bare.undo()
    assert named() == []


def test_an_unknown_goblin_is_asked_for_aloud(bare):
    bare.new_game("kobolde", actions=[*board([None] * 16), *draws(3, 9)])
    bare.post("/api/gestures", {"press": "red"})
    line = bare.post("/api/gestures", {"tap": "kobolde/crystal/1"})["said"][-1]
    assert (line["code"], line["keep"]) == ("say_which_goblin", True)


def test_a_list_of_actions_has_all_its_scorings_in_one_event(bare):
    seq = bare.new_game("tutankhamun", actions=lay("1a 1b 1c 2a 2a 2b 2b 8a 8a"))["seq"]
    said = bare.post("/api/actions", {"seq": seq, "actions": moves(1, 2, 3, 4, 5, 6, 7)})["said"]
    assert [line["params"]["tile"] for line in said if line["keep"]] == ["1a", "1b", "1c", "2a", "2b"]


def test_a_bot_that_declines_has_no_pressed_for_it(bare):
    bare.new_game("tutankhamun", actions=lay("lid 2a 2a 8a") + moves(1, 2, 3), bots=["easy", None])
    state = bare.wait(lambda state: state["bot"]["action"])
    expected = "Press “no”." if state["bot"]["action"] == PASS else "North wants to play a lid. Tap it."
    assert expected in texts(state["said"])


@pytest.mark.parametrize("given", [{}, {"language": "fr"}, {"talk": "much"}, {"volume": 101}])
def test_bad_settings_are_refused(bare, given):
    assert bare.request("PUT", "/api/settings", given).status == 400


def test_the_voices_settings_are_kept(bare):
    bare.put("/api/settings", chosen := {"language": "ru", "talk": "explain", "volume": 30})
    assert bare.restart().state["voice"] == chosen


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not on the PATH")
def test_each_line_is_spoken_in_the_tables_language(tmp_path):
    with Rigged(tmp_path / "data", sensors=False, voice=f"wav:{tmp_path / 'wav'}") as table:
        for language in ("en", "de", "en"):
            table.put("/api/settings", {"language": language})
            said = table.post("/api/voice/test")["said"]
        files = until(lambda: len(found := sorted(tmp_path.glob("wav/*.wav"))) == len(said) and found)
    english, german, again = (file.read_bytes() for file in files[-3:])
    assert english == again != german


def test_undo_and_no_held_for_three_seconds_say_goodbye_and_power_off(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDSIDE_POWER_OFF", str(request := tmp_path / "power-off"))
    with Rigged(tmp_path / "data") as table:
        before = table.new_game("tutankhamun", actions=lay("8a 8a") + moves(1))
        for button in ("no", "undo"):
            table.bench.press(button)
        assert table.skip(2.9)["said"] == before["said"]
        assert table.skip(0.1)["said"][-1]["code"] == "say_goodbye"
        until(request.exists)
        for button in ("no", "undo"):
            table.bench.release(button)
        assert (table.tap()["seq"], before["can_power_off"]) == (before["seq"], True)
        request.unlink()
        table.post("/api/power-off")
        until(request.exists)


def test_a_laptop_is_not_switched_off(bare):
    answer = bare.request("POST", "/api/power-off")
    assert (answer.status, answer.json["code"], bare.state["can_power_off"]) == (422, "stays_on", False)
