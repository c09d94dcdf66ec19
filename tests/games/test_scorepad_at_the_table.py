"""The score pad at the table: its voice, buttons and card, and the same package as a plug-in."""

import json
import os

import pytest

from companion.games import GAMES
from companion.plugins import folder_of
from companion.voice.wording import Wording
from tests.support.examples import install
from tests.support.plays import game, points, rounds
from tests.support.served import Served, command
from tests.table.test_cards import ONE, TWO, tap
from tests.voice.test_talk import Ears

CARD = "game/scorepad"


def test_the_voice_gives_the_standings_after_a_round_and_says_what_is_changed(bare):
    ears = Ears(bare)
    bare.new_game("scorepad", title="Wizard", rounds=2)
    assert ears() == ["Wizard begins, with North and South.", "Enter the points on a phone.", "Round 1 of 2."]
    bare.act(points(1, 0, -10))
    assert ears() == []
    bare.act(points(1, 1, 30))
    assert ears() == ["After round 1: South has 30. North has minus 10.", "Round 2 of 2."]
    bare.act(points(2, 0, 5))
    bare.act(points(1, 1, -30))
    assert ears() == ["Round 1, South: now minus 30."]
    for button in "undo", "undo", "green", "blue":
        bare.post("/api/gestures", {"press": button})
    tap(bare, "score", "score")
    assert ears() == [
        "Undone. Round 1, South: now 30.",
        "Undone. Round 1, South: now 30. Round 2, North: blank again.",
        "Round 2 of 2.",
        "North has minus 10.",
        *["North has minus 10. South has 30.", "Round 2 of 2."] * 2,
    ]


@pytest.mark.parametrize(("language", "said"), [("de", "North hat minus 7."), ("ru", "North: минус 7.")])
def test_a_minus_is_a_word_since_a_voice_may_pass_over_the_sign(language, said):
    match = game("scorepad", [points(1, 0, -7)])
    assert Wording(language, match.game, {})(match.game.narrator().scores(match.state)[0]) == said


def test_its_card_starts_the_last_title_and_rules_and_no_bot_sits_down(bare):
    ears = Ears(bare)
    assert tap(bare, CARD, CARD)["notice"]["code"] == "no_cards_yet"
    assert tap(bare, "bot/easy")["notice"]["code"] == "no_bots"
    assert (tap(bare, ONE, CARD)["players"], ears()[-2]) == (["Player 1"], "Score pad begins, with Player 1.")
    options = bare.new_game("scorepad", title="Hearts", lowest_wins=True, target=100)["options"]
    state = tap(bare, CARD, ONE, TWO, CARD)
    assert (state["options"], state["played_title"], state["highest_wins"]) == (options, "Hearts", False)
    assert ears()[-4:-1] == [
        "Hearts begins, with Player 1 and Player 2.",
        "The lowest total wins.",
        "The game goes to 100.",
    ]


def test_eight_play_again_and_a_slip_that_ended_the_game_is_one_undo_away(bare):
    names = [f"Player {n}" for n in range(1, 9)]
    bare.new_game("scorepad", names, actions=rounds(range(8))[:7], target=50)
    assert bare.act(points(1, 7, 77))["winners"] == [7]
    assert not bare.post("/api/gestures", {"press": "undo"})["over"]
    bare.act(points(1, 7, 57))
    again = bare.post("/api/gestures", {"hold": "no"})
    assert (again["players"], again["options"]["target"], again["rows"]) == (names, 50, [[None] * 8])


def mend(table, **options):
    change = {"type": "rules", "options": options}
    return table.request(
        "POST", "/api/corrections", {"seq": table.get("/api/state")["seq"], "change": change}
    )


def test_wrong_rules_are_mended_in_the_game_in_play_and_stay_mended(bare):
    def remembered():
        [title], games = bare.get("/api/titles")["titles"], bare.get("/api/catalog")["games"]
        [setup] = [each["setup"] for each in games if each["id"] == "scorepad"]
        assert setup["options"] == title["options"]
        return title["highest_wins"], title["options"].get("target"), bare.get("/api/history/1")["winners"]

    ears = Ears(bare)
    bare.new_game("scorepad", actions=rounds([10, 20], [95, 5]), title="Wizard", lowest_wins=True, target=100)
    ears()
    assert mend(bare, lowest_wins=False, target=None).json["state"]["rows"] == [[10, 20], [95, 5], [None] * 2]
    assert ears()[1:] == ["The highest total wins.", "There is no target.", "North has 105. South has 25."]
    assert remembered() == (True, None, [])
    bare.post("/api/gestures", {"press": "undo"})
    assert remembered() == (False, 100, [1])
    mend(bare, lowest_wins=False)
    assert remembered() == (True, 100, [0])


def test_no_change_of_the_rules_costs_any_points(bare):
    before = bare.new_game("scorepad", actions=rounds([10, 20], [95, 5]))
    refused = [mend(bare, **options) for options in ({"rounds": 1}, {"title": "Uno"})]
    assert [each.json["code"] for each in refused] == ["ends_sooner", "rule_is_fixed"]
    assert refused[0].json["error"] == "Then the game would have ended before this: “Round 2, North: 95.”"
    assert mend(bare, target=0).status == 400
    assert bare.get("/api/state")["seq"] == before["seq"]
    passed = mend(bare, target=20).json["state"]
    assert (passed["rows"], passed["winners"]) == ([[10, 20], [95, 5]], [0])


def test_the_voice_says_when_an_edit_lets_a_finished_game_go_on(bare):
    ears = Ears(bare)
    bare.new_game("scorepad", actions=rounds([250, 5]), target=100)
    ears()
    bare.act(points(1, 0, 25, after_end=True))
    assert ears() == ["Round 1, North: now 25.", "The game goes on."]


def test_a_game_with_no_win_to_give_is_no_loss(bare):
    def figures():
        [row] = [row for row in bare.get("/api/players")["players"] if row["player"] == "North"]
        return row["plays"], row["winnable"], row["wins"], [each["winnable"] for each in row["recent"]]

    for target in None, 50, 90:
        bare.new_game("scorepad", ["North"], rounds([60]), rounds=1, target=target)
    bare.new_game("scorepad", actions=[{"type": "finish"}])
    assert figures() == (4, 2, 1, [False, True, True, False])
    for game_id in 1, 3:
        bare.request("DELETE", f"/api/history/{game_id}")
    assert figures() == (2, 1, 1, [True, False])


def install_as(site, name):
    """The package's files as an outside package, with nothing changed but its name."""
    folder = folder_of(GAMES["scorepad"])
    files = {
        f"{name}/{path.relative_to(folder)}": text.replace("scorepad", name)
        for path in folder.rglob("*.*")
        if path.suffix != ".pyc"
        for text in [path.read_text("utf-8").replace("companion.games.scorepad", name)]
    }
    install(site, name, files)
    return {"PYTHONPATH": os.pathsep.join([str(site), str(folder.parents[2])])}


@pytest.mark.slow
def test_a_copy_outside_boardside_does_all_that_it_does(tmp_path):
    env = install_as(tmp_path / "site", "tally")
    assert command("check", "tally", env=env).stdout.startswith("tally passed")
    seen = {}
    with Served(tmp_path / "data", env=env) as table:
        for name in "scorepad", "tally":
            played = rounds([12, -3], [9, 4])
            over = table.new_game(name, actions=played, title="Skyjo", lowest_wins=True, target=20)
            at = f"/api/history/{over['id']}"
            (record := tmp_path / "record.json").write_text(json.dumps(table.get(f"{at}/record")))
            told = [
                table.get(f"{at}/replay/3") | {"id": None},
                [table.get(at)[key] for key in ("winners", "scores")],
                [line["text"] for line in over["said"][-3:]],
                table.get(f"/words/{name}/ru.json"),
                command("replay", record, env=env).stdout,
            ]
            seen[name] = json.dumps(told).replace(name, "pad")
    assert seen["tally"] == seen["scorepad"] and "South wins!" in seen["tally"]
