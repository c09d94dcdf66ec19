import random

import pytest

from firmware.emulators import Bench, SteppedClock
from firmware.pad.part import WatchPad
from firmware.pad.sensor import calibrate, corner
from firmware.readings import Corner, Fault, TagCame, TagLeft
from tests.firmware.harness import A, B, running

STEPPED = True


def lay_all_four(run, order=(0, 1, 2, 3)):
    for disc in order:
        run.bench.tap(A, disc)
    return [each.signals for each in run.of(Corner)[-4:]]


def test_a_section_gives_its_corner_between_its_coming_and_its_leaving(start, bench, connection):
    run = start(connection)
    run.rig.send(WatchPad(True))
    bench.tap(A, 2)
    came, read, left = run.of(TagCame, Corner, TagLeft)
    assert (came, read.uid, read.channel, left) == (TagCame(A), A, 2, TagLeft(A))
    assert read.signals[2] == pytest.approx(bench.adc.signal * bench.adc.gains[2], abs=1.5)


@pytest.mark.parametrize(("seed", "signal", "pole"), [(1, 26, 1), (2, 52, -1), (3, 9, 1), (4, 6.5, -1)])
def test_calibration_then_play_on_strong_and_weak_pads_with_either_pole_up(seed, signal, pole):
    with Bench(seed=seed, clock=SteppedClock()) as bench:
        bench.adc.signal, bench.adc.pole, bench.patience = signal, pole, 20
        with running(bench, "sim", "mock") as run:
            run.rig.send(WatchPad(True))
            channels, sizes = calibrate(lay_all_four(run, (2, 3, 0, 1)))
            run.rig.send(WatchPad(True, sizes))
            lay_all_four(run)
    assert channels == (2, 3, 0, 1)
    assert run.channels[4:] == [0, 1, 2, 3]


def test_the_weakest_pad_is_refused_and_never_guessed_at(run):
    run.bench.adc.signal = 2.5
    run.rig.send(WatchPad(True))
    run.bench.tap(A, 1)
    assert run.channels == [None]
    with pytest.raises(Fault, match="hardly feels"):
        calibrate([run.of(Corner)[0].signals])


def test_the_pad_is_sampled_with_the_field_off_and_that_is_no_leaving(run):
    run.bench.adc.radio_noise = 400
    run.rig.send(WatchPad(True))
    lay_all_four(run)
    assert run.channels == [0, 1, 2, 3]
    assert run.tags == [TagCame(A), TagLeft(A)] * 4


def test_drift_is_zeroed_away_between_two_sections(run):
    run.rig.send(WatchPad(True))
    for _ in range(3):
        run.bench.adc.bias[3] += 20
        run.bench.tap(B)
        run.bench.tap(A, 0)
    assert run.channels[1::2] == [0, 0, 0]


def test_a_section_is_waited_for_while_it_comes_down(run):
    run.rig.send(WatchPad(True))
    run.bench.place(A)
    run.until(lambda: run.bench.reader.sightings[A] > 3)
    run.bench.place(A, 3)
    assert run.until(lambda: run.channels) == [3]


def test_a_section_that_never_lies_still_is_not_clear(run):
    run.rig.send(WatchPad(True))
    run.bench.adc.wobble = True
    run.bench.tap(A, 0)
    assert run.channels == [None]


def test_each_tag_gets_its_one_corner_before_the_next_comes(run):
    run.rig.send(WatchPad(True))
    run.bench.tap(A, hurry=True)
    run.bench.tap(B, 1)
    assert [(type(each), each.uid) for each in run.of(TagCame, Corner)] == [
        (TagCame, A),
        (Corner, A),
        (TagCame, B),
        (Corner, B),
    ]
    assert run.channels == [None, 1]


def test_a_reader_that_dies_under_a_section_leaves_no_corner_owed(run):
    run.rig.send(WatchPad(True))
    run.bench.place(A)
    run.until(lambda: run.came)
    run.bench.reader.silent = True
    assert run.until(lambda: run.channels) == [None]


def test_a_pad_that_is_not_watched_is_not_sampled(run):
    before = run.bench.adc.conversions
    run.bench.tap(A, 1)
    assert (run.channels, run.bench.adc.conversions) == ([], before)


def test_a_missing_adc_is_a_fault_and_not_clear_until_it_is_there(start, bench):
    bench.adc.connected = False
    run = start()
    run.rig.send(WatchPad(True))
    bench.tap(A, 1)
    bench.adc.connected = True
    run.wait_for("pad")
    bench.tap(B)
    bench.tap(A, 1)
    assert (run.story("pad"), run.channels) == (["pad_missing", "ok"], [None, None, 1])


def test_a_sensor_that_fails_in_play_is_named(run):
    run.rig.send(WatchPad(True))
    run.bench.adc.bias[2] = 600
    run.bench.tap(A, 1)
    assert (run.channels, run.fault("pad").params) == ([None], {"channel": 2})


def test_with_no_pins_a_corner_still_follows(start, bench):
    run = start(pins="none")
    run.rig.send(WatchPad(True))
    bench.tap(A, 1)
    assert run.channels == [None]


@pytest.mark.parametrize(
    ("signals", "channel"),
    [
        ((8, 0, 0, 0), 0),
        ((7.9, 0, 0, 0), None),
        ((0, 4, 0, 0), 1),
        ((0, 0, 18, 6), 2),
        ((0, 0, 18, 6.1), None),
        ((-20, 0, 0, 20), None),
        ((0, 0, 0, 0), None),
    ],
)
def test_a_corner_needs_two_fifths_of_its_size_and_three_times_the_runner_up(signals, channel):
    assert corner(signals, (20, 10, 20, 20)) == channel


def test_noise_alone_is_never_a_corner_even_on_the_weakest_pad_allowed():
    noise = random.Random(1)
    assert {corner([noise.gauss(0, 0.25) for _ in range(4)], (4, 4, 4, 4)) for _ in range(20_000)} == {None}


def test_calibration_checks_each_rotation_as_it_comes():
    assert calibrate([]) == ((), (0, 0, 0, 0))
    assert calibrate([(0, 0, 4, 0), (20, 1, 0, 0)]) == ((2, 0), (20, 0, 4, 0))


@pytest.mark.parametrize(
    ("second", "code"),
    [
        ((25, 0, 0, 0), "pad_same_corner"),
        ((0, 3.9, 0, 0), "pad_too_weak"),
        ((0, 20, 15, 0), "pad_two_corners"),
    ],
)
def test_calibration_refuses(second, code):
    with pytest.raises(Fault) as refusal:
        calibrate([(20, 0, 0, 0), second])
    assert refusal.value.code == code


@pytest.mark.parametrize("pole", [1, -1])
def test_the_doctor_shows_a_taped_pad_the_sticker_and_the_one_corner_that_answers(start, bench, pole):
    """The dry run of the guide."""
    bench.adc.pole = pole
    run = start()
    run.wait_for("reader")
    run.wait_for("pad")
    empty = run.rig.examine(True).live["pad"]
    assert empty == pytest.approx([512 + pole * 223] * 4, abs=50)
    bench.place(A, 2)
    bench.clock.run(1)
    live = run.rig.examine(True).live
    assert live["tags"] == [A]
    outwards = [pole * (now - was) for now, was in zip(live["pad"], empty, strict=True)]
    assert outwards == pytest.approx([0, 0, 26, 0], abs=13)
