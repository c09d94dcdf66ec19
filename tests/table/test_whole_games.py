"""Whole games from the sensors alone."""

import random
import sys
import time

import pytest

from companion.games import GAMES
from firmware.emulators import Bench
from tests.support.plays import COLOURS, game
from tests.support.rigged import AWAY_SECONDS, Rigged, notice, unsaid, wobble
from tests.support.served import Served

TILES = [kind for kind, number in GAMES["tutankhamun"].pieces.items() for _ in range(number)]
OPENING = ["lid", "2a", "2a", "6a", "6a", "4a", "coins"]


REAL = [
    pytest.param({"wire_time": True, "selection": 0.021}, id="21 ms", marks=pytest.mark.slow),
    pytest.param({"wire_time": True, "selection": (0.02, 0.15)}, id="20 to 150 ms", marks=pytest.mark.slow),
]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("reader", REAL)
def test_tutankhamun_from_careless_tags_alone_through_a_kill(tmp_path, reader):
    rest = TILES[:69]
    for tile in OPENING:
        rest.remove(tile)
    random.Random(1).shuffle(rest)
    path = [*OPENING, *rest]
    uids = [f"04BB0000{n:06X}" for n in range(71)]
    (mask, pyramid), lifted = uids[69:], {}
    with (
        Bench(**reader) as bench,
        Served(tmp_path / "data", "--reader", f"uart:{bench.serial_port()}", "--pins", "mock") as table,
    ):

        def tap(uid, how=None):
            """One action, whatever the hand does. Every so often it lets the piece rest, or wobble."""
            played = table.state["played"]
            how = how or {5: "rests", 11: "wobbles"}.get(played % 24)
            time.sleep(max(0, lifted.get(uid, 0) + AWAY_SECONDS - time.monotonic()))
            if how:
                bench.place(uid)
                table.wait(lambda state: state["played"] > played)
            if how == "wobbles":
                wobble(bench, uid, 3)
            elif how == "rests":
                time.sleep(1.5)
                bench.remove(uid)
            elif not how:
                assert bench.tap(uid, hurry=played < 69)
            lifted[uid] = time.monotonic()
            state = table.wait(lambda state: state["played"] > played)
            assert state["played"] == played + 1
            return state

        for uid, piece in zip(uids, [*path, "mask", "pyramid"], strict=True):
            table.put(f"/api/tags/{uid}", {"piece": f"tutankhamun/{piece}"})
        table.new_game("tutankhamun", start_score=40)
        for uid in uids[:68]:
            tap(uid)
        assert bench.tap(uids[68])
        # Taps in such a hurry are a sweep, and the table asks about a pause in one.
        if table.wait(lambda state: not state["laying"] or state["notice"])["laying"]:
            table.post("/api/gestures", {"hold": "no"})
        state = table.state
        assert (state["path"], state["asks"]) == (path, "move")
        time.sleep(2)

        for uid in uids[:3]:
            state = tap(uid)
        assert (state["asks"], state["to_act"]) == ("lid", 0)
        assert tap(uids[0])["scores"] == [38, 39]
        for uid in uids[3:7]:
            before = tap(uid)
        assert (before["asks"], before["to_act"]) == ("steal", 0)

        after = table.restart(kill=True).wait(lambda state: state["parts"].get("reader", "starting") is None)
        assert unsaid(after) == unsaid(before)
        assert tap(uids[3])["scores"] == [38, 38]

        before = tap(pyramid, "stays")
        table.restart(kill=True)
        seen = bench.reader.sightings[pyramid]
        assert bench.reader.wait(lambda: bench.reader.sightings[pyramid] > seen + 5, 30)
        wobble(bench, pyramid, 3)
        state = table.state
        assert (state["seq"], state["pawns"].count(70)) == (before["seq"], 1)
        while not state["over"]:
            treasures = [place for place in state["lying"] if path[place - 1] not in ("lid", "coins")]
            state = tap(mask if state["asks"] == "mask" else uids[treasures[0] - 1])
        actions = table.get("/api/record")["actions"]
    assert {"steal", "lid", "mask"} <= {action["type"] for action in actions}
    assert (state["winners"], state["scores"][0]) == ([0], 0)
    assert state["scorings"] == game("tutankhamun", actions, start_score=40).view()["scorings"]


@pytest.fixture(params=[pytest.param({}, id="at once"), *REAL])
def rigged(tmp_path, request):
    with Rigged(tmp_path / "data", **request.param) as table:
        yield table


def test_kobolde_from_pins_and_tags_alone(rigged):
    numbers = range(1, 17)
    sections = [None, *rigged.stickers("kobolde", *["section"] * 16)]
    crystals = [None, *rigged.stickers("kobolde", *(f"crystal/{n}" for n in numbers))]
    tokens = [None, *rigged.stickers("kobolde", *(f"token/{n}" for n in numbers))]
    by_channel = ["yellow", "blue", "green", "red"]
    rigged.calibrate(COLOURS, [2, 3, 0, 1])
    rigged.put("/api/settings", {"verdict_delay_ms": 0})
    rigged.new_game("kobolde", quarter_turn=True, crystals_to_win=2)
    for n in numbers:
        rigged.tap(sections[n], disc=n % 4)
        rigged.tap(crystals[17 - n])
    assert rigged.tap(tokens[16], tokens[10])["tokens"] == [16, 10]  # beside sections 1 and 7

    def step(colour, piece):
        rigged.click(colour)
        return rigged.tap(piece)

    assert step("green", sections[2])["to_act"] == 0
    assert step("blue", crystals[16])["scores"] == [1, 0]
    assert rigged.tap(tokens[14])["asks"] == "turn"  # beside section 3
    rigged.tap(sections[7])
    assert rigged.click("green")["to_act"] == 1
    state = step("red", sections[7])  # it was red before the turn
    assert (state["shown"], state["scores"], state["to_act"]) == ("yellow", [1, 0], 0)
    state = step("red", sections[3])
    assert (state["winners"], notice(state)) == ([0], "play_again")
    assert [action["goblin"] for action in rigged.get("/api/record")["actions"][:16]] == [
        by_channel[n % 4] for n in numbers
    ]

    again = rigged.hold("no", lambda state: not state["over"])
    assert (again["players"], again["options"], again["played"]) == (state["players"], state["options"], 0)
