"""What the game and the phones make of failing hardware. The drivers' share is in tests/firmware."""

import sys
import time

import pytest

from companion.sensors.reader.strokes import GLIDE_SECONDS
from firmware.emulators import Bench
from tests.games.test_tutankhamun_taps import laid
from tests.support.plays import lay, moves
from tests.support.rigged import notice
from tests.support.served import Served

HICCUPS = {
    "reset": lambda reader: reader.brown_out(),
    "deaf": lambda reader: reader.brown_out(asleep=False),
    "noise for an ACK": lambda reader: setattr(reader, "garbled_acks", 1),
    "half an answer": lambda reader: setattr(reader, "cut_answers", 1),
    "empty answer": lambda reader: reader.script.append(bytes.fromhex("0000FF03FDD54B00E000")),
    "every second poll": lambda reader: setattr(reader, "skips_resting", True),
}


@pytest.mark.parametrize("hiccup", HICCUPS)
def test_a_tile_resting_through_a_hiccup_is_one_move(rigged, hiccup):
    tags = laid(rigged, "8a 8a 8a 8a")
    rigged.place(tags[1])
    rigged.wait(lambda state: state["pawns"] == [1, 0])
    HICCUPS[hiccup](rigged.bench.reader)
    assert rigged.bench.reader.wait(lambda: rigged.bench.reader.sightings[tags[1]] > 30, 30)
    assert (rigged.state["notice"] or {}).get("tone") != "refused"
    rigged.bench.remove(tags[1])
    time.sleep(GLIDE_SECONDS)
    assert rigged.tap(tags[2])["pawns"] == [1, 2]


def test_two_tiles_in_the_field_count_once_each(rigged):
    rigged.new_game("tutankhamun")
    tags = rigged.stickers("tutankhamun", "8a", "6a")
    for tag in tags:
        rigged.bench.place(tag)
    assert rigged.bench.reader.wait(lambda: all(rigged.bench.reader.sightings[tag] > 10 for tag in tags), 30)
    assert (sorted(rigged.tap()["path"]), rigged.state["notice"]) == (["6a", "8a"], None)


def test_a_bouncing_undo_button_undoes_once(rigged):
    rigged.new_game("tutankhamun", actions=lay("8a 8a 8a") + moves(1, 2))
    for closed in (True, False, True, False, True):
        rigged.bench.contact("undo", closed)
    rigged.bench.release("undo")
    rigged.wait(lambda state: notice(state) == "undone")
    assert rigged.tap()["pawns"] == [1, 0]


@pytest.mark.slow
def test_a_reader_that_stays_silent_is_to_be_power_cycled(rigged):
    rigged.bench.reader.silent = True
    assert "power" in rigged.wait(lambda state: notice(state) == "reader_dead", 60)["notice"]["text"]


@pytest.mark.parametrize("built", [False, True])
def test_a_pad_that_does_not_answer_is_a_fault_only_if_it_was_calibrated(rigged, built):
    if built:
        rigged.calibrate()
    rigged.bench.adc.connected = False
    rigged.post("/api/workshop", {"task": "calibrate", "game": "kobolde"})
    pad = rigged.wait(lambda state: state["parts"]["pad"])["parts"]["pad"]
    assert (pad["code"], pad.get("absent", False)) == ("pad_missing", not built)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_it_starts_with_no_reader_and_no_pins_and_finds_the_reader_later(tmp_path):
    port = tmp_path / "ttyUSB0"
    with Bench() as bench, Served(tmp_path / "data", "--reader", f"uart:{port}", "--pins", "lgpio") as table:
        state = table.wait(lambda state: state["parts"].get("reader") and "pins" in state["parts"])
        assert str(port) in state["parts"]["reader"]["text"]
        table.new_game("tutankhamun", actions=lay("8a 6a 8a") + moves(1))
        table.put("/api/tags/04A1B2C3", {"piece": "tutankhamun/6a"})
        port.symlink_to(bench.serial_port())
        table.wait(lambda state: notice(state) == "reader_back")
        bench.tap("04A1B2C3")
        assert table.wait(lambda state: state["to_act"] == 0)["pawns"] == [1, 2]
