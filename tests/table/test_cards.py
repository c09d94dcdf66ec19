"""The table's own cards."""

import re

import pytest

from tests.support.plays import board, draws, lay, moves
from tests.support.rigged import notice
from tests.voice.test_talk import Ears

TUT, KOB, ONE, TWO, THREE = "game/tutankhamun", "game/kobolde", "player/1", "player/2", "player/3"


def tap(table, *cards):
    for card in cards:
        state = table.post("/api/gestures", {"tap": f"table/{card}"})
    return state


@pytest.fixture
def running(bare):
    return bare.new_game("tutankhamun", actions=lay("1a 8a 8a 8a") + moves(1))


def test_cards_start_a_game_and_the_voice_leads_through_it(bare, running):
    bare.put("/api/names/table/player/3", {"name": "Mia"})
    ears, seq = Ears(bare), bare.state["seq"]
    state = tap(bare, KOB, THREE, "bot/adaptive", ONE)
    assert ears() == [
        "Schatz der Kobolde. Tap the players' cards, the youngest first.",
        "Mia plays green.",
        "The bot Robbie plays red.",
        "Tap more cards, or the game's card to start.",
        "Player 1 plays yellow.",
    ]
    assert (state["seq"], state["id"], state["cards"]["players"]) == (seq, 1, ["Mia", "Robbie", "Player 1"])
    state = tap(bare, KOB)
    assert (state["game"], state["bots"], state["cards"]) == ("kobolde", [None, "adaptive", None], None)
    assert bare.get("/api/history/1")["played"] == running["played"]


def test_the_last_mode_and_house_rules_stay_but_not_what_depends_on_the_players(bare):
    bare.new_game("tutankhamun", mode="quick", must_steal=True, start_score=9)
    options = tap(bare, TUT, ONE, TWO, THREE, "player/4", TUT)["options"]
    assert (options["mode"], options["must_steal"], options["start_score"]) == ("quick", True, 20)
    bare.new_game("kobolde", crystals_to_win=8, lenient=True, paths=[[0, 5]])
    bare.put("/api/boards/kobolde", {"corners": ["red", "green", "blue", "yellow"]})
    options = tap(bare, KOB, ONE, TWO, THREE, KOB)["options"]
    assert (options["crystals_to_win"], options["lenient"], options["paths"]) == (4, True, [])
    assert options["corners"][0] == "red"


def test_a_head_start_belongs_to_the_players_card(bare):
    bare.put("/api/names/table/player/2", {"name": "Mia"})
    bare.new_game("kobolde", ("Mia", "Player 1"), head_start=[2, 0])
    assert tap(bare, KOB, ONE, THREE, KOB)["options"]["head_start"] == [0, 0]
    bare.restart().put("/api/names/table/player/2", {"name": "Mimi"})
    assert tap(bare, KOB, ONE, THREE, TWO, KOB)["options"]["head_start"] == [0, 0, 2]


@pytest.mark.parametrize(
    ("cards", "code"),
    [
        ([ONE], "game_card_first"),
        ([KOB, KOB], "too_few_cards"),
        ([KOB, ONE, KOB], "too_few_cards"),
        ([KOB, ONE, ONE], "seated_already"),
        ([KOB, *["bot/easy"] * 4, ONE], "no_seat_left"),
        ([TUT, "bot/adaptive"], "no_such_bot"),
    ],
)
def test_a_card_that_makes_no_sense_is_refused_aloud(bare, running, cards, code):
    state = tap(bare, *cards)
    assert (notice(state), state["said"][-1]["code"], state["seq"]) == (code, code, running["seq"])


def test_no_bot_joins_a_mode_that_has_none(bare):
    bare.new_game("kobolde", mode="quick")
    assert notice(tap(bare, KOB, "bot/easy")) == "no_bots_in_mode"


def test_undo_takes_a_seat_back_and_no_cancels_with_the_running_game_untouched(bare, running):
    tap(bare, KOB, ONE, TWO)
    assert bare.post("/api/gestures", {"press": "undo"})["cards"]["players"] == ["Player 1"]
    assert notice(bare.post("/api/gestures", {"tap": "tutankhamun/pyramid"})) == "cards_open"
    state = bare.post("/api/gestures", {"press": "no"})
    assert (state["cards"], state["seq"], state["said"][-1]["code"]) == (
        None,
        running["seq"],
        "say_cancelled",
    )


def test_a_stray_tap_of_a_games_card_does_not_hold_up_play(bare, running):
    tap(bare, KOB)
    state = bare.post("/api/gestures", {"tap": "tutankhamun/pyramid"})
    assert (state["pawns"], state["cards"]) == ([1, 70], None)


def test_a_start_that_is_forgotten_ends(bare):
    tap(bare, KOB, ONE)
    assert (bare.skip(89)["cards"]["game"], bare.skip(1)["cards"]) == ("kobolde", None)


def test_the_score_card_says_the_scores_and_then_gives_a_hint(bare, running):
    ears = Ears(bare)
    tap(bare, "score")
    said = ears()
    assert (said[0], "South" in said[1]) == ("North has 25 to go. South has 26 to go.", True)
    bare.skip(16)
    tap(bare, "score")
    assert ears() == said[:2]
    tap(bare, "score")
    hint = bare.wait(lambda state: state["said"][-1]["code"] == "say_hint")
    assert (hint["said"][-1]["text"].startswith("A hint: South "), hint["seq"]) == (True, running["seq"])


@pytest.mark.parametrize("hints", ["none", "seen"])
def test_kobolde_gives_hints_only_with_memory_help(bare, hints):
    bare.new_game("kobolde", actions=[*board(), *draws(3, 9)], hints=hints)
    ears = Ears(bare)
    tap(bare, "score", "score")
    if hints == "none":
        assert ears().count("North has 0. South has 0.") == 2
    else:
        hint = bare.wait(lambda state: state["said"][-1]["code"] == "say_hint")["said"][-1]["text"]
        assert re.fullmatch(r"A hint: North guesses \w+\. Move the magic crystal to the Mushroom\.", hint)


def test_the_score_card_does_not_hurry_the_pendulum(bare):
    bare.new_game("kobolde", actions=[*board(), *draws(3, 9)])
    bare.post("/api/gestures", {"press": "yellow"})
    bare.post("/api/gestures", {"tap": "kobolde/crystal/3"})
    ears = Ears(bare)
    assert (tap(bare, "score")["suspense"], ears()[0]) == (True, "North has 0. South has 0.")


def test_the_cards_are_enrolled_like_any_piece_and_go_through_a_file(rigged):
    cards = rigged.get("/api/catalog")["cards"]
    uids = [rigged.new_uid() for _ in cards]
    rigged.post("/api/workshop", {"task": "enrol", "game": "table"})
    assert notice(rigged.tap(*uids)) == "enrolled"
    assert rigged.post("/api/tags.csv", rigged.request("GET", "/api/tags.csv").data) == {
        "imported": len(cards)
    }
    assert rigged.tap(uids[0])["cards"] == {"game": "tutankhamun", "players": []}
