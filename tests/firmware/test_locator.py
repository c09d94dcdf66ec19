"""The tray's arithmetic, on still fields."""

import json
import math
import subprocess
import sys
from pathlib import Path

import pytest

from firmware.tray import Locator, Misfit, WalkError
from hardware.trials import locate
from tests.firmware.magnets import StillBox

slow = pytest.mark.slow


@pytest.fixture(scope="module")
def locator():
    box = StillBox(1)
    return Locator.calibrate(box.sensors, box.walk(), zero=[(1, 2, 3)] * 5 + [None])


@pytest.fixture
def box():
    return StillBox(1)


def refusal(box, walk):
    with pytest.raises(WalkError) as caught:
        Locator.calibrate(box.sensors, walk)
    return caught.value


@pytest.mark.parametrize(
    "kind",
    [
        {"seed": 2, "sensors": 4, "moment": -0.08},
        pytest.param({"seed": 3, "sensors": 5, "moment": 0.03}, marks=slow),
        pytest.param({"seed": 4, "sensors": 8, "moment": -0.024}, marks=slow),
        pytest.param({"seed": 5, "sideways": True}, marks=slow),
    ],
    ids=str,
)
def test_the_shortest_walk_in_any_order_teaches_the_board(kind):
    box = StillBox(**kind)
    walk = box.walk()
    locator = Locator.calibrate(box.sensors, [walk[n] for n in box.lot.permutation(len(walk))])
    steps = box.steps()
    assert [locate(locator, box.field(*step)) for step in steps] == steps
    assert list(locator.corners) == box.colours
    assert max(math.dist(locator.places[n], box.places[n]) for n in box.places) < 9


@pytest.mark.parametrize("sections", [12, pytest.param(18, marks=slow)])
def test_the_walk_says_how_many_sections_there_are(box, sections):
    box.places |= {17: (0, 0), 18: (0, 70)}
    walk = [entry for entry in box.walk() if entry[0] <= sections]
    walk += [box.entry(section, "red") for section in range(17, sections + 1)]
    locator = Locator.from_json(Locator.calibrate(box.sensors, walk).json())
    assert list(locator.places) == list(range(1, sections + 1))
    assert [locate(locator, box.field(n, "blue")) for n in (1, sections)] == [(1, "blue"), (sections, "blue")]


def turned(field, quarters, mirror=1, up=1):
    """As sensors read it that are turned, or whose Y or Z runs backwards."""
    level = [complex(x, y) * 1j**quarters for x, y, _ in field]
    return [(each.real, mirror * each.imag, up * z) for each, (_, _, z) in zip(level, field, strict=True)]


@pytest.mark.parametrize(
    "how",
    [
        (1, 1),
        *(pytest.param(how, marks=slow) for how in [(2, 1), (3, 1), (0, -1), (1, -1), (2, -1), (3, -1, -1)]),
    ],
    ids=str,
)
def test_the_walk_learns_how_the_sensors_lie(box, how):
    walked = Locator.calibrate(
        box.sensors, [(n, colour, turned(field, *how)) for n, colour, field in box.walk()]
    )
    locator, steps = Locator.from_json(walked.json()), box.steps()[::3]
    assert [locate(locator, turned(box.field(*step), *how)) for step in steps] == steps
    assert list(locator.corners) == box.colours
    assert max(math.dist(locator.places[n], box.places[n]) for n in box.places) < 9


def test_with_turned_sensors_only_a_real_slip_is_blamed(box):
    walk = [(n, colour, turned(field, 1)) for n, colour, field in box.walk()]
    walk[6] = (7, "blue", walk[6][2])
    assert refusal(box, walk).misfits == (Misfit(6, 7, "colour"),)


@pytest.mark.parametrize("sensor", range(6))
def test_one_sensor_that_lies_otherwise_is_no_fault_of_the_players(box, sensor):
    walk = box.walk()
    for _, _, field in walk:
        (field[sensor],) = turned([field[sensor]], 1 + sensor % 3)
    error = refusal(box, walk)
    assert ("same way round" in str(error), error.misfits) == (True, ())


def test_a_calibration_that_was_stored_with_no_orientation_still_reads(box, locator):
    stored = {key: value for key, value in locator.json().items() if key != "orientation"}
    assert locate(Locator.from_json(stored), box.field(7, "blue")) == (7, "blue")


@slow
def test_a_colour_that_the_field_cannot_confirm_is_doubted():
    box = StillBox(5, sideways=True)  # which looks the same from the opposite corner
    walk = box.walk()
    walk[6] = (7, box.colours[box.colours.index(walk[6][1]) - 2], walk[6][2])
    assert 7 in Locator.calibrate(box.sensors, walk).doubts


def test_a_turned_tray_and_a_dead_sensor_change_no_answer(box, locator):
    for section, colour in box.steps()[:6]:
        assert locate(locator, box.field(section, colour, uniform=(19, -19, 0))) == (section, colour)
        assert locate(locator, [None, *box.field(section, colour)[1:]]) == (section, colour)


def test_what_is_no_crystal_at_rest_is_not_clear(box, locator):
    held = [box.field(section, "red", height=15 + 5 * section) for section in range(1, 7)]
    others = [
        [(0, 0, 0)] * 6,
        box.lot.normal(0, 10, (6, 3)),
        [None] * 4 + box.field(1, "red")[4:],
        [None] * 6,
    ]
    assert [locate(locator, field) for field in held + others] == [None] * 10


def test_a_calibration_survives_json(box, locator):
    again = Locator.from_json(json.loads(json.dumps(locator.json(), allow_nan=False)))
    assert (again.json(), again.places, again.zero) == (locator.json(), locator.places, locator.zero)
    assert locate(again, box.field(7, "blue")) == (7, "blue")


def test_a_damaged_calibration_is_refused(locator):
    sound = locator.json()
    damaged = [None, [], {}, sound | {"numbers": [math.nan] * len(sound["numbers"])}]
    damaged += [sound | {key: value} for key in sound for value in ("x", [[1]], -1)]
    for data in damaged:
        with pytest.raises(ValueError, match=r"cannot be read .* Walk the board again"):
            Locator.from_json(data)


def test_colours_that_were_named_wrongly_are_named(box):
    walk = box.walk()
    walk[6], walk[17] = (7, "blue", walk[6][2]), (1, "red", walk[17][2])
    error = refusal(box, walk)
    assert error.misfits == (Misfit(6, 7, "colour"), Misfit(17, 1, "colour"))
    assert "entry 6 (section 7) showed another colour" in str(error)


@slow
def test_a_colour_that_a_faint_tilt_cannot_refute_is_doubted_and_more_entries_settle_it():
    box = StillBox(1, tilt=0.03)
    walk = box.walk()
    walk[6] = (7, "blue", walk[6][2])
    assert 7 in Locator.calibrate(box.sensors, walk).doubts
    more = [box.entry(7, colour) for colour in ("green", "red")]
    assert refusal(box, walk + more).misfits == (Misfit(6, 7, "colour"),)


def test_a_crystal_that_stood_elsewhere_is_named(box):
    walk = box.walk()
    walk[9], walk[18] = (10, "red", box.field(4, "red")), (1, "blue", box.field(12, "blue"))
    walk[13] = (14, "red", box.field(14, "red", height=25))
    assert refusal(box, walk).misfits == (
        (3, 4, "twice"),
        (9, 10, "twice"),
        (13, 14, "field"),
        (18, 1, "place"),
    )


@slow
@pytest.mark.parametrize("fault", ["swapped", "crystal in the zero", "noise", "nothing", "no swing"])
def test_a_walk_that_no_model_fits_is_refused(box, fault):
    there = box.field(6, "red")
    spoil = {
        "swapped": lambda section, field: [field[4], *field[1:4], field[0], field[5]],
        "crystal in the zero": lambda section, field: box.lot.normal(field, 0) - there,
        "noise": lambda section, field: box.lot.normal(0, 20, (6, 3)),
        "nothing": lambda section, field: [(0, 0, 0)] * 6,
        "no swing": lambda section, field: box.field(section, "red"),
    }[fault]
    error = refusal(box, [(n, colour, spoil(n, field)) for n, colour, field in box.walk()])
    assert (
        fault == "swapped" or not error.misfits
    )  # a magnet near a swapped sensor seems just to be elsewhere


def test_bad_input_names_its_cause(box, locator):
    sensors, walk, field = box.sensors, box.walk(), box.field(1, "red")
    for given, cause in [
        ((sensors[:3], walk), "four to eight sensors, not 3"),
        (([(x / 1000, y / 1000, z / 1000) for x, y, z in sensors], walk), "in mm"),
        (([(x, y, -z) for x, y, z in sensors], walk), "below 0"),
        ((sensors, walk[:6] + walk[7:]), "lacks 7"),
        ((sensors, walk[:18]), "all four rotations"),
        ((sensors, [*walk, (1, "pink", field)]), "four colours, not 5"),
    ]:
        with pytest.raises(ValueError, match=cause):
            Locator.calibrate(*given)
    for wrong in ((math.nan, 0, 0), (1, 2), "abc", 5):
        with pytest.raises(ValueError, match="sensor 6 must be three finite numbers"):
            locate(locator, [*field[:5], wrong])
    with pytest.raises(ValueError, match="5 readings, but there are 6 sensors"):
        locate(locator, field[:5])


def test_numpy_waits_until_it_is_needed_and_scipy_never_comes():
    program = """
import os, sys
os.environ.pop("OPENBLAS_NUM_THREADS", None)
import firmware.tray
print("numpy" in sys.modules, os.environ["OPENBLAS_NUM_THREADS"])
firmware.tray.Follower
print("numpy" in sys.modules, "scipy" in sys.modules)
"""
    printed = subprocess.check_output(
        [sys.executable, "-c", program], cwd=Path(__file__).parents[2], text=True
    )
    assert printed.split() == ["False", "1", "True", "False"]
