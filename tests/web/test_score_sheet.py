"""The page that prints a finished game."""

import html
import re
from dataclasses import replace

import pytest

from companion.exports.score_sheet import contents, number
from companion.games import GAMES
from companion.voice.wording import Wording
from tests.support.examples import PEBBLES, game_of
from tests.support.plays import MODES, at_random, board, draws, game, step


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def sheet(table, game_id=1, language="en"):
    answer = table.request(
        "GET", f"/history/{game_id}/sheet", key=False, headers={"Accept-Language": language}
    )
    assert answer.headers["Content-Type"].startswith("text/html")
    return answer.status, answer.data.decode()


def parts(page, tag):
    return [text_of(part) for part in re.findall(rf"<{tag}\b[^>]*>(.*?)</{tag}>", page, re.DOTALL)]


def test_tutankhamuns_scorings_and_thefts_with_their_reasons(bare):
    bare.put("/api/names/tutankhamun/8a", {"name": "<i>Beetle"})
    actions = [
        {"type": "score", "tile": "8a", "held": [4, 4], "lids": [1, 0]},
        {"type": "theft", "victim": 1},
        {"type": "theft", "victim": 0},
        {"type": "score", "tile": "6a", "held": [0, 2]},
    ]
    bare.new_game(
        "tutankhamun", ("<b>North", "South"), actions, mode="quick", start_score=9, theft_wins=False
    )
    status, page = sheet(bare)
    assert (status, parts(page, "h1")) == (200, ["Tutankhamun"])
    assert parts(page, "li") == [
        "1. South Winner 0",
        "2. <b>North 1",
        "Points to start with: 9.",
        "Being robbed cannot win.",
    ]
    assert parts(page, "tbody") == [
        "At the start 9 9",
        "<i>Beetle (8) −8 1 −4 5 4 tiles each; the lid breaks the tie for <b>North. "
        "<b>North is first with 4 tiles, and scores 8. South is second with 4 tiles, and scores 4.",
        "Theft 1 −1 4 South is robbed, and scores 1 for the coins.",
        "Theft 1 4 <b>North is robbed, and scores 1 for the coins. Being robbed cannot win.",
        "Eye (6) 1 −6 0 South is first with 2 tiles, and scores 6.",
        "Result 1 ★ 0",
    ]
    assert parts(sheet(bare, language="de")[1], "tbody")[2].startswith(
        "Diebstahl 1 −1 4 South wird bestohlen"
    )


def test_koboldes_finds_and_bots(bare):
    actions = [*board(), *draws(1, 4), step(1, "green")]
    bare.new_game("kobolde", actions=actions, bots=[None, "easy"], crystals_to_win=2, head_start=[1, 0])
    _, page = sheet(bare)
    assert parts(page, "li") == [
        "1. North Winner 1",
        "2. South (Bot: Easy) 0",
        "Lucky crystals to win: 2.",
        "Head start of North: 1.",
    ]
    assert parts(page, "tbody") == ["North has found the Sun. +1 1 0", "Result ★ 1 0"]


@pytest.mark.parametrize(("name", "mode"), MODES)
def test_the_last_scoring_has_the_final_scores(name, mode):
    for seed in range(3):
        match = at_random(game(name, mode=mode, players=3), seed)
        lines = contents(match, match.states(), Wording("en", match.game, {}))["lines"]
        assert [total for _, total in lines[-1].cells] == [
            number(score, "en") for score in match.state.scores
        ]


def test_a_plug_in_gets_a_sheet_for_nothing_and_its_faults_a_sentence(bare, monkeypatch):
    monkeypatch.setitem(GAMES, "pebbles", game_of(PEBBLES))
    bare.new_game("pebbles", actions=[{"type": "take", "count": count} for count in (3, 2)], heap=5)
    _, page = sheet(bare)
    assert parts(page, "li")[-1] == "Heap: 5"
    assert parts(page, "tbody") == ["South takes 2. 0 +1 1", "Result 0 ★ 1"]

    GAMES["pebbles"] = replace(GAMES["pebbles"], sheet=lambda end, steps: [None])
    status, page = sheet(bare.restart())
    assert (status, "cannot be replayed" in page) == (422, True)
    del GAMES["pebbles"]
    status, page = sheet(bare.restart())
    assert (status, "is not installed" in page) == (422, True)


def test_only_a_sure_date_is_printed(bare):
    record = {"game": "kobolde", "players": ["North", "South"], "options": {"mode": "quick"}}
    record |= {"actions": 4 * [{"type": "find", "seat": 0}], "started": 1_700_000_000, "minutes": 25}
    for sure in True, False:
        bare.post("/api/history?again=1", record | {"date_sure": sure})
    assert [parts(sheet(bare, n)[1], "header") for n in (1, 2)] == [
        ["Schatz der Kobolde Score sheet 2023-11-14 22:13 UTC 25 min"],
        ["Schatz der Kobolde Score sheet 25 min"],
    ]


def test_a_game_with_no_result_has_no_sheet(bare):
    bare.new_game("tutankhamun")
    bare.new_game("kobolde", actions=[*board(), *draws(3, 4)])
    assert [(status, *parts(page, "p")) for status, page in (sheet(bare, n) for n in (1, 2, 10**30))] == [
        (422, "This game is not over yet. Its score sheet comes at the end."),
        (403, "That would give away what is hidden in this game. Finish it first."),
        (404, "That game is not in the history."),
    ]
