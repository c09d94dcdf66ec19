import threading
from itertools import combinations, pairwise
from typing import get_args

import pytest

from firmware.rig import Rig
from firmware.signals import PIP, TUNES, Beep, Signal
from tests.firmware.harness import until

CLICK = [("red", "down"), ("red", "up")]


def pitches(*tunes):
    return [hertz for tune in tunes for hertz, _ in tune if hertz]


def test_every_button_gives_down_and_up(run):
    for name in run.bench.plan.buttons:
        run.bench.click(name)
    assert run.presses == [(name, change) for name in run.bench.plan.buttons for change in ("down", "up")]


def test_a_long_press_is_held_once_while_other_buttons_work(run):
    run.bench.press("no")
    until(lambda: ("no", "held") in run.presses)
    run.bench.click("red")
    run.bench.release("no")
    assert run.presses == [("no", "down"), ("no", "held"), *CLICK, ("no", "up")]


@pytest.mark.parametrize("pulses", [1, 6], ids=["a short pulse", "bounces"])
def test_a_bad_contact_is_one_press_and_the_next_is_not_lost(run, pulses):
    for closed in (True, False) * pulses:
        run.bench.contact("red", closed)
    until(lambda: ("red", "up") in run.presses)
    run.bench.click("red")
    assert run.presses == CLICK * 2


def test_a_lost_release_is_no_long_press_and_does_not_swallow_the_next(run):
    pin = run.bench.pins.pin(run.bench.plan.buttons["red"])
    run.bench.press("red")
    pin.edges = "falling"
    run.bench.contact("red", False)
    pin.edges = "both"
    until(lambda: ("red", "up") in run.presses)
    run.bench.click("red")
    assert run.presses == CLICK * 2


def test_a_button_that_is_down_at_the_start_does_nothing_but_is_seen(start, bench):
    bench.contact("red", True)
    run = start()
    run.wait_for("pins")
    assert run.rig.examine(False).live["buttons"] == ["red"]
    assert "button_jammed" in [each.message.code for each in run.rig.examine(False).findings]
    bench.release("red")
    bench.click("red")
    assert run.presses == CLICK


def test_every_signal_has_a_tune_in_the_octave_that_small_sounders_play_well():
    assert set(TUNES) == set(get_args(Signal))
    assert [hertz for hertz in pitches(PIP, *TUNES.values()) if not 2000 <= hertz <= 4200] == []


def test_any_two_tunes_differ_in_direction_or_rhythm():
    """A single octave leaves too little room to tell them by pitch."""

    def steps(tune):
        return [(later > earlier) - (later < earlier) for earlier, later in pairwise(pitches(tune))]

    def alike(one, other):
        lengths = ([seconds for hertz, seconds in tune if hertz] for tune in (one, other))
        return steps(one) == steps(other) and all(0.4 < a / b < 2.5 for a, b in zip(*lengths, strict=True))

    assert [(a, b) for a, b in combinations(TUNES, 2) if alike(TUNES[a], TUNES[b])] == []


def test_signals_sent_together_play_in_turn_and_a_question_counts_its_pips(run):
    run.rig.send(Beep("ok"))
    run.rig.send(Beep("scored"))
    run.rig.send(Beep("question", 3))
    expected = pitches(TUNES["ok"], TUNES["scored"], TUNES["question"], PIP * 3)
    until(lambda: run.bench.tones.count == len(expected))
    assert list(run.bench.tones) == expected
    until(lambda: not run.bench.led and not run.bench.sounding)
    notes = run.bench.tones.notes
    assert [note.hertz for note in notes] == expected
    assert all(one.began < one.ended <= other.began for one, other in pairwise(notes))


def test_a_flood_of_signals_leaves_no_backlog_and_the_last_is_heard(run):
    for _ in range(500):
        run.rig.send(Beep("ok"))
    run.rig.send(Beep("refused"))
    until(lambda: run.bench.tones[-1:] == pitches(TUNES["refused"]))
    assert run.bench.tones.count < 10


def test_closing_in_a_tune_leaves_silence_free_pins_and_no_thread(start, bench, connection):
    if connection == "pty":
        bench.serial_port()  # its threads are the bench's
    threads = set(threading.enumerate())
    run = start(connection)
    run.wait_for("reader")
    run.rig.send(Beep("won"))
    until(lambda: bench.sounding and bench.led)
    run.rig.close()
    until(lambda: set(threading.enumerate()) <= threads)
    assert (bench.sounding, bench.led) == (None, False)
    assert bench.tones.count < len(pitches(TUNES["won"]))
    assert {pin.function for pin in bench.pins.pins.values()} == {"input"}
    again = start(connection)
    bench.click("red")
    again.wait_for("reader")
    assert (again.story("pins"), again.presses, run.presses) == (["ok"], CLICK, [])


@pytest.mark.parametrize(
    ("reader", "pins"), [("usb", "none"), ("uart:", "none"), ("sim:usb", "none"), ("none", "gpio")]
)
def test_an_unknown_kind_of_part_is_refused_with_the_choices(bench, reader, pins):
    with pytest.raises(ValueError, match="or none, not"):
        Rig(bench.plan, print, reader=reader, pins=pins)
