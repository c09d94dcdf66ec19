"""Beginners are taught, the help card says what to do, and every name can be said."""

import re
import shutil
import subprocess
from cmath import phase

import pytest

from companion.engine import Message
from companion.games import GAMES
from companion.games.kobolde import directions
from companion.games.kobolde.board import likely_paths, neighbours
from companion.store.history import History
from companion.voice.wording import Spoken
from firmware.speaker.text import speakable
from firmware.speaker.voices import Voices
from tests.support.plays import COLOURS, at_random, board, draws, game, lay, moves, step
from tests.voice.test_talk import Ears, has_played

GRID = [[x, y] for y in (90, 30, -30, -90) for x in (-90, -30, 30, 90)]
needs_espeak = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not on the PATH")


def is_taught(table, players=("North", "South"), game_id="kobolde", **options):
    ears = Ears(table)
    table.new_game(game_id, players, **options)
    return any(line["code"].startswith("rule_") for line in ears.lines())


def helped(table):
    ears = Ears(table)
    table.post("/api/gestures", {"tap": "table/help"})
    return " ".join(ears())


def test_a_game_is_taught_until_everybody_at_the_table_has_finished_one(bare):
    assert [is_taught(bare), is_taught(bare)] == [True, True]
    played = has_played(bare, "kobolde", mode="quick")
    assert [is_taught(bare), is_taught(bare.restart(), ("SOUTH", "Player 2"))] == [False, False]
    assert not is_taught(bare, ("North", "Robbie"), bots=[None, "easy"])
    assert [is_taught(bare, ("North", "Mia")), is_taught(bare, game_id="tutankhamun")] == [True, True]
    bare.call("DELETE", f"/api/history/{played}")
    assert is_taught(bare)


def test_a_start_by_cards_does_not_read_the_history(bare, monkeypatch):
    monkeypatch.delattr(History, "experience")
    for card in "game/tutankhamun", "player/1", "player/2", "game/tutankhamun":
        state = bare.post("/api/gestures", {"tap": f"table/{card}"})
    assert "counts down from 26" in str(state["said"])


@pytest.mark.parametrize(
    ("game_id", "options", "rules"),
    [
        ("tutankhamun", {}, "countdown path move scoring clearing prizes pyramid"),
        ("kobolde", {"crystals_to_win": 2}, "crystals board step find wrong right found"),
    ],
)
def test_each_rule_is_said_once_and_none_holds_up_the_game(bare, game_id, options, rules):
    actions, ears = at_random(game(game_id, **options), seed=2).record.actions, Ears(bare)
    laid = sum(action["type"] == "lay" for action in actions)
    bare.new_game(game_id, **options)
    lines = ears.lines()
    for some in actions[:laid], *([action] for action in actions[laid:]):
        bare.post("/api/actions", {"seq": bare.state["seq"], "actions": some})
        lines += ears.lines()
    taught = [line for line in lines if line["code"].startswith("rule_")]
    codes = [line["code"].removeprefix("rule_") for line in taught]
    assert len(codes) == len(set(codes)) and set(rules.split()) <= set(codes)
    assert not any(line["keep"] for line in taught)


@pytest.mark.parametrize(("path", "rule"), [("4a 8a coins 4a 8a", "coins"), ("4a 4a coins 4a 8a", "steal")])
def test_coins_are_explained_by_what_they_can_do_now(bare, path, rule):
    bare.new_game("tutankhamun", actions=lay(path) + moves(1, 2))
    ears = Ears(bare)
    bare.act(*moves(3))
    assert {line["code"] for line in ears.lines()} & {"rule_coins", "rule_steal"} == {f"rule_{rule}"}


def test_even_a_refused_gesture_skips_a_lesson(bare):
    bare.new_game("tutankhamun")
    refused = [bare.post("/api/gestures", {"press": "red"})["said"][-1] for _ in range(2)]
    assert [line["cuts"] for line in refused] == [True, False]


def test_explaining_says_more_on_the_tray_too(bare):
    has_played(bare, "kobolde", mode="quick")
    heard = {}
    for talk in "brief", "explain":
        bare.put("/api/settings", {"talk": talk})
        bare.new_game("kobolde", mode="tray", places=GRID)
        ears = Ears(bare)
        bare.act({"type": "step", "to": 6, "guess": "red", "shown": "red"})
        heard[talk] = ears()
    assert heard["brief"] == ["Right, it is red Wanda!"]
    assert heard["explain"][-2:] == ["After a right guess, you guess and move again.", "Go on, North."]


def test_the_help_card_says_what_can_be_done_now(bare):
    assert helped(bare) == "To start, tap a game's card, or use a phone."
    bare.post("/api/gestures", {"tap": "table/game/kobolde"})
    assert "Tap the players' cards" in helped(bare)
    assert bare.post("/api/gestures", {"tap": "table/score"})["said"][-1]["code"] == "say_seats"
    has_played(bare, "kobolde", mode="quick")
    assert "play again" in helped(bare)
    seq = bare.new_game("kobolde", actions=[*board([None] * 16), *draws(3, 9)])["seq"]
    assert all("Touch the next section" in helped(bare) for _ in range(4))
    bare.post("/api/gestures", {"press": "red"})
    bare.post("/api/gestures", {"tap": "kobolde/crystal/1"})
    assert helped(bare).startswith("Which goblin does the magic crystal show?")
    assert (bare.state["seq"], bare.state["prompt"]["section"]) == (seq, 1)
    bare.new_game("kobolde", actions=[*board(), *draws(3, 9), step(1, "green")])
    assert "Go on, North." in helped(bare)


def test_a_bots_move_is_said_once(bare):
    bare.new_game("tutankhamun", actions=lay("lid 2a 2a 8a") + moves(1, 2, 3), bots=["easy", None])
    bare.wait(lambda state: state["bot"]["action"])
    ears = Ears(bare)
    bare.act({"type": "pass"})
    assert ears()[0].startswith("The Fan scores.")


def test_whoever_follows_a_bots_words_on_the_tray_comes_to_its_section():
    options = {"places": GRID, "paths": [], "corners": COLOURS}
    points = [0j, *(complex(*place) for place in GRID)]
    corners = dict(zip(COLOURS, (-130 + 130j, 130 + 130j, 130 - 130j, -130 - 130j), strict=True))
    for start, here in enumerate(points):
        ways = neighbours(likely_paths(GRID), start)
        for to in ways:
            said = directions.way(options, start, to).text
            sense, colour = re.fullmatch(r"one step (towards|away from) the (\w+) corner", said).groups()
            heading = (corners[colour] - here) * (1 if sense == "towards" else -1)
            assert min((abs(phase((points[way] - here) / heading)), way) for way in ways)[1] == to
    assert len({directions.place(options, section).text for section in range(1, 17)}) == 16


def phonemes(text, language):
    line = speakable(text, language)
    return subprocess.check_output(
        ["espeak-ng", "-qx", "-v", language, "--stdin"], input=f"{line}\n", text=True
    )


@needs_espeak
@pytest.mark.parametrize("language", ["en", "de", "ru"])
def test_no_name_is_spelled_or_sounds_like_another(language):
    names = ["李明", "王芳", "Јелена", "Nguyễn", "محمد", "דוד", "Νίκος", "प्रिया", "Маша", "Zoë"]
    sounds = [phonemes(name, language) for name in names]
    assert len(set(sounds)) == len(names)
    assert [sound for sound in sounds if not 3 < len(re.sub(r"\(\w+\)", "", sound)) < 18] == []
    assert phonemes("Anna ❤️👩🏽‍🚀↔️", language) == phonemes("Anna", language)


@needs_espeak
@pytest.mark.parametrize("name", ["anna", "Маша", "محمد"])
def test_a_german_score_before_a_name_is_no_ordinal(name):
    assert "tsv'Wlf" in phonemes(f"Ben: noch 12. {name}: noch 3.", "de").split()


def test_what_cannot_be_said_goes_by_its_colour_or_its_own_name():
    words = Spoken("en", GAMES["tutankhamun"], {"tutankhamun/8c": {"name": "🐈"}}, ["Ann", "🐱", "?!"])
    stolen = Message("stolen", "{player}, {rival}, {tile}", player="🐱", rival="?!", tile="8c")
    assert words(stolen) == "red, yellow, Cat"


@needs_espeak
@pytest.mark.parametrize("language", ["en", "de", "ru"])
@pytest.mark.parametrize(("game_id", "mode"), [("tutankhamun", "laid"), ("kobolde", "tray")])
def test_the_goal_and_the_set_up_take_half_a_minute_at_most(tmp_path, game_id, mode, language):
    state, narrator = game(game_id, mode=mode).state, GAMES[game_id].narrator()
    texts = map(Spoken(language, GAMES[game_id], {}, []), narrator.goal(state) + narrator.set_up(state))
    seconds = Voices(tmp_path, tmp_path).make(" ".join(texts), language, ahead=False).seconds
    assert 5 < seconds <= 30
