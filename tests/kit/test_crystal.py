"""The test of the magic crystal with a phone."""

from random import Random

import magpylib
import pytest

from firmware.emulators.box import draw_box
from hardware.crystal import DEPTHS, ENOUGH, GAP, TOO_WEAK, play_with, reading, weakest_to_read
from wiring.draw import GUIDE


def test_the_reading_is_that_of_a_real_cylinder():
    magnet = magpylib.magnet.Cylinder(polarization=(0, 0, 1.2), dimension=(0.004, 0.002))
    felt = 1e6 * magnet.getB((0, 0, -(GAP + 5 + 4) / 1000))[2]
    assert reading(0.024, 5, 4) == pytest.approx(felt, rel=0.01)


def test_no_simulated_crystal_is_called_too_weak():
    pendulums = [draw_box(Random(seed), "rigid").pendulum for seed in range(30)]
    assert min(reading(each.moment, each.height, DEPTHS[1]) for each in pendulums) > TOO_WEAK


def test_the_weakest_crystal_that_is_called_enough_is_read_and_a_far_weaker_one_is_not():
    tally, refused = play_with(weakest_to_read(ENOUGH), 3)
    assert (refused, tally.wrong) == (0, 0) and tally.share(tally.right) > 96
    assert play_with(weakest_to_read(TOO_WEAK / 3), 2)[1] > 0


def test_the_guide_gives_these_figures():
    page = GUIDE.read_text("utf-8")
    assert [text for text in (f"{GAP // 10} cm", f"{ENOUGH} µT", f"{TOO_WEAK} µT") if text not in page] == []
