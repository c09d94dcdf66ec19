"""The firmware on readers of every speed and temper, with hands that rest, wobble and hurry."""

import itertools
import math
import random
from contextlib import contextmanager

import pytest

from firmware.emulators import Bench, SteppedClock
from firmware.pad.part import WatchPad
from firmware.reader import frames
from firmware.reader.part import Rest
from firmware.readings import AWAY, Corner, TagCame, TagLeft
from tests.firmware.harness import A, B, C, running

JITTER = (0.02, 0.15)
SELECTIONS = [0.005, 0.021, 0.033, 0.08, 0.15, JITTER]
CHIPS = {
    "plain": {},
    "endless": {"endless": True, "mutes_resting": True},
    "impatient": {"impatient": True, "skips_resting": True},
}
BUSES = ["sim", "sim:spi", "sim:i2c"]

SOME = [0.021, 0.15, JITTER]


def sweep(**axes):
    """Every combination. The quick suite takes a diagonal, which holds each value; the rest is slow."""
    lists = [list(values) for values in axes.values()]
    quick = [tuple(each[step % len(each)] for each in lists) for step in range(max(map(len, lists)))]
    cases = [
        pytest.param(*case, marks=() if case in quick else pytest.mark.slow)
        for case in itertools.product(*lists)
    ]
    return pytest.mark.parametrize(list(axes), cases)


def make_bench(selection, chip="plain", seed=0):
    bench = Bench(seed=seed, wire_time=True, selection=selection, clock=SteppedClock())
    vars(bench.reader).update(CHIPS[chip])
    return bench


@contextmanager
def started(selection, chip="plain", bus="sim", pins="none", seed=0):
    with running(make_bench(selection, chip, seed), bus, pins) as run:
        run.wait_for("reader")
        yield run


def wait(run, seconds):
    run.bench.clock.run(seconds)


def hold(run, uid, seconds, then=0.0):
    run.bench.place(uid)
    wait(run, seconds)
    run.bench.remove(uid)
    wait(run, then)


def slowest(selection):
    return max(selection) if isinstance(selection, tuple) else selection


def time_to(run, condition):
    began = run.bench.clock.now()
    run.until(condition)
    return run.bench.clock.now() - began


def latency(run, uid):
    count = len(run.came)
    run.bench.place(uid)
    seconds = time_to(run, lambda: len(run.came) > count)
    run.bench.remove(uid)
    return seconds


def field_share(run, seconds):
    on = 0
    for _ in range(steps := round(seconds / 0.007)):
        wait(run, 0.007)
        on += run.bench.reader.field_on
    return on / steps


def numbered(count):
    return [f"04{number:012X}" for number in range(count)]


@sweep(selection=SELECTIONS, chip=CHIPS, bus=BUSES)
def test_a_resting_piece_comes_once_the_next_is_not_kept_waiting_and_both_leave(selection, chip, bus):
    with started(selection, chip, bus) as run:
        hold(run, A, 3, then=0.05)
        assert run.tags == [TagCame(A)]
        assert latency(run, B) < 2 * slowest(selection) + 0.05
        assert time_to(run, lambda: len(run.of(TagLeft)) == 2) < 0.4 + 3 * slowest(selection)
        assert (run.came, run.taps, run.story("reader")) == ([A, B], [A, B], ["ok"])


@sweep(selection=SELECTIONS, bus=BUSES)
def test_the_pad_reads_a_section_that_rests_and_one_that_wobbles(selection, bus):
    with started(selection, bus=bus, pins="mock") as run:
        run.rig.send(WatchPad(True))
        run.bench.tap(A, 1)
        run.bench.wobble(B, 2, lost=0.3, every=0.5)
        wait(run, 2)
        run.bench.remove(B)
        run.bench.tap(C, 3)
        corners = {(each.uid, each.channel) for each in run.of(Corner)}
        assert corners == {(A, 1), (B, 2), (C, 3)}


@sweep(selection=SELECTIONS, chip=CHIPS)
def test_a_wobbling_piece_is_one_tap_and_counts_again_after_a_second_away(selection, chip):
    with started(selection, chip) as run:
        run.bench.wobble(A, every=1.013)
        wait(run, 15)
        assert run.taps == [A]
        for _ in range(5):
            hold(run, A, 0.43, then=1.0)
        assert run.taps == [A] * 5


@sweep(selection=SOME, chip=CHIPS, phase=[0, 0.55, 0.62, 0.69, 0.72, 0.9, None])
def test_what_lies_or_wobbles_there_at_the_start_is_no_tap(selection, chip, phase):
    bench = make_bench(selection, chip)
    bench.place(A)
    with running(bench, "sim", "none") as run:
        if phase is not None:
            wait(run, max(0, 0.7 - phase))
            bench.reader.contact(A, False)
            wait(run, 0.3 - max(0, phase - 0.7))
            bench.wobble(A)
        run.wait_for("reader")
        wait(run, 2)
        assert (run.of(TagCame)[0].away, run.taps) == (0.0, [])
        bench.remove(A)
        wait(run, 1)
        assert bench.tap(A)
        assert run.taps == [A]


@sweep(chip=CHIPS)
def test_the_reader_is_ready_after_a_short_first_look_and_a_tap_waits_for_that(chip):
    with running(make_bench(0.021, chip), "sim", "none") as run:
        assert 0.5 < time_to(run, lambda: run.story("reader")) < 0.75
        assert latency(run, A) < 0.05
        assert run.of(TagCame)[0].away == math.inf
    run.bench.place(C)
    with running(run.bench, "sim", "none") as again:
        assert run.bench.tap(B)
        assert (again.came, again.taps) == ([C, B], [B])


@sweep(selection=SOME, loudest=[None, "first", "last"], lay=[Bench.place, Bench.wobble])
def test_others_tapped_beside_a_piece_do_not_make_it_count_again(selection, loudest, lay):
    chance = random.Random(1)
    with started(selection) as run:
        run.bench.reader.loudest = loudest
        lay(run.bench, A)
        wait(run, 0.5)
        for uid in numbered(20):
            hold(run, uid, chance.choice([0.3, 0.5, 1, 2]), then=chance.uniform(0.3, 1))
        assert run.taps.count(A) == 1
        assert len(set(run.taps)) == len(run.taps)


@sweep(selection=SOME, loudest=[None, "last"])
def test_a_piece_tapped_beside_a_resting_one_counts_each_time(selection, loudest):
    with started(selection) as run:
        run.bench.reader.loudest = loudest
        run.bench.place(A)
        wait(run, 0.5)
        for _ in range(6):
            hold(run, B, 0.7, then=1.0)
        assert run.taps == [A] + [B] * 6


@sweep(chip=CHIPS, between=[1, 2, 3, 5])
def test_a_second_away_counts_though_others_were_tapped_meanwhile(chip, between):
    with started(0.021, chip) as run:
        gap = (1 - 0.1 * between) / (between + 1)
        for uid in [A, *numbered(between), A]:
            hold(run, uid, 0.1, then=gap)
        assert run.taps == [A, *numbered(between), A]


@sweep(selection=SOME, chip=CHIPS)
def test_a_piece_taken_off_during_a_fault_counts_as_soon_as_the_reader_is_back(selection, chip):
    with started(selection, chip) as run:
        run.bench.place(A)
        run.until(lambda: run.came)
        run.bench.reader.silent = True
        run.wait_for("reader", "reader_offline")
        run.bench.remove(A)
        run.bench.reader.silent = False
        run.wait_for("reader")
        hold(run, A, 0.4)
        assert run.taps == [A, A]


def silence(run):
    run.bench.reader.silent = True
    wait(run, 3)
    run.bench.reader.silent = False


FAULTS = {
    "silent": silence,
    "asleep": lambda run: run.bench.reader.brown_out(),
    "deaf": lambda run: run.bench.reader.brown_out(asleep=False),
    "garbled": lambda run: setattr(run.bench.reader, "cut_answers", 8),
}


@sweep(selection=SOME, fault=FAULTS)
def test_a_piece_that_wobbles_through_faults_is_one_tap(selection, fault):
    with started(selection) as run:
        run.bench.wobble(A)
        for phase in (0.3, 0.72, 0.85, 0.97):
            wait(run, 4 + (phase - run.bench.clock.now() + 0.55) % 1)
            FAULTS[fault](run)
        wait(run, 4)
        assert (run.taps, run.story("reader")[-1]) == ([A], "ok")


@sweep(selection=SOME, bus=BUSES)
def test_a_piece_placed_during_a_fault_is_a_tap_even_if_it_was_tapped_long_before(selection, bus):
    with started(selection, bus=bus) as run:
        for uid in (A, A, B):
            run.bench.reader.silent = True
            run.wait_for("reader", "reader_offline")
            run.bench.place(uid)
            run.bench.reader.silent = False
            hold(run, uid, 1.5, then=2)
        assert run.taps == [A, A, B]


@sweep(chip=CHIPS, bus=BUSES)
def test_taps_of_100_ms_in_quick_succession_are_never_missed_or_doubled(chip, bus):
    chance = random.Random(2)
    with started(0.021, chip, bus) as run:
        for uid in numbered(60):
            hold(run, uid, 0.1, then=chance.uniform(0.05, 0.3))
        assert run.came == run.taps == numbered(60)


@sweep(selection=[0.021, 0.15])
def test_a_tap_is_read_as_soon_as_by_a_host_whose_poll_is_always_open(selection):
    chance, delays = random.Random(3), []
    with started(selection) as run:
        for uid in numbered(200):
            wait(run, chance.uniform(0.7, 3.2))
            delays.append(latency(run, uid) - selection - 22 * 10 / 115200)
    assert sorted(delays)[-3] < 0.001
    assert max(delays) < 0.008


def test_no_moment_of_the_heartbeat_cuts_a_slow_selection_short():
    with started(0.15) as run:
        for step, uid in enumerate(numbered(60)):
            hold(run, uid, 0.17, then=1.4 + step * 0.01)
        assert run.taps == numbered(60)


@sweep(chip=CHIPS, bus=BUSES)
def test_at_rest_the_field_is_mostly_off_and_a_tap_of_150_ms_counts(chip, bus):
    with started(0.021, chip, bus) as run:
        run.rig.send(Rest(True))
        wait(run, 0.3)
        assert field_share(run, 3) < 0.5
        for step, uid in enumerate(numbered(30)):
            hold(run, uid, 0.15, then=0.6 + step * 0.005)
        assert run.taps == numbered(30)


@sweep(selection=SELECTIONS, lay=[Bench.place, Bench.wobble])
def test_at_rest_a_reader_of_any_speed_finds_a_piece_and_keeps_it(selection, lay):
    with started(selection) as run:
        run.rig.send(Rest(True))
        wait(run, 0.5)
        lay(run.bench, A)
        wait(run, 12)
        assert run.taps == [A]
        if lay is Bench.place:
            assert field_share(run, 3) < 0.5
            assert run.tags == [TagCame(A)]
        run.bench.remove(A)
        wait(run, 2)
        assert field_share(run, 5) < 0.5


def test_the_end_of_a_rest_takes_effect_at_once():
    with started(0.021) as run:
        run.rig.send(Rest(True))
        run.until(lambda: not run.bench.reader.field_on)
        wait(run, 0.01)
        run.rig.send(Rest(False))
        wait(run, 0.01)
        assert field_share(run, 2) == 1


def test_an_idle_reader_is_asked_little():
    with started(0.021) as run:
        before = run.bench.reader.commands[frames.LIST_TARGETS]
        wait(run, 60)
        assert run.bench.reader.commands[frames.LIST_TARGETS] - before < 60


def test_a_phone_that_wobbles_is_one_tap():
    with started(0.021) as run:
        run.bench.wobble(Bench.PHONE)
        wait(run, 5)
        assert [each.away >= AWAY for each in run.of(TagCame)][:3] == [True, False, False]
        assert len(run.taps) == 1


@sweep(selection=[0.005, 0.021, 0.15], bus=BUSES)
def test_the_doctor_shows_the_selection_time_of_a_tag_even_if_it_wobbles(selection, bus):
    def finding():
        return next(each.message for each in run.rig.examine(False).findings if each.part == "reader")

    with started(selection, bus=bus) as run:
        assert finding().params == {}
        run.bench.wobble(A)
        wait(run, 3)
        assert finding().params["selection_ms"] == pytest.approx(selection * 1000, rel=0.08, abs=3.5)
