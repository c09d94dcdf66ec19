"""Sweeping the wand along Tutankhamun's path, and along rows of tiles to enrol them."""

import random

import pytest

from companion.games import GAMES
from firmware.emulators import Bench, SteppedClock
from firmware.readings import TagAgain, TagCame
from firmware.signals import TUNES
from tests.firmware.harness import running
from tests.support.rigged import notice
from tests.support.served import until
from tests.support.stepped import Stepped

BRISK = 300


class Swept(Stepped):
    """`path` has the tiles' UIDs as they really lie. The pyramid card stands behind the last."""

    def lay_out(self, **options):
        chance = random.Random(1)
        self.tags = self.enrol("tutankhamun", chance)
        *self.path, _, self.card = self.tags
        chance.shuffle(self.path)
        self.wand.lay([*self.path, self.card])
        self.new_game("tutankhamun", **options)

    def sweep(self, *places, missing=(), then=1.5):
        """Over the tiles with these numbers, from 1. Number 70 is the card."""
        row = [None, *self.path, self.card]
        self.wand.mute = {row[place] for place in missing}
        self.wand.sweep(*(row[place] for place in places), speed=BRISK)
        return self.run(then)

    @property
    def laid(self):
        """The real places of the tiles in the record."""
        return [self.path.index(action["tag"]) + 1 for action in self.get("/api/record")["actions"]]

    @property
    def is_right(self):
        return self.laid == without() and self.state["asks"] == "move"

    def kinds(self, *places):
        return sorted(self.tags[self.path[place - 1]] for place in places)


def without(*places):
    return [place for place in range(1, 70) if place not in places]


def said(state):
    return [line["code"] for line in state["said"]]


@pytest.fixture
def table(tmp_path):
    with Swept(tmp_path / "data") as table:
        table.lay_out()
        yield table


def test_one_careless_sweep_lays_the_path_and_the_returning_hand_makes_no_move(table):
    assert table.sweep(1, 5, 2, 20, 19, 20, 17, 30, then=0)["notice"] is None
    assert table.laid == list(range(1, 31))
    until(lambda: TUNES["tick"][0][0] in table.bench.tones)
    assert said(table.run(3))[-1] == "sweep_on"
    table.wand.lower(*table.wand.places[table.path[29]])
    table.wand.move(*table.wand.places[table.card], BRISK)
    table.wand.pause(3)
    table.wand.move(*table.wand.places[table.path[62]], BRISK)
    table.wand.lift()
    table.run(1.2)
    state = table.sweep(1, 3, then=2)
    assert table.is_right
    assert {"sweep_first", "do_start"} < set(said(state))
    assert table.tap(table.path[1])["pawns"] == [2, 0]


def test_missed_tiles_are_named_and_put_between_their_neighbours_through_a_restart(table):
    state = table.sweep(1, 70, missing=[1, 20, 41, 69])
    assert (notice(state), state["laying"], state["sweep"]["gaps"]) == ("sweep_missing", True, [18, 38])
    assert sorted(state["sweep"]["missing"]) == table.kinds(1, 20, 41, 69)
    assert sorted(state["notice"]["params"]["piece"]) == [
        f"tutankhamun/{kind}" for kind in table.kinds(1, 20, 41, 69)
    ]
    assert notice(table.sweep(18, 22, missing=[20])) == "sweep_hidden"
    table.sweep(19, 21)
    table.sweep(43, 39)
    assert table.laid == without(1, 69)
    table.restart().sweep(67, 70)
    state = table.tap(table.path[0], then=1.5)  # tapping would have made this the last tile
    assert (notice(state), state["laying"], table.laid) == ("sweep_loose", True, without(1))
    table.sweep(1, 3)
    assert table.is_right


@pytest.mark.slow
def test_the_last_tile_but_one_read_on_the_way_back_is_a_doubt(table):
    table.wand.mute = {table.path[67]}
    table.wand.lower(0)
    table.wand.move(*table.wand.places[table.path[68]], BRISK)
    table.wand.mute = set()
    table.wand.move(*table.wand.places[table.path[67]], BRISK)
    table.wand.lift()
    state = table.run(2)
    assert (notice(state), state["laying"], state["sweep"]["missing"]) == ("sweep_unsure", True, [])
    assert 68 in state["sweep"]["unsure"]
    table.sweep(66, 69)
    assert table.is_right


@pytest.mark.slow
def test_undo_and_a_correction_in_the_middle_of_a_sweep_are_kept(table):
    table.sweep(1, 30, missing=[15])
    assert table.click("undo")["played"] == 28
    lay = {"type": "lay", "tile": table.tags[table.path[14]]}  # its sticker is dead
    table.post(
        "/api/corrections", {"seq": table.state["seq"], "change": {"type": "insert", "at": 15, "action": lay}}
    )
    table.sweep(13, 69, missing=[15])
    assert (table.state["asks"], table.state["path"]) == ("move", [table.tags[uid] for uid in table.path])
    assert table.undo()["sweep"]["missing"] == table.kinds(69)
    assert table.sweep(67, 69)["asks"] == "move"


def test_a_sweep_from_the_pyramid_is_refused_and_a_short_path_must_be_meant(table):
    state = table.sweep(70, 50)
    assert (notice(state), state["played"]) == ("sweep_backwards", 0)
    table.sweep(1, 15)
    assert table.tap(table.card, then=1.5)["laying"]
    assert table.tap(table.card)["path"] == [table.tags[uid] for uid in table.path[:15]]
    assert table.state["asks"] == "move"


def moves(table):
    return [action for action in table.get("/api/record")["actions"] if action["type"] != "lay"]


@pytest.mark.parametrize("mode", ["laid", "quick"])
def test_a_sweep_in_play_makes_no_move_and_says_what_it_took_back(tmp_path, mode):
    with Swept(tmp_path / "data") as table:
        table.lay_out(mode=mode)
        table.sweep(1, 69, then=2)
        assert (table.sweep(1, 70, then=2)["to_act"], moves(table)) == (0, [])
        for place in (2, 3, 5):
            table.tap(table.path[place - 1])
            del table.wand.places[table.path[place - 1]]
        played = moves(table)
        for ends in ((4, 30), (31, 69), (70, 1)):
            state = table.sweep(*ends, then=2)
            assert (moves(table), len(played), state["to_act"]) == (played, 3, 1)
            assert "What it played is taken back." in state["notice"]["text"]
        table.bench.place(table.path[5])
        assert table.run(0.1)["to_act"] == 0  # a tap waits for nothing


def test_a_tap_that_a_sweep_may_have_made_or_swallowed_is_not_silent(table):
    table.sweep(1, 69, then=1)
    assert (said(table.tap(table.path[1], then=2))[-1], moves(table)) == ("lift_wand", [])
    table.tap(table.path[1], then=0.6)
    assert notice(table.tap(table.path[2], then=1.2)) == "sweep_perhaps"
    assert "press undo" in table.sweep(6, 12)["notice"]["text"]
    assert table.state["pawns"] == [2, 3]


def test_a_lone_tile_two_seconds_from_a_sweep_is_asked_about(table):
    table.sweep(1, 69, then=2)
    assert notice(table.sweep(3, then=2)) == "sweep_perhaps"
    table.sweep(4, 8, then=2)
    assert "If the last move was the sweep too" in table.sweep(9, 12, then=5)["notice"]["text"]
    assert table.tap(table.path[4])["notice"] is None


def test_a_tap_right_after_a_wobbling_tile_is_no_sweep(table):
    table.sweep(1, 69, then=5)
    for _ in range(3):
        table.tap(table.path[0], 0.6, then=0.3)
    assert table.tap(table.path[1])["pawns"] == [1, 2]


def test_taps_in_play_count_beside_a_resting_tile(tmp_path):
    with Swept(tmp_path / "data") as table:
        table.lay_out(mode="quick")
        table.bench.place(min(table.path))
        table.run(1.5)
        for uid in sorted(table.path)[-3:]:
            table.tap(uid, 0.2, then=0.3)
        assert [move["type"] for move in moves(table)] == ["take"] * 4


def test_parts_that_do_not_overlap_need_a_sweep_across_the_join(table):
    table.sweep(1, 35)
    for _ in range(2):
        state = table.sweep(69, 36)
        assert (notice(state), state["laying"]) == ("sweep_join", True)
        spot = state["notice"]["params"]["spot"]["params"]
        assert spot["piece"] == [f"tutankhamun/{kind}" for kind in state["path"][33:35]]
        assert spot["part"]["text"] == "near the middle"
    table.sweep(33, 38)
    assert table.is_right


def test_short_rows_that_are_all_swept_left_to_right_are_no_taps(table):
    for row, first in enumerate(range(1, 70, 10)):
        state = table.sweep(*(first, min(first + 9, 69))[:: -1 if row % 2 else 1])
    assert (notice(state), state["laying"]) == ("sweep_join", True)
    table.sweep(1, 69)
    assert table.is_right


@pytest.mark.parametrize(("first", "pawns"), [([], [2, 0]), ([40], [40, 2])])
def test_a_path_that_was_swept_backwards_is_turned_round_with_one_answer(table, first, pawns):
    table.sweep(69, 1, then=2)
    table.restart()
    for place in (*first, 2):
        state = table.tap(table.path[place - 1])
    assert (state["question"]["code"], len(moves(table))) == ("ask_turn_round", len(first))
    state = table.click("green")
    assert (state["path"], state["pawns"]) == ([table.tags[uid] for uid in table.path], pawns)


def test_a_long_first_move_is_played_once_it_is_meant(table):
    table.sweep(1, 69, then=2)
    table.tap(table.path[59])
    assert (table.click("undo")["asks"], table.state["question"]["code"]) == ("move", "ask_take")
    table.tap(table.path[59])
    assert table.click("no")["pawns"] == [60, 0]
    assert table.tap(table.path[49])["pawns"] == [60, 50]


@pytest.mark.parametrize("after", [5, 30])
@pytest.mark.parametrize("missed", [False, True])
def test_a_slip_on_the_palette_gives_way_to_the_real_tile(table, after, missed):
    table.wand.mute = {table.path[49]} if missed else set()
    table.wand.sweep(table.path[0], table.path[-1], speed=BRISK)
    seq = table.run(until=lambda state: state["played"] >= after)["seq"]
    table.post("/api/actions", {"seq": seq, "actions": [{"type": "lay", "tile": table.tags[table.path[49]]}]})
    state = table.run(2)
    if missed:
        assert (notice(state), state["laying"]) == ("sweep_by_phone", True)
        table.sweep(48, 52)
    assert table.is_right


def test_stirred_tiles_start_the_path_afresh(table):
    table.sweep(1, 69, missing=[20])
    random.Random(2).shuffle(table.path)
    table.wand.lay(table.path)
    state = table.sweep(1, 69)
    assert (notice(state), state["played"]) == ("sweep_senseless", 0)
    table.restart().sweep(1, 69)
    assert table.is_right


def test_a_tag_that_answers_after_its_successor_is_a_doubt(table):
    late, next_one, third = table.path[29:32]
    table.wand.mute = {late, next_one, third}
    table.wand.sweep(table.path[0], table.path[-1], speed=200)
    began = table.clock.now() + 0.2
    for uid, comes, leaves in ((next_one, 1170, 1180), (late, 1180, 1212), (third, 1212, 1265)):
        table.bench.reader.schedule(began + comes / 200, uid, True)
        table.bench.reader.schedule(began + leaves / 200, uid, False)
    assert (table.run(2)["laying"], table.state["sweep"]["missing"]) == (True, [])
    table.sweep(27, 34)
    assert table.is_right


def test_the_chip_picks_by_uid_and_each_change_of_its_pick_is_traced():
    low, high, far = "04000000000000", "04010000000000", "04020000000000"
    with running(Bench(wire_time=True, clock=SteppedClock()), "sim", "none") as run:
        run.wait_for("reader")
        run.rig.trace(True)
        wand = run.bench.wand
        wand.lay([low, high, far], reach=(30, 30))
        wand.lower(-5)
        wand.move(12)  # nearer to the first, and within reach of the second
        wand.pause(0.3)
        wand.move(-5)
        run.bench.clock.run(wand.seconds_left + 0.1)
        assert run.of(TagCame, TagAgain) == [TagCame(low), TagCame(high), TagAgain(low)]


def test_taps_stay_taps_beside_a_resting_tile(table):
    table.bench.place(table.path[0])
    table.run(0.5)
    for uid in table.path[1:14]:
        state = table.tap(uid, 0.2, then=0.2)
    assert (table.laid, state["sweep"]) == (list(range(1, 15)), None)
    table.bench.remove(table.path[0])
    table.run(1)
    assert notice(table.tap(table.path[3], then=0)) == "laid_already"


def test_rows_are_enrolled_and_a_missed_tag_shifts_no_other(tmp_path):
    chance, box = random.Random(2), GAMES["tutankhamun"].pieces
    rows = {
        kind: [f"04{chance.randbytes(6).hex().upper()}" for _ in range(box[kind])]
        for kind in ("8a", "8b", "8c")
    }
    with Stepped(tmp_path / "data", pins="none") as table:

        def sweep(kind, *places):
            table.wand.sweep(*(rows[kind][place] for place in places), speed=BRISK)
            return table.run(1.5)

        for number, row in enumerate(rows.values()):
            table.wand.lay(row, (0, 100 * number))
        table.post("/api/workshop", {"task": "enrol", "game": "tutankhamun"})
        assert sweep("8a", 0, 5, 2, 7, 4)["notice"] is None
        table.wand.mute = {rows["8b"][3]}
        assert notice(sweep("8b", 0, 7)) == "row_short"
        state = sweep("8c", 0, 7)  # nobody has listened
        assert (notice(state), state["workshop"]["done"]) == ("row_uneven", 15)
        table.wand.mute = set()
        sweep("8b", 0, 7)
        sweep("8c", 7, 0)
        enrolled = {tag["uid"]: tag["piece"] for tag in table.get("/api/tags")["tags"]}
    assert enrolled == {uid: f"tutankhamun/{kind}" for kind, row in rows.items() for uid in row}
