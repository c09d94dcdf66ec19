"""Every way in which a game ends is told alike by the voice, the sheet, the figures and the exports."""

import csv
import io

import pytest

from tests.support.plays import FINISH, NAMES, named, points, rounds
from tests.voice.test_talk import Ears
from tests.web.test_titles import bg_stats, listed

DAY = 86_400
ENDS = {
    "tie-break": (
        {"rounds": 1},
        [*rounds([80, 80, 41.5]), named(1, tie_break=True)],
        ([80, 80, 41.5], [1], [2, 1, 3]),
        ["South wins!", "North has 80. South has 80. East has 41.5."],
    ),
    "lost together": ({"together": True}, [named()], ([None] * 2, [], [1, 1]), ["The game is lost."]),
    "won together": (
        {"together": True},
        [points(1, 0, 24), named(0, 1)],
        ([24, None], [0, 1], [1, 1]),
        ["North and South win together!", "North and South have 24."],
    ),
    "teams with no points": (
        {"teams": [0, 1, 0, 1]},
        [named(1, 3)],
        ([None] * 4, [1, 3], [3, 1, 3, 1]),
        ["South and West win together!"],
    ),
    "teams with points": (
        {"teams": [0, 1, 1, 2], "rounds": 1},
        rounds([9, 4, 4, 7]),
        ([9, 4, 4, 7], [0], [1, 2, 2, 4]),
        ["North wins!", "North has 9. South and East have 8. West has 7."],
    ),
    "a seat with no score": (
        {"lowest_wins": True},
        [points(1, 0, 5), points(1, 1, 9), named(0)],
        ([5, 9, None], [0], [1, 2, 3]),
        ["North wins!", "North has 5. South has 9."],
    ),
}


@pytest.mark.parametrize("end", ENDS)
def test_all_tell_the_same_result(bare, end):
    options, actions, (scores, winners, ranks), said = ENDS[end]
    names, ears = NAMES[: len(scores)], Ears(bare)
    bare.new_game("scorepad", names, actions[:-1], title="Ours", **options)
    state = bare.act(actions[-1])
    assert [line for line in ears() if "play again" not in line][-len(said) :] == said
    summary = bare.restart().get("/api/history/1")
    for told in state, summary:
        assert (told["scores"], told["winners"]) == (scores, winners)
    seats = [(score, seat in winners) for seat, score in enumerate(scores)]
    sent = bg_stats(bare, 1)
    assert [(each.get("score"), each["winner"]) for each in sent["players"]] == seats
    assert [each["rank"] for each in sent["players"]] == ranks
    assert sent["game"]["noPoints"] == (not any(scores))
    rows = list(csv.DictReader(io.StringIO(bare.request("GET", "/api/results.csv").data.decode("utf-8-sig"))))
    assert [(row["score"], row["won"]) for row in rows] == [(str(s or ""), str(int(won))) for s, won in seats]
    assert [row["team"] for row in rows] == (
        [str(team + 1) for team in state["teams"] or ()] or [""] * len(rows)
    )
    figures = {row["player"]: row for row in bare.get("/api/players")["players"]}
    assert [(figures[name]["recent"][0]["score"], figures[name]["wins"]) for name in names] == seats
    assert {row["winnable"] for row in figures.values()} == {1}
    sheet = bare.request("GET", "/history/1/sheet").data.decode()
    assert sheet.count('<li class="won">') == len(winners) and "None" not in sheet
    assert not state["teams"] or all(line in sheet for line in said)


def test_everything_goes_by_the_day_of_play(bare):
    bare.new_game("scorepad", actions=[*rounds([9, 1]), FINISH], title="Hearts", target=100)
    bare.post("/api/clock", {"now": (today := bare.get("/api/history/1")["started"])})
    old = {"game": "scorepad", "players": NAMES[:2], "options": {"title": "Hearts", "lowest_wins": True}}
    for days in range(1, 13):
        bare.post("/api/history", old | {"actions": [*rounds([9, 1]), FINISH], "started": today - days * DAY})
    assert [number for number, _ in listed(bare)] == list(range(1, 11))
    assert [number for number, _ in listed(bare, "title=Hearts&before=10")] == [11, 12, 13]

    def latest():
        [title], [north, _] = bare.get("/api/titles")["titles"], bare.get("/api/players")["players"]
        return title["options"].get("target"), north["highest_wins"], north["recent"][-1]["won"]

    assert latest() == (100, True, True)
    bare.put("/api/history/1/date", {"started": today - 20 * DAY})
    assert (latest(), listed(bare, "before=13")) == ((None, False, False), [(1, "Hearts")])
    assert (
        bare.request("PUT", "/api/history/1/date", {"started": today + 2 * DAY}).json["code"] == "date_ahead"
    )


def test_a_game_that_is_entered_later_ends_on_its_own_day(bare):
    bare.new_game("scorepad")
    bare.put("/api/history/1/date", {"started": 1_700_000_000})
    bare.restart().act(named(0))
    assert (bg_stats(bare, 1)["playDate"], bg_stats(bare, 1)["durationMin"]) == ("2023-11-14 22:13:20", 0)


def test_a_past_game_is_corrected_while_the_next_goes_on(bare):
    def add(played, action):
        change = {"type": "insert", "at": played + 1, "action": action}
        return bare.request("POST", "/api/history/1/corrections", {"played": played, "change": change})

    record = {"game": "scorepad", "players": NAMES[:2], "options": {"target": 50}, "actions": rounds([55, 9])}
    before = bare.post("/api/history", record | {"started": 1_700_000_000, "ended": 1_700_003_000})
    playing = bare.new_game("scorepad", actions=rounds([1, 2]))
    assert not add(2, points(1, 0, 5, after_end=True)).json["over"]
    assert add(2, FINISH).status == 409
    assert add(3, FINISH).json["winners"] == [1]
    after, state = bare.restart().get("/api/history/1"), bare.get("/api/state")
    assert (after["scores"], after["ended"], after["minutes"]) == ([5, 9], before["ended"], 50)
    assert (state["id"], state["rows"]) == (playing["id"], playing["rows"])
    assert {row["player"]: row["wins"] for row in bare.get("/api/players")["players"]} == {
        "North": 0,
        "South": 1,
    }


def test_somebody_who_joins_is_kept_and_undo_unseats_them(bare):
    def join():
        change = {"type": "rules", "options": {"teams": [0, 1, 1]}, "joins": "West"}
        return bare.post("/api/corrections", {"seq": bare.get("/api/state")["seq"], "change": change})

    bare.new_game("scorepad", actions=rounds([1, 2]), teams=[0, 1])
    assert join()["changes"][0]["text"] == "West joins the game."
    assert bare.restart().post("/api/gestures", {"press": "undo"})["rows"] == [[1, 2], [None] * 2]
    assert bare.get("/api/history/1")["players"] == ["North", "South"]
    join()
    bare.act(points(2, 2, 5))
    bare.act(FINISH)
    summary = bare.restart().get("/api/history/1")
    assert [summary[key] for key in ("people", "teams", "winners")] == [
        ["North", "South", "West"],
        [0, 1, 1],
        [1, 2],
    ]


def test_a_mistyped_address_gets_a_page_and_a_program_gets_json(bare):
    page = bare.request("GET", "/TV", headers={"Accept": "text/html,*/*"})
    assert (page.status, b'href="/tv"' in page.data) == (404, True)
    assert bare.request("GET", "/api/nothing", headers={"Accept": "text/html"}).json["code"] == "http_error"


def test_a_record_holds_anonymous_seats_and_two_people_of_one_name(bare):
    for players in ["North", "Player 1", "Player 1"], ["North (2)", "East"], ["North", "North"]:
        record = {"game": "scorepad", "players": players, "actions": [points(1, 0, 41.5), named(1)]}
        assert bare.post("/api/history", record)["winners"] == [1]
    figures = {row["player"]: (row["plays"], row["wins"]) for row in bare.get("/api/players")["players"]}
    assert figures == {"North": (2, 0), "North (2)": (2, 1), "East": (1, 1)}
