"""The follower on the emulated field, with its swinging pendulum and its traps."""

import copy
import math

import numpy as np
import pytest

from firmware.emulators.box import dipole_field
from firmware.emulators.field import LOUDSPEAKER, TrayField
from firmware.readings import CrystalLifted, CrystalRested
from firmware.tray import Follower, Locator
from hardware import accuracy
from hardware.trials import Trial
from wiring.tray import sensor_places

slow = pytest.mark.slow


@pytest.fixture(scope="module")
def calibrated():
    trial = Trial(TrayField(2, orientation=5))
    trial.calibrate()
    assert trial.begin() == [CrystalLifted()]  # the centre is no section
    return trial


@pytest.fixture
def trial(calibrated):
    return copy.deepcopy(calibrated)


def all_right(tally):
    return (tally.right, tally.doubled) == (tally.steps, 0) and max(tally.waits) <= 3


def rest(trial, section):
    return CrystalRested(section, trial.tray.shows(section))


def test_each_setting_down_is_read_once(trial):
    tray = trial.tray
    assert trial.watch(tray.set_down(6, trial.now) + 3) == [rest(trial, 6)]
    assert trial.watch(trial.now + 20) == []
    assert trial.follower.verdict == rest(trial, 6)
    assert math.dist(trial.follower.place[:2], tray.places[6]) < 20
    assert trial.watch(tray.hold(7, 25, trial.now) + 4) == [CrystalLifted()]
    assert (trial.follower.verdict, trial.follower.place[2] > 20) == (None, True)
    assert trial.watch(tray.set_down(6, trial.now) + 3) == [rest(trial, 6)]
    assert trial.watch(tray.set_down(7, trial.now, arc=0) + 3) == [CrystalLifted(), rest(trial, 7)]
    assert trial.watch(tray.take_away(trial.now) + 3) == [CrystalLifted()]
    assert trial.follower.place is None


def test_a_pause_on_the_way_is_told_but_no_hovering_or_second_try(trial):
    def paused(then):
        *_, read = trial.watch(trial.tray.set_down(then, trial.now) + 3)
        assert read.section == then
        return read.paused

    trial.step(6)
    for stop, then, expected in (7, 8, True), (12, 8, True), (4, 4, False):
        assert trial.watch(trial.tray.set_down(stop, trial.now) + 0.7) == [CrystalLifted()]
        assert paused(then) == expected
    trial.watch(trial.tray.hold(3, 25, trial.now) + 1)
    assert not paused(7)


@slow
def test_going_on_from_a_short_stop_is_no_slow_swing():
    trial = Trial(TrayField(10), 10)
    trial.calibrate()
    trial.begin(on=6)
    for _ in range(24):
        trial.watch(trial.tray.set_down(trial.next_section(), trial.now) + 0.8)
        *_, read = trial.watch(trial.tray.set_down(then := trial.next_section(), trial.now) + 3)
        assert read.section == then


def test_a_game_may_start_with_the_crystal_on_a_section(trial):
    assert trial.begin(on=11) == [rest(trial, 11)]
    trial.locator = Locator.from_json(trial.locator.json() | {"zero": None})
    assert trial.begin(on=11) == [CrystalLifted()]
    assert all_right(trial.step(10) + trial.step(6))


def test_play_goes_on_when_the_tray_is_turned_or_a_sensor_dies(trial):
    tally = trial.step(5)
    trial.tray.turn_tray(90)
    assert trial.watch(trial.now + 3) == []
    tally += trial.step(9)
    trial.dead = {1}
    assert trial.watch(trial.now + 3) == []
    tally += trial.step(2)
    trial.dead = set(range(6))
    assert trial.watch(trial.now + 3) == []
    trial.dead = set()
    assert all_right(tally + trial.step(3))


@pytest.mark.parametrize(("seed", "steps"), [(10099, 5), pytest.param(10013, 19, marks=slow)])
def test_a_pendulum_that_swings_slowly_is_read_in_time_and_once(seed, steps):
    """Its disc barely holds it, so it swings at 1 Hz or less, which a second's average lets through."""
    trial = Trial(TrayField(seed), seed)
    trial.calibrate()
    trial.begin()
    assert all_right(trial.play(steps))
    assert trial.watch(trial.now + 8) == []


def test_a_crystal_that_creeps_over_the_board_has_not_rested(trial):
    tray = trial.tray
    trial.step(6)
    start, end = (np.array(tray.places[section]) for section in (6, 7))
    moment, height = (part[0] for part in tray.crystal(np.array([trial.now]))[::-1])
    tray.take_away(trial.now)
    readings = []
    for tick in range(int(50 * math.dist(start, end) / 8)):  # 8 mm a second
        place = [*start + (end - start) * tick * 8 / 50 / math.dist(start, end), height[2]]
        now = trial.now + 2 + tick / 50
        sample = tray.samples([now])[0] + dipole_field(moment, tray.true_sensors - place)
        readings += trial.follower.feed(now, sample.tolist())
    assert readings == [CrystalLifted()]


def test_the_walk_takes_a_weak_field_that_fits_no_height_well_for_a_rest():
    trial = Trial(TrayField(10036), 10036)
    assert list(trial.calibrate().corners) == trial.tray.corners
    assert trial.redone == 0


@slow
def test_a_loudspeaker_gives_no_wrong_verdict_and_the_zero_is_found_again(trial):
    for _ in range(3):
        trial.tray.bring(LOUDSPEAKER, 60)
        assert trial.step(6).wrong == 0
        trial.watch(trial.tray.take_away(trial.now) + 3)
        assert all_right(trial.step(7) + trial.step(11))


@slow
@pytest.mark.parametrize(("seed", "magnet"), [(8, "free"), (9, "sideways")])
def test_a_game_is_read_with_each_kind_of_magnet(seed, magnet):
    trial = Trial(TrayField(seed, magnet=magnet))
    assert list(trial.calibrate().corners) == trial.tray.corners
    trial.begin()
    assert all_right(trial.play(24))


@slow
def test_a_walk_is_mended_by_taking_the_named_entry_again():
    trial = Trial(TrayField(3))
    walk, corners = trial.walk(), trial.tray.corners
    section, colour, field = walk[8]
    walk[8] = section, corners[corners.index(colour) - 1], field
    assert math.dist(trial.mend(walk).places[section], trial.tray.places[section]) < 8
    assert (trial.redone, walk[8][1]) == (1, colour)


def test_bad_samples_are_refused_and_a_clock_may_jump(trial):
    sample = trial.tray.samples([trial.now])[0].tolist()
    with pytest.raises(ValueError, match="5 readings"):
        trial.follower.feed(1, sample[:5])
    with pytest.raises(ValueError, match="sensors elsewhere"):
        Follower(sensor_places(6, 400), trial.locator)
    assert trial.follower.feed(0, sample) == []
    assert all_right(trial.step(6))


@slow
def test_the_prediction_tells_a_good_tray_from_a_poor_one(tmp_path, capsys):
    places = tmp_path / "places.txt"
    places.write_text("# mine\n" + "".join(f"{45 + n % 4 * 70}, {45 + n // 4 * 70}\n" for n in range(16)))
    accuracy.main(["300", "--places", str(places), "--boxes", "1"])
    assert "should read your board" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="--sensors 8"):
        accuracy.main(["520", "--sensors", "4", "--spread", "200", "--boxes", "1"])


@pytest.mark.parametrize(
    ("width", "text", "cause"),
    [
        ("33", "", "in mm"),
        ("330", "1 2 3", "line 1"),
        ("330", "1 400", "not on"),
        ("330", "5 5\n" * 16, "apart"),
    ],
)
def test_the_prediction_names_a_mistake_in_the_measurements(tmp_path, capsys, width, text, cause):
    (tmp_path / "places").write_text(text)
    with pytest.raises(SystemExit):
        accuracy.main([width, "--places", str(tmp_path / "places")])
    assert cause in capsys.readouterr().err
